/* Finds the shortest chord between two obstacle edges that a route crosses, by R-tree searches of a
 * growing radius round its last legs. That is quadratic in the edges nearby, so a budget bounds it.
 * Lengths are in floating point, since they only choose which gap a message names. */
#include "nav/route/bottleneck.h"

enum {
    LAST_LEGS = 16
};

struct bottleneck_search {
    const struct free_space *cspace;
    uint32_t owner;
    size_t budget;
    struct obstacle_edge leg; /* of the route */
    int64_t widest;           /* that is still of interest */
    size_t leg_rank;          /* from the end of the route */
    struct nav_gap best;
    size_t best_rank;
    const vec2 *last; /* once the last of the narrowest is known: its middle */
};

/* The first pass prefers a narrower chord, or an equal one nearer the end of the route. The second
 * looks back from that one for the inner mouth of its passage, within twice the width. */
static bool is_better(const struct bottleneck_search *search, struct nav_gap chord)
{
    double ahead = nav_distance(nav_gap_middle(&search->best), search->leg.b) -
                   nav_distance(nav_gap_middle(&chord), search->leg.b);
    bool same_leg = search->leg_rank == search->best_rank;
    if (!search->last) {
        return chord.width != search->best.width || (same_leg && ahead > 0);
    }
    return (same_leg ? ahead < 0 : search->leg_rank > search->best_rank) &&
           nav_distance(nav_gap_middle(&chord), *search->last) <= 2 * (double)chord.width;
}

static void try_chord(struct bottleneck_search *search, const struct obstacle_edge *from, vec2 p,
                      const struct obstacle_edge *to)
{
    vec2 q = obstacle_edge_nearest(to, p);
    struct nav_gap chord = nav_gap_make(search->cspace, p, from, q, to);
    if (chord.width > 0 && chord.width <= search->widest &&
        obstacle_edge_meets(&search->leg, p, q) && is_better(search, chord)) {
        search->best = chord;
        search->best_rank = search->leg_rank;
        search->widest = chord.width;
    }
}

/* The next edge of a search that is not the agent's own, while the budget lasts. */
static const struct obstacle_edge *next_edge(struct bottleneck_search *search,
                                             struct obstacle_cursor *cursor)
{
    for (const struct obstacle_edge *edge; search->budget > 0 && (edge = obstacles_next(cursor));) {
        search->budget--;
        if (edge->owner != search->owner) {
            return edge;
        }
    }
    return NULL;
}

/* One end of the shortest chord between two edges is a vertex of one of them. */
static void try_vertex(struct bottleneck_search *search, const struct obstacle_edge *from,
                       vec2 vertex)
{
    if (nav_distance(vertex, obstacle_edge_nearest(&search->leg, vertex)) >
        (double)search->widest) {
        return;
    }
    struct probe probe = probe_box(box_grow(box_around(vertex, vertex), search->widest));
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, search->cspace, probe);
    for (const struct obstacle_edge *edge; (edge = next_edge(search, &cursor));) {
        try_chord(search, from, vertex, edge);
    }
}

static void try_legs(struct bottleneck_search *search, const vec_array *route)
{
    for (size_t rank = 0; rank < LAST_LEGS && rank + 1 < route->count; rank++) {
        const vec2 *end = &route->items[route->count - 1 - rank];
        search->leg = (struct obstacle_edge){end[-1], end[0], NAV_OWNER_NONE};
        search->leg_rank = rank;
        struct probe probe = probe_segment(end[-1], end[0], search->widest);
        struct obstacle_cursor cursor;
        obstacles_begin(&cursor, search->cspace, probe);
        for (const struct obstacle_edge *edge; (edge = next_edge(search, &cursor));) {
            try_vertex(search, edge, edge->a);
            try_vertex(search, edge, edge->b);
        }
    }
}

struct nav_gap bottleneck_find(const struct free_space *cspace, const vec_array *route,
                               uint32_t owner, size_t budget)
{
    struct bottleneck_search search = {.cspace = cspace, .owner = owner, .budget = budget};
    int64_t size = min64(box_longer_side(cspace->problem.bounds->box), FIXED_MAX);

    /* Narrow searches are cheap, so they come first. */
    for (int shift = 16; shift >= 0 && search.best.width == 0; shift -= 2) {
        search.widest = (size >> shift) + 2;
        try_legs(&search, route);
    }
    vec2 last = nav_gap_middle(&search.best);
    search.last = &last;
    if (search.best.width > 0) {
        try_legs(&search, route);
    }
    return search.best;
}
