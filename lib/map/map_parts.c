#include "map/map_parts.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

/* Lists each part whose file is there under its real path. */
static bool link_siblings(map_part_array parts, struct arena *arena)
{
    struct hash_table *siblings = ARENA_NEW(arena, struct hash_table, 1);
    for (size_t i = 0; siblings && i < parts.count; i++) {
        char real[PATH_MAX];
        parts.items[i].siblings = siblings;
        if (!realpath(parts.items[i].file, real)) {
            continue;
        }
        void **slot = hash_table_slot(siblings, arena, real, strlen(real));
        if (slot && !*slot) {
            *slot = &parts.items[i];
        }
    }
    return !arena->failed;
}

bool map_split(const struct map *whole, struct arena *arena, map_part_array *out)
{
    assert(whole->holds_maps && whole->spaces.count > 0);
    *out = (map_part_array){0};
    if (!ARRAY_ROOM_IN(arena, out, whole->spaces.count)) { /* so that no part moves */
        return false;
    }
    struct hash_table by_file = {0};
    size_t errors_taken = 0;
    for (size_t i = 0; i < whole->spaces.count; i++) {
        struct space *space = whole->spaces.items[i];
        const char *file = space_file(whole, space);
        void **slot = hash_table_slot(&by_file, arena, file, strlen(file));
        if (!slot) {
            return false;
        }
        if (!*slot) {
            out->items[out->count] =
                (struct map){.file = file, .format = whole->format, .y_up = whole->y_up};
            *slot = &out->items[out->count++];
        }
        struct map *part = *slot;
        if (space->partial) {
            const char *error = whole->errors.items[errors_taken++];
            (void)ARRAY_PUSH_IN(arena, &part->errors, error);
        } else {
            (void)ARRAY_PUSH_IN(arena, &part->spaces, space);
        }
    }
    out->items[0].warnings = whole->warnings;
    out->items[0].unread = whole->unread;
    return link_siblings(*out, arena);
}

const struct map *map_sibling(const struct map *map, const char *real)
{
    return map->siblings ? hash_table_get(map->siblings, real, strlen(real)) : NULL;
}
