#include "relate/push_out/edge_point.h"

#include "geom/probe.h"
#include "geom/wide.h"

struct wide_point {
    struct wide x, y;
};

/* The point p times its own denominator and that of q, which makes it whole. */
static struct wide_point scaled(struct edge_point p, struct edge_point q)
{
    vec2 back = vec_sub(p.a, p.b);
    struct wide x = wide_subtract(wide_product(p.a.x, p.t.den), wide_product(back.x, p.t.num));
    struct wide y = wide_subtract(wide_product(p.a.y, p.t.den), wide_product(back.y, p.t.num));
    return (struct wide_point){wide_multiply(wide_of(q.t.den), x),
                               wide_multiply(wide_of(q.t.den), y)};
}

int edge_point_compare_lengths(struct edge_point p, struct edge_point q)
{
    struct length_bounds of_p = edge_point_length(p);
    struct length_bounds of_q = edge_point_length(q);
    if (of_p.most < of_q.least || of_q.most < of_p.least) {
        return COMPARE(of_p.least, of_q.least);
    }
    struct wide_point first = scaled(p, q);
    struct wide_point second = scaled(q, p);
    struct wide more_in_x = wide_subtract(wide_square(first.x), wide_square(second.x));
    struct wide less_in_y = wide_subtract(wide_square(second.y), wide_square(first.y));
    return wide_sign(wide_subtract(more_in_x, less_in_y));
}

int edge_point_compare(struct edge_point p, struct edge_point q)
{
    struct wide_point first = scaled(p, q);
    struct wide_point second = scaled(q, p);
    int order = wide_sign(wide_subtract(first.x, second.x));
    return order ? order : wide_sign(wide_subtract(first.y, second.y));
}

struct edge_point edge_point_nearest(vec2 a, vec2 b)
{
    assert(!vec_equal(a, b));
    vec2 along = vec_sub(b, a);
    struct fraction t = {-dot(a, along), dot(along, along)};
    if (t.num <= 0 || t.num >= t.den) {
        t = (struct fraction){t.num > 0, 1};
    }
    return (struct edge_point){a, b, t};
}

/* from + t * (to - from), rounded down. */
static int64_t floor_between(int64_t from, int64_t to, struct fraction t)
{
    if (from <= to) {
        return from + (int64_t)fraction_floor(t, (uint64_t)(to - from));
    }
    struct fraction rest = {t.den - t.num, t.den};
    return to + (int64_t)fraction_floor(rest, (uint64_t)(from - to));
}

box2 edge_point_box(struct edge_point p)
{
    return (box2){{floor_between(p.a.x, p.b.x, p.t), floor_between(p.a.y, p.b.y, p.t)},
                  {-floor_between(-p.a.x, -p.b.x, p.t), -floor_between(-p.a.y, -p.b.y, p.t)}};
}

struct length_bounds edge_point_length(struct edge_point p)
{
    double t = fraction_to_double(p.t);
    double along_x = t * (double)(p.b.x - p.a.x);
    double along_y = t * (double)(p.b.y - p.a.y);
    double x = (double)p.a.x + along_x;
    double y = (double)p.a.y + along_y;
    double length = sqrt(x * x + y * y);
    double slack = float_slack(length + fabs(along_x) + fabs(along_y));
    return (struct length_bounds){length - slack, length + slack};
}
