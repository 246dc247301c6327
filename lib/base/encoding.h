/* Turns the bytes of a text file into UTF-8 whose lines end in a newline. Messages begin with the
 * file's `name`. */
#pragma once

#include "base/array.h"
#include "base/error.h"

enum text_encoding {
    ENCODING_UTF8,
    ENCODING_UTF16_LITTLE,
    ENCODING_UTF16_BIG
};

/* Tells the encoding from the first four bytes, or from all of a shorter file, and removes
 * byte-order marks. Fails for UTF-32 and for compressed files. */
bool encoding_detect(const char *name, char_array *bytes, enum text_encoding *out,
                     struct collide_error *err);

/* Moves the whole characters of `raw` to the end of `out`, and leaves room there for two more
 * bytes. A part of a character stays in `raw`, or is an error when the file is `at_end`. */
bool encoding_convert_utf16(const char *name, enum text_encoding encoding, char_array *raw,
                            bool at_end, char_array *out, struct collide_error *err);

/* From position `from` on, turns each carriage return that no newline follows into a newline. One
 * that is the last byte is left for a later call, unless the file is `at_end`. */
void encoding_normalize_line_ends(char_array *text, size_t from, bool at_end);
