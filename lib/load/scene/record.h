/* Reads one item of a scene or of GeoJSON: its shape, its id and its labels. */
#pragma once

#include "base/line_stream.h"
#include "format/shape_read.h"
#include "map/map.h"

/* The keys by which a converter names the file and the line that it read. */
#define FILE_KEY "$file"
#define LINE_KEY "$line"

/* What the items of one file share. It points into itself, and must outlive them. */
struct scene {
    struct level level;
    struct layer layer;
    struct attributes plain[SHAPE_TYPE_COUNT]; /* for items with nothing but a shape and an id */
};

void scene_init(struct scene *scene, const char *file);

/* Zero it and set `scene` and `shapes.arena`, which receives the items. */
struct record_reader {
    const struct scene *scene;
    struct shape_reader shapes;
    struct arena json;         /* for the tree of one line */
    const struct layer *layer; /* of the last item, to share; clear it when the arena is reset */
    bool saw_geojson;
    bool takes_grids;          /* gives a grid as an entry without a shape; else it is an error */
    atomic_size_t *cell_count; /* of all grids so far, if they are to share MAX_CELLS */
};

void record_reader_free(struct record_reader *reader);

/* Makes the item of a shape that `shapes` has just read from a line in another syntax. The root of
 * `labels`, which may be NULL, is an object with the item's other keys. */
bool record_make(struct record_reader *reader, const struct collide_shape *shape,
                 const struct line *line, const struct json *labels, struct item *out,
                 struct collide_error *err);

/* `number` is the id of an item that has none. Both say file, line and cause on failure, and
 * restart `shapes`, so that its warnings and its SRID are those of this item. */
bool record_read(struct record_reader *reader, const struct json *doc, const cJSON *node,
                 size_t number, struct item *out, struct collide_error *err);
bool record_read_line(struct record_reader *reader, const struct line *line, struct item *out,
                      struct collide_error *err);

/* A string as it is, and any other value as JSON, in the arena. NULL when memory runs out. */
const char *record_value_text(struct arena *arena, const cJSON *node);

/* Reads a string, or a number as it prints. Leaves *out alone for an absent or null node. */
bool record_read_label(struct arena *arena, const struct json *doc, const cJSON *node,
                       const char **out, struct collide_error *err);

/* Reads those under "properties", and the object's keys that are neither geometry nor among
 * `labels`. With no labels, only the former. */
bool record_read_properties(struct arena *arena, const struct json *doc, const cJSON *object,
                            struct names labels, struct properties *out, struct collide_error *err);
