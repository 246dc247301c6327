/* Takes a stream of scenes apart, into a map for each file that they name. */
#pragma once

#include "map/map.h"

typedef ARRAY(struct map) map_part_array;

/* Gives the maps of one that `holds_maps`, in the arena, in the order in which their files first
 * come. They borrow its spaces, so it must outlive them. The first has all its warnings. Fails when
 * memory runs out. */
bool map_split(const struct map *whole, struct arena *arena, map_part_array *out);

/* The map of the same stream whose file has that real path, or NULL. Any map may be asked. */
const struct map *map_sibling(const struct map *map, const char *real);
