/* Counts crossings of obstacle edges without visiting them. */
#pragma once

#include "nav/obstacles.h"

/* Sets *out to a number of pairs that are sure to cross, which among long edges is nearly all that
 * do. The edges must be normalised. False when memory runs out. */
bool crossings_at_least(const obstacle_edge_array *edges, size_t *out);
