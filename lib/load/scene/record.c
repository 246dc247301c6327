#include "load/scene/record.h"

#include <math.h>
#include <string.h>

#include "base/git_hints.h"
#include "base/text.h"
#include "load/scene/grid.h"

/* The keys that are no properties. The later ones count only beside "shape", as `list` writes, and
 * the last three only in a whole record: see read_tile(). */
static const char *const label_keys[] = {"id",      "name", "class",   "layer", "properties",
                                         "level",   "kind", "file",    "line",  "bbox",
                                         "tileset", "tile", "distance"};
enum {
    KEYS_OF_ANY_ITEM = 5,
    KEYS_BEFORE_TILE = 10
};

typedef ARRAY(struct property) property_list;

void scene_init(struct scene *scene, const char *file)
{
    scene->level = (struct level){.file = file, .line = 1};
    scene->layer = (struct layer){.level = &scene->level, .name = ""};
    for (int type = 0; type < SHAPE_TYPE_COUNT; type++) {
        scene->plain[type] = (struct attributes){.layer = &scene->layer,
                                                 .name = "",
                                                 .class_name = "",
                                                 .kind = (enum item_kind)type,
                                                 .visible = true};
    }
}

void record_reader_free(struct record_reader *reader)
{
    shape_reader_free(&reader->shapes);
    arena_free(&reader->json);
}

const char *record_value_text(struct arena *arena, const cJSON *node)
{
    return cJSON_IsString(node) ? arena_strdup(arena, node->valuestring) : json_print(arena, node);
}

static bool is_text(const cJSON *node)
{
    return cJSON_IsString(node) || (cJSON_IsNumber(node) && isfinite(node->valuedouble));
}

bool record_read_label(struct arena *arena, const struct json *doc, const cJSON *node,
                       const char **out, struct collide_error *err)
{
    if (!json_given(node)) {
        return true;
    }
    if (!is_text(node)) {
        return json_fail(doc, node, err, "expected a string or a number");
    }
    *out = record_value_text(arena, node);
    return *out || error_memory(err);
}

static bool read_id(struct arena *arena, const struct json *doc, const cJSON *node,
                    struct item *item, struct collide_error *err)
{
    item->id_given = node && node->type != cJSON_NULL;
    item->id_is_number = node && node->type == cJSON_Number;
    if (item->id_is_number && fabs(node->valuedouble) < 0x1p53 &&
        (double)(int64_t)node->valuedouble == node->valuedouble) {
        item->number = (int64_t)node->valuedouble;
        return true;
    }
    return record_read_label(arena, doc, node, &item->id_text, err);
}

static bool add_property(struct arena *arena, property_list *list, const cJSON *member)
{
    struct property property = {.name = arena_strdup(arena, member->string),
                                .text = record_value_text(arena, member),
                                .is_string = cJSON_IsString(member)};
    return property.name && property.text && ARRAY_PUSH_IN(arena, list, property);
}

static int compare_properties(const void *a, const void *b)
{
    return strcmp(((const struct property *)a)->name, ((const struct property *)b)->name);
}

