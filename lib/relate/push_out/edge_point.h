/* Points with rational coordinates, each held as a place on an edge. Comparisons and rounding
 * are exact, in O(1); to compare two squared lengths takes up to 630 bits. */
#pragma once

#include "geom/predicates.h"

/* The point a + t * (b - a), with t from 0 to 1. Its ends lie within +-3 * FIXED_MAX. */
struct edge_point {
    vec2 a, b;
    struct fraction t;
};

static inline double fraction_to_double(struct fraction t)
{
    return (double)t.num / (double)t.den;
}

/* The point of the edge from a to b, which differ, that is nearest to the origin. */
struct edge_point edge_point_nearest(vec2 a, vec2 b);

/* The same point, on the edge from b to a. */
static inline struct edge_point edge_point_reversed(struct edge_point p)
{
    return (struct edge_point){p.b, p.a, {p.t.den - p.t.num, p.t.den}};
}

/* The point rounded down, as `min`, and rounded up, as `max`. */
box2 edge_point_box(struct edge_point p);

/* Bounds of a distance from the origin, in steps. */
struct length_bounds {
    double least, most;
};
struct length_bounds edge_point_length(struct edge_point p);

/* The sign of the distance of p from the origin, less that of q. */
int edge_point_compare_lengths(struct edge_point p, struct edge_point q);

/* Orders by x, then y. */
int edge_point_compare(struct edge_point p, struct edge_point q);
