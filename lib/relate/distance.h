/* Lengths and places, rounded to the grid. `scratch` is used as in relate.h. */
#pragma once

#include "relate/relate.h"
#include "relate/tolerance.h"

struct closest_points {
    int64_t distance;
    vec2 on_a, on_b; /* both are one shared point when the shapes hit */
};

/* The gap between two shapes, neither of them empty. Allocates nothing. */
struct closest_points shape_closest_points(const struct collide_shape *a,
                                           const struct collide_shape *b);

/* Fills contact and point only. The question's relation plays no part here or below. */
struct collide_measure shape_contact(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);

/* Fills everything. */
struct collide_measure shape_measure(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);
