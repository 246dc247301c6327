/* Compares the gap between shapes with a length, exactly. Nothing allocates. */
#pragma once

#include "geom/shape.h"

/* The gaps that count: up to `length`, and `length` itself unless `strict`. */
struct reach {
    int64_t length;
    bool strict;
};

static inline struct reach at_most(int64_t length)
{
    return (struct reach){length, false};
}

/* length is positive. */
static inline struct reach under(int64_t length)
{
    return (struct reach){length, true};
}

/* Where two shapes come within reach: an edge or a point of each core, and the parts' radii. */
struct witness {
    vec2 a[2], b[2];
    int64_t a_radius, b_radius;
};

bool segments_within(const vec2 a[2], const vec2 b[2], struct reach reach);

/* These take the part's core, without its radius. */
bool core_within_point(const struct collide_shape *part, vec2 p, struct reach reach);
bool core_within_segment(const struct collide_shape *part, const vec2 edge[2], struct reach reach);

/* Is the gap, less the radii, within the margin? A strict margin may be 0: parts without a radius
 * then never count. Fills the witness, if it is given, on success. */
bool shapes_within(const struct collide_shape *a, const struct collide_shape *b,
                   struct reach margin, struct witness *witness);
