/* A cut of the plane is a cycle of its dual: here a ring of barriers and gaps round the start. By
 * the Jordan curve theorem a ring separates the ends of a route when the route crosses it an odd
 * number of times, and a route crosses only gaps. So a crossed gap with both ends on one barrier is
 * a cut by itself. For any other, Dijkstra's algorithm closes the ring over gaps that the route
 * does not cross, with the least width in all.
 *
 * The answer is not the minimum cut, which would often run between the furniture round the start.
 * Fewer gaps come first, and then a gap between walls that are long beside the ring's openings. */
#include "nav/route/cut.h"

#include "geom/predicates.h"

/* How many gaps the searches for rings may follow: for all routes, and at least for each. */
#define RING_BUDGET ((size_t)200000)
#define LEAST_RING_BUDGET ((size_t)200)

enum {
    MOST_RINGS = 12 /* that are searched for on one route */
};

struct cut_candidate {
    struct nav_gap gap;
    uint32_t number;      /* in the graph */
    uint32_t barriers[2]; /* at its ends, the smaller first */
    double along;         /* the route: the number of the leg, and the fraction of it */
    double detour;        /* the size of the smaller barrier, round which one could walk */

    bool is_in_ring;
    double rest; /* the width of the ring's other gaps */
};

struct ring_label {
    uint32_t stamp; /* of the search that set the rest */
    int64_t width;  /* of the gaps on the way here */
    double walls;   /* the size of the barriers on it */
};

static double box_size(box2 box)
{
    return (double)(box.max.x - box.min.x) + (double)(box.max.y - box.min.y);
}

static double barrier_size(const struct cut_search *search, uint32_t barrier)
{
    return box_size(search->graph.barriers.items[barrier].box);
}

static double total_width(const struct cut_candidate *candidate)
{
    return (double)candidate->gap.width + candidate->rest;
}

static bool is_whole_cut(const struct cut_candidate *candidate)
{
    return candidate->is_in_ring && candidate->rest == 0;
}

/* Does the leg cross the gap? A point on the gap's line counts as being to its left. */
static bool crosses(const vec_array *route, size_t leg, const struct nav_gap *gap, double *along)
{
    const vec2 *ends = &route->items[leg];
    vec2 chord = vec_sub(gap->ends[1], gap->ends[0]);
    int128 before = cross(chord, vec_sub(ends[0], gap->ends[0]));
    int128 after = cross(chord, vec_sub(ends[1], gap->ends[0]));
    if ((before >= 0) == (after >= 0) ||
        !collide_lineline(ends[0], ends[1], gap->ends[0], gap->ends[1])) {
        return false;
    }
    *along = (double)leg + (double)before / ((double)before - (double)after);
    return true;
}

static struct cut_candidate make_candidate(const struct cut_search *search,
                                           const struct cut_query *query, struct nav_gap gap)
{
    uint32_t a = search->graph.barrier_of[gap.edges[0]];
    uint32_t b = search->graph.barrier_of[gap.edges[1]];
    bool in_order = barrier_size(search, a) != barrier_size(search, b)
                        ? barrier_size(search, a) < barrier_size(search, b)
                        : a < b;
    struct cut_candidate candidate = {.gap = gap, .barriers = {in_order ? a : b, in_order ? b : a}};
    candidate.detour = barrier_size(search, candidate.barriers[0]);
    candidate.is_in_ring =
        a == b && box_holds(search->graph.barriers.items[a].box, query->route->items[0]);
    return candidate;
}

/* Is the guess a gap that the route passes through? */
static bool check_guess(const struct cut_search *search, const struct cut_query *query,
                        struct cut_candidate *out)
{
    if (query->guess.width == 0) {
        return false;
    }
    *out = make_candidate(search, query, query->guess);
    if (query->guess_is_exit) {
        out->along = (double)query->route->count;
        return true;
    }
    bool is_crossed = false;
    for (size_t leg = 0; leg + 1 < query->route->count; leg++) {
        is_crossed ^= crosses(query->route, leg, &query->guess, &out->along);
    }
    return is_crossed && nav_gap_is_real(search->graph.cspace, &query->guess);
}

static bool list_crossed(struct cut_search *search, const struct cut_query *query)
{
    const struct gap_graph *graph = &search->graph;
    const vec_array *route = query->route;
    search->candidates.count = 0;
    for (size_t leg = 0; leg + 1 < route->count; leg++) {
        struct probe probe = probe_segment(route->items[leg], route->items[leg + 1], 0);
        struct rtree_cursor cursor;
        rtree_search(&cursor, graph->gap_tree, &probe);
        for (uint32_t i; rtree_next(&cursor, &i);) {
            double along;
            if (!crosses(route, leg, &graph->gaps.items[i], &along)) {
                continue;
            }
            struct cut_candidate candidate = make_candidate(search, query, graph->gaps.items[i]);
            candidate.number = i;
            candidate.along = along;
            search->is_crossed[i] = !search->is_crossed[i];
            if (!ARRAY_PUSH_IN(graph->cspace->arena, &search->candidates, candidate)) {
                return false;
            }
        }
    }
    return true;
}

