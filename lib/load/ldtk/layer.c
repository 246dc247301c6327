/* Makes items of an LDtk layer: its entities, its IntGrid or its tiles. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "load/ldtk/reader.h"
#include "load/palette.h"

enum ldtk_layer_type {
    LAYER_ENTITIES,
    LAYER_INT_GRID,
    LAYER_TILES,
    LAYER_AUTO
};

static const char *const type_names[] = {"Entities", "IntGrid", "Tiles", "AutoLayer"};

/* A layer as it is read. */
struct ldtk_layer {
    struct ldtk *ldtk;
    const struct json *doc;
    const cJSON *node;
    struct space *space;
    const struct ldtk_layer_def *def; /* NULL when the project lacks it */
    struct affine corner;
    int64_t grid_size, columns, rows;
    struct attributes attributes; /* what all its items share */
};

static bool read_pair(const struct json *doc, const cJSON *node, double *out,
                      struct collide_error *err)
{
    if (!cJSON_IsArray(node) || cJSON_GetArraySize(node) != 2) {
        return json_fail(doc, node, err, "expected [x, y]");
    }
    return json_number(doc, node->child, &out[0], err) &&
           json_number(doc, node->child->next, &out[1], err);
}

/* Before LDtk 0.4 an entity had an x and a y, and a tile only the index of its cell. */
static bool read_position(const struct ldtk_layer *layer, const cJSON *node, double *out,
                          struct collide_error *err)
{
    const struct json *doc = layer->doc;
    const cJSON *px = json_get(node, "px");
    if (!json_check_object(doc, node, err)) {
        return false;
    }
    if (json_given(px)) {
        return read_pair(doc, px, out, err);
    }
    const cJSON *x = json_get(node, "x");
    const cJSON *y = json_get(node, "y");
    if (x && y) {
        return json_number(doc, x, &out[0], err) && json_number(doc, y, &out[1], err);
    }
    const cJSON *cell = json_get(node, "coordId");
    int64_t index = 0;
    if (!json_given(cell) || layer->columns == 0) {
        return json_fail(doc, node, err, "lacks 'px'");
    }
    bool ok = json_read_whole(doc, cell, 0, INT32_MAX, &index, err);
    int64_t row = index / layer->columns;
    out[0] = (double)(index % layer->columns * layer->grid_size);
    out[1] = (double)(row * layer->grid_size);
    return ok;
}

/* A null value is no reference. */
static bool add_reference(struct import *import, const cJSON *value, const char *path,
                          const struct reference ***end, struct collide_error *err)
{
    const char *entity = cJSON_GetStringValue(json_get(value, "entityIid"));
    const char *level = cJSON_GetStringValue(json_get(value, "levelIid"));
    if (!entity || !*entity) {
        return true;
    }
    struct reference reference = {.path = path, .entity = import_text(import, entity, err)};
    reference.level = reference.entity ? import_text(import, level ? level : "", err) : NULL;
    return reference.level && import_reference(import, end, reference, err);
}

/* Gives the property that was just made of the field its references to entities. */
static bool add_references(struct ldtk *ldtk, const cJSON *field, struct collide_error *err)
{
    struct property *property = &ldtk->properties.items[ldtk->properties.count - 1];
    const struct reference **end = &property->references;
    const char *type = cJSON_GetStringValue(json_get(field, "__type"));
    const cJSON *value = json_get(field, "__value");
    if (type && strcmp(type, "EntityRef") == 0) {
        return add_reference(&ldtk->import, value, property->name, &end, err);
    }
    if (!type || strcmp(type, "Array<EntityRef>") != 0 || !cJSON_IsArray(value)) {
        return true;
    }
    size_t position = 0;
    for (const cJSON *entry = value->child; entry; entry = entry->next, position++) {
        char path[240];
        snprintf(path, sizeof path, "%.*s[%zu]", text_excerpt(property->name, 200), property->name,
                 position);
        if (!add_reference(&ldtk->import, entry, path, &end, err)) {
            return false;
        }
    }
    return true;
}

bool ldtk_read_fields(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct properties *out, struct collide_error *err)
{
    const cJSON *fields = NULL;
    if (!json_get_array(doc, node, "fieldInstances", &fields, err)) {
        return false;
    }
    const cJSON *field;
    cJSON_ArrayForEach(field, fields) {
        const char *name = "";
        if (!json_require(doc, field, "__identifier", err) ||
            !json_get_string(doc, field, "__identifier", &name, err)) {
            return false;
        }
        if (!import_property(&ldtk->import, &ldtk->properties, name, json_get(field, "__value"),
                             err) ||
            !add_references(ldtk, field, err)) {
            return json_error_at(doc, field, err);
        }
    }
    return import_properties(&ldtk->import, &ldtk->properties, out, err) ||
           json_error_at(doc, node, err);
}

