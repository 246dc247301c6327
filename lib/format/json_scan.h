/* Steps over JSON text without parsing it. Nothing here decides whether a text is valid. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Steps from an opening quote past the closing one, or to the NUL. */
const char *json_skip_string(const char *text);

/* Steps from the first byte of a value past its last, or to the NUL. It takes at least one byte
 * that is not the NUL. */
const char *json_skip_value(const char *text);

/* Does the first line that is not blank close all the brackets that it opens? */
bool json_line_is_whole(const char *text);

/* How many more brackets the text opens than it closes, up to `end`. */
int64_t json_open_brackets(const char *text, const char *end);

/* Where value number `most` + 1 is due, counting arrays and objects as well as what they hold.
 * Gives NULL when the text has no more than `most`. */
const char *json_find_excess_value(const char *text, size_t most);
