#include "load/scene/scene.h"

#include <string.h>

#include "base/hash_table.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/text.h"
#include "load/scene/sequence.h"

enum {
    SCENE_VERSION = 1,
    ITEMS_A_JOB = 64
};

struct loader {
    struct map *map;
    struct space *space;
    struct scene *scene;
    struct record_reader reader;
    struct collide_error *err;
    int32_t srid, *srid_found;
    atomic_size_t ellipse_vertices;
    size_t threads;
};

/* An item, with what the shape reader had to say of it. */
struct read_item {
    struct item item;
    const char *unread;
    int32_t srid;
    bool collapsed;
};

static bool begin(struct loader *loader, struct map *map, const struct load_options *options,
                  struct collide_error *err)
{
    *loader = (struct loader){.map = map,
                              .err = err,
                              .threads = options->threads,
                              .srid = options->srid,
                              .srid_found = options->srid_found,
                              .scene = ARENA_NEW(&map->arena, struct scene, 1)};
    if (!loader->scene) {
        return error_memory(err);
    }
    scene_init(loader->scene, map->file);
    loader->reader = (struct record_reader){
        .scene = loader->scene,
        .shapes = {.arena = &map->arena,
                   .shared_ellipse_vertices = &loader->ellipse_vertices,
                   .defers_ellipses = true,
                   .has_hint = options->hint != NULL,
                   .hint = options->hint ? *options->hint : SHAPE_GROUP},
    };
    loader->space = map_add_space(map, NULL, err);
    return loader->space != NULL;
}

/* Records that name the same level come to share it, and the space lists every level in use. */
static bool settle_levels(struct loader *loader)
{
    struct arena *arena = &loader->map->arena;
    struct space *space = loader->space;
    const struct level *unnamed = &loader->scene->level;
    struct hash_table levels = {0};
    bool unnamed_used = space->entries.count == 0;
    for (size_t i = 0; i < space->entries.count; i++) {
        struct layer *layer = (struct layer *)space->entries.items[i].attributes->layer;
        if (layer->level == unnamed) {
            unnamed_used = true;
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
    return !unnamed_used || ARRAY_PUSH_IN(arena, &space->levels, unnamed);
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
        if (shape_is_deferred(item->shape)) {
            item->shape = shape_from_deferred(arena, item->shape);
        }
    }
}

/* Replaces the stand-ins, once it is known that the scene is within its limits. */
static bool make_ellipses(struct loader *loader)
{
    if (loader->ellipse_vertices <= ELLIPSES_DEFERRED_PAST) {
        return true;
    }
    struct ellipse_work work = {.space = loader->space};
    parallel_for(loader->threads, loader->space->entries.count / ITEMS_A_JOB + 1,
                 make_some_ellipses, &work);
    bool failed = false;
    for (size_t i = 0; i < COUNT_OF(work.arenas); i++) {
        failed |= work.arenas[i].failed;
        arena_absorb(&loader->map->arena, &work.arenas[i]);
    }
    return !failed;
}

static bool finish(struct loader *loader, bool ok)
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
    return ok && ((make_ellipses(loader) && settle_levels(loader)) || error_memory(loader->err));
}

static bool warn_unread(struct loader *loader, size_t line, const char *key)
{
    if (!key) {
        return true;
    }
    struct collide_error what;
    error_set(&what, UNREAD_WARNING, key);
    return map_warn_unread(loader->map, loader->map->file, line, what.message, loader->err);
}

static struct read_item item_of(const struct record_reader *reader, struct item item)
{
    return (struct read_item){item, reader->shapes.unread, reader->shapes.srid,
                              reader->shapes.collapsed};
}

static bool add_item(struct loader *loader, struct read_item read)
{
    const char *file = loader->map->file;
    if (read.srid && !srid_join(&loader->srid, read.srid, loader->err)) {
        return error_at(loader->err, file, read.item.line);
    }
    return space_add_item(loader->space, read.item, loader->err) &&
           warn_unread(loader, read.item.line, read.unread) &&
           (!read.collapsed ||
            map_warn(loader->map, file, read.item.line, COLLAPSED_WARNING, loader->err));
}

static bool add_node(struct loader *loader, const struct json *doc, const cJSON *node)
{
    struct item item;
    return record_read(&loader->reader, doc, node, loader->space->entries.count + 1, &item,
                       loader->err) &&
           add_item(loader, item_of(&loader->reader, item));
}

/* Makes room for the items, unless they are sure to pass the limit. */
static bool reserve_items(struct loader *loader, const struct json *doc, const cJSON *array)
{
    struct shape_reader *shapes = &loader->reader.shapes;
    size_t count = (size_t)cJSON_GetArraySize(array);
    size_t least_shape_bytes = count * sizeof(struct collide_shape);
    shapes->scene_bytes += count * sizeof(struct item);
    return shape_reader_check_bytes(shapes, doc, array, least_shape_bytes, loader->err) &&
           (ARRAY_ROOM(&loader->space->entries, count) || error_memory(loader->err));
}

