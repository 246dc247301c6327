/* Tessellation: inscribed polygons that stand in for round shapes, with O(sqrt(radius)) sides.
 * They lie within 0.001 of the true outline up to a radius of 10,000. Results live in the arena,
 * whose `failed` is set when memory runs out; a pointer is then NULL. */
#pragma once

#include "geom/shape.h"

/* How many sides a whole circle of this radius, in units, needs: a multiple of 4. */
size_t tessellation_sides(double radius);

/* More than the most by which a polygon falls short of a circle of this radius, or a smaller one.
 */
int64_t tessellation_error(int64_t radius);

/* The axis-aligned ellipse; a circle when the radii are equal. */
const struct collide_shape *shape_ellipse(struct arena *arena, vec2 centre, vec2 radii);

/* The shape with each circle and capsule replaced by a polygon; the shape itself if it has none. */
const struct collide_shape *shape_tessellated(struct arena *arena,
                                              const struct collide_shape *shape);

/* The shape offset by `margin` (its Minkowski sum with a disc), as a union of overlapping
 * polygons that is right within `window`. */
const struct collide_shape *shape_grown(struct arena *arena, const struct collide_shape *shape,
                                        int64_t margin, box2 window);
