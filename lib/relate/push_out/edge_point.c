#include "relate/push_out/edge_point.h"

#include "geom/probe.h"

enum {
    LIMBS = 10
};

/* Two's complement, with the least limb first. */
struct int640 {
    uint64_t limbs[LIMBS];
};

static struct int640 widen(int128 value)
{
    struct int640 wide = {{(uint64_t)value, (uint64_t)((uint128)value >> 64)}};
    for (size_t i = 2; i < LIMBS; i++) {
        wide.limbs[i] = value < 0 ? UINT64_MAX : 0;
    }
    return wide;
}

/* a * b + sum, which must fit. */
static struct int640 multiply_add(struct int640 a, struct int640 b, struct int640 sum)
{
    for (size_t i = 0; i < LIMBS; i++) {
        uint128 carry = 0;
        for (size_t k = 0; i + k < LIMBS; k++) {
            carry += (uint128)a.limbs[i] * b.limbs[k] + sum.limbs[i + k];
            sum.limbs[i + k] = (uint64_t)carry;
            carry >>= 64;
        }
    }
    return sum;
}

static struct int640 product(struct int640 a, struct int640 b)
{
    return multiply_add(a, b, widen(0));
}

static int wide_compare(struct int640 a, struct int640 b)
{
    int order = COMPARE((int64_t)a.limbs[LIMBS - 1], (int64_t)b.limbs[LIMBS - 1]);
    for (size_t i = LIMBS - 1; order == 0 && i-- > 0;) {
        order = COMPARE(a.limbs[i], b.limbs[i]);
    }
    return order;
}

struct wide_point {
    struct int640 x, y;
};

/* The point p times its own denominator and that of q, which makes it whole. */
static struct wide_point scaled(struct edge_point p, struct edge_point q)
{
    struct int640 share_of_a = product(widen(p.t.den - p.t.num), widen(q.t.den));
    struct int640 share_of_b = product(widen(p.t.num), widen(q.t.den));
    return (struct wide_point){
        multiply_add(widen(p.a.x), share_of_a, product(widen(p.b.x), share_of_b)),
        multiply_add(widen(p.a.y), share_of_a, product(widen(p.b.y), share_of_b))};
}

static struct int640 length_squared(struct wide_point p)
{
    return multiply_add(p.x, p.x, product(p.y, p.y));
}

int edge_point_compare_lengths(struct edge_point p, struct edge_point q)
{
    return wide_compare(length_squared(scaled(p, q)), length_squared(scaled(q, p)));
}

int edge_point_compare(struct edge_point p, struct edge_point q)
{
    struct wide_point first = scaled(p, q);
    struct wide_point second = scaled(q, p);
    int order = wide_compare(first.x, second.x);
    return order ? order : wide_compare(first.y, second.y);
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
