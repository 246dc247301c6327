/* Finds the items of a selection nearest first, or in the order that a moving box meets them; see
 * geom/ranking.h. The selection's R-tree gives the entries. A grid is searched as an implicit tree
 * of blocks, 4 by 4 to a node, outward from the probe. Blocks that turn out to be vacant are
 * remembered, so the empty stretches of a layer are read once and not once for each search.
 * Functions that take `scratch` set its `failed` when memory runs out. */
#pragma once

#include <stdatomic.h>

#include "geom/ranking.h"
#include "geom/uniform_grid.h"
#include "map/selection.h"
#include "map/tile_grid.h"

/* What the searches of one selection learn. Threads may share it. */
struct item_finder {
    const struct selection *selection;
    atomic_bool **vacant; /* for each entry that is a grid, by block: is it known to be empty? */
    int64_t cell_side;    /* of one of those grids; 0 if there is none */
    const struct uniform_grid *uniform; /* over the selection's entries, by position; may be NULL */
};

/* The selection must be indexed before the first search. The finder lives in the arena. Fails when
 * memory runs out. */
bool item_finder_make(struct item_finder *finder, const struct selection *selection,
                      struct arena *arena);

/* Prepares for many searches, by giving a selection without tile layers a uniform grid. Fails when
 * memory runs out. */
bool item_finder_add_uniform_grid(struct item_finder *finder, struct arena *arena);

struct ranked_item_cursor {
    struct item_finder *finder;
    const struct ranking *ranking;
    struct arena *scratch;
    struct rtree_ranked_cursor entries;
    uint32_t position; /* of the present entry, in the selection */

    /* If that entry is a grid: the blocks still to visit, and the cells that a limit let through.
     */
    struct rank_queue blocks;
    struct cell_range cells;
    int64_t cells_limit;
};

/* Starts a search in the order of the ranking, which must outlive the cursor. */
void ranked_items_begin(struct ranked_item_cursor *cursor, struct item_finder *finder,
                        const struct ranking *ranking, struct arena *scratch);

/* Gives the next item whose box may rank within the limit, which must not grow from call to call.
 * Items with empty shapes are left out. Each grid is finished before the next entry is begun. */
bool ranked_items_next(struct ranked_item_cursor *cursor, int64_t limit, item_ref *out);
