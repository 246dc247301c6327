/* Short ways from the cells of a solved maze to its exits. Points are in half steps. */
#pragma once

#include "base/heap.h"
#include "nav/free_space.h"

/* A spot just outside the bounds. */
struct exit {
    uint32_t spot;
    vec2 on_border, outward; /* the place beside it on the outline, and a half step away from it */
    vec2 goal;               /* where ways end: at that place, unless a fence stands between */
    bool is_open;            /* no fence does */
    int64_t hole;            /* the width of the hole in a wall there; 0 if it is in the open */
};

typedef ARRAY(struct exit) exit_array;

struct router {
    const struct maze *maze;
    const exit_array *exits;
    int64_t berth;
    uint32_t *first_portal, *portals; /* the portals of each cell in turn */
    ARRAY(struct waypoint) points;
    uint32_t *point_of; /* by cell: where its way out begins, if it has one */
    uint32_t *trial_of; /* by cell: the same, in a search from one start */
    heap queue;
    ARRAY(struct step) steps;
};

/* Finds the way out of every cell that has one. Ways keep `berth` from the ends of walls where
 * there is room. The maze must have been solved with portals. False when memory runs out. */
bool router_make(struct router *router, const struct maze *maze, const exit_array *exits,
                 int64_t berth);

/* Sets `route` to a way from a place at or beside a spot to the goal of *out; there must be one. It
 * passes no fence but those of `owner`, whose doors are given. False when memory runs out. */
bool router_trace(struct router *router, vec2 from, uint32_t spot, uint32_t owner,
                  const struct door *doors, size_t door_count, vec_array *route,
                  const struct exit **out);
