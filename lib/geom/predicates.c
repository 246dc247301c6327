#include "geom/predicates.h"

#include <assert.h>

#include "base/array.h"

struct uint256 {
    uint128 high, low;
};

static uint128 magnitude(int128 value)
{
    return value < 0 ? -(uint128)value : (uint128)value;
}

/* Both factors are below 2^127, so the middle terms add without a carry. */
static struct uint256 multiply(uint128 a, uint128 b)
{
    uint128 a_low = (uint64_t)a;
    uint128 b_low = (uint64_t)b;
    uint128 middle = (a >> 64) * b_low + a_low * (b >> 64);
    uint128 low = a_low * b_low + (middle << 64);
    uint128 carry = low < (middle << 64);
    return (struct uint256){(a >> 64) * (b >> 64) + (middle >> 64) + carry, low};
}

int compare_products(int128 a, int128 b, int128 c, int128 d)
{
    int first = sign_of(a) * sign_of(b);
    int second = sign_of(c) * sign_of(d);
    if (first != second || first == 0) {
        return COMPARE(first, second);
    }
    struct uint256 p = multiply(magnitude(a), magnitude(b));
    struct uint256 q = multiply(magnitude(c), magnitude(d));
    return first * (p.high != q.high ? COMPARE(p.high, q.high) : COMPARE(p.low, q.low));
}

struct fraction fraction_of_crossing(vec2 a, vec2 b, vec2 c, vec2 d)
{
    vec2 other = vec_sub(d, c);
    int128 num = cross(vec_sub(c, a), other);
    int128 den = cross(vec_sub(b, a), other);
    assert(den != 0);
    return den < 0 ? (struct fraction){-num, -den} : (struct fraction){num, den};
}

uint64_t fraction_floor(struct fraction t, uint64_t n)
{
    assert(t.den > 0 && t.num >= 0 && t.num <= t.den);
    /* Floating point comes within a few parts in 2^53, and bisection does the rest. */
    uint64_t guess = (uint64_t)((double)t.num / (double)t.den * (double)n);
    uint64_t slack = 1 + (n >> 49);
    uint64_t low = guess > slack ? guess - slack : 0;
    uint64_t high = guess + slack;
    while (low < high) {
        uint64_t middle = high - (high - low) / 2;
        if (compare_products(middle, t.den, n, t.num) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

/* t * span, rounded to the nearest step, and away from 0 at a tie. */
static int64_t share_of(int64_t span, struct fraction t)
{
    int64_t size = (int64_t)((fraction_floor(t, 2 * (uint64_t)magnitude(span)) + 1) / 2);
    return span < 0 ? -size : size;
}

vec2 fraction_point(vec2 a, vec2 b, struct fraction t)
{
    return (vec2){a.x + share_of(b.x - a.x, t), a.y + share_of(b.y - a.y, t)};
}

vec2 segment_nearest(vec2 a, vec2 b, vec2 p)
{
    if (a.x == b.x || a.y == b.y) {
        return box_nearest(box_around(a, b), p);
    }
    vec2 along = vec_sub(b, a);
    struct fraction t = {dot(vec_sub(p, a), along), dot(along, along)};
    if (t.num <= 0) {
        return a;
    }
    return t.num >= t.den ? b : fraction_point(a, b, t);
}

int compare_point_distance(vec2 p, vec2 a, vec2 b, int64_t radius)
{
    vec2 edge = vec_sub(b, a);
    vec2 from_a = vec_sub(p, a);
    vec2 from_b = vec_sub(p, b);
    int128 radius_squared = (int128)radius * radius;
    if (dot(from_a, edge) <= 0) {
        return sign_of(dot(from_a, from_a) - radius_squared);
    }
    if (dot(from_b, edge) >= 0) {
        return sign_of(dot(from_b, from_b) - radius_squared);
    }
    /* Beside the segment the distance is |area| / |edge|. Squaring spares the root. */
    int128 area = cross(edge, from_a);
    return compare_products(area, area, radius_squared, dot(edge, edge));
}

int64_t gcd64(int64_t a, int64_t b)
{
    while (a) {
        int64_t rest = b % a;
        b = a;
        a = rest;
    }
    return b < 0 ? -b : b;
}
