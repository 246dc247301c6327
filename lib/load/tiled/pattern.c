#include "load/tiled/pattern.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum {
    MAX_LENGTH = 200,
    MAX_GROUPS = 16,
    MAX_REPEATS = 32, /* each * + and ? counts 1, and {N,M} counts M */
    ASCII = 128,
};

struct translation {
    const char *start, *at;
    char text[MAX_LENGTH * (ASCII + 4) / 2]; /* two characters can stand for a whole set */
    size_t length, groups, captures;
    long repeats;
    enum {
        AFTER_NOTHING, /* that could be repeated */
        AFTER_CHARACTER,
        AFTER_GROUP,
    } after;
    struct pattern *pattern;
    struct collide_error *err;
};

static void put(struct translation *out, char c)
{
    out->text[out->length++] = c;
}

static bool refuse(const struct translation *out, const char *what)
{
    return error_set(out->err, "%s, at '%.10s', is not supported", what, out->at);
}

/* Adds the members of \d, \w or \s, and gives false for any other letter. */
static bool add_named_set(bool *set, char name)
{
    if (name != 'd' && name != 'w' && name != 's') {
        return false;
    }
    for (int i = 1; i < ASCII; i++) {
        char c = (char)i;
        bool in_word = is_letter(c) || c == '_';
        set[i] |= name == 's' ? is_space(c) : is_digit(c) || (name == 'w' && in_word);
    }
    return true;
}

/* POSIX has no escapes between brackets: ] must come first, ^ not first, and - last. */
static void put_set(struct translation *out, const bool *set, bool negated)
{
    put(out, '[');
    if (negated) {
        put(out, '^');
    }
    /* No file name holds a slash, so one does no harm, and keeps ^ from coming first. */
    if (set[']']) {
        put(out, ']');
    }
    put(out, '/');
    for (int c = 1; c < ASCII; c++) {
        if (set[c] && !strchr("]-/", c)) {
            put(out, (char)c);
        }
    }
    if (set['-']) {
        put(out, '-');
    }
    put(out, ']');
}

/* Reads one character of a set, escaped or not. */
static bool read_member(struct translation *out, int *member)
{
    bool escaped = *out->at == '\\';
    char c = out->at[escaped];
    if (!c) {
        return error_set(out->err, "a [ is not closed");
    }
    if ((unsigned char)c >= ASCII || (escaped && (is_letter(c) || is_digit(c))) ||
        text_starts_with(out->at, "[:")) {
        return refuse(out, "this member of a set");
    }
    out->at += 1 + escaped;
    *member = (unsigned char)c;
    return true;
}

static bool translate_set(struct translation *out)
{
    bool set[ASCII] = {false};
    bool negated = *++out->at == '^';
    out->at += negated;
    do {
        int first = 0;
        if (out->at[0] == '\\' && add_named_set(set, out->at[1])) {
            out->at += 2;
            continue;
        }
        if (!read_member(out, &first)) {
            return false;
        }
        int last = first;
        if (out->at[0] == '-' && out->at[1] != ']') {
            out->at++;
            if (!read_member(out, &last)) {
                return false;
            }
        }
        if (last < first) {
            return error_set(out->err, "the range %c-%c runs backwards", first, last);
        }
        while (first <= last) {
            set[first++] = true;
        }
    } while (*out->at != ']');
    out->at++;
    put_set(out, set, negated);
    return true;
}

static void put_literal(struct translation *out, char c)
{
    if (strchr(".[\\()*+?{|^$", c)) {
        put(out, '\\');
    }
    put(out, c);
}

static bool translate_escape(struct translation *out)
{
    bool set[ASCII] = {false};
    char c = out->at[1];
    if (is_letter(c) && add_named_set(set, (char)(c | 0x20))) {
        put_set(out, set, c < 'a');
    } else if (!c || is_letter(c) || is_digit(c)) {
        return refuse(out, "this escape");
    } else {
        put_literal(out, c);
    }
    out->at += 2;
    return true;
}

static bool translate_group(struct translation *out)
{
    const char *at = out->at + 1;
    bool captures = !text_starts_with(at, "?:");
    if (!captures) {
        at += 2;
    } else if (text_starts_with(at, "?P<") || (text_starts_with(at, "?<") && is_letter(at[2]))) {
        at = strchr(at, '>') ? strchr(at, '>') + 1 : at;
    }
    if (*at == '?' || *at == '*') {
        return refuse(out, "this kind of group");
    }
    if (++out->groups > MAX_GROUPS) {
        return error_set(out->err, "it has more than the limit of %d groups", MAX_GROUPS);
    }
    if (captures && out->captures++ < 2) {
        out->pattern->captures[out->captures - 1] = out->groups;
    }
    put(out, '(');
    out->at = at;
    return true;
}

