/* Numbers in decimal: writes whole ones, and compares any digit by digit, with no rounding. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The value is sign * 0.DIGITS * 10^exponent. It points into the text that it was read from. */
struct decimal {
    int sign;                 /* -1, 0 or 1 */
    const char *digits, *end; /* from the first digit that is not 0; a point may be among them */
    int64_t exponent;
};

/* Reads text[0..end) if it is one number: an optional sign, digits with an optional point, and an
 * optional exponent, with any white space round it. Exponents beyond 10^15 count as equal. */
bool decimal_parse(const char *text, const char *end, struct decimal *out);

/* -1, 0 or 1, as a is less than, equal to or greater than b. */
int decimal_compare(struct decimal a, struct decimal b);

enum {
    DECIMAL_MAX_LENGTH = 20 /* of any 64-bit integer */
};

/* Writes the digits, with no NUL, and returns their end. It is many times as fast as printf(). */
static inline char *decimal_write(char *to, uint64_t value)
{
    char *end = to + 1;
    for (uint64_t power = 10; end - to < DECIMAL_MAX_LENGTH && power <= value; power *= 10) {
        end++;
    }
    for (char *at = end; at > to; value /= 10) {
        *--at = (char)('0' + value % 10);
    }
    return end;
}

/* Writes a minus sign if the value is negative, and then its size as decimal_write() does. */
static inline char *decimal_write_signed(char *to, int64_t value)
{
    if (value >= 0) {
        return decimal_write(to, (uint64_t)value);
    }
    *to = '-';
    return decimal_write(to + 1, -(uint64_t)value);
}
