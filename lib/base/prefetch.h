/* Asks for memory ahead of its use, so that cache misses overlap. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    CACHE_LINE_BYTES = 64
};

/* Fetches that many cache lines, which may run past the end of the object. It must be inlined, as
 * GCC drops a call of a function that only prefetches. */
static inline __attribute__((always_inline)) void prefetch_lines(const void *start, size_t lines)
{
    for (size_t i = 0; i < lines; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not go that far */
        __builtin_prefetch((const void *)((uintptr_t)start + i * CACHE_LINE_BYTES));
    }
}
