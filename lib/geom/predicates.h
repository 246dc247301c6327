/* Exact geometric predicates, in O(1). Integer coordinates let them use 128- and 256-bit
 * products where floating-point code needs an epsilon or adaptive precision. */
#pragma once

#include <math.h>

#include "geom/box.h"

__extension__ typedef __int128 int128;
__extension__ typedef unsigned __int128 uint128;

static inline int128 cross(vec2 u, vec2 v)
{
    return (int128)u.x * v.y - (int128)u.y * v.x;
}

static inline int128 dot(vec2 u, vec2 v)
{
    return (int128)u.x * v.x + (int128)u.y * v.y;
}

/* In steps. Unlike the rest of this file, it is rounded. */
static inline long double vec_length(vec2 v)
{
    return sqrtl((long double)dot(v, v));
}

static inline int sign_of(int128 value)
{
    return (value > 0) - (value < 0);
}

/* 1 when p is to the left of the line from a to b (with y up), -1 to the right, 0 on it. */
static inline int orient(vec2 a, vec2 b, vec2 p)
{
    return sign_of(cross(vec_sub(b, a), vec_sub(p, a)));
}

static inline bool on_segment(vec2 a, vec2 b, vec2 p)
{
    return box_holds(box_around(a, b), p) && orient(a, b, p) == 0;
}

/* Does the edge cross the ray that runs toward +x from just beside p? The ray starts an
 * infinitesimal step toward +x, and a far smaller one toward +y. So a vertex level with p counts as
 * below it: its two edges add one crossing where the outline passes through, and none or two where
 * it turns back. An edge through p itself is not crossed. */
static inline bool crosses_ray(vec2 p, vec2 a, vec2 b)
{
    bool b_above = b.y > p.y;
    if ((a.y > p.y) == b_above) {
        return false;
    }
    return b_above ? orient(a, b, p) > 0 : orient(a, b, p) < 0;
}

/* The sign of a * b - c * d, in 256 bits. */
int compare_products(int128 a, int128 b, int128 c, int128 d);

/* A place along an edge, from 0 at its start to 1 at its end. The denominator is positive. */
struct fraction {
    int128 num, den;
};

static inline int fraction_compare(struct fraction s, struct fraction t)
{
    return compare_products(s.num, t.den, t.num, s.den);
}

/* Where the line through c and d crosses the line from a to b. They must not be parallel. */
struct fraction fraction_of_crossing(vec2 a, vec2 b, vec2 c, vec2 d);

/* t * n, rounded down; t lies between 0 and 1. */
uint64_t fraction_floor(struct fraction t, uint64_t n);

/* The fixed-point position nearest to the place t, between 0 and 1, on the edge from a to b. */
vec2 fraction_point(vec2 a, vec2 b, struct fraction t);

/* The point of the segment from a to b that is nearest to p, rounded as by fraction_point(). */
vec2 segment_nearest(vec2 a, vec2 b, vec2 p);

/* The sign of the distance from p to the segment from a to b, less `radius`. */
int compare_point_distance(vec2 p, vec2 a, vec2 b, int64_t radius);

/* The greatest common divisor of the sizes of a and b. */
int64_t gcd64(int64_t a, int64_t b);
