/* The relations under a positive tolerance. `scratch` is used as in relate.h. */
#pragma once

#include "geom/shape.h"

/* Do they share a point that is deep in at least one of them? */
bool tolerant_overlap(const struct collide_shape *a, const struct collide_shape *b,
                      int64_t tolerance, struct arena *scratch);

/* Does `outer`, grown by the tolerance's square, cover `inner`? Neither is empty. */
bool tolerant_cover(const struct collide_shape *outer, const struct collide_shape *inner,
                    int64_t tolerance, struct arena *scratch);

/* The least tolerance, up to `most`, under which a no longer overlaps b (COLLIDE_OVERLAPS), or
 * under which it is inside or contains b; -1 if `most` is not enough. Exact for unions of upright
 * rects, and otherwise rounded up to a multiple of 0.001. */
int64_t shape_least_tolerance(const struct collide_shape *a, const struct collide_shape *b,
                              enum collide_relation relation, int64_t most, struct arena *scratch);
