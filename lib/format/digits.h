/* Reads a short decimal without a loop. One over its digits would mispredict a branch at nearly
 * every number, and in WKT that is most of the cost. */
#pragma once

#include <string.h>

#include "format/number.h"

#if defined(__SSE2__) && !defined(COLLIDE_PORTABLE)
#include <emmintrin.h>

/* The value of the `count` digits, at most 8, that come just before `end`. It joins neighbours
 * into numbers of two digits, then four, then eight. */
static inline uint64_t digits_before(const char *end, unsigned count)
{
    uint64_t bytes;
    memcpy(&bytes, end - sizeof bytes, sizeof bytes);
    bytes &= UINT64_C(0x0F0F0F0F0F0F0F0F) << (32 - 4 * count) << (32 - 4 * count);
    bytes = ((bytes * (10 << 8 | 1)) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
    bytes = ((bytes * (100 << 16 | 1)) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
    return (bytes * (UINT64_C(10000) << 32 | 1)) >> 32;
}

/* A bit for each byte from `least` to `most`. */
static inline unsigned bytes_between(__m128i bytes, char least, char most)
{
    return (unsigned)_mm_movemask_epi8(
        _mm_and_si128(_mm_cmpgt_epi8(bytes, _mm_set1_epi8((char)(least - 1))),
                      _mm_cmplt_epi8(bytes, _mm_set1_epi8((char)(most + 1)))));
}

/* As number_scan_exact(), in a text that begins at `start` and has its NUL at `end`. */
__attribute__((always_inline)) static inline bool digits_scan(const char **text, const char *start,
                                                              const char *end, int64_t *out)
{
    static const uint32_t steps_of_last_place[] = {0,     100000000, 10000000, 1000000, 100000,
                                                   10000, 1000,      100,      10};
    const char *at = *text;
    if (at - start < 7 || end - start < 15) {
        return number_scan_exact(text, out);
    }
    const char *window = end - at < 15 ? end - 15 : at;
    __m128i bytes = _mm_loadu_si128((const __m128i *)window);
    unsigned length = (unsigned)__builtin_ctz(~(bytes_between(bytes, '-', '9') >> (at - window)));
    unsigned negative = *at == '-';
    unsigned marks = (bytes_between(bytes, '-', '/') >> (at - window)) & ((1U << length) - 1);
    marks ^= negative;
    unsigned point = (unsigned)__builtin_ctz(marks | 1U << length);
    unsigned whole = point - negative;
    unsigned places = length - point - (marks != 0);
    if (whole == 0 || whole > 6 || places > 8 || length == 16 || (at[length] | ' ') == 'e' ||
        marks != (unsigned)(at[point] == '.') << point) {
        return number_scan_exact(text, out);
    }
    uint64_t steps = digits_before(at + point, whole) * (uint64_t)COLLIDE_UNIT +
                     digits_before(at + length, places) * steps_of_last_place[places];
    *out = negative ? -(int64_t)steps : (int64_t)steps;
    *text = at + length;
    return true;
}

#else

static inline bool digits_scan(const char **text, const char *start, const char *end, int64_t *out)
{
    (void)start;
    (void)end;
    return number_scan_exact(text, out);
}

#endif