static bool read_entity(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                        struct ldtk_entity *entity, struct collide_error *err)
{
    const void *def;
    const cJSON *pivot = json_get(node, "__pivot");
    if (!ldtk_find_def(&ldtk->entities, doc, json_get(node, "defUid"), &def, err)) {
        return false;
    }
    *entity =
        def ? *(const struct ldtk_entity *)def : (struct ldtk_entity){.width = NAN, .height = NAN};
    if (!ldtk_read_entity(ldtk, doc, node, "__tags", entity, err) ||
        (json_given(pivot) && !read_pair(doc, pivot, entity->pivot, err))) {
        return false;
    }
    if (isnan(entity->width) || isnan(entity->height)) {
        return json_fail(doc, node, err, "lacks '%s'", isnan(entity->width) ? "width" : "height");
    }
    return (entity->width >= 0 && entity->height >= 0) ||
           json_fail(doc, node, err, "a size may not be negative");
}

static bool add_entity(struct ldtk_layer *layer, const cJSON *node, struct collide_error *err)
{
    struct import *import = &layer->ldtk->import;
    const struct json *doc = layer->doc;
    struct attributes attributes = layer->attributes;
    struct item item = {.line = (uint32_t)json_line(doc, node)};
    struct ldtk_entity entity;
    double at[2];
    if (!read_position(layer, node, at, err) ||
        !read_entity(layer->ldtk, doc, node, &entity, err) ||
        !import_string(import, doc, json_get(node, "__identifier"), &attributes.class_name, err) ||
        !import_string(import, doc, json_get(node, "iid"), &item.id_text, err) ||
        !ldtk_read_fields(layer->ldtk, doc, node, &attributes.properties, err)) {
        return false;
    }
    attributes.kind = KIND_ENTITY;
    attributes.tags = entity.tags;
    item.id_given = item.id_text != NULL;
    item.number = item.id_given ? 0 : ++layer->ldtk->entities_counted;
    struct affine place = affine_move(at[0] - entity.pivot[0] * entity.width,
                                      at[1] - entity.pivot[1] * entity.height);
    item.shape =
        import_rect(import, entity.width, entity.height, affine_then(place, layer->corner), err);
    item.attributes = item.shape ? import_copy(import, &attributes, sizeof attributes, err) : NULL;
    return (item.attributes && space_add_item(layer->space, item, err)) ||
           json_error_at(doc, node, err);
}

static bool add_entities(struct ldtk_layer *layer, struct collide_error *err)
{
    const cJSON *entities = NULL;
    bool ok = ldtk_require_array(layer->doc, layer->node, "entityInstances", &entities, err);
    for (const cJSON *node = entities ? entities->child : NULL; ok && node; node = node->next) {
        ok = add_entity(layer, node, err);
    }
    return ok;
}

static bool make_kind(void *context, uint32_t value, struct cell_kind *out,
                      struct collide_error *err)
{
    const struct ldtk_layer *layer = context;
    struct ldtk *ldtk = layer->ldtk;
    struct attributes attributes = layer->attributes;
    const char *const *name =
        layer->def ? (const char *const *)hash_table_get(&layer->def->names, &value, sizeof value)
                   : NULL;
    attributes.class_name = name ? *name : "";
    const cJSON number = {.type = cJSON_Number, .valuedouble = value};
    if (!import_property(&ldtk->import, &ldtk->properties, "value", &number, err) ||
        !import_properties(&ldtk->import, &ldtk->properties, &attributes.properties, err)) {
        return false;
    }
    double size = (double)layer->grid_size;
    out->shape = import_rect(&ldtk->import, size, size, layer->corner, err);
    out->attributes =
        out->shape ? import_copy(&ldtk->import, &attributes, sizeof attributes, err) : NULL;
    return out->attributes != NULL;
}

/* Before LDtk 0.8 only the cells in use were listed, with values that count from 0. */
static bool add_old_values(struct ldtk_layer *layer, struct palette *palette, struct cell_grid grid,
                           struct collide_error *err)
{
    const struct json *doc = layer->doc;
    const cJSON *list = NULL;
    size_t count = (size_t)grid.columns * grid.rows;
    if (!json_get_array(doc, layer->node, "intGrid", &list, err)) {
        return false;
    }
    uint32_t *values = ARENA_NEW(&layer->ldtk->import.map->arena, uint32_t, count);
    if (!values) {
        return json_fail_memory(doc, list, err);
    }
    const cJSON *node;
    cJSON_ArrayForEach(node, list) {
        int64_t index = 0;
        int64_t value = 0;
        if (!json_require(doc, node, "coordId", err) || !json_require(doc, node, "v", err) ||
            !json_get_whole(doc, node, "coordId", 0, (int64_t)count - 1, &index, err) ||
            !json_get_whole(doc, node, "v", -1, INT32_MAX, &value, err)) {
            return false;
        }
        values[index] = (uint32_t)(value + 1);
    }
    return palette_add(palette, grid, values, err);
}

