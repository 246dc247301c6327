/* The narrowest place on a route through free space. Points and lengths are in half steps. */
#pragma once

#include "nav/route/gaps.h"

/* Looks for the shortest chord between edges, not those of `owner`, that the route's last legs
 * cross. Of equals it takes the last, or the inner mouth of a short passage that ends there, since
 * that is where a wall is missing. It settles for the best so far after visiting `budget` edges.
 * The width is 0 when the route passes between no two edges. */
struct nav_gap bottleneck_find(const struct free_space *cspace, const vec_array *route,
                               uint32_t owner, size_t budget);
