/* Two trapezoids are intersected by cutting them at each height where two of their sides cross, in
 * O(1). Such a height is rounded. */
#include "nav/jump/trapezoid.h"

struct trapezoid trapezoid_of_segment(vec2 a, vec2 b)
{
    if (a.y == b.y) {
        return trapezoid_of_box(box_around(a, b));
    }
    vec2 top = a.y < b.y ? a : b;
    vec2 bottom = a.y < b.y ? b : a;
    return (struct trapezoid){top.y, bottom.y, {top.x, bottom.x}, {top.x, bottom.x}};
}

vec2 trapezoid_centre(const struct trapezoid *area)
{
    int64_t y = area->top + (area->bottom - area->top) / 2;
    struct x_range range = trapezoid_range_at(area, y);
    return (vec2){range.low + (range.high - range.low) / 2, y};
}

static struct trapezoid slice(const struct trapezoid *area, int64_t top, int64_t bottom)
{
    struct x_range upper = trapezoid_range_at(area, top);
    struct x_range lower = trapezoid_range_at(area, bottom);
    return (struct trapezoid){top, bottom, {upper.low, lower.low}, {upper.high, lower.high}};
}

/* Where two sides of a slice cross, or else its bottom. The height is rounded toward the end at
 * which `first` lies left of `second`. */
static int64_t crossing(const struct trapezoid *area, const int64_t first[2],
                        const int64_t second[2])
{
    int64_t above = second[0] - first[0];
    int64_t below = second[1] - first[1];
    if ((above < 0) == (below < 0)) {
        return area->bottom;
    }
    int128 height = area->bottom - area->top;
    if (above >= 0) {
        return area->top + (int64_t)(height * above / ((int128)above - below));
    }
    return area->bottom - (int64_t)(height * below / ((int128)below - above));
}

/* Narrows a range of heights to where `left` is not right of `right`. */
static void keep_in_order(const struct trapezoid *area, const int64_t left[2],
                          const int64_t right[2], int64_t *top, int64_t *bottom)
{
    bool holds_above = left[0] <= right[0];
    bool holds_below = left[1] <= right[1];
    if (!holds_below) {
        *bottom = min64(*bottom, holds_above ? crossing(area, left, right) : area->top - 1);
    } else if (!holds_above) {
        *top = max64(*top, crossing(area, left, right));
    }
}

size_t trapezoid_intersect(const struct trapezoid *a, const struct trapezoid *b,
                           struct trapezoid out[TRAPEZOID_PIECES])
{
    int64_t top = max64(a->top, b->top);
    int64_t bottom = min64(a->bottom, b->bottom);
    if (top > bottom) {
        return 0;
    }
    struct trapezoid p = slice(a, top, bottom);
    struct trapezoid q = slice(b, top, bottom);
    keep_in_order(&p, p.left, q.right, &top, &bottom);
    keep_in_order(&p, q.left, p.right, &top, &bottom);
    if (top > bottom) {
        return 0;
    }
    int64_t lefts = clamp64(crossing(&p, p.left, q.left), top, bottom);
    int64_t rights = clamp64(crossing(&p, p.right, q.right), top, bottom);
    const int64_t cuts[] = {top, min64(lefts, rights), max64(lefts, rights), bottom};
    size_t count = 0;
    for (size_t i = 0; i < TRAPEZOID_PIECES; i++) {
        if (cuts[i] == cuts[i + 1] && (top < bottom || count > 0)) {
            continue;
        }
        struct trapezoid *piece = &out[count++];
        piece->top = cuts[i];
        piece->bottom = cuts[i + 1];
        for (size_t end = 0; end < 2; end++) {
            struct x_range range = x_range_common(trapezoid_range_at(&p, cuts[i + end]),
                                                  trapezoid_range_at(&q, cuts[i + end]));
            piece->left[end] = min64(range.low, range.high);
            piece->right[end] = range.high;
        }
    }
    return count;
}
