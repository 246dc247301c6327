/* Scan conversion of a moving box over a grid: the rows that it covers, in the order that it comes
 * to them, and in each the columns that it covers while it is there. That is the voxel traversal of
 * Amanatides and Woo for a mover with a size. It is in doubles, so the caller widens the mover by
 * more than those can be off. Times run from 0 to 1. */
#pragma once

#include "geom/fixed.h"

/* At the time t the mover covers the columns, or rows, whose numbers lie from low + t * speed to
 * high + t * speed. The grid has `count` of them. */
struct scan_axis {
    double low, high, speed;
    double pace; /* 1 / speed */
    int64_t count;
};

/* `size` is at least that of each term from which the other numbers were summed. */
static inline struct scan_axis scan_axis_make(double low, double high, double speed, double size,
                                              int64_t count)
{
    double margin = 1e-5 + 1e-14 * size;
    speed = speed != 0 ? speed : 1e-9; /* a drift that the margin covers */
    return (struct scan_axis){low - margin, high + margin, speed, 1 / speed, count};
}

struct scan_span {
    double from, to;
};

#define SCAN_WHOLE ((struct scan_span){0, 1})

/* The slab test: that part of the span in which the mover covers some of `first` to `last`. If
 * there is none, `from` is after `to`. */
static inline struct scan_span scan_clip(const struct scan_axis *axis, double first, double last,
                                         struct scan_span span)
{
    double a = (first - axis->high) * axis->pace;
    double b = (last - axis->low) * axis->pace;
    return (struct scan_span){max_double(span.from, min_double(a, b)),
                              min_double(span.to, max_double(a, b))};
}

/* Columns or rows from `first` up to, and not including, `end`. */
struct scan_run {
    int64_t first, end;
};

/* Those that the mover covers during the span. */
static inline struct scan_run scan_covered(const struct scan_axis *axis, struct scan_span span)
{
    double low = axis->low + min_double(span.from * axis->speed, span.to * axis->speed);
    double high = axis->high + max_double(span.from * axis->speed, span.to * axis->speed);
    return (struct scan_run){(int64_t)min_double(max_double(low + 1, 0), (double)axis->count),
                             (int64_t)min_double(max_double(high + 1, 0), (double)axis->count)};
}

/* The one of the run that the mover comes to in the i-th place, from 0. */
static inline int64_t scan_at(const struct scan_axis *axis, struct scan_run run, int64_t i)
{
    return axis->speed < 0 ? run.end - 1 - i : run.first + i;
}
