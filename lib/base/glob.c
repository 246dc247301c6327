#include "base/glob.h"

#include "base/text.h"

/* A bad byte stands for itself, apart from every real character. */
static uint32_t take(const char **text)
{
    uint32_t code;
    unsigned char first = (unsigned char)**text;
    *text += utf8_next(*text, &code);
    return code == UTF8_INVALID ? 0x110000U + first : code;
}

static uint32_t take_escaped(const char **pattern)
{
    *pattern += (*pattern)[0] == '\\' && (*pattern)[1];
    return take(pattern);
}

static bool is_negated(const char *set)
{
    return set[1] == '!' || set[1] == '^';
}

const char *glob_skip_set(const char *pattern)
{
    const char *first = pattern + 1 + is_negated(pattern);
    for (const char *at = first; *at; take_escaped(&at)) {
        if (*at == ']' && at != first) {
            return at + 1;
        }
    }
    return NULL;
}

static bool set_holds(const char *set, const char *end, uint32_t code)
{
    bool found = false;
    for (const char *at = set + 1 + is_negated(set); at + 1 < end;) {
        uint32_t low = take_escaped(&at);
        uint32_t high = low;
        if (*at == '-' && at + 2 < end) {
            at++;
            high = take_escaped(&at);
        }
        found |= low <= code && code <= high;
    }
    return found != is_negated(set);
}

/* Steps past one element of the pattern, which is no `*`, and one character. */
static bool match_one(const char **pattern, const char **text)
{
    uint32_t code = take(text);
    const char *start = *pattern;
    const char *end = *start == '[' ? glob_skip_set(start) : NULL;
    if (end) {
        *pattern = end;
        return set_holds(start, end, code);
    }
    return take_escaped(pattern) == code || *start == '?';
}

bool glob_matches(const char *pattern, const char *text)
{
    /* On a mismatch the last star takes one character more; earlier stars never need to. */
    const char *after_star = NULL;
    const char *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (!*pattern || !match_one(&pattern, &text)) {
            if (!after_star) {
                return false;
            }
            take(&retry);
            pattern = after_star;
            text = retry;
        }
    }
    while (*pattern == '*') {
        pattern++;
    }
    return !*pattern;
}