static bool add_values(struct ldtk_layer *layer, struct palette *palette, struct collide_error *err)
{
    const struct json *doc = layer->doc;
    const cJSON *node = layer->node;
    const cJSON *csv = json_get(node, "intGridCsv");
    if (!json_require(doc, node, "__cWid", err) || !json_require(doc, node, "__cHei", err)) {
        return false;
    }
    if (!map_claim_cells(layer->ldtk->import.map, (double)layer->columns, (double)layer->rows,
                         err)) {
        return layer_error_at(layer->attributes.layer, json_line(doc, node), err);
    }
    int64_t step = layer->grid_size * COLLIDE_UNIT;
    struct cell_grid grid = {
        .columns = (uint32_t)layer->columns,
        .rows = (uint32_t)layer->rows,
        .lattice = {.column_step = {step, 0}, .row_step = {0, step}},
        .line = (uint32_t)json_line(doc, csv ? csv : node),
    };
    /* LDtk 0.8.0 has both forms, and some builds of it counted from -1 in the new one. */
    bool trusts_csv = json_given(csv) && layer->ldtk->version > LDTK_VERSION(0, 8, 0);
    if (!trusts_csv && json_given(json_get(node, "intGrid"))) {
        return add_old_values(layer, palette, grid, err);
    }
    return json_require(doc, node, "intGridCsv", err) &&
           palette_add_json(palette, grid, doc, csv, err);
}

static bool add_int_grid(struct ldtk_layer *layer, struct collide_error *err)
{
    struct import *import = &layer->ldtk->import;
    struct palette palette = {
        .import = import, .layer = layer->attributes.layer, .make = make_kind, .context = layer};
    if (!layer->def &&
        !map_warn(import->map, layer->doc->name, json_line(layer->doc, layer->node),
                  "the project does not define this layer, so its values have no names", err)) {
        return json_error_at(layer->doc, layer->node, err);
    }
    bool ok = add_values(layer, &palette, err) && palette_finish(&palette, layer->space, err);
    palette_free(&palette);
    return ok;
}

enum {
    FLIP_X = 1,
    FLIP_Y = 2
};

/* The tiles of a layer as they are read. */
struct tiling {
    const struct ldtk_tileset *tileset; /* NULL when the layer has none */
    double size;
    double pivot[2]; /* where a tile of another size than the grid sits in its cell, from 0 to 1 */
    struct hash_table attributes; /* by id and flips */
};

static const struct attributes *tile_attributes(struct ldtk_layer *layer, struct tiling *tiling,
                                                uint32_t id, uint32_t flips,
                                                struct collide_error *err)
{
    struct ldtk *ldtk = layer->ldtk;
    const uint32_t key[] = {id, flips};
    void **place = hash_table_slot(&tiling->attributes, &ldtk->kept, key, sizeof key);
    if (!place) {
        error_memory(err);
        return NULL;
    }
    if (!*place) {
        struct attributes attributes = layer->attributes;
        const struct ldtk_tile *tile =
            tiling->tileset ? hash_table_get(&tiling->tileset->tiles, &id, sizeof id) : NULL;
        if (tile) {
            attributes.tags = (struct names){tile->tags.items, tile->tags.count};
            attributes.properties = tile->properties;
        }
        attributes.tileset = tiling->tileset ? tiling->tileset->name : "";
        attributes.tile_number = id;
        char name[24];
        snprintf(name, sizeof name, "%" PRIu32 ":%" PRIu32, id, flips);
        attributes.tile = import_text(&ldtk->import, name, err);
        *place = attributes.tile ? import_copy(&ldtk->import, &attributes, sizeof attributes, err)
                                 : NULL;
    }
    return *place;
}

/* Before LDtk 0.6 the id was the last number of "d", and before 0.4 "tileId", or at first "v". LDtk
 * 0.6 may write null for it. */
static const cJSON *tile_id_of(const cJSON *tile)
{
    const cJSON *id = json_get(tile, "t");
    const cJSON *details = id ? NULL : json_get(tile, "d");
    for (const cJSON *entry = details ? details->child : NULL; entry; entry = entry->next) {
        id = entry;
    }
    id = id ? id : json_get(tile, "tileId");
    return id ? id : json_get(tile, "v");
}

