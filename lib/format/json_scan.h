/* Looks at JSON as text, for what cJSON does not tell: lines, the cause of a syntax error, and
 * where a value ends. Nothing here decides whether a text is valid. */
#pragma once

#include "base/source.h"
#include "format/document.h"

typedef ARRAY(size_t) offset_array;

/* Steps from an opening quote past the closing one, or to the NUL. */
const char *json_skip_string(const char *text);

/* Stores the line of each value of the parsed text in its `valueint`. The arrays that begin at the
 * given offsets get 1, 2 and so on as their `valuedouble`. A whole number that a double may not
 * hold, such as a 64-bit id, gets its digits as its `valuestring`, in the document's arena. */
void json_mark(const struct json *doc, cJSON *root, const char *text, offset_array lifted);

/* Might there be such a number in this value, or in those after it? */
bool json_holds_long_number(const cJSON *node);

/* Says why cJSON stopped near `stop`, and returns the place of the fault. */
const char *json_diagnose(const char *text, const char *stop, struct collide_error *err);

/* An escape that cJSON would take for the end of its string, or NULL. */
const char *json_find_cutting_escape(const char *text, size_t length);

/* Does the first line that is not blank close all the brackets that it opens? */
bool json_line_is_whole(const char *text);

/* Moves long arrays of plain integers into doc->lifted, and writes the rest of the text, with all
 * its newlines, to `rest`, which has room for the whole. Fails when memory runs out. */
bool json_lift_integers(struct json *doc, const char *text, struct text *rest,
                        offset_array *offsets);