static bool reach_barrier(struct cut_search *search, uint32_t barrier, struct ring_label from,
                          int64_t width)
{
    struct ring_label *label = &search->labels[barrier];
    width = min64(from.width + width, 4 * FIXED_MAX);
    if (label->stamp == search->stamp && label->width <= width) {
        return true;
    }
    *label = (struct ring_label){search->stamp, width, from.walls + barrier_size(search, barrier)};
    return heap_push(&search->queue, search->graph.cspace->arena, width, barrier);
}

/* Sets the candidate's `is_in_ring` and `rest`. A ring must be more wall than gap. Where the search
 * cannot be finished, a gap counts if it is a long way round its walls. */
static bool close_ring(struct cut_search *search, uint32_t owner, struct cut_candidate *candidate)
{
    const struct gap_graph *graph = &search->graph;
    search->stamp++;
    search->queue.count = 0;
    bool ok = reach_barrier(search, candidate->barriers[0], (struct ring_label){0}, 0);
    size_t budget = graph->lacks_gaps ? 0 : search->budget;
    while (ok && budget > 0 && search->queue.count) {
        struct heap_entry next = heap_pop(&search->queue);
        struct ring_label label = search->labels[next.value];
        if (next.key != label.width) {
            continue;
        }
        candidate->rest = (double)label.width;
        if (next.value == candidate->barriers[1]) {
            candidate->is_in_ring = label.width == 0 || 2 * total_width(candidate) <= label.walls;
            return true;
        }
        uint32_t end = graph->barriers.items[next.value].first_end;
        for (; ok && budget > 0 && end != NO_GAP_END; end = graph->next_end[end], budget--) {
            const struct nav_gap *gap = &graph->gaps.items[end / 2];
            uint32_t beyond = graph->barrier_of[gap->edges[1 - end % 2]];
            if (!search->is_crossed[end / 2] && graph->barriers.items[beyond].owner != owner) {
                ok = reach_barrier(search, beyond, label, gap->width);
            }
        }
    }
    candidate->rest = fmax(candidate->rest, (double)candidate->gap.width);
    candidate->is_in_ring = budget == 0 && 4 * total_width(candidate) <= candidate->detour;
    return ok;
}

/* Puts long detours first. The gaps between two barriers stay together, the narrowest first. */
static int by_promise(const void *a, const void *b)
{
    const struct cut_candidate *s = a;
    const struct cut_candidate *t = b;
    int order = COMPARE(t->detour, s->detour);
    order = order ? order : COMPARE(s->barriers[0], t->barriers[0]);
    order = order ? order : COMPARE(s->barriers[1], t->barriers[1]);
    order = order ? order : COMPARE(s->gap.width, t->gap.width);
    order = order ? order : COMPARE(s->along, t->along);
    return order ? order : COMPARE(s->number, t->number);
}

static bool same_barriers(const struct cut_candidate *a, const struct cut_candidate *b)
{
    return a->barriers[0] == b->barriers[0] && a->barriers[1] == b->barriers[1];
}

static bool close_rings(struct cut_search *search, uint32_t owner)
{
    const struct nav_barrier *barriers = search->graph.barriers.items;
    const struct cut_candidate *last = NULL;
    size_t rings = 0;
    ARRAY_SORT(&search->candidates, by_promise);
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct cut_candidate *candidate = &search->candidates.items[i];
        if (!search->is_crossed[candidate->number] ||
            barriers[candidate->barriers[0]].owner == owner ||
            barriers[candidate->barriers[1]].owner == owner) {
            candidate->is_in_ring = false;
        } else if (last && same_barriers(last, candidate)) {
            candidate->is_in_ring = last->is_in_ring;
            candidate->rest = last->rest;
        } else if (candidate->barriers[0] != candidate->barriers[1] && rings++ < MOST_RINGS) {
            last = candidate;
            if (!close_ring(search, owner, candidate)) {
                return false;
            }
        }
    }
    return true;
}

static double merit(const struct cut_candidate *candidate)
{
    return (candidate->detour + (double)candidate->gap.width / 8) / total_width(candidate);
}

