/* Finds files: the maps that folders hold, and the nearest file of a name. */
#pragma once

#include "load/operand.h"

#define RULES_FILE ".collide.json"

struct discovery {
    map_operand_array maps;
    string_array
        unread;     /* a warning for each thing in a folder that may hold maps and was not read */
    size_t scenes;  /* how many scenes and GeoJSON files were passed over */
    size_t folders; /* how many operands were searched */
    size_t bare_folders; /* how many of those held no map */
};

/* Lists, in the arena, the maps that the operands name or hold, each once. A map of a world is left
 * to that world. A folder that cannot be searched, or holds no map, becomes an entry with an error.
 * The tracker watches the operands' selectors. */
bool discover_maps(string_array operands, const struct operand_context *context,
                   struct arena *arena, struct unmatched *unmatched, struct discovery *out,
                   struct collide_error *err);

/* Does the operand name a folder, with or without a selector? */
bool operand_is_folder(const char *text);

/* Would a folder search take this file for a map? */
bool looks_like_map(const char *path);

/* Gives the path to the nearest file of that name at or above the working folder, or NULL. Fails if
 * that is no regular file. */
bool discover_nearest(struct arena *arena, const char *name, const char **out,
                      struct collide_error *err);
