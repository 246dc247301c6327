#include "map/diff/comparison.h"

#include "base/limits.h"
#include "map/diff/same.h"
#include "map/physics.h"
#include "map/tile_grid.h"

const char *const change_kind_names[CHANGE_KIND_COUNT] = {
    "added", "removed", "moved", "reshaped", "relabelled", "repainted",
};

bool comparison_count(struct comparison *comparison)
{
    return ++comparison->made <= MAX_CHANGES ||
           error_set(comparison->err,
                     "more than the limit of %zu items and runs of cells have changed; compare a "
                     "part with --select",
                     MAX_CHANGES);
}

bool comparison_add(struct comparison *comparison, struct change change)
{
    return ARRAY_PUSH_IN(comparison->keep, &comparison->level->changes, change) ||
           error_memory(comparison->err);
}

/* Adds to a difference that the new version lies this much further on. */
static struct difference difference_moved(struct difference difference, vec2 by)
{
    const vec2 none = {0, 0};
    if (vec_equal(by, none) || difference.kinds & CHANGE_BIT(CHANGE_RESHAPED)) {
        return difference;
    }
    difference.move = vec_add(difference.move, by);
    difference.kinds &= CHANGE_BIT(CHANGE_RELABELLED);
    difference.kinds |= vec_equal(difference.move, none) ? 0 : CHANGE_BIT(CHANGE_MOVED);
    return difference;
}

/* Where a half plane is cut off depends on the other items, and is no change to it. */
static const struct collide_shape *finite_shape(struct cell_kind kind)
{
    return item_finite_shape(&(struct item){.shape = kind.shape, .attributes = kind.attributes});
}

static struct difference difference_of_kinds(struct comparison *comparison, struct cell_kind before,
                                             struct cell_kind after)
{
    struct arena *scratch = &comparison->scratch;
    struct difference difference = {0};
    vec2 move;
    if (!same_shape_moved(finite_shape(before), finite_shape(after), comparison->shift, &move,
                          scratch)) {
        difference.kinds = CHANGE_BIT(CHANGE_RESHAPED);
    }
    if (!same_labels(before.attributes, after.attributes, scratch)) {
        difference.kinds |= CHANGE_BIT(CHANGE_RELABELLED);
    }
    difference = difference_moved(difference, move);
    if (!difference.kinds && comparison->request->tiles &&
        !same_tile(before.attributes, after.attributes)) {
        difference.kinds = CHANGE_BIT(CHANGE_REPAINTED);
    }
    return difference;
}

/* Few kinds of cell meet many times over, so what was found is kept in a direct-mapped cache. */
enum {
    KNOWN_COUNT = 2048
};

struct known_difference {
    const struct cell_kind *before, *after;
    struct difference difference;
};

struct difference difference_of_cells(struct comparison *comparison, const struct cell_kind *before,
                                      const struct cell_kind *after)
{
    if (!comparison->known) {
        comparison->known = ARENA_NEW(&comparison->lasting, struct known_difference, KNOWN_COUNT);
    }
    if (!comparison->known) {
        return (struct difference){0};
    }
    size_t place = (uintptr_t)before / sizeof *before + 62 * ((uintptr_t)after / sizeof *after);
    struct known_difference *known = &comparison->known[place % KNOWN_COUNT];
    if (known->before != before || known->after != after) {
        *known = (struct known_difference){before, after,
                                           difference_of_kinds(comparison, *before, *after)};
    }
    return known->difference;
}

/* Gives a cell's kind, and how far the cell is from where that lies; or NULL for another item. */
static const struct cell_kind *kind_of(const struct space *space, item_ref ref, vec2 *offset)
{
    const struct item *entry = space_entry(space, ref);
    if (entry->shape) {
        *offset = (vec2){0, 0};
        return NULL;
    }
    uint32_t cell = (uint32_t)ref;
    *offset = cell_offset(entry->grid, cell % entry->grid->columns, cell / entry->grid->columns);
    return cell_kind_at(entry->grid, cell);
}

struct difference difference_of_items(struct comparison *comparison,
                                      const item_ref refs[DIFF_SIDES])
{
    if (refs[DIFF_OLD] == NO_ITEM || refs[DIFF_NEW] == NO_ITEM) {
        enum change_kind kind = refs[DIFF_OLD] == NO_ITEM ? CHANGE_ADDED : CHANGE_REMOVED;
        return (struct difference){.kinds = CHANGE_BIT(kind)};
    }
    const struct cell_kind *kinds[DIFF_SIDES];
    struct cell_kind looks[DIFF_SIDES];
    vec2 offsets[DIFF_SIDES];
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const struct space *space = comparison->level->spaces[side];
        const struct item *entry = space_entry(space, refs[side]);
        kinds[side] = kind_of(space, refs[side], &offsets[side]);
        looks[side] =
            kinds[side] ? *kinds[side] : (struct cell_kind){entry->shape, entry->attributes};
    }
    struct difference difference =
        kinds[DIFF_OLD] && kinds[DIFF_NEW]
            ? difference_of_cells(comparison, kinds[DIFF_OLD], kinds[DIFF_NEW])
            : difference_of_kinds(comparison, looks[DIFF_OLD], looks[DIFF_NEW]);
    return difference_moved(difference, vec_sub(offsets[DIFF_NEW], offsets[DIFF_OLD]));
}

box2 comparison_box(const struct comparison *comparison, const item_ref refs[DIFF_SIDES])
{
    const struct level_diff *level = comparison->level;
    box2 box = BOX_EMPTY;
    if (refs[DIFF_OLD] != NO_ITEM) {
        box = space_item_box(level->spaces[DIFF_OLD], refs[DIFF_OLD]);
        box = box_is_empty(box) ? BOX_EMPTY : box_move(box, comparison->shift);
    }
    if (refs[DIFF_NEW] != NO_ITEM) {
        box = box_join(box, space_item_box(level->spaces[DIFF_NEW], refs[DIFF_NEW]));
    }
    return box;
}
