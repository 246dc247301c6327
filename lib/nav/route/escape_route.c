/* Leak detection by connected components of free space. Exits are sampled just outside the bounds,
 * at least one to each free interval of their outline, and a start leaks when its component holds
 * one. One sweep serves all starts, and paths are searched for only if some start leaks.
 * With hops, one backward search of the reach graph finds the components that lead to such a one.
 */
#include "nav/route/escape_route.h"

#include "base/union_find.h"
#include "nav/route/bottleneck.h"

#define NO_EXIT UINT32_MAX

/* How many edges the search for bottlenecks may visit: for all leaks, and at least for each. */
#define GAP_BUDGET ((size_t)4000000)
#define LEAST_GAP_BUDGET ((size_t)2000)

static vec2 scaled(vec2 dir, int64_t by)
{
    return (vec2){dir.x * by, dir.y * by};
}

/* One side of the outline, and a line beside it on which exits lie. */
struct border_side {
    struct nav_segment border, outside;
    vec2 outward;
    bool is_slanted; /* so its points are rounded */
};

static struct border_side make_side(const struct free_space *cspace,
                                    const struct collide_shape *line)
{
    vec2 a = to_half_steps(line->points[0]);
    vec2 b = to_half_steps(line->points[1]);
    struct border_side side = {.border = nav_segment_make(a, b),
                               .is_slanted = a.x != b.x && a.y != b.y};
    bool along_y = side.border.along_y;
    side.outward = along_y ? (vec2){COMPARE(b.y, a.y), 0} : (vec2){0, COMPARE(a.x, b.x)};

    /* Axis-aligned edges have the parity of the half extent, so this is the nearest line that none
     * can lie on. Beside a slanted side it is one that rounding does not bring back. */
    int64_t extent = along_y ? cspace->half_extents.x : cspace->half_extents.y;
    vec2 lift = scaled(side.outward, side.is_slanted ? 4 : 1 + extent % 2);
    side.outside = nav_segment_make(vec_add(a, lift), vec_add(b, lift));
    return side;
}

static bool is_exit(const struct free_space *cspace, const struct border_side *side, int64_t coord)
{
    vec2 p = nav_segment_point(&side->outside, coord);
    return free_space_is_off_edges(cspace, p) && !free_space_in_bounds(cspace, p);
}

static bool add_exit(struct escape_search *search, const struct border_side *side, int64_t coord,
                     const struct free_interval *hole)
{
    struct free_space *cspace = &search->cspace;
    if (!is_exit(cspace, side, coord)) {
        return true;
    }
    vec2 p = nav_segment_point(&side->outside, coord);
    struct nav_exit exit = {.sample = free_space_add_sample(cspace, p), .outward = side->outward};
    exit.on_border = nav_segment_point(&side->border, coord);
    vec2 within = vec_sub(exit.on_border, scaled(side->outward, side->is_slanted ? 2 : 0));
    exit.is_open = free_space_is_clear(cspace, within, p, (struct nav_passable){0});
    exit.goal = exit.is_open ? exit.on_border : vec_add(p, side->outward);
    if (hole && exit.is_open) {
        exit.hole = hole->high - hole->low + 2;
        exit.lips[0] = nav_segment_point(&side->border, hole->low - 1);
        exit.lips[1] = nav_segment_point(&side->border, hole->high + 1);
    }
    return exit.sample != NO_SAMPLE && ARRAY_PUSH_IN(cspace->arena, &search->exits, exit);
}

