/* Where a walker can stand, for pictures. */
#pragma once

#include "geom/box.h"
#include "nav/digraph.h"

struct terrain;

/* Convex areas in which the middle of the walker's feet can be, in whole steps. That of a floor or
 * a platform is a segment. */
struct footing {
    int64_t jump_height; /* a view with this margin shows the ground under a walker in the air */
    size_t count;
    vec2 corners[][4];
};

/* The footing of the footholds among the places, or NULL past MAX_FOOTING. When memory runs out the
 * arena's `failed` is set. */
const struct footing *footing_make(struct arena *arena, const struct terrain *terrain,
                                   const digraph_node_array *places);
