/* Indexes the definitions of an LDtk project, and has the checks that all its readers share. */
#include "load/ldtk/reader.h"

#include "base/text.h"

typedef bool read_def(struct ldtk *ldtk, const struct json *doc, const cJSON *node, void *def,
                      struct collide_error *err);

bool ldtk_refuse_nulls(const struct json *doc, const cJSON *object, const char *const *keys,
                       struct collide_error *err)
{
    const cJSON *member;
    cJSON_ArrayForEach(member, object) {
        for (size_t i = 0; member->type == cJSON_NULL && member->string && keys[i]; i++) {
            if (text_equal(member->string, keys[i])) {
                return json_fail(doc, member, err, "is null, but the geometry depends on it");
            }
        }
    }
    return true;
}

bool ldtk_require_array(const struct json *doc, const cJSON *object, const char *key,
                        const cJSON **out, struct collide_error *err)
{
    return json_require(doc, object, key, err) && json_get_array(doc, object, key, out, err);
}

bool ldtk_warn_unread(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      const char *what, struct collide_error *err)
{
    return map_warn_unread(ldtk->import.map, doc->name, json_line(doc, node), what, err) ||
           json_error_at(doc, node, err);
}

/* The key's value, which starts as `size` bytes of zero. Gives NULL when memory runs out. */
static void *record_for(struct ldtk *ldtk, struct hash_table *table, const void *key,
                        size_t key_size, size_t size)
{
    void **place = hash_table_slot(table, &ldtk->kept, key, key_size);
    if (place && !*place) {
        *place = arena_zeroed(&ldtk->kept, 1, size);
    }
    return place ? *place : NULL;
}

static bool read_layer(struct ldtk *ldtk, const struct json *doc, const cJSON *node, void *def,
                       struct collide_error *err)
{
    struct ldtk_layer_def *layer = def;
    const cJSON *values = NULL;
    const cJSON *uid = json_get(node, "tilesetDefUid");
    const void *tileset;
    if (!ldtk_find_def(&ldtk->tilesets, doc,
                       json_given(uid) ? uid : json_get(node, "autoTilesetDefUid"), &tileset,
                       err) ||
        !LDTK_REFUSE_NULLS(doc, node, err, "tilePivotX", "tilePivotY") ||
        !json_get_number(doc, node, "tilePivotX", &layer->pivot_x, err) ||
        !json_get_number(doc, node, "tilePivotY", &layer->pivot_y, err) ||
        !json_get_array(doc, node, "intGridValues", &values, err)) {
        return false;
    }
    layer->tileset = tileset;
    int64_t position = 0;
    const cJSON *entry;
    cJSON_ArrayForEach(entry, values) {
        int64_t value = ++position; /* all that old files have */
        if (!json_get_whole(doc, entry, "value", 0, UINT32_MAX, &value, err)) {
            return false;
        }
        uint32_t key = (uint32_t)value;
        const char **name =
            (const char **)record_for(ldtk, &layer->names, &key, sizeof key, sizeof *name);
        if (!name) {
            return json_fail_memory(doc, entry, err);
        }
        *name = "";
        if (!import_string(&ldtk->import, doc, json_get(entry, "identifier"), name, err)) {
            return false;
        }
    }
    return true;
}

static struct ldtk_tile *tile_named(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                                    struct ldtk_tileset *tileset, struct collide_error *err)
{
    int64_t id = 0;
    if (!json_read_whole(doc, node, 0, UINT32_MAX, &id, err)) {
        return NULL;
    }
    uint32_t key = (uint32_t)id;
    struct ldtk_tile *tile = record_for(ldtk, &tileset->tiles, &key, sizeof key, sizeof *tile);
    if (!tile) {
        json_fail_memory(doc, node, err);
    }
    return tile;
}

static bool read_enum_tag(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                          struct ldtk_tileset *tileset, struct collide_error *err)
{
    const char *tag = "";
    const cJSON *ids = NULL;
    if (!import_string(&ldtk->import, doc, json_get(node, "enumValueId"), &tag, err) ||
        !json_get_array(doc, node, "tileIds", &ids, err)) {
        return false;
    }
    const cJSON *id;
    cJSON_ArrayForEach(id, ids) {
        struct ldtk_tile *tile = tile_named(ldtk, doc, id, tileset, err);
        if (!tile) {
            return false;
        }
        if (!ARRAY_PUSH_IN(&ldtk->import.map->arena, &tile->tags, tag)) {
            return json_fail_memory(doc, id, err);
        }
    }
    return true;
}

static bool read_custom_data(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                             struct ldtk_tileset *tileset, struct collide_error *err)
{
    struct ldtk_tile *tile = json_require(doc, node, "tileId", err)
                                 ? tile_named(ldtk, doc, json_get(node, "tileId"), tileset, err)
                                 : NULL;
    if (!tile) {
        return false;
    }
    bool ok =
        import_property(&ldtk->import, &ldtk->properties, "data", json_get(node, "data"), err) &&
        import_properties(&ldtk->import, &ldtk->properties, &tile->properties, err);
    return ok || json_error_at(doc, node, err);
}