/* One exit would decide the question. A long interval gets more, so that routes are short. */
static bool add_exits_along(struct escape_search *search, const struct border_side *side,
                            struct free_interval interval)
{
    int64_t width = interval.high - interval.low + 2;
    bool is_hole = interval.is_cut_twice && width <= (side->border.high - side->border.low) / 4;
    int64_t middle = interval.low + (interval.high - interval.low) / 2;
    if (!is_exit(&search->cspace, side, middle)) { /* as in a corner between two levels */
        middle = is_exit(&search->cspace, side, interval.low) ? interval.low : interval.high;
    }
    if (!add_exit(search, side, middle, is_hole ? &interval : NULL)) {
        return false;
    }
    int64_t clearance = search->clearance;
    int64_t coord = (interval.low / clearance + 2) * clearance;
    for (; !is_hole && coord < interval.high - clearance; coord += clearance) {
        if (!add_exit(search, side, coord, NULL)) {
            return false;
        }
    }
    return true;
}

static bool add_exits(struct escape_search *search)
{
    struct free_space *cspace = &search->cspace;
    for (size_t i = 0; i < shape_part_count(cspace->border); i++) {
        struct border_side side = make_side(cspace, shape_part(cspace->border, i));
        cspace->cuts.count = 0;
        if (!nav_segment_cut(cspace, &side.border) || !nav_segment_cut(cspace, &side.outside)) {
            return false;
        }
        struct free_interval interval;
        for (size_t next = 0; nav_segment_next_interval(cspace, &side.border, &next, &interval);) {
            if (!add_exits_along(search, &side, interval)) {
                return false;
            }
        }
    }
    return true;
}

static bool place_start(struct escape_search *search, size_t item)
{
    struct free_space *cspace = &search->cspace;
    const struct nav_item *start = &cspace->problem.items[item];
    struct nav_start *placed = &search->starts[item];
    if (!nav_start_settle(cspace, centre_in_half_steps(start->shape->box), nav_item_owner(item),
                          placed)) {
        return false;
    }
    if (placed->status != NAV_START_USABLE) {
        search->results[item] = ESCAPE_STUCK;
        return true;
    }
    if (!free_space_in_bounds(cspace, placed->centre)) {
        search->results[item] = ESCAPE_OUTSIDE;
        return true;
    }
    search->graph.origin_samples[item] = free_space_add_sample(cspace, placed->off_edges);
    return search->graph.origin_samples[item] != NO_SAMPLE;
}

/* The links across a start that is a wall let its own agent through. */
static bool place_items(struct escape_search *search, struct collide_error *err)
{
    struct free_space *cspace = &search->cspace;
    struct reach_graph *graph = &search->graph;
    for (size_t item = 0; item < graph->start_count; item++) {
        if (!place_start(search, item)) {
            return free_space_error(cspace, err);
        }
        if (search->results[item] == ESCAPE_SEALED && cspace->problem.items[item].is_wall) {
            graph->shapes[item] = cspace->problem.items[item].shape;
        }
    }
    for (size_t hop = 0; hop < cspace->problem.hop_count; hop++) {
        uint32_t item = cspace->problem.hops[hop].item;
        if (!graph->shapes[item]) {
            graph->shapes[item] = cspace->problem.items[item].shape;
        }
        if (!nav_tessellate(cspace->arena, &graph->shapes[item], err)) {
            return false;
        }
    }
    if (cspace->problem.hop_count > 0 && !reach_graph_place_landings(graph)) {
        return free_space_error(cspace, err);
    }
    return reach_graph_add_samples(graph) || free_space_error(cspace, err);
}

/* Gives the entry of `exit_in` for a component that the start's agent can walk to, or NO_EXIT. An
 * item is no wall to itself, so its links merge components for this one query. `joined` is a
 * union-find forest in which each component is alone, before the call and after it. */
