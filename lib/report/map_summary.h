/* What a map holds, in counts: the values that a selector can ask for. */
#pragma once

#include <stdio.h>

#include "map/selector.h"

/* Counts the items that the selector (NULL: any) matches, and gives their number in *items.
 * Fails only when memory runs out. */
bool write_map_summary(FILE *out, const struct map *map, const struct selector *selector, bool json,
                       size_t *items, struct collide_error *err);
