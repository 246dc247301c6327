/* Errors. The code that finds a fault says what, and each caller adds where.
 * Every function returns false, so that a failing path is one `return`. */
#pragma once

#include "collide.h"

#define PRINTF_LIKE(format_at, first) __attribute__((format(printf, format_at, first)))

PRINTF_LIKE(2, 3) void error_write(struct collide_error *err, const char *format, ...);
PRINTF_LIKE(2, 3) void error_prefix(struct collide_error *err, const char *format, ...);
PRINTF_LIKE(2, 3) void error_suffix(struct collide_error *err, const char *format, ...);

/* Macros, so that the compiler and the analyser see the false. */
#define error_set(...) (error_write(__VA_ARGS__), error_false())

/* Puts "PLACE: " before the message. */
#define error_within(...) (error_prefix(__VA_ARGS__), error_false())

/* Adds text to the end of the message. */
#define error_append(...) (error_suffix(__VA_ARGS__), error_false())

static inline bool error_false(void)
{
    return false;
}

static inline bool error_memory(struct collide_error *err)
{
    error_write(err, "out of memory");
    err->status = COLLIDE_NO_MEMORY;
    return false;
}

/* Puts "FILE:LINE: " before the message, or "FILE: " when line is 0. */
static inline bool error_at(struct collide_error *err, const char *file, size_t line)
{
    return line ? error_within(err, "%s:%zu", file, line) : error_within(err, "%s", file);
}

/* Sets "unknown WHAT 'WORD'", followed by the name that was probably meant, or else all names. */
void error_write_unknown(struct collide_error *err, const char *what, const char *word,
                         const char *const *names, size_t count);
#define error_unknown(...) (error_write_unknown(__VA_ARGS__), error_false())
