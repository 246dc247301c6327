/* The narrowest place on a route through free space. Points and lengths are in half steps. */
#pragma once

#include "nav/free_space.h"

struct bottleneck {
    vec2 middle;
    int64_t width; /* 0 when the route passes between no two obstacle edges */
};

/* Looks for the shortest chord between edges, not those of `owner`, that the route's last legs
 * cross. Of equals it takes the last, or the inner mouth of a short passage that ends there, since
 * that is where a wall is missing. It settles for the best so far after visiting `budget` edges. */
struct bottleneck bottleneck_find(const struct free_space *cspace, const vec_array *route,
                                  uint32_t owner, size_t budget);
