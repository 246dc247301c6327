/* What the files of this folder share while they compare two maps. A function that gives false has
 * set `err`; one that gives nothing may set an arena's `failed`. */
#pragma once

#include "map/diff/pairing.h"

#define CHANGE_BIT(kind) (1U << (kind))

struct difference {
    unsigned kinds; /* a CHANGE_BIT for each; 0 if they are the same */
    vec2 move;
};

struct comparison {
    const struct diff_request *request;
    struct arena *keep;   /* for the result */
    struct arena lasting; /* until the maps are done */
    struct arena work;    /* reset after each level */
    struct arena scratch; /* rewound by whoever uses it */
    struct collide_error *err;
    size_t made;                    /* changes and runs of cells, toward MAX_CHANGES */
    size_t pairing_budget;          /* for pair_nearest_first() */
    struct known_difference *known; /* between kinds of cell */

    /* The level at hand. */
    struct level_diff *level;
    const struct selection *selections[DIFF_SIDES]; /* of its spaces */
    vec2 shift;                                     /* from its old origin to its new one */
};

/* The layer of an item, or of all the cells of a grid. */
static inline const struct layer *entry_layer(const struct item *entry)
{
    if (entry->shape) {
        return entry->attributes->layer;
    }
    const struct cell_kind *kind = entry->grid->kinds;
    while (!kind->attributes) {
        kind++;
    }
    return kind->attributes->layer;
}

/* Counts a change or a run of cells. Fails past the limit. */
bool comparison_count(struct comparison *comparison);

/* Adds the change to the level at hand. */
bool comparison_add(struct comparison *comparison, struct change change);

/* How two kinds of cell differ, if they lie on the same lattice. */
struct difference difference_of_cells(struct comparison *comparison, const struct cell_kind *before,
                                      const struct cell_kind *after);

/* How two versions of an item differ. One ref may be NO_ITEM. */
struct difference difference_of_items(struct comparison *comparison,
                                      const item_ref refs[DIFF_SIDES]);

/* The box round both versions of an item, as a change has it. */
box2 comparison_box(const struct comparison *comparison, const item_ref refs[DIFF_SIDES]);

/* Is told of two versions of an item, of which one may be NO_ITEM. They may be the same. */
typedef bool pair_visitor(void *context, const item_ref refs[DIFF_SIDES]);

/* Pairs items of the level at hand, and visits the pairs that may differ and the items left over.
 */
bool pair_items(struct comparison *comparison, const ref_array items[DIFF_SIDES],
                pair_visitor *visit, void *context);

/* Positions in a selection's `entries`. */
typedef ARRAY(uint32_t) position_array;

/* Adds the changes of the level's cells, given the entries that are grids or placed cells. */
bool compare_cells(struct comparison *comparison, const position_array entries[DIFF_SIDES]);

/* A run of cells that change in the same way. */
struct changed_run {
    struct cell_run cells;
    enum change_kind kind;
    vec2 move;
    size_t count; /* more than its length where cells are stacked */
    item_ref first[DIFF_SIDES];
};

typedef ARRAY(struct changed_run) changed_run_array;

/* Are every other row or column of the level's cells shifted? Its runs must then have length 1. */
bool level_is_staggered(const struct level_diff *level);

/* Adds a change for each connected patch of the runs of one layer, which it reorders. */
bool add_patches(struct comparison *comparison, const char *layer, changed_run_array runs);
