/* Exact times of impact. Straight edges meet at a rational time, and round ones at a root of a
 * quadratic, so every time has the form (num - sqrt(square * length - offset^2)) / den. Each also
 * holds a double and a bound on its error, which settle all comparisons but near ties. */
#pragma once

#include "geom/predicates.h"

struct cast_time {
    int128 num, den;               /* den is positive */
    int128 square, length, offset; /* all 0 in a rational time */
    double value, error;
};

/* Within a few parts in 2^53, and much quicker than the compiler's conversion. */
static inline double approximate(int128 value)
{
    int64_t high = (int64_t)(value >> 63);
    int64_t low = (int64_t)(value & INT64_MAX);
    return high == -1 ? (double)(int64_t)value : (double)high * 0x1p63 + (double)low;
}

/* num / den. Both are less than 2^126 in size, and den is not 0. */
static inline struct cast_time time_ratio(int128 num, int128 den)
{
    double value = approximate(num) / approximate(den);
    return (struct cast_time){den < 0 ? -num : num, den < 0 ? -den : den, 0, 0, 0, value,
                              fabs(value) * 2e-15};
}

#define TIME_START ((struct cast_time){.den = 1})
#define TIME_END ((struct cast_time){.num = 1, .den = 1, .value = 1})

/* The time of the general form. What is under the root is not negative. */
struct cast_time time_root(int128 num, int128 den, int128 square, int128 length, int128 offset);

int time_compare_exactly(const struct cast_time *s, const struct cast_time *t);

/* The sign of s - t. */
static inline int time_compare(const struct cast_time *s, const struct cast_time *t)
{
    double gap = s->value - t->value;
    if (fabs(gap) > s->error + t->error) {
        return gap > 0 ? 1 : -1;
    }
    return time_compare_exactly(s, t);
}

static inline int time_sign(const struct cast_time *t)
{
    return t->square ? time_compare(t, &TIME_START) : sign_of(t->num);
}

/* t * n, rounded down, for a time from 0 to 1 and an n that is not negative. */
int64_t time_floor(const struct cast_time *t, int64_t n);

/* The sign of a * sqrt(length) + b * factor. The length is not negative. */
int root_sum_sign(int128 a, int128 length, int128 b, int64_t factor);
