/* Compares numbers that are written in decimal, digit by digit, so that nothing is rounded. */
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
