/* Answers a stream a line at a time, on several threads, with results and messages in order. */
#pragma once

#include "base/line_stream.h"
#include "command.h"
#include "load/scene/record.h"

enum {
    LINE_BLOCK = 32
};

struct worker_message {
    const char *text;
    const char *topic; /* of a warning that is given only once; else NULL */
};

/* What one thread works with. */
struct line_worker {
    FILE *out;
    struct record_reader reader; /* its shapes go to `scratch` */
    struct arena scratch;        /* reset after each line or block */
    size_t found, missed, errors;
    bool stop; /* no later line is to count */

    char *bytes; /* behind `out`, unless that is the real output */
    size_t size;
    struct arena note_arena;
    ARRAY(struct worker_message) notes;
    bool out_of_memory;
    char apart[64]; /* keeps workers off each other's cache lines */
};

/* Takes an item that the worker's reader has just read. `position` grows along the stream. */
typedef bool item_answerer(const void *context, struct line_worker *worker, const struct item *item,
                           size_t position, struct collide_error *err);

struct line_workers {
    size_t threads;
    FILE *out;
    const struct scene *scene;
    void (*answer)(const void *context, struct line_worker *worker, const struct line *line);
    /* If set, this is called instead, with up to LINE_BLOCK lines that have already arrived. */
    void (*answer_block)(const void *context, struct line_worker *worker, const struct line *lines,
                         size_t count);
    item_answerer *answer_item; /* for a text sequence */
    const void *context;

    size_t found, missed, errors; /* totals, over every source so far */
    bool any_line;
    bool cut_short; /* some input was never answered */
    string_array topics;
    struct arena arena;
};

/* Queues a message for standard error. With a topic, only the first on that topic is printed. */
void worker_note(struct line_worker *worker, const char *topic, const char *text);

/* Queues the error, and counts it. */
void worker_fail(struct line_worker *worker, const struct collide_error *err);

/* Queues COLLAPSED_WARNING if the shapes just read call for it. */
void worker_check_collapse(struct line_worker *worker, const char *file, size_t line);

/* Answers each line, or with `whole` that text as if it were one. Prints and counts any error. */
void line_workers_run(struct line_workers *stream, struct source *source, const struct text *whole);

/* Answers each item of a GeoJSON text sequence, on one thread, as its records may span lines. The
 * first error is printed and counted, and ends the stream. */
void line_workers_run_sequence(struct line_workers *stream, struct source *source);

/* Prints and counts an error that leaves input unanswered. */
void line_workers_fail(struct line_workers *stream, const struct collide_error *err);

void line_workers_free(struct line_workers *stream);
