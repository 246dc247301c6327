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

/* The members that name an item, and then its "properties". */
void put_item_with_properties(struct json_writer *json, const struct item *item,
                              struct arena *scratch);

/* Begins a line of text with the item's place, kind and names. */
void write_item_label(FILE *out, const struct item *item, struct arena *scratch);

/* An item as `list` or `query` gives it. */
struct listed_item {
    const struct item *item;
    bool is_queried;  /* so its record has a place for a distance */
    bool is_measured; /* it has one */
    bool is_ranked;   /* by that distance, which text then shows too */
    int64_t distance;
};

void write_item_text(FILE *out, const struct listed_item *listed, struct arena *scratch);
void write_item_json(FILE *out, const struct listed_item *listed, struct arena *scratch);
void write_item_wkt(FILE *out, const struct listed_item *listed, struct arena *scratch);
void write_item_geojson(FILE *out, const struct listed_item *listed, struct arena *scratch);

/* As write_item_geojson(), without the end of the line. */
void write_item_feature(FILE *out, const struct listed_item *listed, struct arena *scratch);

/* Writes an object with a member for each property, and leaves it open. */
void begin_properties_json(struct json_writer *json, const char *key, struct properties properties);

/* `file` is the map that was searched. */
void write_pair_text(FILE *out, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch);
void write_pair_json(FILE *out, const char *file, const struct item *a, const struct item *b,
                     const struct question *question, struct arena *scratch);