static uint32_t find_exit(const struct escape_search *search, size_t item, const uint32_t *exit_in,
                          uint32_t *joined)
{
    const struct trapezoid_map *map = &search->cspace.map;
    size_t first = search->graph.first_link[item];
    size_t end = search->graph.first_link[item + 1];
    for (size_t i = first; i < end; i++) {
        const uint32_t *samples = search->graph.links.items[i].samples;
        union_find_merge(joined, sample_component(map, samples[0]),
                         sample_component(map, samples[1]));
    }
    uint32_t origin = sample_component(map, search->graph.origin_samples[item]);
    uint32_t exit = exit_in[origin];
    for (size_t i = 2 * first; i < 2 * end; i++) {
        uint32_t component = sample_component(map, search->graph.links.items[i / 2].samples[i % 2]);
        if (exit == NO_EXIT &&
            union_find_root(joined, component) == union_find_root(joined, origin)) {
            exit = exit_in[component];
        }
    }
    for (size_t i = 2 * first; i < 2 * end; i++) {
        uint32_t component = sample_component(map, search->graph.links.items[i / 2].samples[i % 2]);
        joined[component] = component;
    }
    return exit;
}

static bool lands_outside(const struct escape_search *search, size_t hop)
{
    return !free_space_in_bounds(&search->cspace, search->landings[hop].centre);
}

static uint32_t landing_sample(const struct escape_search *search, size_t hop)
{
    return search->graph.origin_samples[search->graph.start_count + hop];
}

/* The landings from which an agent is out without another hop. */
static bool list_open_landings(const struct escape_search *search, const uint32_t *exit_in,
                               digraph_node_array *out)
{
    const struct free_space *cspace = &search->cspace;
    for (size_t hop = 0; hop < cspace->problem.hop_count; hop++) {
        uint32_t sample = landing_sample(search, hop);
        bool is_open =
            sample != NO_SAMPLE && (lands_outside(search, hop) ||
                                    exit_in[sample_component(&cspace->map, sample)] != NO_EXIT);
        if (is_open &&
            !ARRAY_PUSH_IN(cspace->arena, out, reach_graph_landing_node(&search->graph, hop))) {
            return false;
        }
    }
    return true;
}

/* Gives, by component, the last hop of a way out from it, or NO_EXIT. NULL when memory runs out. */
static uint32_t *find_hops_out(struct escape_search *search, const uint32_t *exit_in)
{
    struct reach_graph *graph = &search->graph;
    struct arena *arena = search->cspace.arena;
    for (size_t i = 0; i < 2 * graph->first_link[graph->start_count]; i++) {
        if (!reach_graph_add_component(graph, graph->links.items[i / 2].samples[i % 2])) {
            return NULL;
        }
    }
    digraph_node_array open = {0};
    struct digraph reverse;
    struct digraph_tree tree;
    if (!reach_graph_connect(graph) || !list_open_landings(search, exit_in, &open) ||
        !digraph_make(&reverse, arena, graph->node_count, &graph->arcs, true) ||
        !digraph_search(&reverse, &open, &tree)) {
        return NULL;
    }
    size_t count = search->cspace.map.component_of.count;
    uint32_t *hop_from = ARENA_NEW(arena, uint32_t, graph->node_count);
    uint32_t *hop_in = ARENA_NEW(arena, uint32_t, count + 1);
    if (!hop_from || !hop_in) {
        return NULL;
    }
    for (size_t i = 0; i < tree.order.count; i++) {
        uint32_t node = tree.order.items[i];
        uint32_t parent = tree.parent[node];
        hop_from[node] =
            parent == node ? node - reach_graph_landing_node(graph, 0) : hop_from[parent];
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t node = graph->node_of[i];
        hop_in[i] = node && tree.parent[node] != DIGRAPH_NONE ? hop_from[node] : NO_EXIT;
    }
    return hop_in;
}

static void classify_start(struct escape_search *search, size_t item, const uint32_t *exit_in,
                           const uint32_t *hop_in, uint32_t *joined)
{
    search->hop_of[item] = NO_HOP;
    search->exit_of[item] = find_exit(search, item, exit_in, joined);
    if (search->exit_of[item] == NO_EXIT) {
        uint32_t hop = hop_in ? find_exit(search, item, hop_in, joined) : NO_EXIT;
        if (hop == NO_EXIT) {
            return;
        }
        search->hop_of[item] = hop;
        search->exit_of[item] =
            exit_in[sample_component(&search->cspace.map, landing_sample(search, hop))];
    }
    search->results[item] = ESCAPE_LEAKS;
    search->count++;
}

