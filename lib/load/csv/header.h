/* What the names in a table's header mean. */
#pragma once

#include "load/csv/table.h"

/* The columns that `list` writes. `query` adds the last. */
enum listing_column {
    LISTING_FILE,
    LISTING_LINE,
    LISTING_ID,
    LISTING_NAME,
    LISTING_CLASS,
    LISTING_LAYER,
    LISTING_LEVEL,
    LISTING_KIND,
    LISTING_TILESET,
    LISTING_TILE,
    LISTING_PROPERTIES,
    LISTING_SHAPE,
    LISTING_DISTANCE,
    LISTING_COUNT
};

extern const char *const csv_listing_columns[LISTING_COUNT];

/* Do the names include some that hold geometry? With `wanted`, the text of --columns, only those
 * count. */
bool csv_names_geometry(string_array names, const char *wanted);

/* Sets all in the table that follows from those names, which it keeps. csv_names_geometry() must
 * hold for them. Fails without saying where when a name stands twice, or the geometry could be in
 * several places. */
bool csv_read_header(struct csv_table *table, string_array names, const char *wanted,
                     struct arena *arena, struct collide_error *err);

/* For a table that was read without --columns: the names of properties, such as "width,height",
 * that look like the size of its points. NULL if it has none. */
const char *csv_unread_size(const struct csv_table *table);

/* Fails when the text of --columns names too many or too few. */
bool csv_check_wanted(const char *wanted, struct collide_error *err);
