/* Errors. The code that finds a fault says what, and each caller adds where. All that is meant to
 * be called here gives false, so that a failing path is one `return`. */
#pragma once

#include "collide.h"

#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))

/* A status beyond the public ones: a file to be read is also the run's output. */
#define ERROR_INPUT_IS_OUTPUT ((enum collide_status)(COLLIDE_NO_MEMORY + 1))

/* Each error_ macro below is wrapped round a function, so that the analyser sees the false. */

/* Sets the message, and the status COLLIDE_BAD_INPUT. */
#define error_set(...) (error_set_(__VA_ARGS__), error_false())
PRINTF_LIKE(2, 3) void error_set_(struct collide_error *err, const char *format, ...);

/* Puts "PLACE: " before the message. */
#define error_within(...) (error_within_(__VA_ARGS__), error_false())
PRINTF_LIKE(2, 3) void error_within_(struct collide_error *err, const char *format, ...);

/* Adds text to the end of the message. */
#define error_append(...) (error_append_(__VA_ARGS__), error_false())
PRINTF_LIKE(2, 3) void error_append_(struct collide_error *err, const char *format, ...);

/* Appends "; expected A, B or C". */
void error_append_expected(struct collide_error *err, const char *const *names, size_t count);

/* Sets "unknown WHAT 'WORD'", followed by the name that was probably meant, or else all names. */
#define error_unknown(...) (error_unknown_(__VA_ARGS__), error_false())
void error_unknown_(struct collide_error *err, const char *what, const char *word,
                    const char *const *names, size_t count);

static inline bool error_false(void)
{
    return false;
}

static inline bool error_memory(struct collide_error *err)
{
    error_set(err, "out of memory");
    err->status = COLLIDE_NO_MEMORY;
    return false;
}

/* Sets "PATH: " and the system's words for an errno. */
bool error_system(struct collide_error *err, const char *path, int number);

/* Puts "FILE:LINE: " before the message, or "FILE: " when line is 0. */
static inline bool error_at(struct collide_error *err, const char *file, size_t line)
{
    return line ? error_within(err, "%s:%zu", file, line) : error_within(err, "%s", file);
}
