/* The fields of a row of CSV (RFC 4180), to and from text.
 *
 * A spreadsheet takes text that begins with =, +, - or @ for a formula. Such text is written after
 * an apostrophe, unless it is a number, and is read without that apostrophe. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Cuts the first field off *rest, in place, and gives it without its quotes or the spaces round it.
 * Sets *rest to the next field, or to NULL after the last. Gives NULL for a misplaced quote. */
char *csv_take_field(char **rest, char separator, struct collide_error *err);

/* Writes one field, in quotes if it needs them. NULL is an empty field. Control characters other
 * than tabs and line ends are written as \x1b is. No other thread may use the stream meanwhile. */
void csv_write_field(FILE *out, const char *text);

/* Writes the fields with commas between them, and nothing after the last. */
void csv_write_fields(FILE *out, const char *const *fields, size_t count);
