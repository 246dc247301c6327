/* Is a polygon well drawn? */
#pragma once

#include "geom/shape.h"

struct flaw {
    enum {
        FLAW_NONE,
        FLAW_NO_AREA,
        FLAW_CROSSING,
        FLAW_HOLE, /* of a polygon with holes: they and the outline do not nest, or one crosses */
    } kind;
    vec2 point; /* where it crosses; without area, its first vertex */
};

/* The first flaw of a part that is a polygon, exactly, in O(n log n). It crosses itself where two
 * edges cross, and where it goes round some area twice or the wrong way. To touch itself, at a
 * point or along an edge, is no flaw. `scratch` is used as in relate.h. */
struct flaw polygon_flaw(const struct collide_shape *polygon, struct arena *scratch);
