/* Reads scenes and GeoJSON into a map whose `file` is set, as the readers of format.h do. */
#pragma once

#include "load/format.h"
#include "load/scene/record.h"

/* One JSON document: an array of shapes, {"shapes":[...]}, GeoJSON, or a single shape. */
bool scene_read_json(struct map *map, const struct json *doc, size_t text_length,
                     const struct load_options *options, struct collide_error *err);

/* A GeoJSON text sequence. */
bool scene_read_sequence(struct map *map, struct source *source, const struct load_options *options,
                         struct collide_error *err);

/* A shape a line. */
bool scene_read_lines(struct map *map, struct source *source, const struct load_options *options,
                      struct collide_error *err);

/* Reads a line in some syntax, as record_read_line() does. Runs on any thread. */
typedef bool row_reader(const void *syntax, struct record_reader *reader, const struct line *line,
                        struct item *out, struct collide_error *err);

/* An item for each line that lines_run() gives. */
bool scene_read_rows(struct map *map, struct source *source, const struct load_options *options,
                     row_reader *read, const void *syntax, struct collide_error *err);

/* One literal or WKT shape that spans lines. */
bool scene_read_text(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err);
