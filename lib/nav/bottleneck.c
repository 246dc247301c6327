#include "nav/bottleneck.h"

#include <math.h>

#include "geom/predicates.h"

enum {
    LAST_LEGS = 16
};

struct search {
    const struct maze *maze;
    uint32_t owner;
    size_t effort;
    struct fence leg;
    int64_t widest;  /* that is still of interest */
    size_t leg_rank; /* from the end of the route */
    struct pinch best;
    size_t best_rank;
    const vec2 *last; /* once the last of the narrowest is known: its middle */
};

static double length(vec2 a, vec2 b)
{
    return hypot((double)(a.x - b.x), (double)(a.y - b.y));
}

static vec2 nearest_on(const struct fence *fence, vec2 p)
{
    vec2 way = vec_sub(fence->b, fence->a);
    struct fraction t = {dot(vec_sub(p, fence->a), way), dot(way, way)};
    if (t.num <= 0) {
        return fence->a;
    }
    return t.num >= t.den ? fence->b : fraction_point(fence->a, fence->b, t);
}

static bool is_better(const struct search *search, struct pinch pinch)
{
    double ahead = length(search->best.middle, search->leg.b) - length(pinch.middle, search->leg.b);
    bool same_leg = search->leg_rank == search->best_rank;
    if (!search->last) {
        return pinch.width != search->best.width || (same_leg && ahead > 0);
    }
    return (same_leg ? ahead < 0 : search->leg_rank > search->best_rank) &&
           length(pinch.middle, *search->last) <= 2 * (double)pinch.width;
}

static void try_chord(struct search *search, vec2 p, vec2 q)
{
    struct pinch pinch = {box_centre(box_around(p, q)), llround(fmin(length(p, q), 4e18))};
    if (pinch.width > 0 && pinch.width <= search->widest && fence_meets(&search->leg, p, q) &&
        is_better(search, pinch)) {
        search->best = pinch;
        search->best_rank = search->leg_rank;
        search->widest = pinch.width;
    }
}

/* The next fence of a search that is not the walker's own, while the effort lasts. */
static const struct fence *next_fence(struct search *search, struct rtree_cursor *cursor)
{
    for (uint32_t i; search->effort > 0 && rtree_next(cursor, &i);) {
        search->effort--;
        if (search->maze->fences.items[i].owner != search->owner) {
            return &search->maze->fences.items[i];
        }
    }
    return NULL;
}

/* One end of the shortest segment between two fences is an end of one of them. */
static void try_corner(struct search *search, vec2 corner)
{
    if (length(corner, nearest_on(&search->leg, corner)) > (double)search->widest) {
        return;
    }
    struct probe probe = probe_box(box_grow(box_around(corner, corner), search->widest));
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->maze->fence_tree, &probe);
    for (const struct fence *fence; (fence = next_fence(search, &cursor));) {
        try_chord(search, corner, nearest_on(fence, corner));
    }
}

static void try_legs(struct search *search, const vec_array *route)
{
    for (size_t rank = 0; rank < LAST_LEGS && rank + 1 < route->count; rank++) {
        const vec2 *end = &route->items[route->count - 1 - rank];
        search->leg = (struct fence){end[-1], end[0], OWNER_NONE};
        search->leg_rank = rank;
        struct probe probe = probe_segment(end[-1], end[0], search->widest);
        struct rtree_cursor cursor;
        rtree_search(&cursor, search->maze->fence_tree, &probe);
        for (const struct fence *fence; (fence = next_fence(search, &cursor));) {
            try_corner(search, fence->a);
            try_corner(search, fence->b);
        }
    }
}

struct pinch pinch_find(const struct maze *maze, const vec_array *route, uint32_t owner,
                        size_t effort)
{
    struct search search = {.maze = maze, .owner = owner, .effort = effort};
    box2 bounds = maze->plan.bounds->box;
    int64_t size = max64(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y);
    size = min64(size, FIXED_MAX);

    /* Narrow searches are cheap, so they come first. */
    for (int shift = 16; shift >= 0 && search.best.width == 0; shift -= 2) {
        search.widest = (size >> shift) + 2;
        try_legs(&search, route);
    }
    vec2 last = search.best.middle;
    search.last = &last;
    if (search.best.width > 0) {
        try_legs(&search, route);
    }
    return search.best;
}