bool record_read_properties(struct arena *arena, const struct json *doc, const cJSON *object,
                            struct names labels, struct properties *out, struct collide_error *err)
{
    const cJSON *nested = json_get(object, "properties");
    if (json_given(nested) && !cJSON_IsObject(nested)) {
        return json_fail(doc, nested, err, "expected an object");
    }
    property_list list = {0};
    const cJSON *member;
    cJSON_ArrayForEach(member, object) {
        if (labels.count && !json_shape_key(member->string) &&
            text_find(member->string, labels.list, labels.count) < 0 &&
            !add_property(arena, &list, member)) {
            return error_memory(err);
        }
    }
    cJSON_ArrayForEach(member, nested) {
        if (!add_property(arena, &list, member)) {
            return error_memory(err);
        }
    }
    ARRAY_SORT(&list, compare_properties);
    for (size_t i = 1; i < list.count; i++) {
        if (compare_properties(&list.items[i - 1], &list.items[i]) == 0) {
            return json_fail(doc, nested, err, "the property '%.80s' is repeated",
                             list.items[i].name);
        }
    }
    *out = (struct properties){list.items, list.count};
    return true;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* A level that a record names is not yet one of its space; see loader.c. */
static const struct layer *layer_for(struct record_reader *reader, const char *name,
                                     const char *level_name)
{
    const struct layer *last = reader->layer ? reader->layer : &reader->scene->layer;
    const char *own_name = reader->scene->level.name;
    level_name = level_name ? level_name : own_name;
    if (same_text(name, last->name) && same_text(level_name, last->level->name)) {
        return last;
    }
    struct arena *arena = reader->shapes.arena;
    struct layer layer = {.level = &reader->scene->level, .name = name};
    if (!same_text(level_name, own_name)) {
        struct level level = reader->scene->level;
        level.name = level_name;
        layer.level = arena_copy(arena, &level, sizeof level);
    }
    return reader->layer = layer.level ? arena_copy(arena, &layer, sizeof layer) : NULL;
}

static bool read_kind(const struct json *doc, const cJSON *object, struct attributes *attributes,
                      struct collide_error *err)
{
    const char *name = item_kind_names[attributes->kind];
    if (!json_get_string(doc, object, "kind", &name, err)) {
        return false;
    }
    int kind = text_find(name, item_kind_names, KIND_COUNT);
    if (kind < 0) {
        error_unknown(err, "kind", name, item_kind_names, KIND_COUNT);
        return json_error_at(doc, json_get(object, "kind"), err);
    }
    attributes->kind = (enum item_kind)kind;
    return true;
}

/* Games have keys of their own by these names, so they are labels only in a whole record, and in
 * the form that `list` writes. Tells whether they are. */
static bool read_tile(struct arena *arena, const cJSON *object, struct attributes *attributes)
{
    const cJSON *tileset = json_get(object, "tileset");
    const cJSON *tile = tileset ? json_get(object, "tile") : NULL;
    if (!tile || !json_get(object, "file") || !json_get(object, "bbox") ||
        !json_get(object, "properties")) {
        return false;
    }
    if (!cJSON_IsString(tileset) || !cJSON_IsNumber(tile)) {
        return cJSON_IsNull(tileset) && cJSON_IsNull(tile);
    }
    double number = tile->valuedouble;
    if (number < 0 || number > UINT32_MAX || number != floor(number)) {
        return false;
    }
    attributes->tileset = arena_strdup(arena, tileset->valuestring);
    attributes->tile_number = (uint32_t)number;
    return true;
}

/* In GeoJSON a label is a foreign member or a property, and either may be of any type. */
static const cJSON *label_node(const cJSON *object, const char *key, bool geojson)
{
    const cJSON *node = json_get(object, key);
    if (!geojson || cJSON_IsNull(node) || is_text(node)) {
        return node;
    }
    const cJSON *property = json_get(json_get(object, "properties"), key);
    return cJSON_IsString(property) ? property : NULL;
}

static bool read_attributes(struct record_reader *reader, const struct json *doc,
                            const cJSON *object, struct item *item, struct collide_error *err)
{
    struct arena *arena = reader->shapes.arena;
    bool geojson = is_geojson(object);
    bool listed = !geojson && json_get(object, "shape");
    reader->saw_geojson |= geojson;

    struct attributes attributes = *item->attributes;
    const char *layer = "";
    const char *level = NULL;
    struct names labels = {label_keys, geojson ? 0 : listed ? KEYS_BEFORE_TILE : KEYS_OF_ANY_ITEM};
    if (listed && read_tile(arena, object, &attributes)) {
        const cJSON *distance = json_get(object, "distance");
        bool is_measure = !json_given(distance) || cJSON_IsNumber(distance);
        labels.count = is_measure ? COUNT_OF(label_keys) : COUNT_OF(label_keys) - 1;
    }
    if (!record_read_label(arena, doc, label_node(object, "name", geojson), &attributes.name,
                           err) ||
        !record_read_label(arena, doc, label_node(object, "class", geojson), &attributes.class_name,
                           err) ||
        !record_read_label(arena, doc, label_node(object, "layer", geojson), &layer, err) ||
        (listed && !record_read_label(arena, doc, json_get(object, "level"), &level, err)) ||
        (listed && !read_kind(doc, object, &attributes, err)) ||
        !record_read_properties(arena, doc, object, labels, &attributes.properties, err)) {
        return false;
    }
    if (attributes.kind == KIND_CELL && !item->id_text) {
        item->id_text = item_id(item, arena); /* or its number would pass for a column and row */
        item->id_is_number = true;
    }
    attributes.layer = layer_for(reader, layer, level);
    item->attributes = arena_copy(arena, &attributes, sizeof attributes);
    return !arena->failed || error_memory(err);
}

static struct item plain_item(const struct record_reader *reader, const struct collide_shape *shape,
                              size_t line, size_t number)
{
    return (struct item){.shape = shape,
                         .attributes = &reader->scene->plain[shape->type],
                         .number = (int64_t)number,
                         .line = line < UINT32_MAX ? (uint32_t)line : UINT32_MAX};
}

/* Gives the item attributes of its own if the shape that was just read repeats a vertex. */
static bool keep_flaw(struct record_reader *reader, struct item *item, struct collide_error *err)
{
    if (!reader->shapes.repeats) {
        return true;
    }
    struct arena *arena = reader->shapes.arena;
    struct shape_flaw flaw = {.kind = FLAW_REPEATED_VERTEX,
                              .offset = vec_sub(reader->shapes.repeated, item->shape->box.min)};
    struct attributes attributes = *item->attributes;
    attributes.flaw = arena_copy(arena, &flaw, sizeof flaw);
    item->attributes = arena_copy(arena, &attributes, sizeof attributes);
    return (attributes.flaw && item->attributes) || error_memory(err);
}

bool record_make(struct record_reader *reader, const struct collide_shape *shape,
                 const struct line *line, const struct json *labels, struct item *out,
                 struct collide_error *err)
{
    *out = plain_item(reader, shape, line->line, line->number);
    if (!keep_flaw(reader, out, err)) {
        return false;
    }
    return !labels ||
           (read_id(reader->shapes.arena, labels, json_get(labels->root, "id"), out, err) &&
            read_attributes(reader, labels, labels->root, out, err));
}

bool record_read(struct record_reader *reader, const struct json *doc, const cJSON *node,
                 size_t number, struct item *out, struct collide_error *err)
{
    shape_reader_restart(&reader->shapes);
    reader->shapes.written = SHAPE_POLYGON;
    const struct collide_shape *shape = json_shape(&reader->shapes, doc, node, err);
    if (!shape) {
        /* To ask first would cost every other item a search of its keys. */
        return reader->takes_grids && grid_is_item(node) && grid_read(reader, doc, node, out, err);
    }
    if (shape->type == SHAPE_GROUP && json_get(node, FILE_KEY)) {
        return json_fail(doc, json_get(node, FILE_KEY), err,
                         "scenes that name their files must follow one another from the first "
                         "value on, and not be in an array");
    }
    /* Only of a converter's output: in a stored scene these keys have always been properties. */
    if (doc->has_adopted_lines && json_get(node, "cells") && json_get(node, "cell") &&
        !json_get(node, "type")) {
        return json_fail(doc, node, err,
                         "has \"cell\" and \"cells\", but lacks \"type\": \"grid\"");
    }
    *out = plain_item(reader, shape, json_line(doc, node), number);
    if (shape->type == SHAPE_POLYGON) {
        out->attributes = &reader->scene->plain[reader->shapes.written];
    }
    if (!keep_flaw(reader, out, err)) {
        return false;
    }
    if (node->type != cJSON_Object) {
        return true;
    }
    /* GeoJSON defines the id only of a Feature. */
    const cJSON *id = reader->shapes.id;
    if (id && !is_text(id) && geojson_is_typed(node) && !json_get(node, "geometry")) {
        id = NULL;
    }
    return read_id(reader->shapes.arena, doc, id, out, err) &&
           (!reader->shapes.labelled || read_attributes(reader, doc, node, out, err));
}

bool record_read_line(struct record_reader *reader, const struct line *line, struct item *out,
                      struct collide_error *err)
{
    const char *file = reader->scene->level.file;
    char first = line->text[0];
    if (line->has_nul) {
        error_set(err, NUL_IN_LINE);
        return error_at(err, file, line->line);
    }
    if (first == '{' || first == '[' || first == '"') {
        struct json doc;
        arena_reset(&reader->json);
        return json_parse_shapes(&doc, &reader->json, file, line->line, line->text, line->length,
                                 err) &&
               record_read(reader, &doc, doc.root, line->number, out, err);
    }
    shape_reader_restart(&reader->shapes);
    const struct collide_shape *shape = text_shape(&reader->shapes, line->text, err);
    if (!shape) {
        return !git_find_conflict_marker(file, line->text, line->line, err) &&
               error_at(err, file, line->line);
    }
    return record_make(reader, shape, line, NULL, out, err);
}
