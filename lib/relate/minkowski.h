/* Shapes swept by an upright box, given relative to the point that carries it. All is exact.
 * Allocation is as in shape.h. */
#pragma once

#include "geom/shape.h"

/* All that the box covers on its way from a to b: a hexagon, or a rect. */
const struct collide_shape *minkowski_segment(struct arena *arena, vec2 a, vec2 b, box2 box);

/* The same for many segments, each a pair of `ends`, as pieces to be appended. Neighbours that join
 * up may share a piece. The box has an area. */
bool minkowski_segments(struct arena *arena, vec_array ends, box2 box, shape_array *pieces);

/* All that it covers from any point of the shape, as a union that is right within `window`.
 * The box has an area, and holds its own origin. Round parts become polygons first. */
const struct collide_shape *minkowski_shape(struct arena *arena, const struct collide_shape *shape,
                                            box2 box, box2 window);