/* Are the gap's walls long beside the map, and so no clutter that happens to lie on its outline? */
static bool fences_map(const struct cut_search *search, const struct cut_candidate *candidate)
{
    double bounds = 2 * box_size(search->graph.cspace->problem.bounds->box);
    return 8 * candidate->detour >= bounds ||
           16 * barrier_size(search, candidate->barriers[1]) >= 15 * bounds;
}

/* Is a hole in the outline, with its ring, small beside walls that fence the map? */
static bool breaches_fence(const struct cut_search *search, const struct cut_candidate *hole)
{
    return fences_map(search, hole) &&
           2 * total_width(hole) <= barrier_size(search, hole->barriers[1]);
}

/* A room with several holes may also be cut by one chord from wall to wall, or at an inner door. A
 * ring further out is then the fault, provided that it is not just clutter in front of a hole. */
static bool outranks(const struct cut_search *search, const struct cut_candidate *outer,
                     const struct cut_candidate *whole, bool is_exit)
{
    if (outer->along < whole->along) {
        return false;
    }
    if (is_exit && breaches_fence(search, outer)) {
        return true;
    }
    box2 room = search->graph.barriers.items[whole->barriers[1]].box;
    bool spans_room =
        whole->gap.width > min64(room.max.x - room.min.x, room.max.y - room.min.y) / 2;
    return total_width(outer) < (double)whole->gap.width &&
           (spans_room || 2 * outer->detour >= box_size(room));
}

static struct nav_gap choose(const struct cut_search *search, const struct cut_query *query,
                             const struct cut_candidate *guess)
{
    const struct cut_candidate *whole = NULL;
    for (size_t i = 0; i < search->candidates.count; i++) {
        const struct cut_candidate *candidate = &search->candidates.items[i];
        if (is_whole_cut(candidate) && (!whole || candidate->gap.width < whole->gap.width)) {
            whole = candidate;
        }
    }

    /* The openings of the outline are a separating set too, and the one that a designer sees. */
    if (query->guess_is_exit && (whole ? guess->is_in_ring && outranks(search, guess, whole, true)
                                       : guess->is_in_ring || fences_map(search, guess))) {
        return guess->gap;
    }
    const struct cut_candidate *best = NULL;
    for (size_t i = 0; i < search->candidates.count; i++) {
        const struct cut_candidate *candidate = &search->candidates.items[i];
        if (candidate->is_in_ring && !is_whole_cut(candidate) &&
            (!whole || outranks(search, candidate, whole, false)) &&
            (!best || merit(candidate) > merit(best))) {
            best = candidate;
        }
    }
    if (guess->is_in_ring && (!whole || outranks(search, guess, whole, false)) &&
        (!best || 2 * merit(guess) >= merit(best))) {
        best = guess;
    }
    best = best ? best : whole;
    return best ? best->gap : (struct nav_gap){0};
}

/* Most leaks are through a plain hole that the guess has found, so the gaps wait until needed. */
static bool link_once(struct cut_search *search)
{
    struct gap_graph *graph = &search->graph;
    if (search->labels) {
        return true;
    }
    if (!gap_graph_link(graph)) {
        return false;
    }
    search->is_crossed = ARENA_NEW(graph->cspace->arena, bool, graph->gaps.count + 1);
    search->labels = ARENA_NEW(graph->cspace->arena, struct ring_label, graph->barriers.count + 1);
    return !graph->cspace->arena->failed;
}

bool cut_search_init(struct cut_search *search, const struct free_space *cspace, size_t routes)
{
    *search = (struct cut_search){.budget = LEAST_RING_BUDGET + RING_BUDGET / routes};
    return gap_graph_init(&search->graph, cspace);
}

bool cut_search_find(struct cut_search *search, const struct cut_query *query, struct nav_gap *out)
{
    struct cut_candidate guess = {0};
    bool has_guess = check_guess(search, query, &guess);
    guess.is_in_ring = guess.is_in_ring && has_guess;
    *out = guess.gap;
    if (is_whole_cut(&guess) || (query->guess_is_exit && *query->is_breach)) {
        return true;
    }
    if (!link_once(search) || !list_crossed(search, query) || !close_rings(search, query->owner)) {
        return false;
    }
    if (has_guess && guess.barriers[0] != guess.barriers[1] &&
        !close_ring(search, query->owner, &guess)) {
        return false;
    }
    if (!is_whole_cut(&guess)) {
        *out = choose(search, query, &guess);
    }
    if (query->guess_is_exit) {
        *query->is_breach = guess.is_in_ring && breaches_fence(search, &guess);
    }
    for (size_t i = 0; i < search->candidates.count; i++) {
        search->is_crossed[search->candidates.items[i].number] = false;
    }
    return true;
}
