/* Proxies: polygons of a few sides that stand in for round walls, in a map that has many. A proxy
 * holds its wall, and opens or closes no way between landmarks. */
#pragma once

#include "nav/obstacles.h"

struct wall_proxy {
    const struct collide_shape *polygon, *wall;
};

struct wall_proxies {
    ARRAY(struct wall_proxy) list;
    const struct rtree *tree; /* NULL when there are none */
};

/* Are the round parts so many that proxies are worth having? */
bool proxies_are_needed(const struct collide_shape *walls);

/* Gives the walls with proxies in place of the round parts that keep a body's length from the
 * outlines of the landmarks. Those must hold every start, target and other obstacle, and the
 * outline of the bounds. `body` is in whole steps. NULL when memory runs out. */
const struct collide_shape *proxies_make(struct wall_proxies *proxies, struct arena *arena,
                                         const struct collide_shape *walls,
                                         const struct collide_shape *landmarks, vec2 body);

/* Given the ends of a gap between two obstacle edges, moves them from any proxy to the narrowest
 * place beside its wall. Gives false if neither lies on a proxy. */
bool proxies_remeasure(const struct wall_proxies *proxies, vec2 body,
                       const struct obstacle_edge edges[2], vec2 ends[2]);
