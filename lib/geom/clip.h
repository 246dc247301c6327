/* Convex polygons in floating point, and Sutherland-Hodgman clipping of them by a half-plane, in
 * O(n). They serve searches that allow for rounding, and leave close calls to an exact test.
 * Coordinates are fixed-point steps, counted from an origin nearby. */
#pragma once

#include "geom/box.h"

enum {
    CLIP_MOST_CORNERS = 32,
    CLIP_MOST_SIDES = 6
};

struct clip_point {
    double x, y;
};

static inline struct clip_point clip_point_of(vec2 p, vec2 origin)
{
    return (struct clip_point){(double)(p.x - origin.x), (double)(p.y - origin.y)};
}

/* It may be a segment, a point or empty. */
struct clip_polygon {
    size_t count;
    struct clip_point corners[CLIP_MOST_CORNERS];
};

/* The points whose product with (x, y) is at most `limit`. As |x| + |y| is 1, the excess over the
 * limit is a point's Chebyshev distance from the half-plane. */
struct half_plane {
    double x, y, limit;
};

/* The half-plane that ends at `through`, where `outward`, which is not zero, points out of it. */
static inline struct half_plane half_plane_at(struct clip_point through, struct clip_point outward)
{
    double size = fabs(outward.x) + fabs(outward.y);
    double x = outward.x / size;
    double y = outward.y / size;
    return (struct half_plane){x, y, x * through.x + y * through.y};
}

static inline double half_plane_excess(struct half_plane plane, struct clip_point p)
{
    return plane.x * p.x + plane.y * p.y - plane.limit;
}

/* A segment or an AABB as an intersection of half-planes. With each of them moved out by r, they
 * bound all that is within a Chebyshev distance r of it. */
struct clip_hull {
    size_t count;
    struct half_plane sides[CLIP_MOST_SIDES];
};

struct clip_hull clip_hull_of_box(box2 box, vec2 origin);
struct clip_hull clip_hull_of_segment(const vec2 segment[2], vec2 origin);

/* The Chebyshev distance from the hull to p. */
static inline double clip_distance(const struct clip_hull *hull, struct clip_point p)
{
    double distance = 0;
    for (size_t i = 0; i < hull->count; i++) {
        distance = max_double(half_plane_excess(hull->sides[i], p), distance);
    }
    return distance;
}

/* The Chebyshev distance from the hull to the farthest point of the polygon. */
double clip_farthest(const struct clip_polygon *polygon, const struct clip_hull *hull);

void clip_polygon_of_box(struct clip_polygon *out, box2 box, vec2 origin);

/* Cuts off what exceeds the half-plane by more than `by`, and gives that as `rest`, which may be
 * NULL. The polygon must have room for one more corner. */
void clip_split(struct clip_polygon *polygon, struct half_plane plane, double by,
                struct clip_polygon *rest);

/* Does the polygon come within `by` of the hull? It must have room for CLIP_MOST_SIDES more
 * corners. */
bool clip_meets(const struct clip_polygon *polygon, const struct clip_hull *hull, double by);

/* A polygon made ready for the separating-axis test against many AABBs. */
struct clip_axes {
    size_t count;
    struct half_plane sides[CLIP_MOST_CORNERS + 4];
};

/* Takes the sides of the polygon, which is not empty, and of its AABB, each moved out by `by`. */
void clip_axes_of(struct clip_axes *out, const struct clip_polygon *polygon, double by);

/* Is the box wholly beyond one of the sides? */
bool clip_axes_separate(const struct clip_axes *axes, box2 box, vec2 origin);
