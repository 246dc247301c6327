/* What the document_*.c files share. They alone know what is kept in a cJSON node's spare fields:
 *   - `valueint` is the line on which any value begins;
 *   - `valuedouble` of an array is 0, or its position from 1 in the document's integer arrays;
 *   - but of a packed list it is the count of numbers, and `valuestring` is its place in the text;
 *   - `valuestring` of a number is NULL, or the digits that it is to be printed with. */
#pragma once

#include "base/source.h"
#include "format/document.h"

/* An array whose content is cut from the text that cJSON sees. */
struct json_cut {
    const char *open, *close; /* its brackets in the whole text */
    uint32_t newlines;
    size_t numbers; /* of a packed list; 0 for an array of cells */
    size_t offset;  /* of its opening bracket in the text that is left */
};

typedef ARRAY(struct json_cut) json_cut_array;

enum {
    CUT_CELLS = 1,
    CUT_POSITIONS = 2,
    CUT_ROWS = 4
};

/* Walks the parsed text beside its tree, and fills those fields. Digits are kept for a whole number
 * that a double may not hold, such as an id. */
void json_mark(const struct json *doc, cJSON *root, const char *text, json_cut_array cuts);

/* Might this value, or one after it, hold a whole number that is too long for a double? */
bool json_holds_long_number(const cJSON *node);

/* Cuts the arrays of those `kinds` from the text. If there are any, `rest` receives what is left,
 * with all newlines and a NUL. The caller frees both arrays. Fails when memory runs out. */
bool json_cut_arrays(struct json *doc, const char *text, unsigned kinds, char_array *rest,
                     json_cut_array *cuts);

/* Is the array at `open` a list of positions that can be packed? Those of GeoJSON may have an
 * altitude, and ours may be flat. */
bool json_scan_positions(const char *open, bool geojson, struct json_cut *out);

/* Is the array at `open` a row of cells that can be packed? */
bool json_scan_cells(const char *open, struct json_cut *out);

/* Steps over a finite number that prints without loss. Gives NULL for all else. */
const char *json_skip_plain_number(const char *at);

/* Copies the string of a packed row that opens at `quote`, and steps past it. */
const char *json_read_plain_string(const char *quote, char out[JSON_PACKED_STRING_BYTES]);

/* Puts the value and all within it on one line. */
void json_set_line(cJSON *node, size_t line);

/* The length of a packed list's text. */
size_t json_packed_length(const cJSON *array);
