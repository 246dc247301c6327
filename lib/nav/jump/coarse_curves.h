/* Coarse polygons for round walls and platforms. Each side is a foothold and cuts the cells beside
 * it, so the time of a flood grows with the square of their number. */
#pragma once

#include "nav/jump/problem.h"

/* The most by which coarsen_curves() shrinks a wall or a platform; 0 if none is round. */
int64_t coarse_curve_error(const struct jump_problem *problem);

/* Puts a polygon in place of each circle, capsule and ellipse. It has the part's box, and lies
 * within the polygon of geom/tessellate.h. Fails when memory runs out, or past the limit on edges.
 */
bool coarsen_curves(struct arena *arena, const struct collide_shape **shape,
                    const struct jump_problem *problem, struct collide_error *err);
