/* Reads a short decimal eight bytes at a time. A loop over its digits would mispredict a branch at
 * nearly every number, and in WKT that is most of the cost. */
#ifndef FORMAT_DIGITS_H
#define FORMAT_DIGITS_H

#include <string.h>

#include "format/number.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && !defined(COLLIDE_PORTABLE)

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* Digits become the bytes 0 to 9, the first one lowest. */
static inline uint64_t load_digits(const char *text)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    return bytes ^ EACH_BYTE('0');
}

/* How many digits come first, counting no further than 7. */
static inline unsigned count_digits(uint64_t bytes)
{
    uint64_t others = ((bytes + EACH_BYTE(0x76)) | bytes) & EACH_BYTE(0x80);
    return (unsigned)__builtin_ctzll(others | UINT64_C(1) << 63) / 8;
}

/* Joins neighbours into numbers of two digits, then four, then eight. */
static inline uint64_t value_of_digits(uint64_t bytes)
{
    bytes = ((bytes * (10 << 8 | 1)) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    bytes = ((bytes * (100 << 16 | 1)) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
    return (bytes * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* As number_scan_exact(), in a text whose NUL is at `end`. */
__attribute__((always_inline)) static inline bool digits_scan(const char **text, const char *end,
                                                              int64_t *out)
{
    bool negative = **text == '-';
    const char *at = *text + negative;
    if (end - at < 15) {
        return number_scan_exact(text, out);
    }
    uint64_t before = load_digits(at);
    unsigned whole = count_digits(before);
    unsigned point = at[whole] == '.';
    uint64_t after = load_digits(at + whole + 1);
    unsigned places = count_digits(after) & -point;
    at += whole + point + places;
    if (whole == 0 || is_digit(*at) || (*at | ' ') == 'e') {
        return number_scan_exact(text, out);
    }
    uint64_t steps = value_of_digits(before << (64 - 8 * whole)) * (uint64_t)COLLIDE_UNIT +
                     value_of_digits(after & ((UINT64_C(1) << 8 * places) - 1)) * 10;
    *out = negative ? -(int64_t)steps : (int64_t)steps;
    *text = at;
    return true;
}

#else

static inline bool digits_scan(const char **text, const char *end, int64_t *out)
{
    (void)end;
    return number_scan_exact(text, out);
}

#endif
#endif
