#include "load/scene/loader.h"

#include <string.h>

#include "base/hash_table.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"

enum {
    SCENE_VERSION = 1,
    ITEMS_A_JOB = 64
};

void scene_loader_begin(struct scene_loader *loader, struct map *map,
                        const struct load_options *options, struct collide_error *err)
{
    *loader = (struct scene_loader){.map = map,
                                    .err = err,
                                    .threads = options->threads,
                                    .srid = options->srid,
                                    .srid_found = options->srid_found};
    loader->reader = (struct record_reader){
        .cell_count = &loader->cell_count,
        .takes_grids = true,
        .shapes = {.arena = &map->arena,
                   .shared_ellipse_vertices = &loader->ellipse_vertices,
                   .defers_ellipses = true,
                   .has_hint = options->hint != NULL,
                   .hint = options->hint ? *options->hint : SHAPE_GROUP},
    };
}

static const struct layer *layer_of(const struct item *entry)
{
    return entry->shape ? entry->attributes->layer : entry->grid->kinds[0].attributes->layer;
}

/* Records that name the same level come to share it, and the space lists every level in use. */
static bool settle_levels(struct arena *arena, struct space *space)
{
    const struct level *own = space->levels.items[--space->levels.count];
    struct hash_table levels = {0};
    bool own_used = space->entries.count == 0;
    for (size_t i = 0; i < space->entries.count; i++) {
        struct layer *layer = (struct layer *)layer_of(&space->entries.items[i]);
        if (layer->level == own) {
            own_used = true;
            continue;
        }
        void **known =
            hash_table_slot(&levels, arena, layer->level->name, strlen(layer->level->name));
        if (!known || (!*known && !ARRAY_PUSH_IN(arena, &space->levels, layer->level))) {
            return false;
        }
        *known = *known ? *known : (void *)layer->level;
        layer->level = *known;
    }
    return !own_used || ARRAY_PUSH_IN(arena, &space->levels, own);
}

bool scene_loader_add_space(struct scene_loader *loader, struct level level)
{
    struct map *map = loader->map;
    loader->scene = ARENA_NEW(&map->arena, struct scene, 1);
    loader->space = loader->scene ? map_add_space(map, level.name, loader->err) : NULL;
    if (!loader->space) {
        return error_memory(loader->err);
    }
    scene_init(loader->scene, level.file);
    loader->scene->level = level;
    loader->space->file = level.file == map->file ? NULL : level.file;
    loader->position = 0;
    loader->reader.scene = loader->scene;
    loader->reader.layer = NULL;
    return ARRAY_PUSH_IN(&map->arena, &loader->space->levels, &loader->scene->level) ||
           error_memory(loader->err);
}

struct ellipse_work {
    struct space *space;
    struct arena arenas[MAX_THREADS];
};

static void make_some_ellipses(void *context, size_t job, size_t worker)
{
    struct ellipse_work *work = context;
    struct arena *arena = &work->arenas[worker];
    size_t end = min_size((job + 1) * ITEMS_A_JOB, work->space->entries.count);
    for (size_t i = job * ITEMS_A_JOB; i < end && !arena->failed; i++) {
        struct item *item = &work->space->entries.items[i];
        if (item->shape && shape_is_deferred(item->shape)) {
            item->shape = shape_from_deferred(arena, item->shape);
        }
    }
}

/* Replaces the stand-ins, once it is known that the scene is within its limits. */
static bool make_ellipses(struct scene_loader *loader, struct space *space)
{
    if (loader->ellipse_vertices <= ELLIPSES_DEFERRED_PAST) {
        return true;
    }
    struct ellipse_work work = {.space = space};
    parallel_for(loader->threads, space->entries.count / ITEMS_A_JOB + 1, make_some_ellipses,
                 &work);
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(work.arenas); i++) {
        failed |= work.arenas[i].failed;
        arena_absorb(&loader->map->arena, &work.arenas[i]);
    }
    return !failed;
}

bool scene_loader_is_exhausted(const struct scene_loader *loader)
{
    size_t bytes = loader->reader.shapes.scene_bytes + arena_bytes(&loader->map->arena);
    return loader->ellipse_vertices > MAX_ELLIPSE_VERTICES || loader->cell_count > MAX_CELLS ||
           bytes > MAX_JSON_SCENE_BYTES;
}

bool scene_loader_finish(struct scene_loader *loader, bool ok)
{
    if (loader->reader.saw_geojson) {
        loader->map->format = &geojson_format;
        loader->map->y_up = true;
    }
    record_reader_free(&loader->reader);
    if (loader->ellipse_vertices > MAX_ELLIPSE_VERTICES) {
        /* With threads, the line on which the count passed it is a matter of chance. */
        return error_set(loader->err, "%s: " TOO_MANY_ELLIPSES, loader->map->file,
                         MAX_ELLIPSE_VERTICES);
    }
    if (loader->srid_found) {
        *loader->srid_found = loader->srid;
    }
    struct map *map = loader->map;
    map->cell_count = loader->cell_count;
    for (size_t i = 0; ok && i < map->spaces.count; i++) {
        struct space *space = map->spaces.items[i];
        if (space->partial) {
            continue;
        }
        if (!make_ellipses(loader, space) || !settle_levels(&map->arena, space)) {
            return error_memory(loader->err);
        }
    }
    return ok;
}

static bool warn_unread(struct scene_loader *loader, size_t line, const char *key)
{
    if (!key) {
        return true;
    }
    struct collide_error what;
    error_set(&what, UNREAD_WARNING, key);
    return map_warn_unread(loader->map, loader->scene->level.file, line, what.message, loader->err);
}

