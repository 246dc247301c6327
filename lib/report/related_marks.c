#include "report/related_marks.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

struct drawn_level {
    const struct level *level;
    size_t map, space;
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

/* Gives the value of the key, which begins as `size` zero bytes. NULL when memory runs out. */
static void *value_for(struct hash_table *table, struct arena *arena, const void *key,
                       size_t key_size, size_t size)
{
    void **slot = hash_table_slot(table, arena, key, key_size);
    if (slot && !*slot) {
        *slot = arena_zeroed(arena, 1, size);
    }
    return slot ? *slot : NULL;
}

static void index_levels(struct hash_table *files, struct arena *arena, const struct map *map,
                         size_t position)
{
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            struct drawn_level drawn = {space->levels.items[i], position, s};
            struct file_key key = key_of_file(drawn.level->file);
            drawn_level_array *levels = value_for(files, arena, &key, sizeof key, sizeof *levels);
            if (levels && (levels->count == 0 || levels->items[0].map == position)) {
                (void)ARRAY_PUSH_IN(arena, levels, drawn);
            }
        }
    }
}

/* The place lies in the last level that begins on or before its line. Where several begin on one
 * line, it is not known whose coordinates the point is in, and the mark goes without it. */
static struct related_mark mark_among(const drawn_level_array *levels,
                                      const struct finding *finding)
{
    const struct related_place *place = finding->related;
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
        .finding = finding,
        .map = best->map,
        .space = best->space,
        .has_point = place->has_point && is_sure,
        .point = {origin.x + place->point.x, origin.y + place->point.y},
    };
}

static void add_mark(struct related_marks *marks, const struct hash_table *files,
                     const struct finding *finding)
{
    struct arena *arena = &marks->arena;
    struct file_key file = key_of_file(finding->related->file);
    const drawn_level_array *levels = hash_table_get(files, &file, sizeof file);
    if (!levels ||
        (file.inode == 0 && strcmp(levels->items[0].level->file, finding->related->file) != 0)) {
        return;
    }
    struct related_mark mark = mark_among(levels, finding);
    uintptr_t address = (uintptr_t)finding;
    size_t space[] = {mark.map, mark.space};
    struct related_mark *own =
        value_for(&marks->by_finding, arena, &address, sizeof address, sizeof *own);
    related_mark_array *list =
        value_for(&marks->by_space, arena, space, sizeof space, sizeof *list);
    if (own && list) {
        *own = mark;
        (void)ARRAY_PUSH_IN(arena, list, mark);
    }
}

bool related_marks_find(struct related_marks *marks, const struct outcome *outcome)
{
    struct hash_table files = {0};
    for (size_t m = 0; m < outcome->map_count; m++) {
        if (outcome->maps[m].map) {
            index_levels(&files, &marks->arena, outcome->maps[m].map, m);
        }
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        const finding_array *findings = &outcome->maps[m].findings;
        for (size_t i = 0; i < findings->count && !marks->arena.failed; i++) {
            if (findings->items[i].related) {
                add_mark(marks, &files, &findings->items[i]);
            }
        }
    }
    return !marks->arena.failed;
}

const struct related_mark *related_mark_of(const struct related_marks *marks,
                                           const struct finding *finding)
{
    uintptr_t address = (uintptr_t)finding;
    return hash_table_get(&marks->by_finding, &address, sizeof address);
}

related_mark_array related_marks_in(const struct related_marks *marks, size_t map, size_t space)
{
    size_t key[] = {map, space};
    const related_mark_array *list = hash_table_get(&marks->by_space, key, sizeof key);
    return list ? *list : (related_mark_array){0};
}
