/* OGC Covers: is every point of one shape in another? Each edge of the inner shape must be
 * covered, and no edge of the outer may bound a hole within it, so the cost is an edge walk for
 * each edge near the inner shape. It is exact unless round parts or a margin make the outer
 * shape, and no single convex part of it settles the answer: then polygons stand in. Scratch is
 * left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "geom/shape.h"

/* Each shape is first grown by its margin. Neither is empty. */
bool shape_covers(const struct collide_shape *outer, int64_t outer_margin,
                  const struct collide_shape *inner, int64_t inner_margin, struct arena *scratch);
