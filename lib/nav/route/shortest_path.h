/* Short routes from the trapezoids of free space to its exits. Lengths are in half steps. */
#pragma once

#include "base/heap.h"
#include "nav/links.h"

/* A sample at which routes end: one just outside the bounds, or any other that is open and has a
 * goal beside it. */
struct nav_exit {
    uint32_t sample;
    vec2 on_border, outward; /* the point beside it on the outline, and a half step away from it */
    vec2 goal;               /* where routes end: at that point, unless an edge stands between */
    bool is_open;            /* no edge does */
    int64_t hole;            /* the width of the hole in a wall there; 0 if it is in the open */
    vec2 lips[2];            /* of that hole */
};

typedef ARRAY(struct nav_exit) nav_exit_array;

struct path_finder {
    const struct free_space *cspace;
    const nav_exit_array *exits;
    int64_t clearance;

    /* Adjacency lists, with a head for each trapezoid. Arc 2i crosses portal i to the right, and
     * arc 2i + 1 crosses it to the left. */
    uint32_t *first_portal_arc, *next_portal_arc;
    uint32_t *first_link_arc;
    ARRAY(struct link_arc) link_arcs; /* of the start that is being traced */

    ARRAY(struct waypoint) points;
    uint32_t *tree_of;  /* by trapezoid: its waypoint in the shortest-path tree, if it has one */
    uint32_t *local_of; /* by trapezoid: its waypoint in the search from one start */
    heap queue;
};

/* Builds the shortest-path tree. Routes keep `clearance` from the ends of walls where there is
 * room. The free space must have been decomposed with portals. False when memory runs out. */
bool path_finder_init(struct path_finder *finder, const struct free_space *cspace,
                      const nav_exit_array *exits, int64_t clearance);

/* Sets `route` to a path from a point at or beside a sample to the goal of *out; there must be one.
 * It crosses no edges but those of `owner`, whose links are given. False when memory runs out. */
bool path_finder_trace(struct path_finder *finder, vec2 from, uint32_t sample, uint32_t owner,
                       const struct nav_link *links, size_t link_count, vec_array *route,
                       const struct nav_exit **out);

/* A measure of the way from a sample to its nearest exit, of which there must be one. */
int64_t path_finder_cost(const struct path_finder *finder, uint32_t sample);

/* A clearance that is a round number and small beside the bounds. */
int64_t path_choose_clearance(box2 bounds);

void path_reverse(vec_array *route);

/* Drops each point that repeats the one before it. */
void path_drop_repeats(vec_array *route);

/* Converts a route from half steps to whole steps, and drops points that repeat. */
void path_round(vec_array *route);
