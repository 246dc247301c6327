#include "format/json_scan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "format/number.h"

enum {
    WORTH_LIFTING = 64 /* bytes */
};

const char *json_skip_string(const char *text)
{
    for (text++; *text && *text != '"'; text++) {
        text += *text == '\\' && text[1];
    }
    return text + (*text == '"');
}

struct marker {
    struct arena *arena;
    const char *text, *at;
    size_t line;
    offset_array lifted;
    size_t next_lifted;
};

/* cJSON takes every control character for white space. */
static bool is_filler(char c)
{
    return (c && (unsigned char)c <= ' ') || c == ',' || c == ':';
}

static void pass_filler(struct marker *marker)
{
    for (; is_filler(*marker->at); marker->at++) {
        marker->line += *marker->at == '\n';
    }
}

static void pass_string(struct marker *marker)
{
    for (const char *end = json_skip_string(marker->at); marker->at < end; marker->at++) {
        marker->line += *marker->at == '\n';
    }
}

static bool is_long_number(const cJSON *node)
{
    return node->type == cJSON_Number && fabs(node->valuedouble) >= 0x1p53;
}

bool json_holds_long_number(const cJSON *node)
{
    for (; node; node = node->next) {
        if (node->child ? json_holds_long_number(node->child) : is_long_number(node)) {
            return true;
        }
    }
    return false;
}

static void pass_word(struct marker *marker, cJSON *node)
{
    const char *start = marker->at;
    while (*marker->at && !is_filler(*marker->at) && *marker->at != ']' && *marker->at != '}') {
        marker->at++;
    }
    const char *digits = start + (*start == '-');
    if (is_long_number(node) && *digits != '0' &&
        digits + strspn(digits, "0123456789") == marker->at) {
        node->valuestring = arena_strndup(marker->arena, start, (size_t)(marker->at - start));
    }
}

static void mark(struct marker *marker, cJSON *node)
{
    pass_filler(marker);
    node->valueint = marker->line < INT32_MAX ? (int)marker->line : INT32_MAX;
    char first = *marker->at;
    if (first == '"') {
        pass_string(marker);
        return;
    }
    if (first != '[' && first != '{') {
        pass_word(marker, node);
        return;
    }
    if (marker->next_lifted < marker->lifted.count &&
        marker->text + marker->lifted.items[marker->next_lifted] == marker->at) {
        node->valuedouble = (double)++marker->next_lifted;
    }
    marker->at++;
    for (cJSON *child = node->child; child; child = child->next) {
        if (first == '{') {
            pass_filler(marker);
            pass_string(marker);
        }
        mark(marker, child);
    }
    pass_filler(marker);
    marker->at += *marker->at != '\0';
}

void json_mark(const struct json *doc, cJSON *root, const char *text, offset_array lifted)
{
    mark(&(struct marker){doc->arena, text, text, doc->first_line, lifted, 0}, root);
}

static bool is_bare_key(const char *at)
{
    while (is_letter(*at) || is_digit(*at) || *at == '_') {
        at++;
    }
    return *skip_spaces(at) == ':';
}

/* What people write that JSON does not allow, seen outside strings. */
static const char *name_slip(const char *at, int64_t depth)
{
    static const struct {
        const char *start, *name;
    } slips[] = {
        {"//", "a comment, which JSON does not allow"},
        {"/*", "a comment, which JSON does not allow"},
        {"#", "a comment, which JSON does not allow"},
        {"'", "a single quote; JSON needs double quotes"},
        {"\xE2\x80\x9C", "a curly quote; JSON needs straight double quotes"},
        {"\xE2\x80\x9D", "a curly quote; JSON needs straight double quotes"},
        {"\xC2\xA0", "a no-break space; JSON needs plain spaces"},
        {"\xEF\xBB\xBF", "a byte-order mark; were files joined?"},
        {"NaN", "NaN is not a finite number"},
        {"Infinity", "Infinity is not a finite number"},
        {"-Infinity", "-Infinity is not a finite number"},
    };
    if (*at == ',') {
        char next = *skip_spaces(at + 1);
        return next == ']' || next == '}' || (!next && depth == 0)
                   ? "a trailing comma, which JSON does not allow"
                   : NULL;
    }
    if (is_letter(*at) && depth > 0 && !is_letter(at[-1]) && is_bare_key(at)) {
        return "a key without quotes; JSON needs double quotes";
    }
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        if (*at == slips[i].start[0] && text_starts_with(at, slips[i].start)) {
            return slips[i].name;
        }
    }
    return NULL;
}