static bool classify_starts(struct escape_search *search)
{
    const struct free_space *cspace = &search->cspace;
    size_t count = cspace->map.component_of.count;
    uint32_t *exit_in = ARENA_NEW(cspace->arena, uint32_t, count + 1);
    uint32_t *joined = ARENA_NEW(cspace->arena, uint32_t, count + 1);
    search->is_breach = ARENA_NEW(cspace->arena, bool, search->exits.count + 1);
    if (!exit_in || !joined || !search->is_breach) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        joined[i] = i;
        exit_in[i] = NO_EXIT;
    }
    for (uint32_t i = 0; i < search->exits.count; i++) {
        exit_in[sample_component(&cspace->map, search->exits.items[i].sample)] = i;
    }
    const uint32_t *hop_in = cspace->problem.hop_count ? find_hops_out(search, exit_in) : NULL;
    if (cspace->problem.hop_count && !hop_in) {
        return false;
    }
    for (size_t item = 0; item < search->graph.start_count; item++) {
        if (search->results[item] == ESCAPE_SEALED) {
            classify_start(search, item, exit_in, hop_in, joined);
        }
    }
    return search->count == 0 || !cspace->map.has_portals ||
           (path_finder_init(&search->finder, cspace, &search->exits, search->clearance) &&
            cut_search_init(&search->cuts, cspace, search->count));
}

bool escape_search_run(struct escape_search *search, struct arena *arena,
                       const struct nav_problem *problem, struct collide_error *err)
{
    size_t count = problem->item_count - problem->hop_only_count;
    *search = (struct escape_search){.results = ARENA_NEW(arena, enum escape_result, count + 1),
                                     .exit_of = ARENA_NEW(arena, uint32_t, count + 1),
                                     .hop_of = ARENA_NEW(arena, uint32_t, count + 1),
                                     .clearance = path_choose_clearance(problem->bounds->box)};
    if (arena->failed) {
        return error_memory(err);
    }
    if (!free_space_build(&search->cspace, arena, problem, NULL, err)) {
        return false;
    }
    if (!reach_graph_init(&search->graph, &search->cspace, count)) {
        return error_memory(err);
    }
    search->starts = search->graph.origins;
    search->landings = search->graph.origins + count;
    if (!place_items(search, err)) {
        return false;
    }
    if (!add_exits(search)) {
        return free_space_error(&search->cspace, err);
    }
    if (!free_space_decompose(&search->cspace, search->cspace.edges.count <= MAX_ROUTE_EDGES,
                              err)) {
        return false;
    }
    return classify_starts(search) || reach_graph_error(&search->graph, err);
}

/* Carries the route far enough beyond the outline to be seen. */
static bool finish_route(struct escape_search *search, const struct nav_exit *exit,
                         struct nav_passable passable)
{
    const struct free_space *cspace = &search->cspace;
    for (int64_t far = search->clearance; far >= 2; far /= 2) {
        vec2 beyond = vec_add(exit->on_border, scaled(exit->outward, far));
        if (free_space_is_clear(cspace, exit->goal, beyond, passable) &&
            !free_space_in_bounds(cspace, beyond)) {
            return ARRAY_PUSH_IN(cspace->arena, &search->route, beyond);
        }
    }
    return true;
}

/* The edge that is nearest to a lip of a hole in the outline, or NULL if it is the start's own. */
static const struct obstacle_edge *edge_at_lip(const struct free_space *cspace, vec2 lip,
                                               uint32_t owner)
{
    const struct obstacle_edge *nearest = NULL;
    int64_t least = 8; /* past the line on which exits lie, with room for rounding */
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_box(box_grow((box2){lip, lip}, least)));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        int64_t distance = chebyshev_distance(obstacle_edge_nearest(edge, lip), lip);
        if (edge->owner != owner && distance < least) {
            nearest = edge;
            least = distance;
        }
    }
    return nearest;
}

