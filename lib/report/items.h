/* Writes answers, items and pairs, a line each. When `scratch` runs out of memory its `failed` is
 * set, and the line is not to be trusted. */
#pragma once

#include <stdio.h>

#include "format/json_write.h"
#include "map/map.h"
#include "relate/relate.h"

/* `id` is JSON text, such as "7" or "null". With NULL the answer has no "id" member. */
void write_answer_json(FILE *out, const char *id, bool result, enum collide_relation relation,
                       const struct collide_measure *measure);

/* The line for a batch's question that has no answer. `id` is JSON text, or NULL for null. */
void write_batch_error_json(FILE *out, const char *id, const char *message);

/* The members of an item's record that name it, as in a pair. */
void put_item_members(struct json_writer *json, const struct item *item, struct arena *scratch);

/* Begins a line of text with the item's place, kind and names. */
void write_item_label(FILE *out, const struct item *item, struct arena *scratch);

void write_item_text(FILE *out, const struct item *item, struct arena *scratch);
void write_item_json(FILE *out, const struct item *item, struct arena *scratch);
void write_item_wkt(FILE *out, const struct item *item, struct arena *scratch);
void write_item_geojson(FILE *out, const struct item *item, struct arena *scratch);

/* `file` is the map that was searched. */
void write_pair_text(FILE *out, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch);
void write_pair_json(FILE *out, const char *file, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch);
