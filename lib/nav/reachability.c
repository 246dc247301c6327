/* Reachability by connected components of free space, and one search of the graph that joins them
 * by hops. No path is searched for unless a route is asked for; then one shortest-path tree, grown
 * from all the starts and the landings that are needed, serves every item. */
#include "nav/reachability.h"

static bool place_starts(struct reachability *search, const box_array *starts)
{
    struct free_space *cspace = &search->cspace;
    for (size_t i = 0; i < starts->count; i++) {
        struct nav_start *start = &search->starts[i];
        if (!nav_start_settle(cspace, centre_in_half_steps(starts->items[i]), NAV_OWNER_NONE,
                              start)) {
            return false;
        }
        if (start->status == NAV_START_USABLE) {
            search->usable++;
            search->graph.origin_samples[i] = free_space_add_sample(cspace, start->off_edges);
        }
    }
    return reach_graph_place_landings(&search->graph);
}

/* A start at which the agent overlaps the item, or NO_START. One that is stuck only in the item
 * itself counts too. */
static uint32_t find_covered_start(const struct reachability *search, size_t item,
                                   const struct collide_shape *shape)
{
    const struct free_space *cspace = &search->cspace;
    struct probe probe = probe_box(shape->box);
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->graph.origin_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        if (i >= search->graph.start_count) {
            continue;
        }
        struct nav_start start = search->starts[i];
        if (start.status != NAV_START_USABLE && cspace->problem.items[item].is_wall) {
            start = nav_start_at(cspace, start.centre, nav_item_owner(item));
            if (shape->core != CORE_AREA ||
                !agent_meets(cspace->border, start.centre, cspace->half_extents)) {
                start.off_edges = start.centre; /* a nudge may have left the target's outline */
            }
        }
        if (start.status == NAV_START_USABLE &&
            agent_meets(shape, start.off_edges, cspace->half_extents)) {
            return i;
        }
    }
    return NO_START;
}

static bool place_targets(struct reachability *search, struct collide_error *err)
{
    struct free_space *cspace = &search->cspace;
    for (size_t item = 0; item < cspace->problem.item_count; item++) {
        const struct collide_shape *shape = cspace->problem.items[item].shape;
        if (!nav_tessellate(cspace->arena, &shape, err)) {
            return false;
        }
        uint32_t start =
            cspace->problem.needs_every_start ? NO_START : find_covered_start(search, item, shape);
        search->covered_start[item] = start;
        search->graph.shapes[item] = start == NO_START ? shape : NULL;
    }
    return reach_graph_add_samples(&search->graph) || free_space_error(cspace, err);
}

static bool add_covered_starts(struct reachability *search)
{
    struct reach_graph *graph = &search->graph;
    for (uint32_t item = 0; item < search->cspace.problem.item_count; item++) {
        uint32_t start = search->covered_start[item];
        if (start == NO_START) {
            continue;
        }
        struct digraph_arc arc = {reach_graph_origin_node(graph, start), item};
        if (!ARRAY_PUSH_IN(search->cspace.arena, &graph->arcs, arc)) {
            return false;
        }
    }
    return true;
}

/* The starts of one component reach the same items, so the component stands for them. The tree has
 * the first of them as its parent. */
static bool demand_every_start(struct reachability *search, const struct digraph *forward)
{
    const struct reach_graph *graph = &search->graph;
    struct arena *arena = search->cspace.arena;
    digraph_node_array components = {0};
    for (size_t i = 0; i < graph->start_count; i++) {
        uint32_t sample = graph->origin_samples[i];
        if (sample != NO_SAMPLE &&
            !ARRAY_PUSH_IN(arena, &components, reach_graph_sample_node(graph, sample))) {
            return false;
        }
    }
    size_t count = search->cspace.problem.item_count;
    struct digraph reverse;
    uint32_t *missing = ARENA_NEW(arena, uint32_t, count + 1);
    if (!missing || !digraph_make(&reverse, arena, graph->node_count, &graph->arcs, true) ||
        !digraph_first_missing(forward, &reverse, &components, count, missing)) {
        return false;
    }
    for (size_t item = 0; item < count; item++) {
        if (missing[item] != DIGRAPH_NONE) {
            search->reached[item] = false;
            search->failing_start[item] =
                search->tree.parent[missing[item]] - reach_graph_origin_node(graph, 0);
        }
    }
    return true;
}

