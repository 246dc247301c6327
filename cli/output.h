/* Where results and messages go. */
#pragma once

#include <stdio.h>

#include "base/array.h"

/* Standard output, or a file that appears whole or not at all. */
struct output {
    FILE *stream; /* under --quiet, what is written to it is thrown away */
    bool color;
    bool whole; /* set by a command that fails and yet has written a report worth keeping */
    const char *name;
    char *target, *draft; /* the file, and the temporary one beside it */
};

/* Opens `path`, or standard output for NULL or "-". */
bool output_open(struct output *out, const char *path, struct collide_error *err);

/* With `keep`, puts the file in place, and fails if any write did. Without it, a file stays as it
 * was. */
bool output_close(struct output *out, bool keep, struct collide_error *err);

/* Prints "collide: MESSAGE" on standard error, with control characters escaped. */
PRINTF_LIKE(1, 2) void print_error(const char *format, ...);

/* Prints each as print_error() does. */
void print_errors(string_array warnings);

/* Shows "DONE of TOTAL WHAT" on standard error, if that is a terminal and the run has lasted a
 * second. total may be 0 when it is unknown. Any thread may call it. */
void progress_show(size_t done, size_t total, const char *what);
void progress_show_maps(size_t done, size_t total);

/* Takes the progress line away, as print_error() does. Call it before writing results. */
void progress_clear(void);
