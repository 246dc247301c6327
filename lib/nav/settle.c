/* The nearest free point of configuration space, within a window. It lies beside an obstacle edge,
 * and nothing changes along a free interval of one, so each interval has one candidate: its point
 * nearest to the start. For k edges in the window that cross c times it takes O(k + c) collision
 * checks. */
#include "nav/settle.h"

#include "geom/predicates.h"
#include "nav/links.h"

/* The points that may be tried, in all, just to tell whether settling would help. */
#define ADVICE_BUDGET ((size_t)1000000)

struct settle_search {
    struct free_space *cspace;
    uint32_t owner;
    vec2 origin;
    box2 window;           /* in half steps: the centres of the bodies that cover the origin */
    struct nav_start best; /* usable once a place is found */
};

struct nav_start nav_start_at(const struct free_space *cspace, vec2 centre, uint32_t owner)
{
    struct nav_start start = {.status = NAV_START_IN_WALL, .centre = centre, .off_edges = centre};
    if (!free_space_fits(cspace, centre, owner)) {
        return start;
    }
    if (cspace->is_confined && (!free_space_in_bounds(cspace, centre) ||
                                (!free_space_is_for_point(cspace) &&
                                 agent_meets(cspace->border, centre, cspace->half_extents)))) {
        start.status = NAV_START_OUT_OF_BOUNDS;
    } else if (free_space_nudge(cspace, &start.off_edges,
                                (struct nav_passable){owner, cspace->is_confined})) {
        start.status = NAV_START_USABLE;
    }
    return start;
}

static bool is_better(const struct settle_search *search, vec2 p)
{
    if (search->best.status != NAV_START_USABLE) {
        return true;
    }
    vec2 move = vec_sub(p, search->origin);
    vec2 best = vec_sub(search->best.centre, search->origin);
    int order = sign_of(dot(move, move) - dot(best, best));
    order = order ? order : COMPARE(move.y, best.y);
    return order ? order < 0 : move.x < best.x;
}

static void try_beside(struct settle_search *search, vec2 on_edge)
{
    for (size_t i = 0; i < COUNT_OF(NAV_NEIGHBOURS); i++) {
        vec2 p = vec_add(on_edge, NAV_NEIGHBOURS[i]);
        if (box_holds(search->window, p) && is_better(search, p)) {
            struct nav_start start = nav_start_at(search->cspace, p, search->owner);
            search->best = start.status == NAV_START_USABLE ? start : search->best;
            search->cspace->budget_used++;
        }
    }
}

/* Are the points beside this one sure to be further than the best so far? */
static bool is_too_far(const struct settle_search *search, vec2 p)
{
    return search->best.status == NAV_START_USABLE &&
           nav_distance(p, search->origin) >
               nav_distance(search->best.centre, search->origin) * (1 + 1e-12) + 4;
}

/* The tip of a sharp wedge holds no point of the grid, so the search backs out of it. */
static void try_interval(struct settle_search *search, const struct nav_segment *segment,
                         struct free_interval interval, int64_t nearest)
{
    int64_t coord = clamp64(nearest, interval.low, interval.high);
    vec2 tip = nav_segment_point(segment, coord);
    try_beside(search, tip);
    if (segment->a.x == segment->b.x || segment->a.y == segment->b.y) {
        return;
    }
    int64_t inward = coord - interval.low < interval.high - coord ? 1 : -1;
    for (int64_t back = 2; back <= (interval.high - interval.low) / 2 && back <= 512; back *= 4) {
        try_beside(search, nav_segment_point(segment, coord + inward * back));
    }
}

static bool try_edge(struct settle_search *search, const struct obstacle_edge *edge)
{
    struct free_space *cspace = search->cspace;
    vec2 nearest = obstacle_edge_nearest(edge, search->origin);
    if (edge->owner == search->owner || is_too_far(search, nearest)) {
        return true;
    }
    if (vec_equal(edge->a, edge->b)) {
        try_beside(search, nearest);
        return true;
    }
    struct nav_segment segment = nav_segment_make(edge->a, edge->b);
    cspace->cuts.count = 0;
    if (!nav_segment_clip(cspace, &segment, box_grow(search->window, 1))) {
        return false;
    }
    struct free_interval interval;
    for (size_t next = 0; nav_segment_next_interval(cspace, &segment, &next, &interval);) {
        try_interval(search, &segment, interval, segment.along_y ? nearest.y : nearest.x);
    }
    return cspace->budget_used <= MAX_SAMPLES;
}

static bool find_nearest(struct settle_search *search)
{
    struct probe probe = probe_box(box_grow(search->window, 1));
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, search->cspace, probe);
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        if (!try_edge(search, edge)) {
            return false;
        }
    }
    return true;
}

bool nav_start_settle(struct free_space *cspace, vec2 centre, uint32_t owner, struct nav_start *out)
{
    *out = nav_start_at(cspace, centre, owner);
    if (out->status == NAV_START_USABLE || free_space_is_for_point(cspace)) {
        return true;
    }
    vec2 body = cspace->problem.body; /* its size in whole steps is its half size in half steps */
    struct settle_search search = {
        cspace, owner, centre, {vec_sub(centre, body), vec_add(centre, body)}, *out};
    if (cspace->problem.settles) {
        bool ok = find_nearest(&search);
        *out = search.best;
        return ok;
    }

    /* Advice must not bring a rule nearer to its limit, so it has a budget of its own. */
    size_t used = cspace->budget_used;
    size_t first = MAX_SAMPLES - ADVICE_BUDGET;
    if (cspace->advice_used < ADVICE_BUDGET) {
        cspace->budget_used = first + cspace->advice_used;
        find_nearest(&search);
        cspace->advice_used = cspace->budget_used - first;
        cspace->budget_used = used;
    }
    out->could_settle = search.best.status == NAV_START_USABLE;
    return !cspace->arena->failed;
}
