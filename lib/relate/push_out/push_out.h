/* The shortest move that frees an axis-aligned rect from a union of polygons, lines and points. */
#pragma once

#include "relate/relate.h"

/* Completes what shape_measure() gave for the same shapes and question: if they overlap and it has
 * no push, finds one. Either shape may be the rect, and the move is always that of a. Among equal
 * moves it is the one with the greater x, then y, and each coordinate is rounded away from 0.
 *
 * Gives NULL, or the reason that an overlap is left without a push, as a sentence for the user.
 * Scratch is left as it was found, but for its `failed`, which is set when memory runs out. */
const char *measure_push_out(const struct collide_shape *a, const struct collide_shape *b,
                             const struct question *question, struct arena *scratch,
                             struct collide_measure *measure);
