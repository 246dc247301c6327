/* Godot scenes in the table of formats: how one is recognised, and where reading it begins. */
#include "base/text.h"
#include "load/format.h"
#include "load/godot/reader.h"

static void start_reader(struct godot_reader *reader, struct map *map,
                         const struct load_options *options, struct collide_error *err)
{
    *reader = (struct godot_reader){
        .import = {.map = map, .guard = options->guard},
        .project = {.arena = &reader->kept, .cache = options->cache, .guard = options->guard},
        .err = err,
        .cell_box = BOX_EMPTY,
    };
}

static void free_reader(struct godot_reader *reader)
{
    arena_free(&reader->kept);
    arena_free(&reader->scratch);
    free(reader->properties.items);
}

static bool add_items(struct godot_reader *reader, const char *text)
{
    struct map *map = reader->import.map;
    reader->space = map_add_space(map, NULL, reader->err);
    reader->level = ARENA_NEW(&map->arena, struct level, 1);
    if (!reader->space || !reader->level ||
        !ARRAY_PUSH_IN(&map->arena, &reader->space->levels, reader->level)) {
        return error_memory(reader->err);
    }
    *reader->level = (struct level){.file = map->file, .line = 1};
    reader->lost_end = &reader->level->lost;
    if (!godot_open_named(reader, text)) {
        return false;
    }
    struct node_tree tree = {.arena = &reader->kept};
    struct node *root = tree_build(reader, &tree, reader->named, 0);
    if (!root) {
        return false;
    }
    const struct visit as_map = {.node = root};
    reader->level->properties = labels_of_node(reader, &as_map, NULL).properties;
    if (!items_add_tree(reader, root)) {
        return false;
    }
    joints_apply(reader);
    return half_planes_cut(reader);
}

/* `text` may be NULL. */
static bool read_scene(struct godot_reader *reader, const char *text)
{
    struct arena *arena = &reader->import.map->arena;
    bool ok = add_items(reader, text) && !reader->failed;
    if (ok && !box_is_empty(reader->cell_box)) {
        reader->level->area = shape_rect(arena, reader->cell_box);
    }
    /* What was made or refused after memory ran out means nothing. */
    bool lacked_memory = arena->failed || reader->kept.failed || reader->scratch.failed;
    return lacked_memory ? error_memory(reader->err) : ok;
}

static bool read_text(struct map *map, struct text text, const struct load_options *options,
                      struct collide_error *err)
{
    struct godot_reader reader;
    start_reader(&reader, map, options, err);
    bool ok = read_scene(&reader, text.bytes);
    if (!ok && err->status == COLLIDE_BAD_INPUT && !text_starts_with(err->message, map->file)) {
        error_at(err, map->file, 0); /* the fault is in a file that many scenes may share */
    }
    free_reader(&reader);
    return ok;
}

/* Reads as far as the first item. */
static bool has_items(const char *path, struct file_cache *cache, bool *lacked_memory)
{
    struct map map = {.file = path};
    struct collide_error fault = {0};
    struct godot_reader reader;
    start_reader(&reader, &map, &(struct load_options){.cache = cache}, &fault);
    reader.wants_one_item = true;
    bool is_read = read_scene(&reader, NULL);
    *lacked_memory |= !is_read && fault.status == COLLIDE_NO_MEMORY;
    bool may_have = !is_read || reader.has_found_one || map.unread.count > 0;
    free_reader(&reader);
    map_free(&map);
    return may_have;
}

static bool resolve_reference(const char *file, const char *reference, struct file_cache *cache,
                              struct arena *arena, const char **out, struct collide_error *err)
{
    struct godot_project project = {.arena = arena, .cache = cache};
    struct project_path from;
    struct project_path to = {0};
    bool ok = true;
    if (text_starts_with(reference, "res://")) {
        ok = project_open(&project, file, &from, err) &&
             project_resolve(&project, from, reference, &to, err);
    } else if (text_starts_with(reference, "uid://")) {
        ok = project_open(&project, file, &from, err) &&
             project_find_uid(&project, reference, &to, err);
    }
    *out = to.path;
    return ok;
}

const struct map_format godot_format = {
    .name = "Godot scene",
    .extensions = {"tscn"},
    .sniff_text = godot_text_begins,
    .read_text = read_text,
    .is_worth_taking = has_items,
    .resolve_reference = resolve_reference,
    .without_bounds = "a Godot scene without tiles has none; exclude it if it is no level",
};
