#include "base/strbuf.h"

#include <string.h>

enum {
    USUAL_LENGTH = 128
};

void strbuf_add(struct strbuf *buffer, const char *const *pieces)
{
    char_array *text = &buffer->text;
    for (; *pieces; pieces++) {
        size_t length = strlen(*pieces);
        size_t room = text->capacity ? length + 1 : length + USUAL_LENGTH;
        if (!ARRAY_ROOM_IN(buffer->arena, text, room)) {
            return;
        }
        memcpy(text->items + text->count, *pieces, length + 1);
        text->count += length;
    }
}

void strbuf_printf(struct strbuf *buffer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const char *piece = arena_vprintf(buffer->arena, format, args);
    va_end(args);
    STRBUF_ADD(buffer, piece); /* NULL ends the list, and so adds nothing */
}
