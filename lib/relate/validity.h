/* Is a polygon well drawn? */
#pragma once

#include "geom/shape.h"

struct polygon_defect {
    enum {
        DEFECT_NONE,
        DEFECT_NO_AREA,
        DEFECT_CROSSING,
        DEFECT_HOLE, /* of a polygon with holes: they and the outline do not nest, or one crosses */
    } kind;
    vec2 point; /* where it crosses; without area, its first vertex */
};

/* The first flaw of a part that is a polygon, exactly, in O(n log n). It crosses itself where two
 * edges cross, and where it goes round some area twice or the wrong way. To touch itself, at a
 * point or along an edge, is no flaw. `scratch` is used as in relate.h. */
struct polygon_defect polygon_first_defect(const struct collide_shape *polygon,
                                           struct arena *scratch);
