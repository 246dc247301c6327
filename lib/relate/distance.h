/* Distance, closest points and contact. These are measures and not predicates: roots are taken
 * in long double and rounded to fixed point, so the last step may differ between platforms.
 * Scratch is left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "relate/relate.h"

struct closest_points {
    int64_t distance;
    vec2 on_a, on_b; /* both are one shared point when the shapes hit */
};

/* The gap between two shapes, neither of them empty, if it is at most `limit`; otherwise some
 * greater number. The limit is from 0 to DISTANCE_UNLIMITED. Allocates nothing. */
int64_t shape_distance(const struct collide_shape *a, const struct collide_shape *b, int64_t limit);

/* More than any gap between shapes in range. */
#define DISTANCE_UNLIMITED (6 * FIXED_MAX)

/* The distance from p to the nearest edge of any part, less the part's radius, and so negative
 * within a round part. It is `limit` if that is less. Allocates nothing. */
int64_t shape_edge_distance(const struct collide_shape *shape, vec2 p, int64_t limit);

/* The gap between two shapes, neither of them empty. Allocates nothing. */
struct closest_points shape_closest_points(const struct collide_shape *a,
                                           const struct collide_shape *b);

/* Fills contact and point only, whatever the question's relation. */
struct collide_measure shape_contact(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);

/* Fills contact, point, distance and push, whatever the question's relation. */
struct collide_measure shape_measure(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch);