/* The hole in the outline by which the route leaves, or else the narrowest place near its end. */
static struct cut_query guess_gap(const struct escape_search *search, const struct nav_exit *exit,
                                  uint32_t owner)
{
    const struct free_space *cspace = &search->cspace;
    struct cut_query query = {.route = &search->route,
                              .owner = owner,
                              .is_breach = &search->is_breach[exit - search->exits.items]};
    const struct obstacle_edge *first =
        exit->hole ? edge_at_lip(cspace, exit->lips[0], owner) : NULL;
    const struct obstacle_edge *second = first ? edge_at_lip(cspace, exit->lips[1], owner) : NULL;
    query.guess_is_exit = second != NULL;
    if (query.guess_is_exit) {
        query.guess = nav_gap_make(cspace, exit->lips[0], first, exit->lips[1], second);
        query.guess.width = exit->hole;
    } else {
        query.guess = bottleneck_find(cspace, &search->route, owner,
                                      LEAST_GAP_BUDGET + GAP_BUDGET / search->count);
    }
    return query;
}

bool escape_search_trace(struct escape_search *search, size_t item, struct escape_route *out)
{
    assert(item < search->graph.start_count && search->results[item] == ESCAPE_LEAKS);
    const struct free_space *cspace = &search->cspace;
    const struct reach_graph *graph = &search->graph;
    uint32_t hop = search->hop_of[item];
    bool is_direct = hop == NO_HOP;
    size_t origin = is_direct ? item : graph->start_count + hop;
    vec2 centre = graph->origins[origin].centre;
    if (!is_direct && lands_outside(search, hop)) {
        *out =
            (struct escape_route){.exit = from_half_steps(centre), .gap = from_half_steps(centre)};
        return true;
    }
    if (!cspace->map.has_portals) {
        vec2 at = from_half_steps(search->exits.items[search->exit_of[item]].on_border);
        *out = (struct escape_route){.exit = at, .gap = at};
        return true;
    }
    size_t first = graph->first_link[item];
    size_t link_count = is_direct ? graph->first_link[item + 1] - first : 0;
    uint32_t owner = is_direct ? nav_item_owner(item) : NAV_OWNER_NONE;
    const struct nav_exit *exit;
    if (!path_finder_trace(&search->finder, centre, graph->origin_samples[origin], owner,
                           link_count ? &graph->links.items[first] : NULL, link_count,
                           &search->route, &exit) ||
        !finish_route(search, exit, (struct nav_passable){.owner = owner})) {
        return false;
    }
    struct cut_query query = guess_gap(search, exit, owner);
    struct nav_gap gap;
    if (!cut_search_find(&search->cuts, &query, &gap)) {
        return false;
    }
    bool is_at_exit =
        gap.width == 0 || (vec_equal(gap.ends[0], exit->lips[0]) &&
                           vec_equal(gap.ends[1], exit->lips[1]) && query.guess_is_exit);
    if (!is_at_exit) {
        const struct obstacle_edge edges[] = {cspace->edges.items[gap.edges[0]],
                                              cspace->edges.items[gap.edges[1]]};
        if (proxies_remeasure(&cspace->proxies, cspace->problem.body, edges, gap.ends)) {
            gap.width = llround(nav_distance(gap.ends[0], gap.ends[1]));
        }
    }
    path_round(&search->route);
    *out = (struct escape_route){
        .exit = from_half_steps(exit->on_border),
        .gap = from_half_steps(is_at_exit ? exit->on_border : nav_gap_middle(&gap)),
        .lips = {from_half_steps(gap.ends[0]), from_half_steps(gap.ends[1])},
        .width = (gap.width + 1) / 2,
        .route = search->route.items,
        .route_count = search->route.count};
    return true;
}
