/* Lists of positions. As cJSON nodes a position takes 192 bytes, so in a big document such lists
 * stay in the text, and their numbers are read from there. */
#include <assert.h>
#include <string.h>

#include "format/document_private.h"
#include "format/json_scan.h"
#include "format/number.h"

enum {
    LEAST_POSITIONS = 3, /* so that no line or capsule is packed */
    MOST_WHOLE_DIGITS = 15,
    MOST_DECIMALS = 30,
    MOST_EXPONENT_DIGITS = 1,
};

/* Gives NULL unless there are from one to `most` digits. */
static const char *skip_digits(const char *at, size_t most)
{
    const char *start = at;
    while (is_digit(*at)) {
        at++;
    }
    return at > start && (size_t)(at - start) <= most ? at : NULL;
}

const char *json_skip_plain_number(const char *at)
{
    at = skip_digits(at + (*at == '-'), MOST_WHOLE_DIGITS);
    if (at && *at == '.') {
        at = skip_digits(at + 1, MOST_DECIMALS);
    }
    if (!at || (*at != 'e' && *at != 'E')) {
        return at;
    }
    bool tiny = at[1] == '-';
    return skip_digits(at + 1 + (tiny || at[1] == '+'), tiny ? 3 : MOST_EXPONENT_DIGITS);
}

/* Steps from the bracket over "[1, 2, ...]", and counts the numbers. Gives NULL for other text. */
static const char *skip_numbers(const char *at, size_t *count, uint32_t *newlines)
{
    *count = 0;
    do {
        at = json_skip_plain_number(skip_spaces_counting(at + 1, newlines));
        at = at ? skip_spaces_counting(at, newlines) : NULL;
        ++*count;
    } while (at && *at == ',');
    return at && *at == ']' ? at + 1 : NULL;
}

bool json_scan_positions(const char *open, bool geojson, struct json_cut *out)
{
    *out = (struct json_cut){.open = open};
    const char *at = open;
    if (*skip_spaces(open + 1) != '[') {
        at = geojson ? NULL : skip_numbers(open, &out->numbers, &out->newlines);
        out->close = at ? at - 1 : NULL;
        return at && out->numbers / 2 >= LEAST_POSITIONS;
    }
    do {
        size_t count = 0;
        at = skip_spaces_counting(at + 1, &out->newlines);
        at = *at == '[' ? skip_numbers(at, &count, &out->newlines) : NULL;
        if (!at || count < 2 || (count > 2 && !geojson)) {
            return false;
        }
        at = skip_spaces_counting(at, &out->newlines);
        out->numbers += 2;
    } while (*at == ',');
    out->close = at;
    return *at == ']' && out->numbers / 2 >= LEAST_POSITIONS;
}

void json_packed_read(const cJSON *array, double *out)
{
    assert(json_is_packed(array));
    const char *at = array->valuestring;
    bool flat = *skip_spaces(at + 1) != '[';
    for (size_t i = 0; i < json_packed_count(array); i++) {
        if (!flat && i % 2 == 0) {
            at = strchr(at + 1, '['); /* past any altitude */
        }
        while (*at != '-' && !is_digit(*at)) {
            at++;
        }
        number_scan(&at, &out[i]);
    }
}

size_t json_packed_length(const cJSON *array)
{
    return (size_t)(json_skip_value(array->valuestring) - array->valuestring);
}
