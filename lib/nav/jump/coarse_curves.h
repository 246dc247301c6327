/* Coarse polygons for round walls. Each side is a foothold and cuts the cells beside it, so the
 * time of a flood grows with the square of their number. */
#pragma once

#include "geom/shape.h"

/* Does the shape have a circle, a capsule or an ellipse? */
bool shape_has_curves(const struct collide_shape *shape);

/* The shape with a polygon in place of each such part. It has the part's box, and lies at most
 * `error` within the polygon of geom/tessellate.h. NULL when memory runs out. */
const struct collide_shape *
shape_with_coarse_curves(struct arena *arena, const struct collide_shape *shape, int64_t error);
