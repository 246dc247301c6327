/* The quick broad phase of a cast. Entries come nearest first, from the finder's uniform grid if it
 * has one and the way is short, and otherwise from the selection's R-tree. The cells of a layer are
 * scan-converted in the coordinates of its lattice, which costs O(1) for each cell on the way. */
#pragma once

#include "map/nearest.h"
#include "relate/cast.h"

/* Offers the cast one item, with that tag. */
void sweep_offer_item(struct cast *cast, const struct space *space, item_ref ref, uint64_t tag);

/* Offers the cast each item that it may touch, tagged with first_tag plus its ref. The mover is not
 * empty. Gives false, having offered only some, once it has read many cells: a search that skips
 * the empty stretches of a layer will then be quicker. */
bool sweep_offer_items(struct cast *cast, const struct item_finder *finder, uint64_t first_tag);

/* Starts to fetch from memory what sweep_offer_items() will read first for that moving box. */
void sweep_prefetch(const struct item_finder *finder, box2 box, vec2 by);
