/* The parts of the Tiled reader. A function that is given a document says where it failed. */
#pragma once

#include "base/hash_table.h"
#include "format/document.h"
#include "load/import.h"
#include "load/load.h"
#include "load/tiled/model.h"

#define TILED_WITHOUT_BOUNDS "an infinite map has none; an \"optional\" rule skips such maps"

/* Reads one map, or all the maps of a world. */
struct tiled_reader {
    struct import import;
    struct file_cache *cache; /* may be NULL */
    bool isolated;            /* it reads for the cache, so it may look at no other file */
    struct arena kept;        /* until the reader is freed */
    struct arena scratch;     /* between a mark and its rewind */
    property_array properties;

    struct hash_table files; /* tilesets, templates and projects, by path and by inode */
    size_t files_open, serials;
    struct hash_table projects;     /* by the folder of a map */
    struct hash_table stale_warned; /* a set of tilesets, each with a map's file */

    const char *map_file;          /* of the present map */
    const struct project *project; /* of that map; NULL until it is first needed */
    size_t project_uses;           /* grows whenever something is read that depends on it */
};

/* One map, as it is added to a space. */
struct tiled_map {
    struct tiled_reader *reader;
    const struct json *doc;
    struct space *space;
    const struct level *level;
    struct layout layout;
    struct tilesets tilesets;
    int64_t next_id;
    bool states_all; /* see tiled_states_all() */
};

/* A layer, with what it has from the groups round it. */
struct layer_scope {
    const struct layer *layer;
    struct names groups;
    double x, y;
    bool visible;
};

/* files.c */

enum file_role {
    ROLE_MAP,
    ROLE_TILESET,
    ROLE_TEMPLATE,
    ROLE_WORLD,
    ROLE_PROJECT,
};

struct tiled_reader tiled_reader_for(struct map *map, const struct load_options *options);
void tiled_reader_free(struct tiled_reader *reader);

/* Fails, saying what the document is instead, unless it has this role. */
bool tiled_check_role(const struct json *doc, enum file_role role, struct collide_error *err);

/* Reads a named file of either syntax into the arena. The path must outlive the document.
 * *tree_bytes is what was spent beyond the size of the text, to take back when the arena is freed.
 */
bool tiled_load(struct tiled_reader *reader, const char *path, enum file_role role,
                struct arena *arena, struct json *doc, size_t *tree_bytes,
                struct collide_error *err);

/* The tileset_ref, tiled_object or project in a file, each read once. Gives NULL on failure. */
void *tiled_content(struct tiled_reader *reader, const char *path, enum file_role role,
                    struct collide_error *err);

/* As tiled_content(), for the file that the member `key` names. */
void *tiled_follow(struct tiled_reader *reader, const struct json *doc, const cJSON *object,
                   const char *key, enum file_role role, struct collide_error *err);

/* Is it JSON that Tiled itself saved? That states every number, even where it is 0. */
bool tiled_states_all(const struct json *doc);

/* Warns that a member, which may hold geometry, has no meaning where it stands. */
bool tiled_warn_stray(struct tiled_reader *reader, const struct json *doc, const cJSON *member,
                      struct collide_error *err);

/* properties.c */

/* Reads properties in the present form, a list, or in the old one, an object beside an object of
 * types. Either node may be NULL. */
bool properties_read(struct tiled_reader *reader, const struct json *doc, const cJSON *values,
                     const cJSON *types, struct properties *out, struct collide_error *err);

/* Reads the properties of an object, tile or layer. */
bool properties_of(struct tiled_reader *reader, const struct json *doc, const cJSON *owner,
                   struct properties *out, struct collide_error *err);

/* As import_excuse(), after a list of properties could not be read. */
bool tiled_excuse(struct tiled_reader *reader, const char *what, const struct json *doc,
                  const cJSON *node, struct collide_error *err);

/* project.c */