static bool add_tile(struct ldtk_layer *layer, struct tiling *tiling, const cJSON *node,
                     struct collide_error *err)
{
    const struct json *doc = layer->doc;
    double at[2];
    int64_t id = 0;
    int64_t flips = 0;
    if (!read_position(layer, node, at, err) || !LDTK_REFUSE_NULLS(doc, node, err, "f") ||
        !json_read_whole(doc, tile_id_of(node), 0, UINT32_MAX, &id, err) ||
        !json_get_whole(doc, node, "f", 0, 3, &flips, err)) {
        return false;
    }
    if (fabs(at[0]) > INT32_MAX || fabs(at[1]) > INT32_MAX) {
        return json_fail(doc, node, err, "its place is out of range");
    }
    /* A flip mirrors the tile about its cell, and so moves one of another size. */
    double spare = (double)layer->grid_size - tiling->size;
    struct affine corner = layer->corner;
    corner.dx += spare * (flips & FLIP_X ? 1 - tiling->pivot[0] : tiling->pivot[0]);
    corner.dy += spare * (flips & FLIP_Y ? 1 - tiling->pivot[1] : tiling->pivot[1]);
    struct item item = {
        .shape = import_rect(&layer->ldtk->import, tiling->size, tiling->size,
                             affine_then(affine_move(at[0], at[1]), corner), err),
        .column = (int32_t)floor(at[0] / (double)layer->grid_size),
        .row = (int32_t)floor(at[1] / (double)layer->grid_size),
        .line = (uint32_t)json_line(doc, node),
    };
    item.attributes =
        item.shape ? tile_attributes(layer, tiling, (uint32_t)id, (uint32_t)flips, err) : NULL;
    return (item.attributes && space_add_item(layer->space, item, err)) ||
           json_error_at(doc, node, err);
}

/* Tiles can share a cell or sit between cells, so each is an item of its own. */
static bool add_tiles(struct ldtk_layer *layer, const char *key, struct collide_error *err)
{
    const struct json *doc = layer->doc;
    const cJSON *uid = json_get(layer->node, "__tilesetDefUid");
    const cJSON *tiles = NULL;
    const void *def;
    if (!ldtk_require_array(doc, layer->node, key, &tiles, err) ||
        !ldtk_find_def(&layer->ldtk->tilesets, doc, uid, &def, err)) {
        return false;
    }
    if (!tiles || !tiles->child) {
        return true;
    }
    if (json_given(uid) && !def) {
        return json_fail(doc, uid, err, "the project has no such tileset");
    }
    struct tiling tiling = {.tileset = def, .size = (double)layer->grid_size};
    if (!uid && layer->def) {
        tiling.tileset = layer->def->tileset;
    }
    if (tiling.tileset && tiling.tileset->tile_size > 0) {
        tiling.size = tiling.tileset->tile_size;
    }
    if (layer->def) {
        tiling.pivot[0] = layer->def->pivot_x;
        tiling.pivot[1] = layer->def->pivot_y;
    }
    bool ok = true;
    for (const cJSON *node = tiles->child; ok && node; node = node->next) {
        ok = add_tile(layer, &tiling, node, err);
    }
    return ok;
}

static bool add_auto_tiles(struct ldtk_layer *layer, struct collide_error *err)
{
    const struct json *doc = layer->doc;
    const cJSON *old = json_get(layer->node, "autoTiles");
    if (!cJSON_IsArray(old) || json_get(layer->node, "autoLayerTiles")) {
        return add_tiles(layer, "autoLayerTiles", err);
    }
    /* LDtk does not read them either, but makes them anew from the layer's rules. */
    return !old->child ||
           ldtk_warn_unread(layer->ldtk, doc, old,
                            "auto-layer tiles from before LDtk 0.4 are not read; save the project "
                            "again in LDtk",
                            err);
}

static bool holds_content(const struct json *doc, const cJSON *list)
{
    struct json_integers cells;
    struct collide_error ignored;
    if (!cJSON_IsArray(list) || cJSON_IsObject(list->child)) {
        return cJSON_IsArray(list);
    }
    bool filled = false;
    if (json_integers(doc, list, &cells, &ignored)) {
        for (size_t i = 0; i < cells.count; i++) {
            filled |= cells.values[i] != 0;
        }
    }
    return filled;
}

/* LDtk writes every list in every layer, and leaves empty those of the other types. The auto-layer
 * tiles of an IntGrid only picture its cells. */
