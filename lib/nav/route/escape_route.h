/* Routes out of the bounds. free_space.h describes the agent, and how exact the answers are. An
 * agent is out once its centre is: a body that only pokes over the outline has not left. */
#pragma once

#include "nav/reach_graph.h"
#include "nav/route/cut.h"
#include "nav/route/shortest_path.h"

enum escape_result {
    ESCAPE_SEALED,
    ESCAPE_STUCK,   /* the agent does not fit at the start */
    ESCAPE_OUTSIDE, /* it fits, but is out already */
    ESCAPE_LEAKS,
};

/* Points and lengths are in whole steps. */
struct escape_route {
    vec2 exit; /* where the route crosses the outline */

    /* The middle of a gap that must be closed to seal the start in, as cut.h chooses it. If the
     * route passes through none, it is the exit and the width is 0. */
    vec2 gap;
    vec2 lips[2];  /* the ends of the gap, for the agent's centre */
    int64_t width; /* of the room that the agent's centre has there */

    /* From the start to beyond the outline. It keeps off the walls wherever the grid has room for
     * that, and lasts until the next trace. Past MAX_ROUTE_EDGES there is none, and no gap. */
    const vec2 *route;
    size_t route_count;
};

struct escape_search {
    enum escape_result *results;      /* by item */
    struct nav_start *starts;         /* by item */
    const struct nav_start *landings; /* by hop */
    size_t count;                     /* of those that leak */

    /* By item that leaks: the last hop on its way out, or NO_HOP if it can walk out. Its route and
     * its gap are then those of that hop's landing. */
    uint32_t *hop_of;

    struct free_space cspace;
    struct reach_graph graph;
    uint32_t *exit_of; /* by item that leaks: an exit that it can get to */
    nav_exit_array exits;
    bool *is_breach; /* by exit; see cut.h */
    int64_t clearance;
    struct path_finder finder;
    struct cut_search cuts;
    vec_array route;
};

/* An agent sets out from the centre of each item's box, but for the items that only hops need.
 * All lives in the arena, and `search` must stay where it is. */
bool escape_search_run(struct escape_search *search, struct arena *arena,
                       const struct nav_problem *problem, struct collide_error *err);

/* Describes the way out for an item that leaks. False when memory runs out. */
bool escape_search_trace(struct escape_search *search, size_t item, struct escape_route *out);