enum class_user {
    CLASS_OF_OBJECT,
    CLASS_OF_TILE,
    CLASS_OF_LAYER,
    CLASS_OF_MAP,
    CLASS_OF_PROPERTY,
};

/* The document must outlive the project. Gives NULL on failure. */
const struct project *project_read(struct tiled_reader *reader, const struct json *doc,
                                   struct collide_error *err);

/* The nearest project at or above the present map, which is empty if there is none. Gives NULL on
 * failure. */
const struct project *project_of_map(struct tiled_reader *reader, struct collide_error *err);

/* Gives the members of a class that is the type of a property, as a list of properties in the
 * project's document, or NULL if the map's project has no such class. */
bool project_members(struct tiled_reader *reader, const char *class_name, const cJSON **out,
                     struct collide_error *err);

/* Adds the defaults of the class, if the nearest project file at or above the map has it. */
bool project_inherit(struct tiled_reader *reader, const char *class_name, enum class_user user,
                     struct properties *properties, struct collide_error *err);

/* tileset.c */

/* Gives NULL on failure. */
const struct tileset *tileset_read(struct tiled_reader *reader, const struct json *doc,
                                   const cJSON *node, struct collide_error *err);

/* Gives NULL on failure, without saying where. */
struct tileset_ref *tileset_refer(struct tiled_reader *reader, const struct tileset *tileset,
                                  const char *file, size_t serial, struct collide_error *err);

/* Reads an array of tilesets, or one alone, embedded or named. The node may be NULL. */
bool tilesets_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                   struct tilesets *out, struct collide_error *err);

/* Fails, without saying where, when no tileset has the gid. */
bool tilesets_find(struct tiled_reader *reader, const struct tilesets *tilesets, uint32_t gid,
                   struct tile_use *out, struct collide_error *err);

/* object.c */

/* Its points go into the arena. */
bool object_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                 const struct tilesets *tilesets, struct arena *arena, struct tiled_object *out,
                 struct collide_error *err);

/* Gives NULL on failure. */
const struct tiled_object *template_read(struct tiled_reader *reader, const struct json *doc,
                                         struct collide_error *err);

/* placement.c: both functions give NULL on failure, without saying where. */

struct placement {
    struct import *import;
    const struct layout *layout;
    struct affine offset;   /* of the layer, its groups and its map */
    bool collapsed;         /* set as figure_place() does */
    struct shape_flaw flaw; /* the first that is met; its offset is from 0,0 */
};

const struct collide_shape *place_object(struct placement *placement,
                                         const struct tiled_object *object,
                                         struct collide_error *err);

/* For the cell at the lattice's origin. */
const struct collide_shape *place_cell(struct placement *placement, const struct tile_use *use,
                                       struct collide_error *err);

/* tile_data.c */

enum compression {
    UNCOMPRESSED,
    ZLIB,
    GZIP,
    ZSTD,
};

/* Both give exactly grid->columns * grid->rows gids in the arena, or NULL without saying where.
 * Neither takes more memory than the text could fill. */

/* grid->line is where the text begins. It becomes the line of the first row, or of the fault, and
 * grid->lines_each_row is set. */
uint32_t *tile_data_from_csv(struct arena *arena, const char *text, struct cell_grid *grid,
                             struct collide_error *err);
uint32_t *tile_data_from_base64(struct arena *arena, const char *text, enum compression compression,
                                const struct cell_grid *grid, struct collide_error *err);

/* items.c */

bool tiled_add_objects(struct tiled_map *tiled, const struct layer_scope *scope, const cJSON *layer,
                       struct collide_error *err);
bool tiled_add_cells(struct tiled_map *tiled, const struct layer_scope *scope, const cJSON *layer,
                     struct collide_error *err);

/* layers.c */

/* Adds the map's items to the space, moved by (x, y). The document's name must live in the map. */
bool tiled_add_map(struct tiled_reader *reader, const struct json *doc, struct space *space,
                   double x, double y, struct collide_error *err);
