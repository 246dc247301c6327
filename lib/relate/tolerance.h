/* The relations under a positive tolerance t, by morphology with the square of half side t. A
 * point is deep in a shape when it lies in the interior of the shape's erosion by the square,
 * and a shape covers with tolerance what its dilation (its Minkowski sum with the square)
 * covers.
 *
 * A few AABBs go by rectangle subtraction. For all else the search of depth.h bounds the least
 * tolerance, and edge walks decide exactly where that is a close call. Scratch is left as it was
 * found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "relate/boundary_tree.h"

/* Two shapes, neither of them empty. */
struct tolerance_pair {
    enum collide_relation relation; /* overlaps, contains or inside */
    const struct collide_shape *a, *b;

    /* NULL, or the tree of a union of which b is all that matters within the tolerance asked about.
     * It keeps what it learns for the next pair, so it must not live in scratch. */
    struct boundary_tree *all_of_b;
};

/* Does a have the relation to b under the tolerance, which is positive? */
bool tolerant_relate(const struct tolerance_pair *pair, int64_t tolerance, struct arena *scratch);

enum {
    TOLERANCE_TOO_GREAT = -1,
    TOLERANCE_TOO_HARD = -2 /* the search reached its work limit */
};

/* The least positive tolerance under which a does not overlap b, or is inside it, or contains it.
 * It is exact for up to 200 axis-aligned rects in each, and otherwise rounded up to a multiple of
 * 0.001. Gives TOLERANCE_TOO_GREAT if it is more than `most`, unless `all_of_b` lets it be found.
 */
int64_t tolerance_least(const struct tolerance_pair *pair, int64_t most, struct arena *scratch);

/* What tolerance_least() gives for two shapes, or 0 if there is nothing to forgive. */
int64_t shape_least_tolerance(const struct collide_shape *a, const struct collide_shape *b,
                              enum collide_relation relation, int64_t most, struct arena *scratch);
