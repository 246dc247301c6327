#include "map/selection.h"

static box2 entry_box(const struct item *entry)
{
    return entry->shape ? entry->shape->box : entry->grid->box;
}

static bool matches(const struct selector *selector, bool if_absent, const struct item *item,
                    struct arena *scratch)
{
    return selector ? selector_matches(selector, item, scratch) : if_absent;
}

static bool wants(const struct selection *selection, const struct item *item, struct arena *scratch)
{
    if (matches(selection->also, false, item, scratch)) {
        return true;
    }
    return matches(selection->space->scope, true, item, scratch) &&
           matches(selection->selector, true, item, scratch) &&
           !matches(selection->except, false, item, scratch);
}

/* By cell value, whether such a cell can be selected; NULL when none can. */
static const bool *kinds_wanted(const struct selection *selection, const struct cell_grid *grid,
                                struct arena *arena)
{
    bool *wanted = ARENA_NEW(arena, bool, grid->kind_count + 1);
    bool any = false;
    for (size_t i = 0; wanted && i < grid->kind_count; i++) {
        struct item sample = {.shape = grid->kinds[i].shape,
                              .attributes = grid->kinds[i].attributes};
        wanted[i + 1] =
            sample.attributes && (selection->reads_ids || wants(selection, &sample, arena));
        any |= wanted[i + 1];
    }
    return any ? wanted : NULL;
}

/* Completes a selection that has its space and its selectors. */
static bool find_entries(struct selection *selection, struct arena *arena)
{
    const struct space *space = selection->space;
    selection->reads = selector_reads(selection->selector) | selector_reads(selection->except) |
                       selector_reads(selection->also) | selector_reads(space->scope);
    selection->reads_ids = selection->reads & SELECTOR_READS_ID;
    bool each_item = selection->reads & (SELECTOR_READS_ID | SELECTOR_READS_SHAPE);
    selection->threads = 1;
    selection->box = BOX_EMPTY;
    size_t count = space->entries.count;
    if (!ARRAY_ROOM_IN(arena, &selection->entries, count)) {
        return false;
    }
    /* Neighbours often share their attributes, and the chunks of a layer their kinds. */
    const struct attributes *last_attributes = NULL;
    const struct cell_grid *last_grid = NULL;
    const bool *kinds = NULL;
    bool item_wanted = false;
    for (size_t i = 0; i < count; i++) {
        const struct item *entry = &space->entries.items[i];
        if (entry->shape && (entry->attributes != last_attributes || each_item)) {
            last_attributes = entry->attributes;
            item_wanted = wants(selection, entry, arena);
        } else if (!entry->shape && (!last_grid || last_grid->kinds != entry->grid->kinds ||
                                     last_grid->kind_count != entry->grid->kind_count)) {
            last_grid = entry->grid;
            kinds = kinds_wanted(selection, entry->grid, arena);
        }
        if (entry->shape ? !item_wanted : !kinds) {
            continue;
        }
        if (!entry->shape) {
            if (!selection->kind_wanted &&
                !(selection->kind_wanted = ARENA_NEW(arena, const bool *, count))) {
                return false;
            }
            selection->kind_wanted[selection->entries.count] = kinds;
        }
        selection->entries.items[selection->entries.count++] = (uint32_t)i;
        selection->box = box_join(selection->box, entry_box(entry));
    }
    return !arena->failed;
}

bool selection_make(struct selection *selection, struct arena *arena, const struct space *space,
                    const struct selector *selector, const struct selector *except)
{
    *selection = (struct selection){.space = space, .selector = selector, .except = except};
    return find_entries(selection, arena);
}

bool selection_make_also(struct selection *selection, struct arena *arena,
                         const struct space *space, const struct selector *selector,
                         const struct selector *also)
{
    *selection = (struct selection){.space = space, .selector = selector, .also = also};
    return find_entries(selection, arena);
}

static box2 selected_box(const void *selection, size_t position)
{
    return entry_box(selection_entry(selection, position));
}

bool selection_index(struct selection *selection, struct arena *arena)
{
    if (!selection->tree) {
        selection->tree = rtree_build_on(selection->threads, arena, selection->entries.count,
                                         selected_box, selection);
    }
    return selection->tree != NULL;
}

bool selection_has(const struct selection *selection, item_ref ref, struct arena *scratch)
{
    struct item item = space_item_unshaped(selection->space, ref);
    return wants(selection, &item, scratch);
}

bool selection_next(const struct selection *selection, struct selection_cursor *cursor,
                    struct arena *scratch, item_ref *out)
{
    for (; cursor->entry < selection->entries.count; cursor->entry++, cursor->cell = 0) {
        uint32_t number = selection->entries.items[cursor->entry];
        const struct item *entry = selection_entry(selection, cursor->entry);
        if (entry->shape) {
            *out = ref_of(number, 0);
            cursor->entry++;
            return true;
        }
        const bool *wanted = selection->kind_wanted[cursor->entry];
        uint32_t end = entry->grid->columns * entry->grid->rows;
        for (uint32_t cell = cursor->cell; cell < end; cell++) {
            if (wanted[entry->grid->cells[cell]] &&
                (!selection->reads_ids ||
                 selection_has(selection, ref_of(number, cell), scratch))) {
                *out = ref_of(number, cell);
                cursor->cell = cell + 1;
                return true;
            }
        }
    }
    return false;
}

bool selection_is_empty(const struct selection *selection, struct arena *scratch)
{
    item_ref first;
    return !selection_next(selection, &(struct selection_cursor){0}, scratch, &first);
}
