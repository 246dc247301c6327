/* The parts of the LDtk reader. Each function says where it failed. */
#pragma once

#include "base/hash_table.h"
#include "format/document.h"
#include "load/import.h"

struct ldtk_layer_def {
    double pivot_x, pivot_y;            /* of its tiles */
    struct hash_table names;            /* of IntGrid values, by uint32_t */
    const struct ldtk_tileset *tileset; /* for layers before 0.6, which name none; may be NULL */
};

struct ldtk_tile {
    string_array tags;
    struct properties properties;
};

struct ldtk_tileset {
    const char *name;
    double tile_size;
    struct hash_table tiles; /* those with tags or data, by uint32_t */
};

/* An entity's own fields go before those of its definition, which old files need. */
struct ldtk_entity {
    double width, height; /* NAN until one is read */
    double pivot[2];
    struct names tags;
};

#define LDTK_VERSION(major, minor, patch) ((major)*1000000 + (minor)*1000 + (patch))

/* Set `import` and `version`, and zero the rest. */
struct ldtk {
    struct import import;
    int version; /* of the project's format, as LDTK_VERSION() gives it */
    struct arena kept;
    struct hash_table layers, tilesets, entities; /* the definitions, by int64_t uid */
    property_array properties;
    int64_t entities_counted;
};

/* As `generates` in struct map_format. */
bool ldtk_generates(const char *path);

/* Fails when the object has null for one of the keys, which end with NULL. A getter would take it
 * for absent, and leave the geometry at its default. */
bool ldtk_refuse_nulls(const struct json *doc, const cJSON *object, const char *const *keys,
                       struct collide_error *err);
#define LDTK_REFUSE_NULLS(doc, object, err, ...) \
    ldtk_refuse_nulls(doc, object, (const char *const[]){__VA_ARGS__, NULL}, err)

/* Gives the array under the key, and fails when there is none. */
bool ldtk_require_array(const struct json *doc, const cJSON *object, const char *key,
                        const cJSON **out, struct collide_error *err);

/* As map_warn_unread(), at the node. */
bool ldtk_warn_unread(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      const char *what, struct collide_error *err);

bool ldtk_read_defs(struct ldtk *ldtk, const struct json *doc, struct collide_error *err);

/* Sets *out to the definition that the node names by its uid, or to NULL. The node may be NULL. */
bool ldtk_find_def(const struct hash_table *defs, const struct json *doc, const cJSON *uid,
                   const void **out, struct collide_error *err);

/* Reads the size and the array of strings `tags_key`, and leaves alone what is absent. */
bool ldtk_read_entity(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      const char *tags_key, struct ldtk_entity *entity, struct collide_error *err);

/* Reads the fields of an entity or a level. */
bool ldtk_read_fields(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                      struct properties *out, struct collide_error *err);

/* Adds the items of one of a level's layers; `corner` moves to the level. */
bool ldtk_add_layer(struct ldtk *ldtk, const struct json *doc, const cJSON *node,
                    struct space *space, const struct level *level, struct affine corner,
                    struct collide_error *err);
