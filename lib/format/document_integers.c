/* Arrays of unsigned integers. A tile layer has millions, and a cJSON node takes 64 bytes, so long
 * arrays are parsed here and taken out of the text before cJSON sees it. */
#include <string.h>

#include "format/document_private.h"
#include "format/json_scan.h"
#include "format/number.h"

enum {
    WORTH_EXTRACTING = 64 /* bytes */
};

/* Reads "1, 2, 3" up to `end`. Gives 0 for any other form, which is left for cJSON to judge. */
static size_t read_integers(const char *at, const char *end, uint32_t *values, uint32_t *newlines)
{
    for (size_t count = 0;; at++) {
        at = skip_spaces_counting(at, newlines);
        const char *start = at;
        if (!number_scan_uint32(&at, &values[count]) || at - start > 10) {
            return 0;
        }
        count++;
        at = skip_spaces_counting(at, newlines);
        if (*at != ',') {
            return at == end ? count : 0;
        }
    }
}

/* The bracket that opens the array under this key, if the key is one that holds cells. */
static const char *array_of_cells(const char *key, const char *after)
{
    if (!text_starts_with(key, "\"data\"") && !text_starts_with(key, "\"intGridCsv\"")) {
        return NULL;
    }
    const char *colon = skip_spaces(after);
    const char *open = *colon == ':' ? skip_spaces(colon + 1) : colon;
    return *colon == ':' && *open == '[' ? open : NULL;
}

bool json_extract_integers(struct json *doc, const char *text, struct text *rest,
                           offset_array *offsets)
{
    const char *copied = text;
    rest->length = 0;
    for (const char *key, *at = text; (key = strchr(at, '"'));) {
        at = json_skip_string(key);
        const char *open = array_of_cells(key, at);
        size_t span = open ? strspn(open + 1, "0123456789, \t\r\n") : 0;
        if (span < WORTH_EXTRACTING || open[1 + span] != ']') {
            continue;
        }
        struct json_integers cells = {arena_alloc(doc->arena, (span / 2 + 1) * sizeof(uint32_t)),
                                      0};
        if (!cells.values) {
            return false;
        }
        uint32_t newlines = 0;
        cells.count = read_integers(open + 1, open + 1 + span, cells.values, &newlines);
        if (!cells.count) {
            continue;
        }
        memcpy(rest->bytes + rest->length, copied, (size_t)(open + 1 - copied));
        rest->length += (size_t)(open + 1 - copied);
        if (!ARRAY_PUSH_IN(doc->arena, &doc->integer_arrays, cells) ||
            !ARRAY_PUSH_IN(doc->arena, offsets, rest->length - 1)) {
            return false;
        }
        memset(rest->bytes + rest->length, '\n', newlines);
        rest->length += newlines;
        at = copied = open + 1 + span;
    }
    if (offsets->count) {
        size_t tail = strlen(copied);
        memcpy(rest->bytes + rest->length, copied, tail + 1);
        rest->length += tail;
    }
    return true;
}

bool json_integers(const struct json *doc, const cJSON *array, struct json_integers *out,
                   struct collide_error *err)
{
    if (!cJSON_IsArray(array)) {
        return json_fail(doc, array, err, "expected an array of whole numbers");
    }
    if (array->valuedouble > 0) {
        *out = doc->integer_arrays.items[(size_t)array->valuedouble - 1];
        return true;
    }
    *out = (struct json_integers){
        ARENA_NEW(doc->arena, uint32_t, (size_t)cJSON_GetArraySize(array)), 0};
    if (!out->values) {
        return json_fail_memory(doc, array, err);
    }
    const cJSON *item;
    cJSON_ArrayForEach(item, array) {
        double value;
        if (!json_number(doc, item, &value, err)) {
            return false;
        }
        if (value < 0 || value > UINT32_MAX || value != floor(value)) {
            return json_fail(doc, item, err, "expected a whole number from 0 to 4294967295");
        }
        out->values[out->count++] = (uint32_t)value;
    }
    return true;
}
