/* The gap graph of a free space. Its nodes are barriers: sets of obstacle edges of one owner that
 * hang together. Its links are the gaps between them. Points and lengths are in half steps. */
#pragma once

#include "nav/free_space.h"

#define NO_GAP_END UINT32_MAX

/* A chord between two obstacle edges. Of width 0, it is a contact between two owners. */
struct nav_gap {
    vec2 ends[2];
    uint32_t edges[2]; /* on which the ends lie */
    int64_t width;
};

struct nav_barrier {
    box2 box; /* in half steps */
    uint32_t owner;
    uint32_t first_end; /* of its gaps to other barriers; end k of gap i is number 2i + k */
};

struct gap_graph {
    const struct free_space *cspace;
    uint32_t *barrier_of; /* by edge */
    ARRAY(struct nav_barrier) barriers;
    ARRAY(struct nav_gap) gaps;

    /* Set by gap_graph_link(). */
    const struct rtree *gap_tree;
    uint32_t *next_end; /* on the same barrier */
    bool lacks_gaps;    /* there were too many edges to look for any */
};

struct nav_gap nav_gap_make(const struct free_space *cspace, vec2 p,
                            const struct obstacle_edge *at_p, vec2 q,
                            const struct obstacle_edge *at_q);

static inline vec2 nav_gap_middle(const struct nav_gap *gap)
{
    return box_centre(box_around(gap->ends[0], gap->ends[1]));
}

/* Is the chord clear of walls, and would no small move of an end shorten it? A chord that merely
 * cuts off the corner of a room is no gap. */
bool nav_gap_is_real(const struct free_space *cspace, const struct nav_gap *gap);

/* Finds the barriers and their contacts. The free space must have been decomposed with portals.
 * False when memory runs out. */
bool gap_graph_init(struct gap_graph *graph, const struct free_space *cspace);

/* Adds the gaps that lie in the bounds. False when memory runs out. */
bool gap_graph_link(struct gap_graph *graph);
