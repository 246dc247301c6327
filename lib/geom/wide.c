#include "geom/wide.h"

struct wide wide_of(int128 value)
{
    struct wide out = {{(uint64_t)value, (uint64_t)(value >> 64)}};
    for (int i = 2; i < WIDE_LIMBS; i++) {
        out.limbs[i] = value < 0 ? UINT64_MAX : 0;
    }
    return out;
}

struct wide wide_subtract(struct wide a, struct wide b)
{
    uint64_t borrow = 0;
    for (int i = 0; i < WIDE_LIMBS; i++) {
        uint128 difference = (uint128)a.limbs[i] - b.limbs[i] - borrow;
        a.limbs[i] = (uint64_t)difference;
        borrow = (uint64_t)(difference >> 127);
    }
    return a;
}

struct wide wide_multiply(struct wide a, struct wide b)
{
    struct wide out = {{0}};
    for (int i = 0; i < WIDE_LIMBS; i++) {
        uint128 carry = 0;
        for (int k = 0; a.limbs[i] && i + k < WIDE_LIMBS; k++) {
            carry += (uint128)a.limbs[i] * b.limbs[k] + out.limbs[i + k];
            out.limbs[i + k] = (uint64_t)carry;
            carry >>= 64;
        }
    }
    return out;
}

struct wide wide_product(int128 a, int128 b)
{
    return wide_multiply(wide_of(a), wide_of(b));
}

struct wide wide_square(struct wide a)
{
    return wide_multiply(a, a);
}

int wide_sign(struct wide a)
{
    uint64_t any = 0;
    for (int i = 0; i < WIDE_LIMBS; i++) {
        any |= a.limbs[i];
    }
    return a.limbs[WIDE_LIMBS - 1] >> 63 ? -1 : any != 0;
}
