/* Small tools for text that do not depend on the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* The length of the name at the start of the text: letters, digits and _, with no digit first. */
static inline size_t identifier_length(const char *text)
{
    size_t length = 0;
    while (is_letter(text[length]) || text[length] == '_' || (length && is_digit(text[length]))) {
        length++;
    }
    return length;
}

static inline const char *skip_spaces(const char *text)
{
    while (is_space(*text)) {
        text++;
    }
    return text;
}

/* Where the text from `start` to `end` ends without its trailing white space. */
static inline const char *skip_spaces_back(const char *start, const char *end)
{
    while (end > start && is_space(end[-1])) {
        end--;
    }
    return end;
}

/* Skips white space, and adds the newlines in it to *line. */
static inline const char *skip_spaces_counting(const char *text, uint32_t *line)
{
    for (; *text <= ' ' && is_space(*text); text++) { /* the first test settles most bytes */
        *line += *text == '\n';
    }
    return text;
}

/* For keys and other short words, where calling strcmp() costs more than comparing. */
static inline bool text_equal(const char *a, const char *b)
{
    while (*a == *b && *a) {
        a++;
        b++;
    }
    return *a == *b;
}

/* The ending of a regular noun that follows the count. */
static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);

/* The position of word among names, or -1. */
int text_find(const char *word, const char *const *names, size_t count);

/* The name that word is probably a misspelling of, or NULL. */
const char *text_suggest(const char *word, const char *const *names, size_t count);

/* The line, from 1, on which text[offset] stands. */
size_t text_line_of(const char *text, size_t offset);

/* How many bytes of the text to quote: at most `most`, and no part of a character. */
int text_excerpt(const char *text, size_t most);

/* Reads one character of a NUL-terminated string and returns its length in bytes, at least 1.
 * A byte that begins no valid UTF-8 sequence gives UTF8_INVALID. */
#define UTF8_INVALID UINT32_MAX
size_t utf8_next(const char *text, uint32_t *code);
