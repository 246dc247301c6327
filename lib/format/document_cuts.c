/* Takes long arrays of numbers out of the text before cJSON sees it. A tile layer or a coastline
 * has millions of them, and a cJSON node takes 64 bytes. */
#include <assert.h>
#include <string.h>

#include "base/limits.h"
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

static bool cut_cells(struct json *doc, const char *open, json_cut_array *cuts)
{
    size_t span = strspn(open + 1, "0123456789, \t\r\n");
    if (span < WORTH_EXTRACTING || open[1 + span] != ']') {
        return true;
    }
    struct json_cut cut = {.open = open, .close = open + 1 + span};
    struct json_integers cells = {arena_alloc(doc->arena, (span / 2 + 1) * sizeof(uint32_t)), 0};
    if (!cells.values) {
        return false;
    }
    cells.count = read_integers(open + 1, cut.close, cells.values, &cut.newlines);
    return !cells.count ||
           (ARRAY_PUSH_IN(doc->arena, &doc->integer_arrays, cells) && ARRAY_PUSH(cuts, cut));
}

static bool scan_own_positions(const char *open, struct json_cut *out)
{
    return json_scan_positions(open, false, out);
}

static bool scan_geojson_positions(const char *open, struct json_cut *out)
{
    return json_scan_positions(open, true, out);
}

/* The keys that hold lists to pack, and how many arrays may stand round such a list. */
static const struct packed_key {
    const char *quoted;
    unsigned kind;
    int least_depth, most_depth;
    bool (*scan)(const char *open, struct json_cut *out);
} packed_keys[] = {
    {"\"coordinates\"", CUT_POSITIONS, 0, 2, scan_geojson_positions},
    {"\"points\"", CUT_POSITIONS, 0, 0, scan_own_positions},
    {"\"vertices\"", CUT_POSITIONS, 0, 0, scan_own_positions},
    {"\"holes\"", CUT_POSITIONS, 1, 1, scan_own_positions},
    {"\"cells\"", CUT_ROWS, 0, 1, json_scan_cells},
};

static bool cut_lists(struct json *doc, const struct packed_key *key, const char *at,
                      json_cut_array *cuts)
{
    int depth = 0;
    do {
        struct json_cut cut;
        if (*at == '[' && depth >= key->least_depth && key->scan(at, &cut)) {
            if (!ARRAY_PUSH(cuts, cut)) {
                return false;
            }
            doc->has_packed = true;
            at = cut.close;
        } else {
            depth += *at == '[' ? 1 : -1;
        }
        at += 1 + strcspn(at + 1, "[]{}\"");
    } while (depth > 0 && (*at == ']' || (*at == '[' && depth <= key->most_depth)));
    return true;
}

static bool cut_member(struct json *doc, const char *key, const char *open, unsigned kinds,
                       json_cut_array *cuts)
{
    if ((kinds & CUT_CELLS) &&
        (text_starts_with(key, "\"data\"") || text_starts_with(key, "\"intGridCsv\""))) {
        return cut_cells(doc, open, cuts);
    }
    for (size_t i = 0; i < COUNT_OF(packed_keys); i++) {
        if ((kinds & packed_keys[i].kind) && key[1] == packed_keys[i].quoted[1] &&
            text_starts_with(key, packed_keys[i].quoted)) {
            return cut_lists(doc, &packed_keys[i], open, cuts);
        }
    }
    return true;
}

static bool write_rest(const char *text, json_cut_array cuts, char_array *rest)
{
    const char *tail = cuts.items[cuts.count - 1].close;
    size_t tail_length = strlen(tail);
    size_t length = (size_t)(tail - text) + tail_length;
    for (const struct json_cut *cut = cuts.items; cut < cuts.items + cuts.count; cut++) {
        length -= (size_t)(cut->close - cut->open) - 1 - cut->newlines;
    }
    if (!ARRAY_ROOM(rest, length + 1)) {
        return false;
    }
    for (struct json_cut *cut = cuts.items; cut < cuts.items + cuts.count; cut++) {
        size_t kept = (size_t)(cut->open + 1 - text);
        memcpy(rest->items + rest->count, text, kept);
        memset(rest->items + rest->count + kept, '\n', cut->newlines);
        cut->offset = rest->count + kept - 1;
        rest->count += kept + cut->newlines;
        text = cut->close;
    }
    memcpy(rest->items + rest->count, tail, tail_length + 1);
    rest->count += tail_length;
    return true;
}

bool json_cut_arrays(struct json *doc, const char *text, unsigned kinds, char_array *rest,
                     json_cut_array *cuts)
{
    /* Each cut stands for a value, so after that many the document will be refused. */
    for (const char *key, *at = text; cuts->count <= MAX_JSON_VALUES && (key = strchr(at, '"'));) {
        at = skip_spaces(json_skip_string(key));
        const char *value = *at == ':' ? skip_spaces(at + 1) : "";
        if (*value == '[' && !cut_member(doc, key, value, kinds, cuts)) {
            return false;
        }
    }
    return cuts->count == 0 || write_rest(text, *cuts, rest);
}

bool json_integers(const struct json *doc, const cJSON *array, struct json_integers *out,
                   struct collide_error *err)
{
    if (!cJSON_IsArray(array)) {
        return json_fail(doc, array, err, "expected an array of whole numbers");
    }
    assert(!json_is_packed(array));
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
