/* The 64-bit FNV-1a hash (Fowler, Noll and Vo), for values that are stored or published: it gives
 * the same result on every machine. It does not withstand keys that are made to collide. */
#pragma once

#include <stdint.h>

/* The hash of no bytes. Each function below continues a hash. */
#define FNV_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t fnv_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001b3);
}

/* Adds the bytes of the text, and then a zero byte. */
static inline uint64_t fnv_text(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = fnv_byte(hash, (unsigned char)*text);
    }
    return fnv_byte(hash, 0);
}

/* Adds eight bytes, the least significant first. */
static inline uint64_t fnv_number(uint64_t hash, uint64_t number)
{
    for (unsigned shift = 0; shift < 64; shift += 8) {
        hash = fnv_byte(hash, (unsigned char)(number >> shift));
    }
    return hash;
}