/* A repeated group or repeat can take exponential time, and POSIX has no lazy repeats. */
static bool translate_repeat(struct translation *out)
{
    size_t length = 1;
    long count = 1;
    if (out->after == AFTER_NOTHING) {
        return refuse(out, "a lazy, possessive or stray repeat");
    }
    if (out->after == AFTER_GROUP && *out->at != '?') {
        return refuse(out, "a repeated group, which could run away");
    }
    if (*out->at == '{') {
        length += strspn(out->at + 1, "0123456789,");
        const char *comma = memchr(out->at, ',', length);
        count = strtol(comma && is_digit(comma[1]) ? comma + 1 : out->at + 1, NULL, 10);
        if (out->at[length++] != '}') {
            return refuse(out, "this count");
        }
    }
    if (count > MAX_REPEATS - out->repeats) {
        return error_set(out->err, "its repeats pass the limit of %d", MAX_REPEATS);
    }
    out->repeats += count ? count : 1;
    while (length--) {
        put(out, *out->at++);
    }
    return true;
}

static bool translate_next(struct translation *out)
{
    char c = *out->at;
    if (strchr("*+?", c) || (c == '{' && is_digit(out->at[1]))) {
        bool ok = translate_repeat(out);
        out->after = AFTER_NOTHING;
        return ok;
    }
    /* A character of several bytes is several atoms to regcomp(), so it cannot be repeated. */
    out->after = strchr("(|^$", c) || (unsigned char)c >= ASCII ? AFTER_NOTHING : AFTER_CHARACTER;
    if ((c == '^' && out->at != out->start) || (c == '$' && out->at[1])) {
        return refuse(out, "an anchor in the middle");
    }
    switch (c) {
    case '\\':
        return translate_escape(out);
    case '[':
        return translate_set(out);
    case '(':
        return translate_group(out);
    case ')':
        out->after = AFTER_GROUP;
        break;
    case '{':
        put(out, '\\');
        break;
    default:
        break;
    }
    put(out, *out->at++);
    return true;
}

bool pattern_compile(struct pattern *pattern, const char *source, struct collide_error *err)
{
    struct translation out = {.start = source, .at = source, .pattern = pattern, .err = err};
    if (strlen(source) > MAX_LENGTH) {
        return error_set(err, "it is longer than the limit of %d characters", MAX_LENGTH);
    }
    while (*out.at) {
        if (!translate_next(&out)) {
            return false;
        }
    }
    if (out.captures != 2) {
        return error_set(err, "it needs 2 captures, for x and y, but has %zu", out.captures);
    }
    int status = regcomp(&pattern->regex, out.text, REG_EXTENDED);
    if (status == REG_ESPACE) {
        return error_memory(err);
    }
    if (status != 0) {
        char reason[100];
        regerror(status, &pattern->regex, reason, sizeof reason);
        return error_set(err, "it is no regular expression: %s", reason);
    }
    return true;
}

static bool read_capture(const char *name, regmatch_t span, double *out, struct collide_error *err)
{
    char digits[12] = "";
    char *end = digits;
    int length = span.rm_so < 0 ? 0 : (int)(span.rm_eo - span.rm_so);
    const char *start = length ? name + span.rm_so : "";
    if (length < (int)sizeof digits) {
        memcpy(digits, start, (size_t)length);
        *out = (double)strtoll(digits, &end, 10);
    }
    return (end != digits && !*end) ||
           error_set(err, "it captures '%.*s' from '%s', which is no position", length, start,
                     name);
}

bool pattern_match(const struct pattern *pattern, const char *name, bool *matched, double *numbers,
                   struct collide_error *err)
{
    regmatch_t spans[MAX_GROUPS + 1];
    errno = 0;
    int status = regexec(&pattern->regex, name, MAX_GROUPS + 1, spans, 0);
    /* When glibc runs out of memory it says that there is no match. */
    if ((status != 0 && status != REG_NOMATCH) || errno == ENOMEM) {
        return error_memory(err);
    }
    *matched = status == 0;
    return !*matched || (read_capture(name, spans[pattern->captures[0]], &numbers[0], err) &&
                         read_capture(name, spans[pattern->captures[1]], &numbers[1], err));
}

void pattern_free(struct pattern *pattern)
{
    regfree(&pattern->regex);
}
