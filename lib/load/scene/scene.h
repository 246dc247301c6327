/* Reads scenes and GeoJSON into a map whose `file` is set, as the readers of format.h do. */
#pragma once

#include "load/format.h"

/* One JSON document: an array of shapes, {"shapes":[...]}, GeoJSON, or a single shape. */
bool scene_read_json(struct map *map, const struct json *doc, size_t text_length,
                     const struct load_options *options, struct collide_error *err);

/* A shape a line, or a GeoJSON text sequence. */
bool scene_read_lines(struct map *map, struct source *source, const struct load_options *options,
                      struct collide_error *err);

/* One literal or WKT shape that spans lines. */
bool scene_read_text(struct map *map, struct text text, const struct load_options *options,
                     struct collide_error *err);
