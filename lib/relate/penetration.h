/* The minimum translation vector (MTV) of two convex shapes: the shortest way from the origin
 * out of their Minkowski difference. The whole difference is built, in O(n log n), where GJK and
 * EPA would iterate; radii are added to the depth afterward. The direction is chosen in long
 * double, and an exact test then confirms that the move is enough. Scratch is left as it was
 * found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "geom/shape.h"

/* Is it one part, with a convex core? */
bool shape_is_convex(const struct collide_shape *shape);

/* The shortest move of a, grown by the margin, that ends its overlap with b; among equals the one
 * with the greater x, then y. It is rounded outward, so that it is enough. Both are convex and
 * overlap. Gives false when there is no shortest move, as for two lines that run together. */
bool minimum_translation(const struct collide_shape *a, const struct collide_shape *b,
                         int64_t margin, struct arena *scratch, vec2 *push);
