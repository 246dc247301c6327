/* Chooses the gap that matters on a route out of the bounds. Points are in half steps. */
#pragma once

#include "base/heap.h"
#include "nav/route/gaps.h"

struct cut_search {
    struct gap_graph graph;
    size_t budget; /* of gaps that one search for a ring may follow */

    /* Working memory, kept from route to route. */
    ARRAY(struct cut_candidate) candidates;
    bool *is_crossed;          /* by gap: an odd number of times */
    struct ring_label *labels; /* by barrier */
    uint32_t stamp;
    heap queue;
};

struct cut_query {
    const vec_array *route; /* from the start to beyond the outline */
    uint32_t owner;         /* whose edges are no walls to this start */
    struct nav_gap guess;   /* the answer if it is good enough; of width 0 if there is none */
    bool guess_is_exit;     /* it lies on the outline, where the route leaves */

    /* A flag that the caller keeps for that exit, at first false. It is set once the hole there is
     * found to outrank any other gap, so that later routes through it need no search. */
    bool *is_breach;
};

/* Prepares for that many routes. The free space must have been decomposed with portals. False when
 * memory runs out. */
bool cut_search_init(struct cut_search *search, const struct free_space *cspace, size_t routes);

/* Gives a gap on the route that alone separates the start from the outside, or else one of a ring
 * of walls and gaps that does. Its width is 0 if the route crosses no such ring. False when memory
 * runs out. */
bool cut_search_find(struct cut_search *search, const struct cut_query *query, struct nav_gap *out);
