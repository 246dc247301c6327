/* Trapezoids with level tops and bottoms, in half steps, with y down. Each includes its outline,
 * and may be as thin as a segment or a point. */
#pragma once

#include "geom/predicates.h"
#include "nav/obstacles.h"

struct trapezoid {
    int64_t top, bottom;
    int64_t left[2], right[2]; /* the x of each side at the top and at the bottom */
};

typedef ARRAY(struct trapezoid) trapezoid_array;

/* The x from low to high. It is empty if low is greater. */
struct x_range {
    int64_t low, high;
};

static inline struct x_range x_range_common(struct x_range a, struct x_range b)
{
    return (struct x_range){max64(a.low, b.low), min64(a.high, b.high)};
}

/* The x, rounded down, of the trapezoid's `left` or `right` at a height that it spans. */
static inline int64_t trapezoid_side_at(const struct trapezoid *area, const int64_t side[2],
                                        int64_t y)
{
    if (side[0] == side[1] || y == area->top) {
        return side[0];
    }
    if (y == area->bottom) {
        return side[1];
    }
    return segment_floor_at((vec2){area->top, side[0]}, (vec2){area->bottom, side[1]}, y);
}

static inline struct x_range trapezoid_range_at(const struct trapezoid *area, int64_t y)
{
    return (struct x_range){trapezoid_side_at(area, area->left, y),
                            trapezoid_side_at(area, area->right, y)};
}

static inline box2 trapezoid_box(const struct trapezoid *area)
{
    return (box2){{min64(area->left[0], area->left[1]), area->top},
                  {max64(area->right[0], area->right[1]), area->bottom}};
}

static inline struct trapezoid trapezoid_of_box(box2 box)
{
    return (struct trapezoid){box.min.y, box.max.y, {box.min.x, box.min.x}, {box.max.x, box.max.x}};
}

struct trapezoid trapezoid_of_segment(vec2 a, vec2 b);

vec2 trapezoid_centre(const struct trapezoid *area);

enum {
    TRAPEZOID_PIECES = 3
};

/* Cuts what the two share into trapezoids, and gives their number. */
size_t trapezoid_intersect(const struct trapezoid *a, const struct trapezoid *b,
                           struct trapezoid out[TRAPEZOID_PIECES]);
