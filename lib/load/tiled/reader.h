/* The parts of the Tiled reader. A function that is given a document says where it failed. */
#pragma once

#include "base/hash_table.h"
#include "format/document.h"
#include "load/import.h"
#include "load/tiled/model.h"

#define TILED_WITHOUT_BOUNDS "an infinite map has none; an \"optional\" rule skips such maps"

/* Reads one map, or all the maps of a world. Set `import` and zero the rest. */
struct tiled_reader {
    struct import import;
    struct arena kept;          /* until the reader is freed */
    struct arena scratch;       /* between a mark and its rewind */
    struct hash_table files;    /* tilesets and templates, by path and by inode */
    struct hash_table projects; /* by the folder of a map */
    size_t files_open, tilesets_read;
    property_array properties;
};

/* One map, as it is added to a space. */
struct tiled_map {
    struct tiled_reader *reader;
    const struct json *doc;
    struct space *space;
    const struct level *level;
    struct layout layout;
    struct tilesets tilesets;
    const struct project *project; /* NULL until a class is first met */
    int64_t next_id;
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

void tiled_reader_free(struct tiled_reader *reader);

/* Fails, saying what the document is instead, unless it has this role. */
bool tiled_check_role(const struct json *doc, enum file_role role, struct collide_error *err);

/* Reads a named file of either syntax into the arena. The path must outlive the document. */
bool tiled_load(struct tiled_reader *reader, const char *path, enum file_role role,
                struct arena *arena, struct json *doc, struct collide_error *err);

/* The tileset or template that the member `key` names, each read once. Gives NULL on failure. */
const void *tiled_follow(struct tiled_reader *reader, const struct json *doc, const cJSON *object,
                         const char *key, enum file_role role, struct collide_error *err);

/* properties.c */

/* Reads properties in the present form, a list, or in the old one, an object beside an object of
 * types. Either node may be NULL. */
bool properties_read(struct tiled_reader *reader, const struct json *doc, const cJSON *values,
                     const cJSON *types, struct properties *out, struct collide_error *err);

/* Reads the properties of an object, tile or layer. */
bool properties_of(struct tiled_reader *reader, const struct json *doc, const cJSON *owner,
                   struct properties *out, struct collide_error *err);

/* project.c */

enum class_user {
    CLASS_OF_OBJECT,
    CLASS_OF_TILE,
    CLASS_OF_LAYER,
};

/* Adds the defaults of the class, if the nearest project file at or above the map has it. */
bool project_inherit(struct tiled_map *tiled, const char *class_name, enum class_user user,
                     struct properties *properties, struct collide_error *err);

/* tileset.c */

/* Gives NULL on failure. With no node, it gives a tileset of plain tiles. */
struct tileset *tileset_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                             struct collide_error *err);

/* Reads an array of tilesets, or one alone, embedded or named. The node may be NULL. */
bool tilesets_read(struct tiled_reader *reader, const struct json *doc, const cJSON *node,
                   struct tilesets *out, struct collide_error *err);

/* Fails, without saying where, when no tileset has the gid. */
bool tilesets_find(const struct tilesets *tilesets, uint32_t gid, struct tile_use *out,
                   struct collide_error *err);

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
    struct affine offset; /* of the layer, its groups and its map */
    bool collapsed;       /* set as figure_place() does */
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
