/* Is the distance between two shapes within a bound? With a bound of 0 this is the intersection
 * test. Two cores are that close when one holds a point of the other, or two edges are; radii
 * add to the bound. Squared distances are compared exactly. For n and m edges it costs O(n m),
 * and typically O(n log m) once the larger part has an index. Nothing allocates. */
#pragma once

#include <assert.h>

#include "geom/shape.h"

/* The gaps that count: up to `length`, and `length` itself unless `strict`. */
struct distance_bound {
    int64_t length;
    bool strict;
};

static inline struct distance_bound bound_at_most(int64_t length)
{
    return (struct distance_bound){length, false};
}

static inline struct distance_bound bound_below(int64_t length)
{
    assert(length > 0);
    return (struct distance_bound){length, true};
}

/* Where two shapes come within the bound: an edge or a point of each core, and the parts' radii. */
struct distance_witness {
    vec2 a[2], b[2];
    int64_t a_radius, b_radius;
};

bool segments_within(const vec2 a[2], const vec2 b[2], struct distance_bound bound);

/* Is the part's core, without its radius, within the bound of the point, or of the edge? */
bool core_within_point(const struct collide_shape *part, vec2 p, struct distance_bound bound);
bool core_within_segment(const struct collide_shape *part, const vec2 edge[2],
                         struct distance_bound bound);

/* Is the gap, less the radii, within the margin? A strict margin may be 0: parts without a radius
 * then never count. Fills the witness, if it is given, on success. */
bool shapes_within(const struct collide_shape *a, const struct collide_shape *b,
                   struct distance_bound margin, struct distance_witness *witness);
