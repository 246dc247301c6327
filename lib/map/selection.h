/* The items of a space that a selector matches, in file order.
 * A selection is immutable once indexed, so threads may share it. `scratch` receives what is made
 * on demand, such as a cell's shape; when memory runs out its `failed` is set. */
#pragma once

#include "geom/rtree.h"
#include "map/item.h"
#include "map/selector.h"

struct selection {
    const struct space *space;
    const struct selector *selector, *except, *also;
    unsigned reads; /* the bits of enum selector_reads */
    bool reads_ids;
    ARRAY(uint32_t) entries;  /* the items that match, and the grids where a cell may */
    const bool **kind_wanted; /* for each of those grids, by cell value; else NULL */
    const struct selection_test **kind_tests; /* likewise, if ids and slow keys are read */
    size_t threads;           /* that selection_index() may use; 1 unless it is changed */
    const struct rtree *tree; /* over `entries` */
    box2 box;                 /* round all that is selected; with grids it may be larger */
};

/* Selects, within the space's scope, what `selector` matches (NULL: everything) and `except` (or
 * NULL) does not. The selectors must outlive the selection, which lives in the arena. Fails only
 * when memory runs out. */
bool selection_make(struct selection *selection, struct arena *arena, const struct space *space,
                    const struct selector *selector, const struct selector *except);

/* Selects what `selector` matches within the space's scope, and what `also` matches anywhere in the
 * space. Otherwise it is as selection_make(). */
bool selection_make_also(struct selection *selection, struct arena *arena,
                         const struct space *space, const struct selector *selector,
                         const struct selector *also);

/* The entry at a position in `entries`. */
static inline const struct item *selection_entry(const struct selection *selection, size_t position)
{
    return &selection->space->entries.items[selection->entries.items[position]];
}

bool selection_is_empty(const struct selection *selection, struct arena *scratch);

/* Makes searches by place fast; without it they look at every entry. */
bool selection_index(struct selection *selection, struct arena *arena);

bool selection_has(const struct selection *selection, item_ref ref, struct arena *scratch);

/* Would it select the item, which need not be in its space? */
bool selection_wants(const struct selection *selection, const struct item *item,
                     struct arena *scratch);

/* A zeroed cursor begins at the first item. */
struct selection_cursor {
    size_t entry;
    uint32_t cell;
};

bool selection_next(const struct selection *selection, struct selection_cursor *cursor,
                    struct arena *scratch, item_ref *out);
