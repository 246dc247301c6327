/* Reads one item of a scene or of GeoJSON: its shape, its id and its labels. */
#pragma once

#include "base/line_stream.h"
#include "format/shape_read.h"
#include "map/map.h"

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
};

void record_reader_free(struct record_reader *reader);

/* `number` is the id of an item that has none. Both say file, line and cause on failure, and
 * restart `shapes`, so that its warnings and its SRID are those of this item. */
bool record_read(struct record_reader *reader, const struct json *doc, const cJSON *node,
                 size_t number, struct item *out, struct collide_error *err);
bool record_read_line(struct record_reader *reader, const struct line *line, struct item *out,
                      struct collide_error *err);
