/* Writes the results of a join: a line for each match of a row, or one line if it has none. When
 * `scratch` runs out of memory its `failed` is set, and the lines are not to be trusted. */
#pragma once

#include <stdio.h>

#include "map/join.h"
#include "map/selector/key.h"

/* The selector keys whose values are written with each item. */
typedef ARRAY(struct selector_key) key_array;

/* Writes the names of the rows' columns, and then those that a join adds. An added name that is
 * taken, in any case, gets _2 or the next free number. */
void write_join_header(FILE *out, struct names columns, key_array keep, struct arena *scratch);

struct join_row {
    struct item item;    /* with `fields`, only its shape need be set */
    struct names fields; /* of a row of CSV; without them the item is written as `list` does */
};

void write_join_csv(FILE *out, const struct join_row *row, match_array matches, key_array keep,
                    struct arena *scratch);

void write_join_json(FILE *out, const struct item *row, match_array matches, key_array keep,
                     struct arena *scratch);
