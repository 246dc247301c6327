/* Makes items of a layer's objects, and grids of its cells. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "load/palette.h"
#include "load/tiled/layout.h"
#include "load/tiled/reader.h"

/* For the x and y of a layer and of a chunk: both, and a side of MAX_CELLS, fit a cell's id. */
#define FARTHEST_CELL 1000000000

static struct placement placement_of(const struct tiled_map *tiled, const struct layer_scope *scope)
{
    return (struct placement){.import = &tiled->reader->import,
                              .layout = &tiled->layout,
                              .offset = affine_move(scope->x, scope->y)};
}

/* Gives the attributes the flaw, if any, that was met in placing the shape. */
static bool keep_flaw(const struct placement *placement, const struct collide_shape *shape,
                      const struct tile_use *use, struct attributes *attributes,
                      struct collide_error *err)
{
    struct shape_flaw flaw = placement->flaw;
    if (flaw.kind == FLAW_NONE) {
        return true;
    }
    flaw.offset = shape_is_empty(shape) ? (vec2){0, 0} : vec_sub(flaw.offset, shape->box.min);
    flaw.tileset_serial = use->serial;
    attributes->flaw = import_copy(placement->import, &flaw, sizeof flaw, err);
    return attributes->flaw != NULL;
}

/* Completes a label with what it has from its tile and its class, and copies it into the map. */
static const struct attributes *keep_label(struct tiled_map *tiled, struct attributes attributes,
                                           const struct tile_use *use, struct collide_error *err)
{
    struct import *import = &tiled->reader->import;
    if (use->tileset) {
        uint32_t flips = use->flips & (tiled->layout.orientation == HEXAGONAL ? ~0U : ~TURN_120);
        char tile[40];
        snprintf(tile, sizeof tile, "%zu:%" PRIu32, use->serial, use->id | flips);
        attributes.tile = import_text(import, tile, err);
        attributes.tileset = use->tileset->name;
        attributes.tile_number = use->id;
        attributes.class_name =
            *attributes.class_name ? attributes.class_name : use->tile->class_name;
        if (!attributes.tile ||
            !import_inherit(import, &attributes.properties, use->tile->properties, err)) {
            return NULL;
        }
    }
    enum class_user user = attributes.kind == KIND_CELL ? CLASS_OF_TILE : CLASS_OF_OBJECT;
    return project_inherit(tiled->reader, attributes.class_name, user, &attributes.properties, err)
               ? import_copy(import, &attributes, sizeof attributes, err)
               : NULL;
}

static bool warn_of_shape(const struct tiled_map *tiled, const struct placement *placement,
                          const struct collide_shape *shape, size_t line, struct collide_error *err)
{
    bool empty = shape_is_empty(shape);
    const char *what = empty ? "the shape has no points, and meets nothing" : COLLAPSED_WARNING;
    const char *file = tiled->level->file;
    return (!placement->collapsed && !empty) ||
           (import_spend(placement->import, 2 * strlen(what) + strlen(file), err) &&
            map_warn(placement->import->map, file, line, what, err));
}

/* Warns once for each tileset and map. */
static bool warn_of_tile(const struct tiled_map *tiled, const struct tile_use *use, size_t line,
                         struct collide_error *err)
{
    if (!use->tileset || !use->unconfirmed) {
        return true;
    }
    struct tiled_reader *reader = tiled->reader;
    const struct tileset *tileset = use->tileset;
    const char *file = tiled->level->file;
    struct arena_mark mark = arena_mark(&reader->scratch);
    const char *key = arena_printf(&reader->scratch, "%zu:%s", use->serial, file);
    bool is_first = key && hash_table_add(&reader->stale_warned, &reader->kept, key, strlen(key));
    arena_rewind(&reader->scratch, mark);
    if (!is_first) {
        return (key && !reader->kept.failed) || error_memory(err);
    }
    char what[300];
    snprintf(what, sizeof what,
             "the tileset '%.*s' is stated to end before tile %" PRIu32
             ", and its picture cannot be measured; tiles past its end are read as plain ones",
             text_excerpt(tileset->name, 80), tileset->name, use->id);
    return map_warn(reader->import.map, file, line, what, err);
}

