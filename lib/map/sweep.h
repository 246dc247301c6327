/* The quick broad phase of a cast, for the usual move that passes few cells. Entries come from the
 * selection's R-tree, nearest first. A grid is scan-converted: row by row, and in each the columns
 * that the mover covers while it is there. That is the voxel traversal of Amanatides and Woo for a
 * mover with a size, in the coordinates of any lattice. It costs O(1) for each cell on the way. */
#pragma once

#include "map/selection.h"
#include "relate/cast.h"

/* Offers the cast one item, with that tag. */
void sweep_offer_item(struct cast *cast, const struct space *space, item_ref ref, uint64_t tag);

/* Offers the cast each item that it may touch, with its ref for a tag. The selection is indexed,
 * and the mover is not empty. Gives false, having offered only some, once it has read many cells: a
 * search that skips the empty stretches of a layer will then be quicker. */
bool sweep_offer_items(struct cast *cast, const struct selection *selection);
