/* Finds where the rows of CSV end, so that a stream of them can be shared among threads. A row ends
 * at a newline that is not within quotes. A quote opens only at the start of a field. */
#pragma once

#include "base/line_stream.h"

/* As source_lines(), but takes whole rows, by the source's `separator`. A quote that is never
 * closed makes one row of all the rest. */
bool csv_rows_take(struct source *source, size_t want, size_t line, struct text *out,
                   struct collide_error *err);

/* Finds the chunk's next row that is not empty, and steps past it. The text is left as it is, so
 * the row is not NUL-terminated. */
bool csv_rows_next(struct line_chunk *chunk, struct line *out);
