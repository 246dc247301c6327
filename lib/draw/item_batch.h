/* Draws many items of a space in one style, with as little markup as their cells allow.
 *
 * The areas of cells are merged into one outline, as long as the points stay within a budget for
 * the panel. Past that, a tile of many points is instanced: it is defined once, and each cell is a
 * <use> of it. Where those cells are so many that a renderer would stall, they become an area that
 * is filled with a <pattern> of the tile. Time and markup are O(cells + points of distinct tiles).
 */
#pragma once

#include "base/hash_table.h"
#include "draw/merge_outlines.h"
#include "draw/svg_path.h"
#include "map/item.h"

/* The tiles of many points that one SVG or HTML document has met. A zeroed struct is empty. The
 * owner frees the arena. */
struct tile_store {
    struct arena arena;
    struct hash_table by_kind; /* those of the present panel */
    size_t merged;             /* points of theirs that were drawn in place */
    size_t ids;                /* given out in the whole document */
};

/* Forgets the tiles, as a definition is in the pixels of its panel. */
void tile_store_begin_panel(struct tile_store *store);

/* Set the first three fields and zero the rest. A batch must be ended, which frees its memory.
 * When memory runs out, `failed` is set in scratch. */
struct item_batch {
    const struct canvas *canvas;
    const struct space *space;
    struct arena *scratch;
    struct cell_outline outline;
    struct stored_tile *waiting; /* the list of the tiles that have cells in this batch */
};

/* Draws the item in the style of the open element, at once or by the end of the batch. */
void item_batch_add(struct item_batch *batch, item_ref ref);
void item_batch_end(struct item_batch *batch);