static bool mark_reached(struct reachability *search)
{
    struct reach_graph *graph = &search->graph;
    struct arena *arena = search->cspace.arena;
    digraph_node_array starts = {0};
    for (size_t i = 0; i < graph->start_count; i++) {
        if (!ARRAY_PUSH_IN(arena, &starts, reach_graph_origin_node(graph, i))) {
            return false;
        }
    }
    struct digraph forward;
    if (!reach_graph_connect(graph) || !add_covered_starts(search) ||
        !digraph_make(&forward, arena, graph->node_count, &graph->arcs, false) ||
        !digraph_search(&forward, &starts, &search->tree)) {
        return false;
    }
    for (size_t item = 0; item < search->cspace.problem.item_count; item++) {
        search->reached[item] = search->tree.parent[item] != DIGRAPH_NONE;
        search->failing_start[item] = NO_START;
    }
    return !search->cspace.problem.needs_every_start || demand_every_start(search, &forward);
}

bool reachability_find(struct reachability *out, struct arena *arena,
                       const struct nav_problem *problem, const box_array *starts,
                       struct collide_error *err)
{
    size_t count = problem->item_count;
    *out = (struct reachability){.reached = ARENA_NEW(arena, bool, count + 1),
                                 .failing_start = ARENA_NEW(arena, uint32_t, count + 1),
                                 .covered_start = ARENA_NEW(arena, uint32_t, count + 1)};
    if (arena->failed) {
        return error_memory(err);
    }
    if (!free_space_build(&out->cspace, arena, problem, starts, err)) {
        return false;
    }
    if (!reach_graph_init(&out->graph, &out->cspace, starts->count)) {
        return error_memory(err);
    }
    out->starts = out->graph.origins;
    if (!place_starts(out, starts)) {
        return free_space_error(&out->cspace, err);
    }
    bool with_portals = problem->wants_routes && out->cspace.edges.count <= MAX_ROUTE_EDGES;
    if (!place_targets(out, err) || !free_space_decompose(&out->cspace, with_portals, err)) {
        return false;
    }
    return mark_reached(out) || reach_graph_error(&out->graph, err);
}

/* A point on the outline of the bounds is in sight of nothing, so its goal is a whole step off. */
static vec2 goal_of(const struct free_space *cspace, const struct nav_start *origin)
{
    vec2 further = vec_add(origin->off_edges, vec_sub(origin->off_edges, origin->centre));
    bool is_clear =
        free_space_is_clear(cspace, origin->off_edges, further, (struct nav_passable){0});
    return is_clear ? further : origin->centre;
}

/* Routes are traced backward: to any usable start, or to the landing by which the tree enters a
 * component that has no start. */
static bool add_goal(struct reachability *search, uint32_t origin)
{
    const struct reach_graph *graph = &search->graph;
    uint32_t sample = graph->origin_samples[origin];
    if (sample == NO_SAMPLE) {
        return true;
    }
    uint32_t entrance = search->tree.parent[reach_graph_sample_node(graph, sample)];
    if (origin >= graph->start_count && entrance != reach_graph_origin_node(graph, origin)) {
        return true;
    }
    struct nav_exit goal = {.sample = sample,
                            .goal = goal_of(&search->cspace, &graph->origins[origin]),
                            .is_open = true};
    return ARRAY_PUSH_IN(search->cspace.arena, &search->goals, goal) &&
           ARRAY_PUSH_IN(search->cspace.arena, &search->goal_origins, origin);
}

