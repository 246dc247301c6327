/* Decimal numbers in text: an optional sign, digits with an optional point, an optional exponent.
 * Hexadecimal, NaN and infinity are not numbers. */
#pragma once

#include <string.h>

#include "base/text.h"
#include "geom/fixed.h"

/* Reads the number at *text and steps past it. Gives false, with *text unchanged, when none
 * begins there. A number too great for a double gives infinity. */
bool number_scan(const char **text, double *out);

/* Is the whole text one number, without white space? */
bool is_number_text(const char *text);

/* Reads a text that is one finite number, with any white space round it. */
bool number_parse(const char *text, double *out, struct collide_error *err);

/* The same for a syntax that takes decimal commas, so its message does not advise against them. */
bool number_parse_without_advice(const char *text, double *out, struct collide_error *err);

/* Reads a text that is DX,DY, with any white space round the numbers. */
bool number_parse_move(const char *text, struct collide_vec *out, struct collide_error *err);

/* Reads a number that lies on the grid as written, straight to steps. Gives false, with *text
 * unchanged, for all else: an exponent, too many digits, a number out of range, or no number. */
static inline bool number_scan_exact(const char **text, int64_t *out)
{
    static const uint64_t scales[] = {1000000000, 100000000, 10000000, 1000000, 100000,
                                      10000,      1000,      100,      10,      1};
    bool negative = **text == '-';
    const char *start = *text + negative;
    const char *at = start;
    uint64_t digits = 0;
    for (; is_digit(*at); at++) {
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    size_t whole = (size_t)(at - start);
    size_t places = 0;
    if (*at == '.') {
        for (at++; is_digit(*at); at++, places++) {
            digits = digits * 10 + (uint64_t)(*at - '0');
        }
    }
    if (whole - 1 >= 9 || places > 9 || whole + places > 15 || (*at | ' ') == 'e') {
        return false;
    }
    int64_t steps = (int64_t)(digits * scales[places]);
    *out = negative ? -steps : steps;
    *text = at;
    return true;
}

/* Reads digits, with no sign, and steps past them. Gives false, with *text unchanged, when there
 * are none or their value passes UINT32_MAX. */
static inline bool number_scan_uint32(const char **text, uint32_t *out)
{
    const char *at = *text;
    uint64_t value = 0;
    for (; is_digit(*at); at++) {
        value = value * 10 + (uint64_t)(*at - '0');
    }
    /* The sum may have wrapped, unless all but its last ten digits are zeros. */
    size_t length = (size_t)(at - *text);
    if (length == 0 || value > UINT32_MAX || (length > 10 && strspn(*text, "0") < length - 10)) {
        return false;
    }
    *text = at;
    *out = (uint32_t)value;
    return true;
}
