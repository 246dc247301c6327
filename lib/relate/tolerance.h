/* The relations under a positive tolerance t, by morphology with the square of half side t. A
 * point is deep in a shape when it lies in the interior of the shape's erosion by the square,
 * and a shape covers with tolerance what its dilation (its Minkowski sum with the square)
 * covers. Unions of AABBs go by rectangle subtraction, and all else by edge walks. Scratch is
 * left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "geom/shape.h"

/* Do they share a point that is deep in at least one of them? */
bool tolerant_overlap(const struct collide_shape *a, const struct collide_shape *b,
                      int64_t tolerance, struct arena *scratch);

/* Does `outer`, grown by the tolerance's square, cover `inner`? Neither is empty. */
bool tolerant_cover(const struct collide_shape *outer, const struct collide_shape *inner,
                    int64_t tolerance, struct arena *scratch);

/* The least tolerance, up to `most`, under which a no longer overlaps b (COLLIDE_OVERLAPS), or
 * under which it is inside or contains b; -1 if `most` is not enough. Exact for unions of
 * axis-aligned rects, and otherwise rounded up to a multiple of 0.001. */
int64_t shape_least_tolerance(const struct collide_shape *a, const struct collide_shape *b,
                              enum collide_relation relation, int64_t most, struct arena *scratch);