static bool prepare_routes(struct reachability *search)
{
    const struct reach_graph *graph = &search->graph;
    const struct free_space *cspace = &search->cspace;
    search->start_of = ARENA_NEW(cspace->arena, uint32_t, graph->node_count);
    if (!search->start_of) {
        return false;
    }
    for (size_t i = 0; i < search->tree.order.count; i++) {
        uint32_t node = search->tree.order.items[i];
        uint32_t parent = search->tree.parent[node];
        search->start_of[node] =
            parent == node ? node - reach_graph_origin_node(graph, 0) : search->start_of[parent];
    }
    if (!cspace->map.has_portals) {
        return true;
    }
    for (uint32_t origin = 0; origin < graph->start_count + cspace->problem.hop_count; origin++) {
        if (!add_goal(search, origin)) {
            return false;
        }
    }
    return path_finder_init(&search->finder, cspace, &search->goals,
                            path_choose_clearance(cspace->problem.bounds->box));
}

/* Of the contacts in the component by which the tree reaches the item, the least far to walk. */
static const struct reach_contact *choose_contact(const struct reachability *search, size_t item)
{
    const struct reach_graph *graph = &search->graph;
    const struct reach_contact *best = NULL;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < graph->contacts.count; i++) {
        const struct reach_contact *contact = &graph->contacts.items[i];
        if (reach_graph_sample_node(graph, contact->sample) != search->tree.parent[item] ||
            (best && contact->piece && !best->piece)) { /* to walk up to it is plainer */
            continue;
        }
        int64_t cost =
            search->cspace.map.has_portals ? path_finder_cost(&search->finder, contact->sample) : 0;
        if (!best || cost < least) {
            best = contact;
            least = cost;
        }
    }
    assert(best);
    return best;
}

/* Leaves the route running from *origin to `end`, in whole steps. */
static bool walk_back(struct reachability *search, const struct reach_contact *contact, vec2 end,
                      uint32_t *origin)
{
    const struct free_space *cspace = &search->cspace;
    vec_array *route = &search->route;
    const struct nav_exit *goal;
    if (!path_finder_trace(&search->finder, cspace->samples.items[contact->sample], contact->sample,
                           NAV_OWNER_NONE, NULL, 0, route, &goal)) {
        return false;
    }
    *origin = search->goal_origins.items[goal - search->goals.items];
    if (!ARRAY_PUSH_IN(cspace->arena, route, search->graph.origins[*origin].centre)) {
        return false;
    }
    path_reverse(route);
    if (contact->piece) {
        vec2 before = route->items[route->count - 2];
        if (free_space_is_clear(cspace, before, end, (struct nav_passable){0})) {
            route->count--;
        }
        if (!ARRAY_PUSH_IN(cspace->arena, route, end)) {
            return false;
        }
    }
    path_round(route);
    return true;
}

bool reachability_trace(struct reachability *search, size_t item, struct reach_route *out)
{
    assert(item < search->cspace.problem.item_count && search->reached[item]);
    struct reach_graph *graph = &search->graph;
    const struct free_space *cspace = &search->cspace;
    uint32_t covered = search->covered_start[item];
    if (covered != NO_START) {
        *out = (struct reach_route){.start = covered,
                                    .hop = NO_HOP,
                                    .end = from_half_steps(search->starts[covered].centre)};
        return true;
    }
    if ((!search->start_of && !prepare_routes(search)) || !reach_graph_list_contacts(graph, item)) {
        return false;
    }
    const struct reach_contact *contact = choose_contact(search, item);
    vec2 end = cspace->samples.items[contact->sample];
    if (contact->piece) {
        end = boundary_piece_approach(cspace, *contact->piece, cspace->problem.items[item].shape);
    }
    uint32_t component = search->tree.parent[item];
    uint32_t origin = search->tree.parent[component] - reach_graph_origin_node(graph, 0);
    if (cspace->map.has_portals && !walk_back(search, contact, end, &origin)) {
        return false;
    }
    *out = (struct reach_route){
        .start = search->start_of[reach_graph_origin_node(graph, origin)],
        .hop = origin < graph->start_count ? NO_HOP : origin - (uint32_t)graph->start_count,
        .end = from_half_steps(end),
        .route = search->route.items,
        .route_count = search->route.count};
    return !cspace->arena->failed;
}
