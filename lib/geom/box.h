/* Vectors and axis-aligned bounding boxes (AABBs) in fixed point. A box includes its outline. */
#pragma once

#include <assert.h>

#include "base/array.h"
#include "geom/fixed.h"

typedef struct collide_vec vec2;
typedef struct collide_box box2;

static inline bool vec_equal(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static inline vec2 vec_add(vec2 a, vec2 b)
{
    return (vec2){a.x + b.x, a.y + b.y};
}

static inline vec2 vec_reversed(vec2 v)
{
    return (vec2){-v.x, -v.y};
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

/* For sorting coordinates. */
static inline int compare_int64(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

/* Orders by x, then y; the arguments point to vec2, as qsort() wants. */
static inline int vec_compare(const void *a, const void *b)
{
    const vec2 *p = a;
    const vec2 *q = b;
    return p->x != q->x ? COMPARE(p->x, q->x) : COMPARE(p->y, q->y);
}

/* A box that meets nothing and changes nothing when joined, and one that holds everything.
 * Both may be grown by up to 2 * FIXED_MAX. */
#define BOX_EMPTY ((box2){{7 * FIXED_MAX, 7 * FIXED_MAX}, {-7 * FIXED_MAX, -7 * FIXED_MAX}})
#define BOX_ALL ((box2){{-4 * FIXED_MAX, -4 * FIXED_MAX}, {4 * FIXED_MAX, 4 * FIXED_MAX}})

/* Where the coordinates of input may lie. */
#define BOX_RANGE ((box2){{-FIXED_MAX, -FIXED_MAX}, {FIXED_MAX, FIXED_MAX}})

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

/* How far apart they are along each axis, or 0 on an axis where they meet. Neither is empty. */
static inline vec2 box_gap(box2 a, box2 b)
{
    box2 common = box_intersection(a, b);
    return (vec2){max64(common.min.x - common.max.x, 0), max64(common.min.y - common.max.y, 0)};
}

static inline box2 box_grow(box2 box, int64_t by)
{
    return (box2){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}

static inline box2 box_move(box2 box, vec2 by)
{
    return (box2){vec_add(box.min, by), vec_add(box.max, by)};
}

/* The box round all that it covers as it moves. */
static inline box2 box_swept(box2 box, vec2 by)
{
    return box_join(box, box_move(box, by));
}

static inline vec2 box_centre(box2 box)
{
    return (vec2){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2};
}

/* The point of the box that is nearest to p. */
static inline vec2 box_nearest(box2 box, vec2 p)
{
    return (vec2){clamp64(p.x, box.min.x, box.max.x), clamp64(p.y, box.min.y, box.max.y)};
}

/* The box is not empty. */
static inline int64_t box_longer_side(box2 box)
{
    return max64(box.max.x - box.min.x, box.max.y - box.min.y);
}

/* In square steps, roughly. The box is not empty. */
static inline double box_area(box2 box)
{
    assert(!box_is_empty(box));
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
