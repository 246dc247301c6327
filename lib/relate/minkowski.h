/* Minkowski sums of shapes with an AABB, exactly, in O(n). A sum is left as a union of
 * overlapping pieces, one for each monotone chain of edges, and never merged into one polygon.
 * Results live in the arena, whose `failed` is set when memory runs out; a pointer is then NULL. */
#pragma once

#include "geom/shape.h"

/* The sum of two boxes: a rect. */
const struct collide_shape *minkowski_box(struct arena *arena, box2 other, box2 box);

/* The sum of the box and the segment from a to b: a hexagon, or a rect. */
const struct collide_shape *minkowski_segment(struct arena *arena, vec2 a, vec2 b, box2 box);

/* Appends the sums of the box and each segment, a pair of `ends`, to `pieces`. Neighbours that join
 * up may share a piece. The box has an area. */
bool minkowski_segments(struct arena *arena, vec_array ends, box2 box, shape_array *pieces);

/* The sum of the box and the shape, as a union that is right within `window`.
 * The box has an area, and holds its own origin. Round parts become polygons first. */
const struct collide_shape *minkowski_shape(struct arena *arena, const struct collide_shape *shape,
                                            box2 box, box2 window);
