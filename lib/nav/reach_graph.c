/* A component reaches an item when a link across the item's outline has an end in it, when the
 * agent overlaps the item at an origin in it, or when a piece of its boundary is within the
 * problem's distance. One sweep serves all origins and items. An item costs two R-tree searches,
 * and gets at most one arc from each component. */
#include "nav/reach_graph.h"

static size_t origin_count(const struct reach_graph *graph)
{
    return graph->start_count + graph->cspace->problem.hop_count;
}

bool reach_graph_init(struct reach_graph *graph, struct free_space *cspace, size_t start_count)
{
    struct arena *arena = cspace->arena;
    size_t items = cspace->problem.item_count;
    size_t origins = start_count + cspace->problem.hop_count;
    *graph =
        (struct reach_graph){.cspace = cspace,
                             .start_count = start_count,
                             .origins = ARENA_NEW(arena, struct nav_start, origins + 1),
                             .origin_samples = ARENA_NEW(arena, uint32_t, origins + 1),
                             .shapes = ARENA_NEW(arena, const struct collide_shape *, items + 1),
                             .first_link = ARENA_NEW(arena, size_t, items + 1),
                             .node_count = items + origins};
    for (size_t i = 0; graph->origin_samples && i < origins; i++) {
        graph->origin_samples[i] = NO_SAMPLE;
    }
    return !arena->failed;
}

static box2 origin_box(const void *context, size_t i)
{
    const struct reach_graph *graph = context;
    return agent_aabb(graph->origins[i].centre, graph->cspace->half_extents);
}

bool reach_graph_place_landings(struct reach_graph *graph)
{
    struct free_space *cspace = graph->cspace;
    for (size_t hop = 0; hop < cspace->problem.hop_count; hop++) {
        size_t origin = graph->start_count + hop;
        struct nav_start *landing = &graph->origins[origin];
        vec2 centre = to_half_steps(cspace->problem.hops[hop].landing);
        if (!nav_start_settle(cspace, centre, NAV_OWNER_NONE, landing)) {
            return false;
        }
        if (landing->status == NAV_START_USABLE) {
            graph->origin_samples[origin] = free_space_add_sample(cspace, landing->off_edges);
        }
    }
    graph->origin_tree = rtree_build(cspace->arena, origin_count(graph), origin_box, graph);
    return !cspace->arena->failed && cspace->budget_used <= MAX_SAMPLES;
}

bool reach_graph_add_samples(struct reach_graph *graph)
{
    struct free_space *cspace = graph->cspace;
    if (!nav_links_add_all(cspace, graph->shapes, &graph->links, graph->first_link)) {
        return false;
    }
    return !cspace->problem.has_within ||
           boundary_add_pieces(cspace, graph->shapes, &graph->pieces);
}

static bool make_node_table(struct reach_graph *graph)
{
    if (!graph->node_of) {
        size_t count = graph->cspace->map.component_of.count;
        graph->node_of = ARENA_NEW(graph->cspace->arena, uint32_t, count + 1);
    }
    return graph->node_of != NULL;
}

bool reach_graph_add_component(struct reach_graph *graph, uint32_t sample)
{
    if (!make_node_table(graph)) {
        return false;
    }
    uint32_t *node = &graph->node_of[sample_component(&graph->cspace->map, sample)];
    if (*node == 0) {
        *node = (uint32_t)graph->node_count++;
    }
    return true;
}

static bool add_arc(struct reach_graph *graph, uint32_t from, uint32_t to)
{
    return ARRAY_PUSH_IN(graph->cspace->arena, &graph->arcs, (struct digraph_arc){from, to});
}

static bool connect_origins(struct reach_graph *graph)
{
    for (size_t origin = 0; origin < origin_count(graph); origin++) {
        uint32_t sample = graph->origin_samples[origin];
        if (sample == NO_SAMPLE) {
            continue;
        }
        uint32_t node = reach_graph_origin_node(graph, origin);
        if (!reach_graph_add_component(graph, sample) ||
            !add_arc(graph, node, reach_graph_sample_node(graph, sample))) {
            return false;
        }
        if (origin >= graph->start_count &&
            !add_arc(graph, graph->cspace->problem.hops[origin - graph->start_count].item, node)) {
            return false;
        }
    }
    return true;
}

static box2 piece_box(const void *context, size_t i)
{
    const struct boundary_piece *piece = (const struct boundary_piece *)context + i;
    return box_around(piece->ends[0], piece->ends[1]);
}

/* Most pieces lie inside walls, or in rooms that no agent enters. */
static bool index_pieces(struct reach_graph *graph)
{
    size_t kept = 0;
    for (size_t i = 0; i < graph->pieces.count; i++) {
        if (reach_graph_sample_node(graph, graph->pieces.items[i].sample)) {
            graph->pieces.items[kept++] = graph->pieces.items[i];
        }
    }
    graph->pieces.count = kept;
    graph->piece_tree = rtree_build(graph->cspace->arena, kept, piece_box, graph->pieces.items);
    return graph->piece_tree != NULL;
}

