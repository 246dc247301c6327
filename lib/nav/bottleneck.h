/* The narrowest place on a route through a maze. Points and lengths are in half steps. */
#pragma once

#include "nav/free_space.h"

struct pinch {
    vec2 middle;
    int64_t width; /* 0 when the route passes between no two fences */
};

/* Looks for the shortest segment from fence to fence that the last legs of the route cross. Of
 * equals it takes the last, or the inner mouth of a short passage that ends there, since that is
 * where a wall is missing. It settles for the best so far after visiting `effort` fences. */
struct pinch pinch_find(const struct maze *maze, const vec_array *route, uint32_t owner,
                        size_t effort);