static bool add_object(struct tiled_map *tiled, const struct layer_scope *scope,
                       const struct tiled_object *object, size_t line, struct collide_error *err)
{
    if (object->omitted && tiled->states_all) {
        return error_set(err, "lacks '%s'", object->omitted);
    }
    struct placement placement = placement_of(tiled, scope);
    struct attributes attributes = {
        .layer = scope->layer,
        .name = object->name,
        .class_name = object->class_name,
        .properties = object->properties,
        .kind = object->use.tileset ? KIND_TILE : object->kind,
        .visible = scope->visible && object->visible,
    };
    struct item item = {
        .shape = place_object(&placement, object, err),
        .number = object->id ? object->id : tiled->next_id++,
        .line = (uint32_t)line,
        .id_given = object->id != 0,
    };
    if (!item.shape || !keep_flaw(&placement, item.shape, &object->use, &attributes, err)) {
        return false;
    }
    item.attributes = keep_label(tiled, attributes, &object->use, err);
    return item.attributes && warn_of_shape(tiled, &placement, item.shape, line, err) &&
           warn_of_tile(tiled, &object->use, line, err) &&
           import_spend(placement.import, IMPORT_ITEM_BYTES, err) &&
           space_add_item(tiled->space, item, err);
}

bool tiled_add_objects(struct tiled_map *tiled, const struct layer_scope *scope, const cJSON *layer,
                       struct collide_error *err)
{
    const struct json *doc = tiled->doc;
    struct arena *scratch = &tiled->reader->scratch;
    const cJSON *objects = NULL;
    bool ok = json_require(doc, layer, "objects", err) &&
              json_get_array(doc, layer, "objects", &objects, err);
    for (const cJSON *node = objects ? objects->child : NULL; ok && node; node = node->next) {
        struct arena_mark mark = arena_mark(scratch);
        struct tiled_object object;
        ok = object_read(tiled->reader, doc, node, &tiled->tilesets, scratch, &object, err) &&
             (add_object(tiled, scope, &object, json_line(doc, node), err) ||
              json_error_at(doc, node, err));
        arena_rewind(scratch, mark);
    }
    return ok;
}

/* A tile layer as it is read. */
struct tile_layer {
    struct tiled_map *tiled;
    const struct layer_scope *scope;
    size_t line;
    struct lattice lattice;
    bool is_base64;
    enum compression compression;
    struct palette palette;
};

static bool make_kind(void *context, uint32_t gid, struct cell_kind *out, struct collide_error *err)
{
    const struct tile_layer *layer = context;
    struct tiled_map *tiled = layer->tiled;
    struct tile_use use;
    if (!tilesets_find(tiled->reader, &tiled->tilesets, gid, &use, err)) {
        return false;
    }
    if (!use.tileset) {
        return true;
    }
    struct placement placement = placement_of(tiled, layer->scope);
    struct attributes attributes = {.layer = layer->scope->layer,
                                    .name = "",
                                    .class_name = "",
                                    .kind = KIND_CELL,
                                    .visible = layer->scope->visible};
    out->shape = place_cell(&placement, &use, err);
    if (!out->shape || !keep_flaw(&placement, out->shape, &use, &attributes, err)) {
        return false;
    }
    out->attributes = keep_label(tiled, attributes, &use, err);
    return out->attributes && warn_of_shape(tiled, &placement, out->shape, layer->line, err) &&
           warn_of_tile(tiled, &use, layer->line, err);
}

static bool add_text(struct tile_layer *layer, const char *text, struct cell_grid grid,
                     struct collide_error *err)
{
    struct arena *arena = &layer->tiled->reader->import.map->arena;
    uint32_t *gids = NULL;
    if (layer->is_base64) {
        grid.line += (uint32_t)text_line_of(text, (size_t)(skip_spaces(text) - text)) - 1;
        gids = tile_data_from_base64(arena, text, layer->compression, &grid, err);
    } else {
        gids = tile_data_from_csv(arena, text, &grid, err);
    }
    return gids ? palette_add(&layer->palette, grid, gids, err)
                : layer_error_at(layer->scope->layer, grid.line, err);
}

static bool read_cell(const struct json *doc, const cJSON *node, const char *key, int64_t *out,
                      struct collide_error *err)
{
    return import_whole(doc, json_get(node, key), -FARTHEST_CELL, FARTHEST_CELL, out, err);
}

