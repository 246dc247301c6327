/* Finds the boxes of an R-tree that a moving box meets: a depth-first traversal, nearest child
 * first, with a slab test (Kay and Kajiya) of all children of a node at once. It typically costs
 * O(log n + k) for k boxes. The test is in floats, with margins for their rounding, so it gives
 * every box that is met and perhaps a few that nearly are. Times run from 0 to 1. */
#pragma once

#include "geom/rtree.h"

/* Along one axis, the mover meets an interval from (near - front) * enter_rate until
 * (far - back) * leave_rate, where `near` is the end that it comes to first. */
struct sweep_axis {
    float front, back, enter_rate, leave_rate;
    bool backward;
};

struct swept_node {
    float time;
    uint32_t number;
    int level; /* 0 for a box, and n + 1 for a node of levels[n] */
};

struct rtree_sweep {
    const struct rtree *tree;
    struct sweep_axis x, y;
    size_t count;
    struct swept_node stack[RTREE_FANOUT * RTREE_MAX_DEPTH];
};

/* Starts a search. The box is not empty. */
void rtree_sweep_begin(struct rtree_sweep *sweep, const struct rtree *tree, box2 box, vec2 move);

/* Gives the next box that may be met by the time `limit`, which must not grow from call to call. */
bool rtree_sweep_next(struct rtree_sweep *sweep, double limit, uint32_t *found);
