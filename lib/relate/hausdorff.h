/* Bounds the directed Hausdorff distance: how far the farthest point of one shape, its inside
 * included, lies from another. It is a branch and bound over ever smaller boxes, the most promising
 * first. A distance changes no faster than the point moves, so one nearest-edge search at a box's
 * centre bounds the whole box. If the answer is clear by d, a corner takes O(log 1/d) boxes, and an
 * outline of length L that runs alongside the other takes O(L / d). */
#pragma once

#include "geom/shape.h"

struct hausdorff_query {
    const struct collide_shape *from, *to; /* neither is empty */
    int64_t from_margin;                   /* by which `from` is grown */
    int64_t below, above;                  /* `above` is the greater, and is not negative */
    size_t most_cells;                     /* how many boxes may be tried */
};

enum hausdorff_answer {
    HAUSDORFF_BELOW,   /* no point of `from` is farther from `to` than `below` */
    HAUSDORFF_ABOVE,   /* some point is farther than `above` */
    HAUSDORFF_UNKNOWN, /* the distance lies between them, or is too close to tell with this effort
                        */
};

/* Scratch is left as it was found, but for its `failed`, which is set when memory runs out. */
enum hausdorff_answer hausdorff_compare(const struct hausdorff_query *query, struct arena *scratch);