/* Reads the layer's own data or a chunk, whose x and y count from (column, row). */
static bool add_block(struct tile_layer *layer, const cJSON *node, int64_t column, int64_t row,
                      struct collide_error *err)
{
    const struct json *doc = layer->tiled->doc;
    const cJSON *data = json_get(node, "data");
    int64_t x = 0;
    int64_t y = 0;
    int64_t columns = 0;
    int64_t rows = 0;
    if (!read_cell(doc, node, "x", &x, err) || !read_cell(doc, node, "y", &y, err) ||
        !import_whole(doc, json_get(node, "width"), 0, INT32_MAX, &columns, err) ||
        !import_whole(doc, json_get(node, "height"), 0, INT32_MAX, &rows, err)) {
        return false;
    }
    struct import *import = &layer->tiled->reader->import;
    if (!map_claim_cells(import->map, (double)columns, (double)rows, err) ||
        !import_spend(import, (size_t)(columns * rows) * sizeof(uint32_t), err)) {
        return layer_error_at(layer->scope->layer, json_line(doc, node), err);
    }
    struct cell_grid grid = {
        .first_column = (int32_t)(column + x),
        .first_row = (int32_t)(row + y),
        .columns = (uint32_t)columns,
        .rows = (uint32_t)rows,
        .lattice = layer->lattice,
        .line = (uint32_t)json_line(doc, data ? data : node),
    };
    const char *text = cJSON_GetStringValue(data);
    if (text) {
        return add_text(layer, text, grid, err);
    }
    /* Tiled writes a row a line, the first beside the key, and always another key after them. */
    grid.lines_each_row = data && data->next && json_line(doc, data->next) == grid.line + grid.rows;
    return palette_add_json(&layer->palette, grid, doc, data, err);
}

static bool add_chunk(struct tile_layer *layer, const cJSON *chunk, int64_t column, int64_t row,
                      struct collide_error *err)
{
    static const char *const keys[] = {"x", "y", "width", "height", "data"};
    const struct json *doc = layer->tiled->doc;
    bool ok = json_check_object(doc, chunk, err) && add_block(layer, chunk, column, row, err);
    for (size_t i = 0; ok && i < COUNT_OF(keys); i++) {
        ok = json_require(doc, chunk, keys[i], err);
    }
    return ok;
}

static bool add_blocks(struct tile_layer *layer, const cJSON *node, struct collide_error *err)
{
    const struct json *doc = layer->tiled->doc;
    const cJSON *chunks = NULL;
    int64_t column = 0;
    int64_t row = 0;
    int64_t start_column = 0; /* of data that is not in chunks, whose own places are absolute */
    int64_t start_row = 0;
    if (!json_get_array(doc, node, "chunks", &chunks, err) ||
        !read_cell(doc, node, "x", &column, err) || !read_cell(doc, node, "y", &row, err) ||
        !read_cell(doc, node, "startx", &start_column, err) ||
        !read_cell(doc, node, "starty", &start_row, err)) {
        return false;
    }
    bool has_data = json_given(json_get(node, "data"));
    if (!has_data && !chunks) {
        return json_fail(doc, node, err, "the tile layer has neither 'data' nor 'chunks'");
    }
    /* Only in an infinite map is an empty list of chunks an empty layer. */
    bool is_chunked = !has_data && (chunks->child || layer->tiled->layout.infinite);
    if (!is_chunked && !add_block(layer, node, start_column, start_row, err)) {
        return false;
    }
    const cJSON *chunk;
    cJSON_ArrayForEach(chunk, chunks) {
        if (!add_chunk(layer, chunk, column, row, err)) {
            return false;
        }
    }
    return true;
}

bool tiled_add_cells(struct tiled_map *tiled, const struct layer_scope *scope, const cJSON *node,
                     struct collide_error *err)
{
    static const char *const encodings[] = {"csv", "base64"};
    static const char *const compressions[] = {"zlib", "gzip", "zstd"};
    const struct json *doc = tiled->doc;
    int encoding = 0;
    int compression = -1;
    if (!json_get_choice(doc, node, "encoding", encodings, 2, &encoding, err) ||
        !json_get_choice(doc, node, "compression", compressions, 3, &compression, err)) {
        return false;
    }
    struct tile_layer layer = {
        .tiled = tiled,
        .scope = scope,
        .line = json_line(doc, node),
        .is_base64 = encoding,
        .compression = (enum compression)(ZLIB + compression),
        .palette = {.import = &tiled->reader->import,
                    .layer = scope->layer,
                    .make = make_kind,
                    .context = &layer},
    };
    if (!layout_lattice(&tiled->layout, &layer.lattice, err)) {
        return layer_error_at(scope->layer, layer.line, err);
    }
    bool ok = add_blocks(&layer, node, err) && palette_finish(&layer.palette, tiled->space, err);
    palette_free(&layer.palette);
    return ok;
}
