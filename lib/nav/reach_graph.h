/* What leads to what in a free space, as a directed graph. An origin, which is a start or the
 * landing of a hop, leads to the component that holds it. A component leads to the items that an
 * agent in it can reach, and an item to the landings of its hops.
 *
 * The nodes are the items, then the origins, and then the components that hold an origin. A caller
 * makes the graph, places the starts, adds the samples, decomposes the free space, and connects the
 * graph. Points are in half steps. */
#pragma once

#include "nav/boundary.h"
#include "nav/digraph.h"
#include "nav/settle.h"

/* A place from which an agent reaches an item. */
struct reach_contact {
    uint32_t sample;
    const struct boundary_piece *piece; /* along which it must slide from there; may be NULL */
};

struct reach_graph {
    struct free_space *cspace;
    size_t start_count;
    struct nav_start *origins; /* the starts, which the caller sets, and then a landing to a hop */
    uint32_t *origin_samples;  /* as those; NO_SAMPLE for one from which no agent sets out */
    const struct rtree *origin_tree;

    /* By item, set by the caller: its shape without round parts, or NULL if it is not sought. */
    const struct collide_shape **shapes;
    nav_link_array links;
    size_t *first_link; /* by item */
    boundary_piece_array pieces;
    const struct rtree *piece_tree;

    uint32_t *node_of; /* by component; 0, which is an item's or an origin's, if it has none */
    size_t node_count;
    digraph_arc_array arcs;
    size_t pair_count;                    /* of the arcs from components to items */
    ARRAY(struct reach_contact) contacts; /* of the item that was last asked about */
    uint32_t *last_item;                  /* by node: one more than the last item that it led to */
};

/* False when memory runs out. */
bool reach_graph_init(struct reach_graph *graph, struct free_space *cspace, size_t start_count);

/* Settles the landings, once the starts are set. False when memory runs out, or past MAX_SAMPLES.
 */
bool reach_graph_place_landings(struct reach_graph *graph);

/* Adds the samples for the shapes that are sought. False when memory runs out, or past MAX_SAMPLES.
 */
bool reach_graph_add_samples(struct reach_graph *graph);

/* Gives the component of a sample a node, though it may hold no origin. It must come after the
 * decomposition and before reach_graph_connect(). False when memory runs out. */
bool reach_graph_add_component(struct reach_graph *graph, uint32_t sample);

/* Adds the arcs. If the problem has no hops and does not need every start, an item gets only one.
 * False when memory runs out, or past MAX_REACH_PAIRS. */
bool reach_graph_connect(struct reach_graph *graph);

/* Fills `err` with the reason why the graph could not be connected or searched. Gives false. */
bool reach_graph_error(const struct reach_graph *graph, struct collide_error *err);

/* Sets `contacts` to all those of an item that lie in components with nodes. False when memory runs
 * out. */
bool reach_graph_list_contacts(struct reach_graph *graph, size_t item);

static inline uint32_t reach_graph_origin_node(const struct reach_graph *graph, size_t origin)
{
    return (uint32_t)(graph->cspace->problem.item_count + origin);
}

static inline uint32_t reach_graph_landing_node(const struct reach_graph *graph, size_t hop)
{
    return reach_graph_origin_node(graph, graph->start_count + hop);
}

/* The node of the component that holds a sample, or 0 if it has none. */
static inline uint32_t reach_graph_sample_node(const struct reach_graph *graph, uint32_t sample)
{
    return graph->node_of[sample_component(&graph->cspace->map, sample)];
}
