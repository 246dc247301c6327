/* Reads CSV and TSV: first the header, and then each row by itself, on any thread. */
#pragma once

#include "load/load.h"
#include "load/scene/record.h"

#define CSV_NO_COLUMN SIZE_MAX

/* What a column is for. Any other column is a property. */
enum csv_role {
    CSV_X, /* or x1 */
    CSV_Y,
    CSV_W,
    CSV_H,
    CSV_R,
    CSV_X2,
    CSV_Y2,
    CSV_SHAPE,
    CSV_ID,
    CSV_NAME,
    CSV_CLASS,
    CSV_LAYER,
    CSV_ROLE_COUNT
};

struct csv_property {
    const char *name;
    size_t column;
};

struct csv_table {
    const char *file;
    const char *const *names; /* of the columns; x and y where there is no header */
    size_t column_count;
    const char *warning; /* with its place, for the caller to print; may be NULL */

    size_t line; /* of the header */
    char separator;
    char decimal_mark;                     /* that the first rows show: '.', ',' or 0 */
    size_t columns[CSV_ROLE_COUNT];        /* positions, or CSV_NO_COLUMN */
    size_t least_fields;                   /* that hold all of the geometry */
    const struct csv_property *properties; /* sorted by name */
    size_t property_count;
    bool has_labels;    /* or properties */
    bool is_in_degrees; /* y is a latitude, so north is up */
    bool is_listing;    /* it has the header that `list` writes */
};

/* If the source, of which nothing has been taken, is a table: takes all up to its first row, and
 * sets *out to the table, in the arena. lines_run() then gives a row as each line, however many
 * lines it spans, and leaves out empty rows. Otherwise takes nothing, and sets *out to NULL. Of
 * the options it uses `columns` and `hint`. */
bool csv_open(struct source *source, const struct load_options *options, struct arena *arena,
              const struct csv_table **out, struct collide_error *err);

/* Reads the rows of a table that was opened into the map, as the readers of format.h do. */
bool csv_read(struct map *map, struct source *source, const struct csv_table *table,
              const struct load_options *options, struct collide_error *err);

/* Puts the file, the row's line and the column before the message. Gives false. */
bool csv_error_at(const struct csv_table *table, const struct line *row, size_t column,
                  struct collide_error *err);

/* The functions below fail with file, line, column and cause, and other rows can still be read. */

/* Cuts the row's text into its fields, and stores column_count of them. They last as long as that
 * text. They are as a clean file has them: without quotes, and with decimal points. */
bool csv_row_split(const struct csv_table *table, const struct line *row, char **fields,
                   struct collide_error *err);

/* Reads the shape of a row that was split, into the arena of the reader's `shapes`, which it
 * restarts. Gives NULL on failure. */
const struct collide_shape *csv_row_shape(const struct csv_table *table,
                                          struct record_reader *reader, const struct line *row,
                                          char *const *fields, struct collide_error *err);

/* Splits the row, and reads it with its labels and properties, as record_read_line() does. */
bool csv_row_item(const struct csv_table *table, struct record_reader *reader,
                  const struct line *row, struct item *out, struct collide_error *err);
