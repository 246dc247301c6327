/* Gets at the items of a space. A cell is stored as one number in a grid, and becomes an item only
 * when it is asked for. */
#pragma once

#include "map/map.h"

#include <assert.h>

/* Names an item of a space. Refs sort in file order. */
typedef uint64_t item_ref;
typedef ARRAY(item_ref) ref_array;
#define NO_ITEM UINT64_MAX

static inline item_ref ref_of(uint32_t entry, uint32_t cell)
{
    return (item_ref)entry << 32 | cell;
}

/* For sorting a ref_array. */
int compare_refs(const void *a, const void *b);

/* Puts the refs in file order, each once. */
void refs_sort_unique(ref_array *refs);

/* The entry that is the item, or the grid that holds it. */
static inline const struct item *space_entry(const struct space *space, item_ref ref)
{
    assert(ref >> 32 < space->entries.count);
    return &space->entries.items[ref >> 32];
}

/* Gives the item. A cell's shape is made in scratch, and that fails when memory runs out. */
bool space_item(const struct space *space, item_ref ref, struct arena *scratch, struct item *out);

/* Gives the item without allocating, for its labels or for a selector. The `shape` of a cell is
 * that of its kind: right in size and form, but not moved to the cell's place. */
struct item space_item_unshaped(const struct space *space, item_ref ref);

/* The item's AABB. */
box2 space_item_box(const struct space *space, item_ref ref);
