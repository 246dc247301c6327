/* Integers of a fixed 1,088 bits, with schoolbook multiplication, for the exact comparisons that
 * outgrow compare_products(). Nothing checks for overflow: each caller bounds its own numbers. */
#pragma once

#include "geom/predicates.h"

enum {
    WIDE_LIMBS = 17
};

/* In two's complement, least limb first. */
struct wide {
    uint64_t limbs[WIDE_LIMBS];
};

struct wide wide_of(int128 value);
struct wide wide_subtract(struct wide a, struct wide b);
struct wide wide_multiply(struct wide a, struct wide b);
struct wide wide_product(int128 a, int128 b);
struct wide wide_square(struct wide a);

/* -1, 0 or 1. */
int wide_sign(struct wide a);
