#include "base/text.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

#include "base/array.h"

enum {
    LONGEST_SUGGESTION = 64
};

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text);
    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

int text_find(const char *word, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(word, names[i])) {
            return (int)i;
        }
    }
    return -1;
}

static bool same_letter(const char *a, const char *b)
{
    return strncasecmp(a, b, 1) == 0;
}

/* Damerau-Levenshtein distance in its restricted form (optimal string alignment), in O(mn): counts
 * insertions, deletions, changes and swaps of neighbours. Letter case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    assert(a_length <= LONGEST_SUGGESTION && b_length <= LONGEST_SUGGESTION);
    size_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = min_size(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = min_size(best, cost[i - 1][j - 1] + !same_letter(a + i - 1, b + j - 1));
            if (i > 1 && j > 1 && same_letter(a + i - 1, b + j - 2) &&
                same_letter(a + i - 2, b + j - 1)) {
                best = min_size(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *text_suggest(const char *word, const char *const *names, size_t count)
{
    size_t length = strlen(word);
    size_t allowed = length < 3 ? 0 : min_size(1 + length / 5, 3);
    size_t best = allowed + 1;
    const char *meant = NULL;
    for (size_t i = 0; i < count && length <= LONGEST_SUGGESTION; i++) {
        size_t name_length = strlen(names[i]);
        if (name_length > LONGEST_SUGGESTION) {
            continue;
        }
        size_t distance = edit_distance(word, length, names[i], name_length);
        if (length >= 3 && strncasecmp(word, names[i], length) == 0) {
            distance = min_size(distance, allowed);
        }
        if (distance < best) {
            best = distance;
            meant = names[i];
        }
    }
    return meant;
}

size_t text_line_of(const char *text, size_t offset)
{
    const char *end = text + offset;
    size_t line = 1;
    while ((text = memchr(text, '\n', (size_t)(end - text)))) {
        text++;
        line++;
    }
    return line;
}

int text_excerpt(const char *text, size_t most)
{
    uint32_t code;
    size_t length = 0;
    for (size_t next = 0; next <= most; next += utf8_next(text + next, &code)) {
        length = next;
        if (!text[next]) {
            break;
        }
    }
    return (int)length;
}

size_t utf8_next(const char *text, uint32_t *code)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80) {
        *code = bytes[0];
        return 1;
    }
    *code = UTF8_INVALID;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 1;
    }
    size_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 1;
        }
        value = value << 6 | (bytes[i] & 0x3FU);
    }
    if (value < least_of_length[length] || value > 0x10FFFF || (value >> 11) == 0x1B) {
        return 1; /* overlong, too great, or a surrogate */
    }
    *code = value;
    return length;
}
