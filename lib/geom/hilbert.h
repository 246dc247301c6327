/* Sorts boxes by the place of their centres on a Hilbert curve, so that neighbours in the order
 * are neighbours in space. It is a radix sort, in O(n). The curve has only 11 bits on each axis,
 * and is laid again within any cell that is crowded. */
#pragma once

#include "geom/box.h"

/* Fills order[0..count) with the numbers below count. Fails when memory runs out. */
bool hilbert_order(uint32_t *order, const box2 *boxes, size_t count);
