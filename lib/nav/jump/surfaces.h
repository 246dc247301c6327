/* Where one-way platforms and climbs bear the walker's centre, were there no walls. Areas are in
 * half steps, and are added to an array on the heap. */
#pragma once

#include "nav/jump/problem.h"
#include "nav/jump/trapezoid.h"

/* Adds a segment for each stretch of the upper edges of the platforms. Fails when memory runs out,
 * or past a limit on obstacles. */
bool surfaces_add_platforms(trapezoid_array *surfaces, const struct jump_problem *problem,
                            struct collide_error *err);

/* Adds trapezoids that make up the area in which the walker overlaps a climb. Fails likewise. */
bool surfaces_add_climbs(trapezoid_array *surfaces, const struct jump_problem *problem,
                         struct collide_error *err);
