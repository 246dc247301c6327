/* Finds files: the maps that folders hold, and the nearest file of a name. */
#pragma once

#include "load/operand.h"

/* Lists, in the arena, the maps that the operands name or hold, each once. A map of a world is left
 * to that world. A folder that cannot be searched, or holds no map, becomes an entry with an error.
 * The tracker watches the operands' selectors. */
bool discover_maps(string_array operands, struct arena *arena, struct unmatched *unmatched,
                   map_operand_array *out, struct collide_error *err);

/* Would a folder search take this file for a map? */
bool looks_like_map(const char *path);

/* Gives the path to the nearest file of that name at or above the working folder, or NULL. */
bool discover_nearest(struct arena *arena, const char *name, const char **out,
                      struct collide_error *err);
