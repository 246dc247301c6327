/* The status of the plane sweep in trapezoids.c: the edges that cross the sweep line, from low y to
 * high. It is a skip list (Pugh), so a search takes O(log n) expected time, and an insertion or a
 * removal at the place that was found takes O(1). Slots link by number, and are used again. */
#pragma once

#include "nav/obstacles.h"

enum {
    STATUS_LEVELS = 12,
    STATUS_END = 0 /* slot 0 heads the list, below every edge, so no link leads to it */
};

#define NEVER INT64_MAX

/* Edges move from slot to slot; the gap above a slot stays with it. */
struct status_slot {
    const struct obstacle_edge *edge;
    int64_t due;        /* the first x at which the next edge is below this one */
    uint32_t trapezoid; /* of the gap, or NO_TRAPEZOID while nothing refers to it */
    uint32_t previous;
    uint32_t next[STATUS_LEVELS];
};

/* The owner pushes slot 0, and frees `slots.items` in the end. */
struct sweep_status {
    ARRAY(struct status_slot) slots;
    uint32_t spare;  /* slots to use again, linked by next[0] */
    uint32_t random; /* a linear congruential generator, for the heights of slots */
};

/* Finds the last slot on each level whose edge is below p, a point of the sweep line. */
void status_search(const struct sweep_status *status, vec2 p, uint32_t below[STATUS_LEVELS]);

/* Adds a slot just above those that a search found. The caller gives it its edge, its `due` and its
 * trapezoid. Fails when memory runs out. */
bool status_insert(struct sweep_status *status, const uint32_t below[STATUS_LEVELS]);

/* Removes the slot just above those that a search found, which is then never due. */
void status_remove(struct sweep_status *status, const uint32_t below[STATUS_LEVELS]);
