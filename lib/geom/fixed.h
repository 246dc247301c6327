/* The grid of 1e-9 on which all geometry lives: rounding to it, printing from it, and boxes.
 * Input lies within +-FIXED_MAX. Radii, margins and tolerances can carry a coordinate to three
 * times that, where differences still fit 64 bits and cross products 128. */
#pragma once

#include <math.h>

#include "base/error.h"

typedef struct collide_vec vec2;
typedef struct collide_box box2;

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

/* As fixed_round(), for a length that may not be negative; `what` names it in the message. */
bool fixed_length(double value, const char *what, int64_t *out, struct collide_error *err);

static inline double fixed_to_double(int64_t steps)
{
    return (double)steps / (double)COLLIDE_UNIT;
}

/* The shortest decimal, never -0. Use it as printf("%s", fixed_text(x).text). */
struct fixed_text {
    char text[24];
};
struct fixed_text fixed_text(int64_t steps);

static inline int64_t min64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline bool vec_equal(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline vec2 vec_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec_sub(vec2 a, vec2 b)
{
    return (vec2){a.x - b.x, a.y - b.y};
}

/* How far apart they are on the axis where that is more. */
static inline int64_t chebyshev_distance(vec2 a, vec2 b)
{
    return max64(max64(a.x - b.x, b.x - a.x), max64(a.y - b.y, b.y - a.y));
}

/* Orders by x, then y; the arguments point to vec2, as qsort() wants. */
int vec_compare(const void *a, const void *b);

/* A box that meets nothing and changes nothing when joined, and one that holds everything.
 * Both may be grown by up to 2 * FIXED_MAX. */
#define BOX_EMPTY ((box2){{7 * FIXED_MAX, 7 * FIXED_MAX}, {-7 * FIXED_MAX, -7 * FIXED_MAX}})
#define BOX_ALL ((box2){{-4 * FIXED_MAX, -4 * FIXED_MAX}, {4 * FIXED_MAX, 4 * FIXED_MAX}})

static inline bool box_is_empty(box2 box)
{
    return box.min.x > box.max.x || box.min.y > box.max.y;
}

static inline box2 box_around(vec2 a, vec2 b)
{
    return (box2){{min64(a.x, b.x), min64(a.y, b.y)}, {max64(a.x, b.x), max64(a.y, b.y)}};
}

static inline box2 box_join(box2 a, box2 b)
{
    return (box2){{min64(a.min.x, b.min.x), min64(a.min.y, b.min.y)},
                  {max64(a.max.x, b.max.x), max64(a.max.y, b.max.y)}};
}

/* The part that they share, which may be empty. */
static inline box2 box_intersection(box2 a, box2 b)
{
    return (box2){{max64(a.min.x, b.min.x), max64(a.min.y, b.min.y)},
                  {min64(a.max.x, b.max.x), min64(a.max.y, b.max.y)}};
}

static inline box2 box_grow(box2 box, int64_t by)
{
    return (box2){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

static inline box2 box_move(box2 box, vec2 by)
{
    return (box2){vec_add(box.min, by), vec_add(box.max, by)};
}

static inline vec2 box_centre(box2 box)
{
    return (vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

/* In square steps, roughly. The box is not empty. */
static inline double box_area(box2 box)
{
    return (double)(box.max.x - box.min.x) * (double)(box.max.y - box.min.y);
}

static inline bool box_meets(box2 a, box2 b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

/* Do they meet in more than their outlines? */
static inline bool box_overlaps(box2 a, box2 b)
{
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

static inline bool box_holds(box2 box, vec2 p)
{
    return box_meets(box, (box2){p, p});
}

static inline bool box_covers(box2 outer, box2 inner)
{
    return box_holds(outer, inner.min) && box_holds(outer, inner.max);
}
