/* The lengths of lines in files, for a report that must say where a line ends. */
#pragma once

#include "base/hash_table.h"

/* The files that have been measured. A zeroed struct holds none; the caller frees the arena. */
struct line_lengths {
    struct arena arena;
    struct hash_table files;
};

/* The code points on that line of the file, without its line end. Lines count from 1. Gives 0 if
 * the file has no such line or cannot be read again, as with a pipe. Sets the arena's `failed` when
 * memory runs out. */
size_t line_length(struct line_lengths *lengths, const char *file, size_t line);