struct contact_query {
    struct reach_graph *graph;
    uint32_t item;
    bool wants_all; /* else one contact in each component */
};

/* Without hops every component that has a node holds a start, so any one of them will do. */
static bool is_answered(const struct contact_query *query)
{
    const struct nav_problem *problem = &query->graph->cspace->problem;
    return !query->wants_all && query->graph->contacts.count > 0 && problem->hop_count == 0 &&
           !problem->needs_every_start;
}

static bool is_wanted(const struct contact_query *query, uint32_t sample)
{
    uint32_t node = reach_graph_sample_node(query->graph, sample);
    return node && (query->wants_all || query->graph->last_item[node] != query->item + 1);
}

static bool add_contact(const struct contact_query *query, uint32_t sample,
                        const struct boundary_piece *piece)
{
    struct reach_graph *graph = query->graph;
    graph->last_item[reach_graph_sample_node(graph, sample)] = query->item + 1;
    return ARRAY_PUSH_IN(graph->cspace->arena, &graph->contacts,
                         (struct reach_contact){sample, piece});
}

static bool add_link_contacts(const struct contact_query *query)
{
    const struct reach_graph *graph = query->graph;
    size_t end = 2 * graph->first_link[query->item + 1];
    for (size_t i = 2 * graph->first_link[query->item]; i < end && !is_answered(query); i++) {
        uint32_t sample = graph->links.items[i / 2].samples[i % 2];
        if (is_wanted(query, sample) && !add_contact(query, sample, NULL)) {
            return false;
        }
    }
    return true;
}

/* An item may cover a whole component, which its outline then never enters. */
static bool add_origin_contacts(const struct contact_query *query)
{
    const struct reach_graph *graph = query->graph;
    const struct collide_shape *shape = graph->shapes[query->item];
    struct probe probe = probe_box(shape->box);
    struct rtree_cursor cursor;
    rtree_search(&cursor, graph->origin_tree, &probe);
    for (uint32_t i; !is_answered(query) && rtree_next(&cursor, &i);) {
        uint32_t sample = graph->origin_samples[i];
        if (sample != NO_SAMPLE && is_wanted(query, sample) &&
            agent_meets(shape, graph->origins[i].off_edges, graph->cspace->half_extents) &&
            !add_contact(query, sample, NULL)) {
            return false;
        }
    }
    return true;
}

static bool add_boundary_contacts(const struct contact_query *query)
{
    const struct reach_graph *graph = query->graph;
    const struct collide_shape *shape = graph->cspace->problem.items[query->item].shape;
    struct probe probe = probe_box(boundary_window(graph->cspace, shape));
    struct rtree_cursor cursor;
    rtree_search(&cursor, graph->piece_tree, &probe);
    for (uint32_t i; !is_answered(query) && rtree_next(&cursor, &i);) {
        const struct boundary_piece *piece = &graph->pieces.items[i];
        if (is_wanted(query, piece->sample) &&
            boundary_piece_is_near(graph->cspace, piece, shape) &&
            !add_contact(query, piece->sample, piece)) {
            return false;
        }
    }
    return !graph->cspace->arena->failed;
}

static bool find_contacts(struct reach_graph *graph, size_t item, bool wants_all)
{
    const struct contact_query query = {graph, (uint32_t)item, wants_all};
    graph->contacts.count = 0;
    if (!graph->shapes[item]) {
        return true;
    }
    if (!add_link_contacts(&query) || !add_origin_contacts(&query)) {
        return false;
    }
    return graph->pieces.count == 0 || add_boundary_contacts(&query);
}

bool reach_graph_connect(struct reach_graph *graph)
{
    if (!make_node_table(graph) || !connect_origins(graph) || !index_pieces(graph)) {
        return false;
    }
    graph->last_item = ARENA_NEW(graph->cspace->arena, uint32_t, graph->node_count + 1);
    bool ok = graph->last_item != NULL;
    for (uint32_t item = 0; ok && item < graph->cspace->problem.item_count; item++) {
        ok = find_contacts(graph, item, false);
        for (size_t i = 0; ok && i < graph->contacts.count; i++) {
            uint32_t sample = graph->contacts.items[i].sample;
            ok = add_arc(graph, reach_graph_sample_node(graph, sample), item);
        }
        graph->pair_count += graph->contacts.count;
        ok = ok && graph->pair_count <= MAX_REACH_PAIRS;
    }
    return ok;
}

bool reach_graph_list_contacts(struct reach_graph *graph, size_t item)
{
    return find_contacts(graph, item, true);
}

bool reach_graph_error(const struct reach_graph *graph, struct collide_error *err)
{
    if (graph->pair_count <= MAX_REACH_PAIRS) {
        return error_memory(err);
    }
    return error_set(err,
                     "the items are within reach of too many separate areas: there are more than "
                     "%zu such pairs",
                     MAX_REACH_PAIRS);
}
