#include "geom/fixed.h"

#include <math.h>

#include "base/array.h"
#include "base/decimal.h"

static bool out_of_range(double value, struct collide_error *err)
{
    if (!isfinite(value)) {
        return error_set(err, "a number is not finite");
    }
    return error_set(err, "%.15g is out of range; the limit is 1e9 either side of 0", value);
}

/* The size is below 8e9. A double holds 15 digits, so scale it no further than that. */
static int64_t to_steps(double value)
{
    double scale = 1e9;
    int64_t coarseness = 1;
    while (fabs(value) * scale >= 1e15) {
        scale /= 10;
        coarseness *= 10;
    }
    return round_to_int64(value * scale) * coarseness;
}

bool fixed_round(double value, int64_t *out, struct collide_error *err)
{
    if (!(fabs(value) <= 1e9)) {
        return out_of_range(value, err);
    }
    *out = to_steps(value);
    return true;
}

bool fixed_sum_large(double a, double b, double c, int64_t *out, struct collide_error *err)
{
    /* A side may span the whole range, so a term may be twice the limit. */
    const double terms[] = {a, b, c};
    int64_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        if (!(fabs(terms[i]) <= 2e9)) {
            return out_of_range(terms[i], err);
        }
        sum += to_steps(terms[i]);
    }
    *out = sum;
    return (sum >= -FIXED_MAX && sum <= FIXED_MAX) || out_of_range(a + b + c, err);
}

bool fixed_length(double value, const char *what, int64_t *out, struct collide_error *err)
{
    if (value < 0) {
        return error_set(err, "%s is negative (%.15g)", what, value);
    }
    return fixed_round(value, out, err) || error_within(err, "%s", what);
}

char *fixed_write(char *to, int64_t steps)
{
    if (steps < 0) {
        *to++ = '-';
    }
    uint64_t size = steps < 0 ? -(uint64_t)steps : (uint64_t)steps;
    to = decimal_write(to, size / (uint64_t)COLLIDE_UNIT);
    uint32_t fraction = (uint32_t)(size % (uint64_t)COLLIDE_UNIT);
    if (fraction) {
        *to++ = '.';
    }
    const uint32_t tenth = COLLIDE_UNIT / 10;
    for (; fraction; fraction = fraction % tenth * 10) {
        *to++ = (char)('0' + fraction / tenth);
    }
    return to;
}

struct fixed_text fixed_text(int64_t steps)
{
    struct fixed_text out;
    *fixed_write(out.text, steps) = '\0';
    return out;
}