static bool warn_of_other_lists(struct ldtk_layer *layer, enum ldtk_layer_type type,
                                struct collide_error *err)
{
    static const struct {
        const char *key;
        unsigned types; /* a bit for each that has it */
    } lists[] = {
        {"entityInstances", 1U << LAYER_ENTITIES},
        {"intGridCsv", 1U << LAYER_INT_GRID},
        {"gridTiles", 1U << LAYER_TILES},
        {"autoLayerTiles", 1U << LAYER_AUTO | 1U << LAYER_INT_GRID},
    };
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(lists); i++) {
        const cJSON *list = json_get(layer->node, lists[i].key);
        if (!(lists[i].types & 1U << type) && holds_content(layer->doc, list)) {
            struct collide_error what;
            error_set(&what, "'%s' is not read in a layer of type %s", lists[i].key,
                      type_names[type]);
            ok = ldtk_warn_unread(layer->ldtk, layer->doc, list, what.message, err);
        }
    }
    return ok;
}

/* Old files have only the part of the offset that is the layer's own. */
static bool read_offset(const struct json *doc, const cJSON *node, struct affine *corner,
                        struct collide_error *err)
{
    struct affine offset = affine_move(0, 0);
    bool ok = LDTK_REFUSE_NULLS(doc, node, err, "pxOffsetX", "pxOffsetY", "__pxTotalOffsetX",
                                "__pxTotalOffsetY") &&
              json_get_number(doc, node, "pxOffsetX", &offset.dx, err) &&
              json_get_number(doc, node, "pxOffsetY", &offset.dy, err) &&
              json_get_number(doc, node, "__pxTotalOffsetX", &offset.dx, err) &&
              json_get_number(doc, node, "__pxTotalOffsetY", &offset.dy, err);
    *corner = affine_then(offset, *corner);
    return ok;
}

bool ldtk_add_layer(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                    struct space *space, const struct level *level, struct affine corner,
                    struct collide_error *err)
{
    struct ldtk_layer instance = {
        .ldtk = ldtk,
        .doc = doc,
        .node = node,
        .space = space,
        .corner = corner,
        .attributes = {.name = "", .class_name = "", .kind = KIND_CELL, .visible = true},
    };
    struct layer layer = {.level = level, .name = ""};
    const char *type_name = "";
    const void *def;
    if (!json_check_object(doc, node, err) ||
        !json_get_string(doc, node, "__type", &type_name, err)) {
        return false;
    }
    if (!*type_name) {
        return json_fail(doc, node, err, "lacks '__type'");
    }
    int type = text_find(type_name, type_names, COUNT_OF(type_names));
    if (type < 0) {
        error_unknown(err, "value", type_name, type_names, COUNT_OF(type_names));
        return json_error_at(doc, json_get(node, "__type"), err);
    }
    if (!import_string(&ldtk->import, doc, json_get(node, "__identifier"), &layer.name, err) ||
        (type != LAYER_ENTITIES && !json_require(doc, node, "__gridSize", err)) ||
        !json_get_whole(doc, node, "__gridSize", 1, COLLIDE_UNIT, &instance.grid_size, err) ||
        !json_get_flag(doc, node, "visible", &instance.attributes.visible, err) ||
        !json_get_whole(doc, node, "__cWid", 0, INT32_MAX, &instance.columns, err) ||
        !json_get_whole(doc, node, "__cHei", 0, INT32_MAX, &instance.rows, err) ||
        !read_offset(doc, node, &instance.corner, err) ||
        !ldtk_find_def(&ldtk->layers, doc, json_get(node, "layerDefUid"), &def, err)) {
        return false;
    }
    instance.def = def;
    instance.attributes.layer = import_copy(&ldtk->import, &layer, sizeof layer, err);
    if (!instance.attributes.layer) {
        return json_error_at(doc, node, err);
    }
    if (!warn_of_other_lists(&instance, (enum ldtk_layer_type)type, err)) {
        return false;
    }
    bool has_tiles = type == LAYER_TILES || type == LAYER_AUTO;
    if (has_tiles && ldtk->version >= LDTK_VERSION(0, 4, 0) &&
        ldtk->version < LDTK_VERSION(0, 5, 0)) {
        instance.corner = corner; /* the offset is in the tiles' own places */
    }
    switch (type) {
    case LAYER_ENTITIES:
        return add_entities(&instance, err);
    case LAYER_INT_GRID:
        return add_int_grid(&instance, err);
    case LAYER_TILES:
        return add_tiles(&instance, "gridTiles", err);
    default:
        return add_auto_tiles(&instance, err);
    }
}
