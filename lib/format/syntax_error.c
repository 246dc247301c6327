#include "format/syntax_error.h"

#include <cJSON.h>
#include <string.h>

#include "base/array.h"
#include "base/text.h"
#include "format/json_scan.h"

static const struct {
    const char *start;
    const char *in_json;  /* the whole message, or NULL */
    const char *in_quote; /* what follows a quotation of other text, or NULL */
} hints[] = {
    {"//", "a comment, which JSON does not allow", "comments are not allowed"},
    {"/*", "a comment, which JSON does not allow", "comments are not allowed"},
    {"#", "a comment, which JSON does not allow", "comments are not allowed"},
    {"'", "a single quote; JSON needs double quotes", NULL},
    {"\xE2\x80\x9C", "a curly quote; JSON needs straight double quotes", NULL},
    {"\xE2\x80\x9D", "a curly quote; JSON needs straight double quotes", NULL},
    {"\xEF\xBB\xBF", "a byte-order mark; were files joined?",
     "it holds a byte-order mark; were files joined?"},
    {"\xC2\xA0", "a no-break space; JSON needs plain spaces",
     "it holds a no-break space; use a plain one"},
    {"\xE2\x88\x92", NULL, "it holds a typographic minus; use '-'"},
    {"NaN", "NaN is not a finite number", NULL},
    {"Infinity", "Infinity is not a finite number", NULL},
    {"-Infinity", "-Infinity is not a finite number", NULL},
};

/* A comment counts at the start, and a character that looks like another, or like none, anywhere.
 */
static const char *hint_for_quotation(const char *text, int shown)
{
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        bool is_ascii = (unsigned char)hints[i].start[0] < 0x80;
        for (int at = 0; hints[i].in_quote && at < (is_ascii ? 1 : shown); at++) {
            if (text_starts_with(text + at, hints[i].start)) {
                return hints[i].in_quote;
            }
        }
    }
    return NULL;
}

bool syntax_expected(const char *what, const char *text, struct collide_error *err)
{
    if (!*text) {
        return error_set(err, "expected %s, found the end", what);
    }
    size_t line = 1 + strcspn(text + 1, "\r\n");
    int shown = text_excerpt(text, line < 20 ? line : 20);
    const char *hint = hint_for_quotation(text, shown);
    error_set(err, "expected %s, found '%.*s%s'", what, shown, text, line > 20 ? "..." : "");
    return hint ? error_append(err, "; %s", hint) : false;
}

static bool is_bare_key(const char *at)
{
    while (is_letter(*at) || is_digit(*at) || *at == '_') {
        at++;
    }
    return *skip_spaces(at) == ':';
}

/* What people write that JSON does not allow, seen outside strings. */
static const char *hint_for_json(const char *at, int64_t depth)
{
    if (*at == ',') {
        char next = *skip_spaces(at + 1);
        return next == ']' || next == '}' || (!next && depth == 0)
                   ? "a trailing comma, which JSON does not allow"
                   : NULL;
    }
    if (is_letter(*at) && depth > 0 && !is_letter(at[-1]) && is_bare_key(at)) {
        return "a key without quotes; JSON needs double quotes";
    }
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (hints[i].in_json && *at == hints[i].start[0] && text_starts_with(at, hints[i].start)) {
            return hints[i].in_json;
        }
    }
    return NULL;
}

/* Does a value or a key begin at `at`, straight after the end of a value that is no string? After a
 * string it could as well be a colon that is missing. */
static bool lacks_comma(const char *text, const char *at)
{
    const char *end = skip_spaces_back(text, at);
    return (*at == '{' || *at == '[' || *at == '"') && end > text &&
           (end[-1] == '}' || end[-1] == ']' || is_digit(end[-1]));
}

const char *syntax_diagnose_json(const char *text, const char *stop, struct collide_error *err)
{
    int64_t depth = 0;
    const char *token = text; /* the last that begins no later than the stop */
    const char *at = text;
    for (; *at && at <= stop; at = *at == '"' ? json_skip_string(at) : at + 1) {
        const char *hint = hint_for_json(at, depth);
        if (hint) {
            error_set(err, "%s", hint);
            return at;
        }
        if (at == stop && depth == 0 && token != at && !is_space(*token)) {
            syntax_expected("the end of the JSON", at, err);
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
    if (depth > 0 && token == stop && lacks_comma(text, token)) {
        error_append(err, "; is a comma missing before it?");
    }
    return token;
}
