/* Writes shapes as text that reads back. */
#pragma once

#include "format/json_write.h"

/* In the form of a scene file. `key` is the member's, or NULL in an array. */
void write_shape_json(struct json_writer *json, const char *key, const struct collide_shape *shape);

/* WKT and GeoJSON have no curves, so the shape must come from shape_tessellated(). */
void write_shape_wkt(FILE *out, const struct collide_shape *shape);
void write_shape_geojson(struct json_writer *json, const char *key,
                         const struct collide_shape *shape);
