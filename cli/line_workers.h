/* Answers a stream a line at a time, on several threads, with results and messages in order. */
#pragma once

#include "base/line_stream.h"
#include "command.h"
#include "load/scene/record.h"

struct note {
    const char *text;
    const char *topic; /* of a warning that is given only once; else NULL */
};

/* What one thread works with. */
struct desk {
    FILE *out;
    struct record_reader reader; /* its shapes go to `scratch` */
    struct arena scratch;        /* reset after each line */
    size_t found, missed, errors;
    bool stop; /* no later line is to count */

    char *bytes; /* behind `out`, unless that is the real output */
    size_t size;
    struct arena note_arena;
    ARRAY(struct note) notes;
    bool out_of_memory;
    char apart[64]; /* keeps desks off each other's cache lines */
};

struct stream {
    const struct options *options;
    FILE *out;
    const struct scene *scene;
    void (*answer)(const void *context, struct desk *desk, const struct line *line);
    const void *context;

    size_t found, missed, errors; /* totals, over every source so far */
    bool any_line;
    bool cut_short; /* some input was never answered */
    string_array topics;
    struct arena arena;
};

/* Queues a message for standard error. With a topic, only the first on that topic is printed. */
void desk_note(struct desk *desk, const char *topic, const char *text);

/* Queues the error, and counts it. */
void desk_fail(struct desk *desk, const struct collide_error *err);

/* Queues COLLAPSED_WARNING if the shapes just read call for it. */
void desk_check_collapse(struct desk *desk, const char *file, size_t line);

/* Answers each line, or with `whole` that text as if it were one. Prints and counts any error. */
void stream_run(struct stream *stream, struct source *source, const struct text *whole);

/* Prints and counts an error that leaves input unanswered. */
void stream_fail(struct stream *stream, const struct collide_error *err);

void stream_free(struct stream *stream);
