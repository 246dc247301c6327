#include "report/html/related_marks.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

struct drawn_level {
    const struct level *level;
    const struct map *map;
    size_t picture;
};

/* The levels of one file, in the first map that draws it. */
typedef ARRAY(struct drawn_level) drawn_level_array;

/* A file is known by device and inode, as a link may spell its path in another way. */
struct file_key {
    uint64_t device, inode;
};

/* What is no file, such as standard input, has the key of zeros. */
static struct file_key key_of_file(const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        return (struct file_key){0};
    }
    return (struct file_key){(uint64_t)info.st_dev, (uint64_t)info.st_ino};
}

bool related_marks_add(struct related_marks *marks, const struct map *map, size_t first_picture)
{
    struct arena *arena = &marks->arena;
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            struct drawn_level drawn = {space->levels.items[i], map, first_picture + s};
            struct file_key key = key_of_file(drawn.level->file);
            void **slot = hash_table_slot(&marks->files, arena, &key, sizeof key);
            if (slot && !*slot) {
                *slot = ARENA_NEW(arena, drawn_level_array, 1);
            }
            drawn_level_array *levels = slot ? *slot : NULL;
            if (levels && (levels->count == 0 || levels->items[0].map == map)) {
                (void)ARRAY_PUSH_IN(arena, levels, drawn);
            }
        }
    }
    return !arena->failed;
}

/* The place lies in the last level that begins on or before its line. Where several begin on one
 * line, it is not known whose coordinates the point is in, and the mark goes without it. */
static struct related_mark mark_among(const drawn_level_array *levels,
                                      const struct related_place *place)
{
    const struct drawn_level *best = &levels->items[0];
    bool is_sure = true;
    for (size_t i = 1; i < levels->count; i++) {
        size_t line = levels->items[i].level->line;
        if (line == best->level->line) {
            is_sure = false;
        } else if (line <= place->line &&
                   (line > best->level->line || best->level->line > place->line)) {
            best = &levels->items[i];
            is_sure = true;
        }
    }
    vec2 origin = best->level->origin;
    return (struct related_mark){
        .picture = best->picture,
        .level_box = is_sure && best->level->area ? best->level->area->box : BOX_EMPTY,
        .has_point = place->has_point && is_sure,
        .point = {origin.x + place->point.x, origin.y + place->point.y},
    };
}

bool related_mark_find(const struct related_marks *marks, const struct related_place *place,
                       struct related_mark *out)
{
    struct file_key file = key_of_file(place->file);
    const drawn_level_array *levels = hash_table_get(&marks->files, &file, sizeof file);
    if (!levels || (file.inode == 0 && strcmp(levels->items[0].level->file, place->file) != 0)) {
        return false;
    }
    *out = mark_among(levels, place);
    return true;
}