/* The scene's first grid is the one whose cells a link can land on. */
static bool add_grid(struct scene_loader *loader, struct item entry)
{
    const struct cell_grid *grid = entry.grid;
    struct level *level = &loader->scene->level;
    if (!level->cells) {
        vec2 size = vec_sub(grid->kind_box.max, grid->kind_box.min);
        level->cells = &grid->lattice;
        level->first_centre = vec_add(grid->kind_box.min, (vec2){size.x / 2, size.y / 2});
    }
    return grid->kind_count == 0 || space_add_item(loader->space, entry, loader->err);
}

bool scene_loader_add(struct scene_loader *loader, struct read_item read)
{
    const char *file = loader->scene->level.file;
    if (!read.item.shape) {
        return add_grid(loader, read.item);
    }
    if (read.srid && !srid_join(&loader->srid, read.srid, loader->err)) {
        return error_at(loader->err, file, read.item.line);
    }
    if (read.totals && !map_warn(loader->map, file, read.item.line, TOTALS_WARNING, loader->err)) {
        return false;
    }
    return space_add_item(loader->space, read.item, loader->err) &&
           warn_unread(loader, read.item.line, read.unread) &&
           (!read.collapsed ||
            map_warn(loader->map, file, read.item.line, COLLAPSED_WARNING, loader->err));
}

static bool add_node(struct scene_loader *loader, const struct json *doc, const cJSON *node)
{
    struct item item;
    return record_read(&loader->reader, doc, node, ++loader->position, &item, loader->err) &&
           scene_loader_add(loader, read_item_of(&loader->reader, item));
}

/* Makes room for the items, unless they are sure to pass the limit. */
static bool reserve_items(struct scene_loader *loader, const struct json *doc, const cJSON *array)
{
    struct shape_reader *shapes = &loader->reader.shapes;
    size_t count = (size_t)cJSON_GetArraySize(array);
    size_t least_shape_bytes = count * sizeof(struct collide_shape);
    shapes->scene_bytes += count * sizeof(struct item);
    return shape_reader_check_bytes(shapes, doc, array, least_shape_bytes, loader->err) &&
           (ARRAY_ROOM(&loader->space->entries, count) || error_memory(loader->err));
}

static bool add_nodes(struct scene_loader *loader, const struct json *doc, const cJSON *array)
{
    struct shape_reader *shapes = &loader->reader.shapes;
    bool ok = cJSON_IsArray(array) || json_fail(doc, array, loader->err, "expected an array");
    ok = ok && reserve_items(loader, doc, array);
    shapes->depth++;
    for (const cJSON *node = array->child; ok && node; node = node->next) {
        ok = add_node(loader, doc, node) &&
             shape_reader_check_bytes(shapes, doc, array, 0, loader->err);
    }
    shapes->depth--;
    return ok;
}

static bool read_bounds(struct scene_loader *loader, const struct json *doc, const cJSON *bounds)
{
    static const char expected[] = "expected [minx, miny, maxx, maxy]";
    if (!cJSON_IsArray(bounds) || cJSON_GetArraySize(bounds) != 4) {
        return json_fail(doc, bounds, loader->err, expected);
    }
    double corners[4] = {0};
    size_t count = 0;
    for (const cJSON *node = bounds->child; node; node = node->next) {
        if (!json_number(doc, node, &corners[count++], loader->err)) {
            return false;
        }
    }
    if (corners[0] > corners[2] || corners[1] > corners[3]) {
        return json_fail(doc, bounds, loader->err, "%s, with each min at most its max", expected);
    }
    struct figure rect = {.type = SHAPE_RECT, .xy = corners, .count = 2};
    loader->scene->level.area =
        figure_place(&loader->map->arena, &rect, affine_move(0, 0), NULL, loader->err);
    return loader->scene->level.area || json_error_at(doc, bounds, loader->err);
}

/* The object round a scene's "shapes". */
static bool read_head(struct scene_loader *loader, const struct json *doc)
{
    const cJSON *member;
    cJSON_ArrayForEach(member, doc->root) {
        if (json_shape_key(member->string) && strcmp(member->string, "shapes") != 0) {
            return json_fail(doc, member, loader->err, "does not apply to a group or a scene");
        }
    }
    const cJSON *version = json_get(doc->root, "version");
    if (cJSON_IsNumber(version) && version->valuedouble > (double)SCENE_VERSION) {
        return json_fail(doc, version, loader->err, "this release reads scenes up to version %d",
                         SCENE_VERSION);
    }
    const cJSON *bounds = json_get(doc->root, "bounds");
    return json_check_repeats(doc, doc->root, loader->err) &&
           (!json_given(bounds) || read_bounds(loader, doc, bounds));
}

bool scene_loader_takes_whole(const struct scene_loader *loader, const cJSON *root)
{
    if (cJSON_IsArray(root)) {
        return !json_is_bare_shape(&loader->reader.shapes, root);
    }
    return geojson_features(root) || (json_get(root, "shapes") && !json_get(root, "type"));
}

bool scene_loader_read(struct scene_loader *loader, const struct json *doc)
{
    const cJSON *root = doc->root;
    if (!scene_loader_takes_whole(loader, root)) {
        return add_node(loader, doc, root);
    }
    if (cJSON_IsArray(root)) {
        return add_nodes(loader, doc, root);
    }
    const cJSON *features = geojson_features(root);
    if (features) {
        return json_check_repeats(doc, root, loader->err) &&
               warn_unread(loader, json_line(doc, root), geojson_stray_member(root, features)) &&
               add_nodes(loader, doc, features);
    }
    return read_head(loader, doc) && add_nodes(loader, doc, json_get(root, "shapes"));
}
