/* The items of a space that a selector matches, in file order and by place.
 * A selection is immutable once indexed, so threads may share it. `scratch` receives what is made
 * on demand, such as a cell's shape; when memory runs out its `failed` is set. */
#pragma once

#include "geom/shape_iter.h"
#include "map/selector.h"

/* Names an item of a space. Refs sort in file order. */
typedef uint64_t item_ref;
typedef ARRAY(item_ref) ref_array;
#define NO_ITEM UINT64_MAX

static inline item_ref ref_of(uint32_t entry, uint32_t cell)
{
    return (item_ref)entry << 32 | cell;
}

/* Gives the item; a cell's shape is made in scratch. */
bool space_item(const struct space *space, item_ref ref, struct arena *scratch, struct item *out);

/* The same, without a cell's shape, and so without allocation. */
struct item space_item_unshaped(const struct space *space, item_ref ref);
box2 space_item_box(const struct space *space, item_ref ref);

struct selection {
    const struct space *space;
    const struct selector *selector, *except;
    bool reads_ids;
    ARRAY(uint32_t) entries;  /* the items that match, and the grids where a cell may */
    const bool **kind_wanted; /* for each of those grids, by cell value; else NULL */
    size_t threads;           /* that selection_index() may use; 1 unless it is changed */
    const struct rtree *tree; /* over `entries` */
    box2 box;                 /* round all that is selected; with grids it may be larger */
};

/* Selects what `selector` matches (NULL: everything) and `except` (or NULL) does not. The selectors
 * must outlive the selection, which lives in the arena. Fails only when memory runs out. */
bool selection_make(struct selection *selection, struct arena *arena, const struct space *space,
                    const struct selector *selector, const struct selector *except);

/* Makes searches by place fast; without it they look at every entry. */
bool selection_index(struct selection *selection, struct arena *arena);

bool selection_has(const struct selection *selection, item_ref ref, struct arena *scratch);

/* A zeroed cursor begins at the first item. */
struct selection_cursor {
    size_t entry;
    uint32_t cell;
};

bool selection_next(const struct selection *selection, struct selection_cursor *cursor,
                    struct arena *scratch, item_ref *out);

/* Does the selector (NULL: everything) match any item of the space? */
bool space_has_match(const struct space *space, const struct selector *selector,
                     struct arena *scratch);

/* Gives, in scratch and in file order, the items whose boxes meet the probe's box. With a narrow
 * probe some that cannot reach its segment are left out. */
ref_array selection_near(const struct selection *selection, struct probe probe,
                         struct arena *scratch);

/* The same, leaving out those before `first`. */
ref_array selection_near_from(const struct selection *selection, struct probe probe, item_ref first,
                              struct arena *scratch);

/* The same, for the items that may lie within `reach` of the shape. */
ref_array selection_near_shape(const struct selection *selection, const struct collide_shape *shape,
                               int64_t reach, item_ref first, struct arena *scratch);

/* The union of the items whose boxes meet the window, but for `skip` (or NO_ITEM), with @bounds if
 * the selector names it and the space has it. Rows of rectangles are merged. NULL without memory.
 */
const struct collide_shape *selection_union(const struct selection *selection, box2 window,
                                            item_ref skip, struct arena *scratch);

/* Drops from the map every item that the selector does not match. Fails without memory. */
bool map_keep(struct map *map, const struct selector *selector, struct collide_error *err);
