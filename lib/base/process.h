/* Runs another program as a filter: text in, text out. Any number of threads may do so at once. */
#pragma once

#include "base/source.h"

struct process_request {
    const char *const *arguments; /* ends in NULL; the first is looked for in PATH */
    struct text input;
    size_t most_milliseconds;
    size_t most_output; /* bytes on standard output and standard error together */
    size_t most_memory; /* bytes; this holds only on Linux */
};

struct process_result {
    enum {
        PROCESS_EXITED,      /* `code` is its exit status */
        PROCESS_SIGNALLED,   /* `code` is the signal */
        PROCESS_NOT_STARTED, /* `code` is an errno */
        PROCESS_TOO_SLOW,
        PROCESS_TOO_LOUD,
    } end;
    int code;
    char_array output, errors; /* each followed by a NUL */
};

/* Runs the program without a shell and with an empty environment, and kills it at a limit. It has
 * ended and been waited for on return, so SIGCHLD must not be ignored. Fails only when memory runs
 * out or a system call fails. In any case the caller frees the result. */
bool process_run(const struct process_request *request, struct process_result *out,
                 struct collide_error *err);

void process_result_free(struct process_result *result);
