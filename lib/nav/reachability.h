/* What an agent can get to within the bounds. free_space.h describes the agent, and how exact the
 * answers are.
 *
 * The whole of a body stays within the bounds. A point may stand on their outline, but does not
 * pass from one level to another through a shared corner alone. */
#pragma once

#include "nav/reach_graph.h"
#include "nav/route/shortest_path.h"

#define NO_START UINT32_MAX

struct reachability {
    struct nav_start *starts; /* and then the landing of each hop */
    size_t usable;            /* how many of the starts are good */

    /* By item: the agent can come to overlap it, or get within the problem's distance. If the
     * problem needs every start, it must do so from each usable one, and `failing_start` has the
     * first from which it does not. Otherwise that has NO_START. */
    bool *reached;
    uint32_t *failing_start;

    struct free_space cspace;
    struct reach_graph graph;
    uint32_t *covered_start;  /* by item: a start at which the agent overlaps it, or NO_START */
    struct digraph_tree tree; /* from the starts */

    /* Set by the first trace. */
    uint32_t *start_of; /* by node: the start from which the tree leads to it */
    nav_exit_array goals;
    ARRAY(uint32_t) goal_origins;
    struct path_finder finder;
    vec_array route;
};

/* The agent sets out from the centre of each box. The answer lives in the arena, and `out` must
 * stay where it is. */
bool reachability_find(struct reachability *out, struct arena *arena,
                       const struct nav_problem *problem, const box_array *starts,
                       struct collide_error *err);

/* A way to an item. Points are in whole steps. */
struct reach_route {
    uint32_t start;
    uint32_t hop; /* the last that is taken, or NO_HOP */
    vec2 end;     /* the agent's centre as it reaches the item */

    /* From that hop's landing, or else from the start. It lasts until the next trace. There is none
     * unless the problem wants routes, nor past MAX_ROUTE_EDGES. */
    const vec2 *route;
    size_t route_count;
};

/* Describes the way to an item that is reached. False when memory runs out. */
bool reachability_trace(struct reachability *search, size_t item, struct reach_route *out);
