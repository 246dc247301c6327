/* The Gilbert-Johnson-Keerthi distance algorithm. It walks a segment through the Minkowski
 * difference toward the origin, and each step costs O(n) for n points. The gap is measured again
 * along the direction that it finds, so rounding can only make the sets seem closer. */
#include "nav/gjk.h"

enum {
    MOST_STEPS = 40
};

/* A point of the difference, and the point of the first set from which it comes. */
struct support {
    struct float_vec at, on_first;
};

static double float_dot(struct float_vec u, struct float_vec v)
{
    return u.x * v.x + u.y * v.y;
}

static double float_cross(struct float_vec u, struct float_vec v)
{
    return u.x * v.y - u.y * v.x;
}

static struct float_vec moved(struct float_vec p, struct float_vec dir, double by)
{
    return (struct float_vec){p.x + dir.x * by, p.y + dir.y * by};
}

static struct float_vec furthest(struct convex_set set, vec2 size, vec2 origin,
                                 struct float_vec dir)
{
    struct float_vec best = {0};
    for (size_t i = 0; i < set.count; i++) {
        struct float_vec p = {(double)(set.points[i].x - origin.x),
                              (double)(set.points[i].y - origin.y)};
        best = i == 0 || float_dot(p, dir) > float_dot(best, dir) ? p : best;
    }
    return moved(
        best, (struct float_vec){copysign((double)size.x, dir.x), copysign((double)size.y, dir.y)},
        0.5);
}

double convex_set_reach(struct convex_set set, vec2 origin, struct float_vec direction)
{
    return float_dot(furthest(set, (vec2){0, 0}, origin, direction), direction) +
           (double)set.radius;
}

/* The point of the second set less the first that lies furthest against a direction. */
static struct support support_against(const struct convex_set sets[2], const vec2 sizes[2],
                                      struct float_vec dir)
{
    vec2 origin = sets[0].points[0];
    struct float_vec first = furthest(sets[0], sizes[0], origin, dir);
    struct float_vec second =
        furthest(sets[1], sizes[1], origin, (struct float_vec){-dir.x, -dir.y});
    return (struct support){moved(second, first, -1), first};
}

static struct support nearest_between(struct support a, struct support b)
{
    struct float_vec dir = moved(b.at, a.at, -1);
    double square = float_dot(dir, dir);
    double t = square > 0 ? fmin(fmax(-float_dot(a.at, dir) / square, 0), 1) : 0;
    struct support nearest = {moved(a.at, dir, t),
                              moved(a.on_first, moved(b.on_first, a.on_first, -1), t)};
    if (t > 0 && t < 1) { /* the normal keeps its precision when the sets nearly touch */
        double height = float_cross(dir, a.at) / square;
        nearest.at = (struct float_vec){-dir.y * height, dir.x * height};
    }
    return nearest;
}

static bool surround_origin(struct float_vec a, struct float_vec b, struct float_vec c)
{
    double turn = float_cross(a, b);
    return turn * float_cross(b, c) > 0 && turn * float_cross(c, a) > 0;
}

static vec2 rounded(vec2 origin, struct float_vec p)
{
    return vec_add(origin, (vec2){round_to_int64(p.x), round_to_int64(p.y)});
}

struct separation convex_sets_separate(const struct convex_set sets[2], const vec2 sizes[2])
{
    struct support a = support_against(sets, sizes, (struct float_vec){1, 0});
    struct support b = a;
    struct support nearest = a;
    for (int step = 0;; step++) {
        double distance = sqrt(float_dot(nearest.at, nearest.at));
        if (distance < 1) {
            return (struct separation){.cores_meet = true};
        }
        struct float_vec dir = {nearest.at.x / distance, nearest.at.y / distance};
        struct support c = support_against(sets, sizes, dir);
        double apart = float_dot(c.at, dir);
        if (apart > distance - 0.5 || step == MOST_STEPS) {
            double radii[2] = {(double)sets[0].radius, (double)sets[1].radius};
            vec2 origin = sets[0].points[0];
            return (struct separation){
                .direction = dir,
                .gap = apart - radii[0] - radii[1],
                .nearest = {rounded(origin, moved(nearest.on_first, dir, radii[0])),
                            rounded(origin, moved(nearest.on_first, dir, distance - radii[1]))}};
        }
        if (surround_origin(a.at, b.at, c.at)) {
            return (struct separation){.cores_meet = true};
        }
        struct support with_a = nearest_between(a, c);
        struct support with_b = nearest_between(b, c);
        bool keeps_a = float_dot(with_a.at, with_a.at) <= float_dot(with_b.at, with_b.at);
        nearest = keeps_a ? with_a : with_b;
        a = keeps_a ? a : b;
        b = c;
    }
}
