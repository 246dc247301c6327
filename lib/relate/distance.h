/* Distance, closest points and contact. These are measures and not predicates: roots are taken
 * in long double and rounded to fixed point, so the last step may differ between platforms.
 * Scratch is left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "relate/relate.h"

struct closest_points {
    int64_t distance;
    vec2 on_a, on_b; /* both are one shared point when the shapes hit */
};

/* The gap between two shapes, neither of them empty. Allocates nothing. */
struct closest_points shape_closest_points(const struct collide_shape *a,
                                           const struct collide_shape *b);

/* Fills contact and point only, whatever the question's relation. */
struct collide_measure shape_contact(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);

/* Fills contact, point, distance and push, whatever the question's relation. */
struct collide_measure shape_measure(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);
