/* Union-find over the numbers below some count, with path halving but no ranks: amortized O(log n).
 * A number that is its own parent names its set. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t union_find_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* The lesser name is kept. Gives false if they were one set already. */
static inline bool union_find_merge(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = union_find_root(parents, a);
    b = union_find_root(parents, b);
    if (a < b) {
        parents[b] = a;
    } else {
        parents[a] = b;
    }
    return a != b;
}