static bool read_tileset(struct ldtk *ldtk, const struct json *doc, const cJSON *node, void *def,
                         struct collide_error *err)
{
    struct ldtk_tileset *tileset = def;
    const cJSON *tags = NULL;
    const cJSON *data = NULL;
    tileset->name = "";
    bool ok =
        LDTK_REFUSE_NULLS(doc, node, err, "tileGridSize") &&
        import_string(&ldtk->import, doc, json_get(node, "identifier"), &tileset->name, err) &&
        json_get_number(doc, node, "tileGridSize", &tileset->tile_size, err) &&
        json_get_array(doc, node, "enumTags", &tags, err) &&
        json_get_array(doc, node, "customData", &data, err);
    for (const cJSON *entry = tags ? tags->child : NULL; ok && entry; entry = entry->next) {
        ok = read_enum_tag(ldtk, doc, entry, tileset, err);
    }
    for (const cJSON *entry = data ? data->child : NULL; ok && entry; entry = entry->next) {
        ok = read_custom_data(ldtk, doc, entry, tileset, err);
    }
    return ok;
}

bool ldtk_read_entity(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      const char *tags_key, struct ldtk_entity *entity, struct collide_error *err)
{
    const cJSON *tags = NULL;
    if (!LDTK_REFUSE_NULLS(doc, node, err, "width", "height", "pivotX", "pivotY", "__pivot") ||
        !json_get_number(doc, node, "width", &entity->width, err) ||
        !json_get_number(doc, node, "height", &entity->height, err) ||
        !json_get_array(doc, node, tags_key, &tags, err)) {
        return false;
    }
    if (!tags) {
        return true;
    }
    const char **names =
        ARENA_NEW(&ldtk->import.map->arena, const char *, (size_t)cJSON_GetArraySize(tags));
    if (!names) {
        return json_fail_memory(doc, tags, err);
    }
    entity->tags = (struct names){names, 0};
    for (const cJSON *tag = tags->child; tag; tag = tag->next) {
        names[entity->tags.count] = "";
        if (!import_string(&ldtk->import, doc, tag, &names[entity->tags.count++], err)) {
            return false;
        }
    }
    return true;
}

static bool read_entity(struct ldtk *ldtk, const struct json *doc, const cJSON *node, void *def,
                        struct collide_error *err)
{
    struct ldtk_entity *entity = def;
    entity->width = entity->height = NAN;
    return ldtk_read_entity(ldtk, doc, node, "tags", entity, err) &&
           json_get_number(doc, node, "pivotX", &entity->pivot[0], err) &&
           json_get_number(doc, node, "pivotY", &entity->pivot[1], err);
}

static bool read_all(struct ldtk *ldtk, const struct json *doc, const char *key,
                     struct hash_table *table, size_t size, read_def *read,
                     struct collide_error *err)
{
    const cJSON *list = NULL;
    if (!json_get_array(doc, json_get(doc->root, "defs"), key, &list, err)) {
        return false;
    }
    const cJSON *node;
    cJSON_ArrayForEach(node, list) {
        int64_t uid = 0;
        if (!json_check_object(doc, node, err) || !json_require(doc, node, "uid", err) ||
            !json_get_whole(doc, node, "uid", INT32_MIN, INT32_MAX, &uid, err)) {
            return false;
        }
        if (hash_table_get(table, &uid, sizeof uid)) {
            return json_fail(doc, json_get(node, "uid"), err, "another definition has this uid");
        }
        void *def = record_for(ldtk, table, &uid, sizeof uid, size);
        if (!(def ? read(ldtk, doc, node, def, err) : json_fail_memory(doc, node, err))) {
            return false;
        }
    }
    return true;
}

bool ldtk_read_defs(struct ldtk *ldtk, const struct json *doc, struct collide_error *err)
{
    return json_require(doc, doc->root, "defs", err) &&
           json_check_object(doc, json_get(doc->root, "defs"), err) &&
           read_all(ldtk, doc, "tilesets", &ldtk->tilesets, sizeof(struct ldtk_tileset),
                    read_tileset, err) &&
           read_all(ldtk, doc, "layers", &ldtk->layers, sizeof(struct ldtk_layer_def), read_layer,
                    err) &&
           read_all(ldtk, doc, "entities", &ldtk->entities, sizeof(struct ldtk_entity), read_entity,
                    err);
}

bool ldtk_find_def(const struct hash_table *defs, const struct json *doc, const cJSON *uid,
                   const void **out, struct collide_error *err)
{
    int64_t key = INT64_MIN;
    bool ok = json_read_whole(doc, uid, INT32_MIN, INT32_MAX, &key, err);
    *out = hash_table_get(defs, &key, sizeof key);
    return ok;
}
