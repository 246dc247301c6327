#include "load/scene/scene.h"

#include <string.h>

#include "base/text.h"
#include "load/scene/foreign.h"
#include "load/scene/loader.h"
#include "load/scene/sequence.h"

/* Such a file is one space. scene_loader_finish() must follow, even after a failure. */
static bool begin(struct scene_loader *loader, struct map *map, const struct load_options *options,
                  struct collide_error *err)
{
    scene_loader_begin(loader, map, options, err);
    return scene_loader_add_space(loader, (struct level){.file = map->file, .line = 1});
}

bool scene_read_json(struct map *map, const struct json *doc, size_t text_length,
                     const struct load_options *options, struct collide_error *err)
{
    struct scene_loader loader;
    bool ok = begin(&loader, map, options, err);
    loader.reader.shapes.scene_bytes = text_length;
    if (ok && !scene_loader_read(&loader, doc)) {
        ok = foreign_explain(doc, loader.position, err);
    }
    return scene_loader_finish(&loader, ok);
}

bool scene_read_text(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err)
{
    size_t first = text_line_of(text.bytes, (size_t)(skip_spaces(text.bytes) - text.bytes));
    struct line line = {.text = text.bytes, .length = text.length, .line = first, .number = 1};
    struct scene_loader loader;
    struct item item;
    bool ok = begin(&loader, map, options, err) &&
              record_read_line(&loader.reader, &line, &item, err) &&
              scene_loader_add(&loader, read_item_of(&loader.reader, item));
    return scene_loader_finish(&loader, ok);
}

static bool take_item(void *context, const struct item *item, struct collide_error *err)
{
    struct scene_loader *loader = context;
    (void)err; /* which is the loader's */
    return scene_loader_add(loader, read_item_of(&loader->reader, *item));
}

bool scene_read_sequence(struct map *map, struct source *source, const struct load_options *options,
                         struct collide_error *err)
{
    struct scene_loader loader;
    bool ok = begin(&loader, map, options, err) &&
              sequence_read(source, &loader.reader, take_item, &loader, err);
    return scene_loader_finish(&loader, ok);
}

struct chunk_result {
    struct record_reader reader;
    struct arena arena;
    ARRAY(struct read_item) items;
    bool failed;
    struct collide_error err;
};

struct line_loader {
    struct scene_loader loader;
    struct chunk_result slots[LINE_SLOTS];
    row_reader *read;
    const void *syntax;
    bool failed;
};

static void read_chunk(void *context, struct line_chunk *chunk, size_t number)
{
    struct line_loader *lines = context;
    struct chunk_result *slot = &lines->slots[number];
    slot->items.count = 0;
    for (struct line line; !slot->failed && line_chunk_next(chunk, &line);) {
        struct item item;
        slot->failed = !lines->read(lines->syntax, &slot->reader, &line, &item, &slot->err);
        if (!slot->failed && !ARRAY_PUSH(&slot->items, read_item_of(&slot->reader, item))) {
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
        lines->failed = !scene_loader_add(&lines->loader, slot->items.items[i]);
    }
    return !lines->failed;
}

static bool read_line(const void *syntax, struct record_reader *reader, const struct line *line,
                      struct item *out, struct collide_error *err)
{
    (void)syntax;
    return record_read_line(reader, line, out, err);
}

bool scene_read_lines(struct map *map, struct source *source, const struct load_options *options,
                      struct collide_error *err)
{
    return scene_read_rows(map, source, options, read_line, NULL, err);
}

bool scene_read_rows(struct map *map, struct source *source, const struct load_options *options,
                     row_reader *read, const void *syntax, struct collide_error *err)
{
    struct line_loader *lines = calloc(1, sizeof *lines);
    if (!lines) {
        return error_memory(err);
    }
    lines->read = read;
    lines->syntax = syntax;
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
    ok = scene_loader_finish(&lines->loader, ok);
    free(lines);
    return ok;
}

#define WITHOUT_BOUNDS "this scene has none; give it \"bounds\": [minx, miny, maxx, maxy]"

const struct map_format scene_format = {.name = "scene", .without_bounds = WITHOUT_BOUNDS};
const struct map_format geojson_format = {.name = "GeoJSON", .without_bounds = WITHOUT_BOUNDS};
