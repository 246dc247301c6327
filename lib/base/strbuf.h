/* Builds a string from pieces, in an arena. Set `arena` and zero the rest. Nothing may rewind the
 * arena while the string grows. When memory runs out the arena's `failed` is set, and the string
 * lacks pieces. */
#pragma once

#include "base/array.h"

struct strbuf {
    struct arena *arena;
    char_array text;
};

/* Adds each of the strings, which is several times as fast as strbuf_printf(). */
#define STRBUF_ADD(buffer, ...) strbuf_add(buffer, (const char *const[]){__VA_ARGS__, NULL})
void strbuf_add(struct strbuf *buffer, const char *const *pieces);

PRINTF_LIKE(2, 3) void strbuf_printf(struct strbuf *buffer, const char *format, ...);

/* Never NULL. */
static inline const char *strbuf_text(const struct strbuf *buffer)
{
    return buffer->text.count ? buffer->text.items : "";
}
