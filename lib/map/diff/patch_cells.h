/* Finds the cells of a patch again, as a change keeps only their columns and rows. */
#pragma once

#include "map/diff.h"

/* The entries of one version of a level that hold cells. Begins zeroed, and is filled on first
 * use. */
struct level_cells {
    bool is_filled;
    ARRAY(uint32_t) entries;
};

/* The cells that one version of the level has in the patch's layer and places. That version must
 * exist. When memory runs out some are lacking, and the arena's `failed` is set. */
ref_array patch_cells(const struct level_diff *diff, const struct change *patch,
                      enum diff_side side, struct level_cells *cells, struct arena *arena);
