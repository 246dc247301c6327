/* Works through a stream of lines in constant memory, on several threads when it is big. */
#pragma once

#include "base/source.h"

/* Whole lines, for one thread. */
struct line_chunk {
    char *at, *end;
    size_t line;               /* the number of the next one */
    size_t count;              /* how many before it, in the whole stream, were not blank */
    char separator;            /* unless 0, each line is a row of CSV: see csv_rows.h */
    struct pipeline *pipeline; /* NULL unless other threads are at work */
};

struct line {
    char *text; /* NUL-terminated, without white space at either end */
    size_t length;
    size_t line;   /* from 1 */
    size_t number; /* from 1, among those that are not blank */
    bool has_nul;  /* so `text` is not all of it; see NUL_IN_LINE */
};

#define NUL_IN_LINE "holds a NUL byte, so it is not text"

/* Gives the next line that is not blank. */
bool line_chunk_next(struct line_chunk *chunk, struct line *out);

enum {
    LINE_SLOTS = 33
};

struct line_job {
    size_t threads;
    void *context;

    /* Reads a chunk, and keeps its results in a slot below LINE_SLOTS. Runs on any thread; slot 0
     * is used only before others have started. */
    void (*work)(void *context, struct line_chunk *chunk, size_t slot);

    /* Takes the results from a slot, in the order of the lines. Runs on any thread, but on one at a
     * time. Gives false to stop. */
    bool (*collect)(void *context, size_t slot);
};

/* For `work`: waits until all chunks before that of the slot have been collected. No other is until
 * this one is done, so its results may then be taken early. Gives false if the job has stopped. */
bool line_chunk_await_turn(const struct line_chunk *chunk, size_t slot);

/* Fails only when the source does. */
bool lines_run(struct source *source, const struct line_job *job, struct collide_error *err);
