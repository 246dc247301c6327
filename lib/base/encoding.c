#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>

static bool begins(const char_array *array, const char *start, size_t length)
{
    return array->count >= length && memcmp(array->items, start, length) == 0;
}

bool encoding_detect(const char *name, char_array *bytes, enum text_encoding *out,
                     struct collide_error *err)
{
    const char *head = bytes->items;
    if (begins(bytes, "\xFF\xFE\0\0", 4) || begins(bytes, "\0\0\xFE\xFF", 4)) {
        return error_set(err, "%s: is UTF-32; save it as UTF-8", name);
    }
    if (begins(bytes, "\x1F\x8B", 2) || begins(bytes, "PK\3\4", 4) ||
        begins(bytes, "\x28\xB5\x2F\xFD", 4)) {
        return error_set(err, "%s: is compressed; unpack it first", name);
    }
    bool four = bytes->count >= 4;
    bool little = four && head[0] && !head[1] && head[2] && !head[3];
    bool big = four && !head[0] && head[1] && !head[2] && head[3];
    if (begins(bytes, "\xFF\xFE", 2) || begins(bytes, "\xFE\xFF", 2)) {
        little = head[0] == '\xFF';
        big = !little;
        char_array_drop_front(bytes, 2);
    }
    if (little || big) {
        *out = big ? ENCODING_UTF16_BIG : ENCODING_UTF16_LITTLE;
        return true;
    }
    *out = ENCODING_UTF8;
    while (begins(bytes, "\xEF\xBB\xBF", 3)) {
        char_array_drop_front(bytes, 3);
    }
    return true;
}

bool encoding_convert_utf16(const char *name, enum text_encoding encoding, char_array *raw,
                            bool at_end, char_array *out, struct collide_error *err)
{
    char *in = raw->items;
    size_t in_left = raw->count;
    size_t out_left = in_left * 2;
    if (!ARRAY_ROOM(out, out_left + 2)) {
        error_memory(err);
        return error_at(err, name, 0);
    }
    iconv_t converter =
        iconv_open("UTF-8", encoding == ENCODING_UTF16_BIG ? "UTF-16BE" : "UTF-16LE");
    if ((intptr_t)converter == -1) {
        /* errno does not tell these apart. */
        return error_set(
            err,
            "%s: is UTF-16, and a converter or the memory for one is missing; save it as UTF-8",
            name);
    }
    char *end = out->items + out->count;
    bool broken = iconv(converter, &in, &in_left, &end, &out_left) == (size_t)-1 &&
                  (errno != EINVAL || at_end);
    iconv_close(converter);
    out->count = (size_t)(end - out->items);
    char_array_drop_front(raw, raw->count - in_left);
    return !broken || error_set(err, "%s: is not valid UTF-16; save it as UTF-8", name);
}

void encoding_normalize_line_ends(char_array *text, size_t from, bool at_end)
{
    char *end = text->items + text->count;
    for (char *at = text->items + from; (at = memchr(at, '\r', (size_t)(end - at))); at++) {
        if (at + 1 < end ? at[1] != '\n' : at_end) {
            *at = '\n';
        }
    }
}
