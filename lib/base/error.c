#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void error_set_(struct collide_error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message, format, args);
    va_end(args);
    err->status = COLLIDE_BAD_INPUT;
}

void error_append_(struct collide_error *err, const char *format, ...)
{
    size_t used = strlen(err->message);
    va_list args;
    va_start(args, format);
    vsnprintf(err->message + used, sizeof err->message - used, format, args);
    va_end(args);
}

void error_within_(struct collide_error *err, const char *format, ...)
{
    char cause[sizeof err->message];
    memcpy(cause, err->message, strlen(err->message) + 1);

    /* A very long place is cut short, so that there is room left for the cause. */
    va_list args;
    va_start(args, format);
    vsnprintf(err->message, sizeof err->message / 2, format, args);
    va_end(args);
    error_append(err, ": %s", cause);
}

void error_append_expected(struct collide_error *err, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *joint = i + 1 == count ? " or " : ", ";
        error_append(err, "%s%s", i == 0 ? "; expected " : joint, names[i]);
    }
}

void error_unknown_(struct collide_error *err, const char *what, const char *word,
                    const char *const *names, size_t count)
{
    error_set(err, "unknown %s '%.80s'", what, word);
    const char *meant = text_suggest(word, names, count);
    if (meant) {
        error_append(err, "; did you mean '%s'?", meant);
        return;
    }
    error_append_expected(err, names, count);
}

bool error_system(struct collide_error *err, const char *path, int number)
{
    return number == ENOMEM ? error_memory(err) : error_set(err, "%s: %s", path, strerror(number));
}
