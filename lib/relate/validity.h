/* Is a polygon valid: has it an area, does it not cross itself, and do its holes nest? */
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

/* The first defect of a part that is a polygon, exactly, in O(n log n). It crosses itself where two
 * edges cross, and where it goes round some area twice or the wrong way. To touch itself, at a
 * point or along an edge, is no defect. Scratch is left as it was found, but for its `failed`,
 * which is set when memory runs out. */
struct polygon_defect polygon_first_defect(const struct collide_shape *polygon,
                                           struct arena *scratch);
