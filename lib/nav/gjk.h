/* The distance between two convex sets, in floating point and whole steps. */
#pragma once

#include "geom/shape.h"

/* The convex hull of some points, grown by a radius. */
struct convex_set {
    const vec2 *points;
    size_t count;
    int64_t radius;
};

struct float_vec {
    double x, y;
};

struct separation {
    bool cores_meet;            /* the hulls do, without their radii; the rest is then not set */
    struct float_vec direction; /* a unit vector, from the first set toward the second */
    double gap;                 /* between the sets along it; negative where the radii overlap */
    vec2 nearest[2];            /* a point on the outline of each */
};

/* How far the set reaches from `origin` along a unit vector. */
double convex_set_reach(struct convex_set set, vec2 origin, struct float_vec direction);

/* Separates two sets, each grown by a box whose width and height are in `sizes`. */
struct separation convex_sets_separate(const struct convex_set sets[2], const vec2 sizes[2]);