static bool add_nodes(struct loader *loader, const struct json *doc, const cJSON *array)
{
    struct shape_reader *shapes = &loader->reader.shapes;
    bool ok = cJSON_IsArray(array) || json_fail(doc, array, loader->err, "expected an array");
    ok = ok && reserve_items(loader, doc, array);
    shapes->depth++;
    for (const cJSON *node = array->child; ok && node; node = node->next) {
        ok = add_node(loader, doc, node) &&
             shape_reader_check_bytes(shapes, doc, array, 0, loader->err);
    }
    return ok;
}

static bool read_bounds(struct loader *loader, const struct json *doc, const cJSON *bounds)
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
static bool read_head(struct loader *loader, const struct json *doc)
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

static bool read_document(struct loader *loader, const struct json *doc)
{
    const cJSON *root = doc->root;
    const cJSON *features = geojson_features(root);
    const cJSON *shapes = json_get(root, "shapes");
    if (cJSON_IsArray(root) && !json_is_bare_shape(&loader->reader.shapes, root)) {
        return add_nodes(loader, doc, root);
    }
    if (features) {
        return json_check_repeats(doc, root, loader->err) &&
               warn_unread(loader, json_line(doc, root), geojson_stray_member(root, features)) &&
               add_nodes(loader, doc, features);
    }
    if (shapes && !json_get(root, "type")) {
        return read_head(loader, doc) && add_nodes(loader, doc, shapes);
    }
    return add_node(loader, doc, root);
}

bool scene_read_json(struct map *map, const struct json *doc, size_t text_length,
                     const struct load_options *options, struct collide_error *err)
{
    struct loader loader;
    bool ok = begin(&loader, map, options, err);
    loader.reader.shapes.scene_bytes = text_length;
    return finish(&loader, ok && read_document(&loader, doc));
}

bool scene_read_text(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err)
{
    size_t first = text_line_of(text.bytes, (size_t)(skip_spaces(text.bytes) - text.bytes));
    struct line line = {.text = text.bytes, .length = text.length, .line = first, .number = 1};
    struct loader loader;
    struct item item;
    bool ok = begin(&loader, map, options, err) &&
              record_read_line(&loader.reader, &line, &item, err) &&
              add_item(&loader, item_of(&loader.reader, item));
    return finish(&loader, ok);
}

struct chunk_result {
    struct record_reader reader;
    struct arena arena;
    ARRAY(struct read_item) items;
    bool failed;
    struct collide_error err;
};

struct line_loader {
    struct loader loader;
    struct chunk_result slots[LINE_SLOTS];
    bool failed;
};

static void read_chunk(void *context, struct line_chunk *piece, size_t number)
{
    struct chunk_result *slot = &((struct line_loader *)context)->slots[number];
    slot->items.count = 0;
    for (struct line line; !slot->failed && line_chunk_next(piece, &line);) {
        struct item item;
        slot->failed = !record_read_line(&slot->reader, &line, &item, &slot->err);
        if (!slot->failed && !ARRAY_PUSH(&slot->items, item_of(&slot->reader, item))) {
            error_memory(&slot->err);
            slot->failed = true;
        }
    }
}

static bool collect_chunk(void *context, size_t number)
{
    struct line_loader *lines = context;
    const struct chunk_result *slot = &lines->slots[number];
    if (slot->failed) {
        *lines->loader.err = slot->err;
        lines->failed = true;
    }
    for (size_t i = 0; i < slot->items.count && !lines->failed; i++) {
        lines->failed = !add_item(&lines->loader, slot->items.items[i]);
    }
    return !lines->failed;
}

static bool take_item(void *context, const struct item *item, struct collide_error *err)
{
    struct loader *loader = context;
    (void)err; /* which is the loader's */
    return add_item(loader, item_of(&loader->reader, *item));
}

bool scene_read_lines(struct map *map, struct source *source, const struct load_options *options,
                      struct collide_error *err)
{
    struct text head;
    if (!source_peek(source, 1, &head, err)) {
        return false;
    }
    if (sequence_begins(head.bytes)) {
        struct loader loader;
        bool ok = begin(&loader, map, options, err) &&
                  sequence_read(source, &loader.reader, take_item, &loader, err);
        return finish(&loader, ok);
    }
    struct line_loader *lines = calloc(1, sizeof *lines);
    if (!lines) {
        return error_memory(err);
    }
    bool ok = begin(&lines->loader, map, options, err);
    for (struct chunk_result *slot = lines->slots; slot < lines->slots + LINE_SLOTS; slot++) {
        slot->reader = lines->loader.reader;
        slot->reader.shapes.arena = &slot->arena;
    }
    struct line_job job = {options->threads, lines, read_chunk, collect_chunk};
    ok = ok && lines_run(source, &job, err) && !lines->failed;
    for (struct chunk_result *slot = lines->slots; slot < lines->slots + LINE_SLOTS; slot++) {
        lines->loader.reader.saw_geojson |= slot->reader.saw_geojson;
        record_reader_free(&slot->reader);
        arena_absorb(&map->arena, &slot->arena);
        free(slot->items.items);
    }
    ok = finish(&lines->loader, ok);
    free(lines);
    return ok;
}

#define WITHOUT_BOUNDS "this scene has none; give it \"bounds\": [minx, miny, maxx, maxy]"

const struct map_format scene_format = {.name = "scene", .without_bounds = WITHOUT_BOUNDS};
const struct map_format geojson_format = {.name = "GeoJSON", .without_bounds = WITHOUT_BOUNDS};