const char *json_diagnose(const char *text, const char *stop, struct collide_error *err)
{
    int64_t depth = 0;
    const char *token = text; /* the last that begins no later than the stop */
    const char *at = text;
    for (; *at && at <= stop; at = *at == '"' ? json_skip_string(at) : at + 1) {
        const char *slip = name_slip(at, depth);
        if (slip) {
            error_set(err, "%s", slip);
            return at;
        }
        if (at == stop && depth == 0 && token != at && !is_space(*token)) {
            number_expected("the end of the JSON", at, err);
            if (*at == '{') {
                error_append(err, "; put the values in an array, or each on one line (jq -c)");
            }
            return at;
        }
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (depth > CJSON_NESTING_LIMIT) {
            error_set(err, "JSON is nested deeper than the limit of %d", CJSON_NESTING_LIMIT);
            return at;
        }
        bool inside_word = at > text && is_letter(*at) && is_letter(at[-1]);
        token = is_space(*at) || inside_word ? token : at;
    }
    if (!*at && (depth > 0 || !*skip_spaces(text))) {
        error_set(err, depth ? "the JSON ends before its brackets close; is it cut short?"
                             : "expected JSON, found nothing");
        return token;
    }
    size_t line = strcspn(token, "\r\n");
    error_set(err, "not valid JSON at '%.*s'%s", text_excerpt(token, line < 24 ? line : 24), token,
              *token == '"' && *stop == '\\' ? "; write a backslash as \\\\" : "");
    return token;
}

const char *json_find_cutting_escape(const char *text, size_t length)
{
    const char *end = text + length;
    for (; text < end && (text = memchr(text, '\\', (size_t)(end - text))); text += 2) {
        if (text[1] == 'u' && (strspn(text + 2, "0123456789abcdefABCDEF") < 4 ||
                               text_starts_with(text + 2, "0000"))) {
            return text;
        }
    }
    return NULL;
}

bool json_line_is_whole(const char *text)
{
    text = skip_spaces(text);
    const char *end = text + strcspn(text, "\n");
    int64_t depth = 0;
    for (; text < end; text = *text == '"' ? json_skip_string(text) : text + 1) {
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
    }
    return depth <= 0;
}

/* Reads "1, 2, 3" up to `end`. Gives 0 for any other form, which is left for cJSON to judge. */
static size_t read_integers(const char *at, const char *end, uint32_t *values, size_t *newlines)
{
    for (size_t count = 0;; at++) {
        for (; *at <= ' '; at++) {
            *newlines += *at == '\n';
        }
        const char *start = at;
        uint64_t value = 0;
        for (; is_digit(*at); at++) {
            value = value * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || at - start > 10 || value > UINT32_MAX) {
            return 0;
        }
        values[count++] = (uint32_t)value;
        for (; *at <= ' '; at++) {
            *newlines += *at == '\n';
        }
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

bool json_lift_integers(struct json *doc, const char *text, struct text *rest,
                        offset_array *offsets)
{
    const char *copied = text;
    rest->length = 0;
    for (const char *key, *at = text; (key = strchr(at, '"'));) {
        at = json_skip_string(key);
        const char *open = array_of_cells(key, at);
        size_t span = open ? strspn(open + 1, "0123456789, \t\r\n") : 0;
        if (span < WORTH_LIFTING || open[1 + span] != ']') {
            continue;
        }
        struct json_integers cells = {arena_alloc(doc->arena, (span / 2 + 1) * sizeof(uint32_t)),
                                      0};
        if (!cells.values) {
            return false;
        }
        size_t newlines = 0;
        cells.count = read_integers(open + 1, open + 1 + span, cells.values, &newlines);
        if (!cells.count) {
            continue;
        }
        memcpy(rest->bytes + rest->length, copied, (size_t)(open + 1 - copied));
        rest->length += (size_t)(open + 1 - copied);
        if (!ARRAY_PUSH_IN(doc->arena, &doc->lifted, cells) ||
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
