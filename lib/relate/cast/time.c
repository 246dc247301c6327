/* Signs of sums of square roots, by repeated squaring behind a floating-point filter. Two squarings
 * take products of 126 bits to just under 1024, so the integers have a fixed width. */
#include "relate/cast/time.h"

#include "geom/wide.h"

/* The sign of a * sqrt(radicand) - b. */
static int compare_root(struct wide a, struct wide radicand, struct wide b)
{
    int first = wide_sign(a) * wide_sign(radicand);
    int second = wide_sign(b);
    if (first != second) {
        return COMPARE(first, second);
    }
    return first *
           wide_sign(wide_subtract(wide_multiply(wide_square(a), radicand), wide_square(b)));
}

int root_sum_sign(int128 a, int128 length, int128 b, int64_t factor)
{
    double first = approximate(a) * sqrt(approximate(length));
    double second = approximate(b) * (double)factor;
    if (fabs(first + second) > 2e-15 * (fabs(first) + fabs(second))) {
        return first + second > 0 ? 1 : -1;
    }
    return compare_root(wide_of(a), wide_of(length), wide_product(-b, factor));
}

struct cast_time time_root(int128 num, int128 den, int128 square, int128 length, int128 offset)
{
    assert(den > 0 && square > 0);
    double whole = approximate(square) * approximate(length);
    double root = sqrt(fmax(whole - approximate(offset) * approximate(offset), 0));
    /* Near a tangent the subtraction cancels, and the root magnifies what is left. */
    double doubt = 4e-15 * whole;
    double root_error = doubt / fmax(root, sqrt(doubt));
    double value = (approximate(num) - root) / approximate(den);
    double error = (2e-15 * (fabs(approximate(num)) + root) + root_error) / approximate(den);
    return (struct cast_time){num, den, square, length, offset, value, error};
}

/* What is under the time's root, once the time is multiplied by its den and by `factor`. */
static struct wide scaled_radicand(const struct cast_time *t, int128 factor)
{
    struct wide radicand =
        wide_subtract(wide_product(t->square, t->length), wide_product(t->offset, t->offset));
    return wide_multiply(radicand, wide_product(factor, factor));
}

int time_compare_exactly(const struct cast_time *s, const struct cast_time *t)
{
    if (!s->square && !t->square) {
        return compare_products(s->num, t->den, t->num, s->den);
    }
    if (s->num == t->num && s->den == t->den && s->square == t->square && s->length == t->length &&
        s->offset == t->offset) {
        return 0;
    }
    int sign = 1;
    if (compare_products(s->num, t->den, t->num, s->den) < 0) {
        const struct cast_time *first = s;
        s = t;
        t = first;
        sign = -1;
    }
    /* This is the sign of x + sqrt(q) - sqrt(p), with x not negative; and so of
     * 2 x sqrt(q) - (p - q - x^2). */
    struct wide x = wide_subtract(wide_product(s->num, t->den), wide_product(t->num, s->den));
    struct wide p = scaled_radicand(s, t->den);
    struct wide q = scaled_radicand(t, s->den);
    struct wide rest = wide_subtract(wide_subtract(p, q), wide_square(x));
    return sign * compare_root(wide_multiply(wide_of(2), x), q, rest);
}

int64_t time_floor(const struct cast_time *t, int64_t n)
{
    assert(n >= 0);
    double error = t->error + 1e-15 * fabs(t->value);
    double least = (t->value - error) * (double)n;
    double most = (t->value + error) * (double)n;
    int64_t low = least > 0 ? min64((int64_t)least, n) : 0;
    int64_t high = most < (double)n ? (int64_t)most : n;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (time_compare_exactly(&(struct cast_time){.num = middle, .den = n}, t) <= 0) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}
