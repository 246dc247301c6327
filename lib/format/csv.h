/* The fields of a row of CSV (RFC 4180), to and from text. libcsv parses them.
 *
 * A spreadsheet takes text that begins with =, +, - or @ for a formula. Such text is written after
 * an apostrophe, unless it is a number, and is read without that apostrophe. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Set `items` and `capacity`, and zero the rest. */
struct csv_fields {
    char **items;
    size_t capacity; /* further fields are only counted */
    size_t count;
    size_t filled; /* the count up to the last that is not empty */
};

/* Cuts a NUL-terminated row into fields, in place, without their quotes or the spaces round them.
 * After a failure `count` is the position of the field at fault. */
bool csv_split(char *row, size_t length, char separator, struct csv_fields *fields,
               struct collide_error *err);

/* Writes one field, in quotes if it needs them. NULL is an empty field. Its text is escaped by
 * escape_csv(). No other thread may use the stream meanwhile. */
void csv_write_field(FILE *out, const char *text);

/* Writes the fields with commas between them, and nothing after the last. */
void csv_write_fields(FILE *out, const char *const *fields, size_t count);
