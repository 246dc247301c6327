/* What the document_*.c files share. They alone know what is kept in a cJSON node's spare fields:
 *   - `valueint` is the line on which any value begins;
 *   - `valuedouble` of an array is 0, or its position from 1 in the document's integer arrays;
 *   - `valuestring` of a number is NULL, or the digits that it is to be printed with. */
#pragma once

#include "base/source.h"
#include "format/document.h"

typedef ARRAY(size_t) offset_array;

/* Walks the parsed text beside its tree, and fills those fields. `extracted` has the offset of each
 * integer array. Digits are kept for a whole number that a double may not hold, such as an id. */
void json_mark(const struct json *doc, cJSON *root, const char *text, offset_array extracted);

/* Might this value, or one after it, hold a whole number that is too long for a double? */
bool json_holds_long_number(const cJSON *node);

/* Moves long arrays of plain integers into the document, and writes the rest of the text, with all
 * its newlines, to `rest`, which has room for the whole. Fails when memory runs out. */
bool json_extract_integers(struct json *doc, const char *text, struct text *rest,
                           offset_array *offsets);
