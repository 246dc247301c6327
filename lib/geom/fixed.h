/* Fixed-point numbers: a coordinate is an int64_t count of steps of 1e-9. Input lies within
 * +-FIXED_MAX. Radii, margins and tolerances can carry a coordinate to three times that, where
 * differences still fit 64 bits and cross products 128. */
#pragma once

#include <math.h>

#include "base/error.h"

#define FIXED_MAX (COLLIDE_UNIT * COLLIDE_UNIT)

/* Rounds to 9 places, or 15 significant digits if that is coarser. Fails out of range. */
bool fixed_round(double value, int64_t *out, struct collide_error *err);

static inline int64_t round_to_int64(double value)
{
    return (int64_t)(value + copysign(0.5, value));
}

bool fixed_sum_large(double a, double b, double c, int64_t *out, struct collide_error *err);

/* Rounds a + b + c once; where a term reaches 1e5, rounds each and adds exactly. */
static inline bool fixed_sum(double a, double b, double c, int64_t *out, struct collide_error *err)
{
    if (fabs(a) < 1e5 && fabs(b) < 1e5 && fabs(c) < 1e5) {
        *out = round_to_int64((a + b + c) * 1e9);
        return true;
    }
    return fixed_sum_large(a, b, c, out, err);
}

/* Rounds a length, which may be neither negative nor out of range; `what` names it in an error. */
bool fixed_length(double value, const char *what, int64_t *out, struct collide_error *err);

static inline double fixed_to_double(int64_t steps)
{
    return (double)steps / (double)COLLIDE_UNIT;
}

/* The nearest multiple of `grain`. Halves go away from zero. */
static inline int64_t fixed_to_nearest(int64_t steps, int64_t grain)
{
    return (steps + (steps < 0 ? -grain : grain) / 2) / grain * grain;
}

/* The shortest decimal, never -0. Use it as printf("%s", fixed_text(x).text). */
struct fixed_text {
    char text[24];
};
struct fixed_text fixed_text(int64_t steps);

/* Writes the text of fixed_text(), with no NUL, and returns its end. */
char *fixed_write(char *to, int64_t steps);

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t clamp64(int64_t value, int64_t low, int64_t high)
{
    return min64(max64(value, low), high);
}

/* Unlike fmin() and fmax(), these need not look for a NaN, and so take one instruction. */
static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}
