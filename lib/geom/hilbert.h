/* Orders boxes along a Hilbert curve, so that neighbours in the order are neighbours in space. */
#pragma once

#include "geom/box.h"

/* Fills order[0..count) with the numbers below count. Fails when memory runs out. */
bool hilbert_order(uint32_t *order, const box2 *boxes, size_t count);
