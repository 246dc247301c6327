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

/* An item is selected if it matches `also`, or else `scope` and `selector` but not `except`. */
struct selection_test {
    const struct selector *scope, *selector, *except, *also;
};

static struct selection_test whole_test(const struct selection *selection)
{
    return (struct selection_test){selection->space->scope, selection->selector, selection->except,
                                   selection->also};
}

static bool passes(struct selection_test test, const struct item *item, struct arena *scratch)
{
    if (matches(test.also, false, item, scratch)) {
        return true;
    }
    return matches(test.scope, true, item, scratch) &&
           matches(test.selector, true, item, scratch) &&
           !matches(test.except, false, item, scratch);
}

bool selection_wants(const struct selection *selection, const struct item *item,
                     struct arena *scratch)
{
    return passes(whole_test(selection), item, scratch);
}

static struct item sample_of(struct cell_kind kind)
{
    return (struct item){.shape = kind.shape, .attributes = kind.attributes};
}

/* By cell value, whether such a cell can be selected; NULL when none can. */
static const bool *kinds_wanted(const struct selection *selection, const struct cell_grid *grid,
                                struct arena *arena)
{
    bool *wanted = ARENA_NEW(arena, bool, grid->kind_count + 1);
    bool any = false;
    for (size_t i = 0; wanted && i < grid->kind_count; i++) {
        struct item sample = sample_of(grid->kinds[i]);
        wanted[i + 1] = sample.attributes &&
                        (selection->reads_ids || selection_wants(selection, &sample, arena));
        any |= wanted[i + 1];
    }
    return any ? wanted : NULL;
}

/* By cell value, what is left to test of each cell once its kind is known. */
static const struct selection_test *kind_tests(const struct selection *selection,
                                               const struct cell_grid *grid, struct arena *arena)
{
    struct selection_test whole = whole_test(selection);
    struct selection_test *tests = ARENA_NEW(arena, struct selection_test, grid->kind_count + 1);
    for (size_t i = 0; tests && i < grid->kind_count; i++) {
        struct item sample = sample_of(grid->kinds[i]);
        if (sample.attributes) {
            tests[i + 1] =
                (struct selection_test){selector_for_kind(whole.scope, &sample, arena),
                                        selector_for_kind(whole.selector, &sample, arena),
                                        selector_for_kind(whole.except, &sample, arena),
                                        selector_for_kind(whole.also, &sample, arena)};
        }
    }
    return tests;
}

/* A selection that reads ids tests each cell. This spares it the slow terms each time. */
static bool find_kind_tests(struct selection *selection, struct arena *arena)
{
    size_t count = selection->entries.count;
    selection->kind_tests = ARENA_NEW(arena, const struct selection_test *, count);
    const bool *last_kinds = NULL;
    const struct selection_test *tests = NULL;
    for (size_t i = 0; selection->kind_tests && i < count; i++) {
        const bool *kinds = selection->kind_wanted[i];
        if (kinds && kinds != last_kinds) {
            last_kinds = kinds;
            tests = kind_tests(selection, selection_entry(selection, i)->grid, arena);
        }
        selection->kind_tests[i] = tests;
    }
    return !arena->failed;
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
            item_wanted = selection_wants(selection, entry, arena);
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
    bool is_slow = selection->reads & (SELECTOR_READS_SHAPE | SELECTOR_READS_PATH);
    if (selection->kind_wanted && selection->reads_ids && is_slow) {
        return find_kind_tests(selection, arena);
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

static int compare_entries(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Answers for a cell from what is known of its kind. */
static bool has_cell(const struct selection *selection, item_ref ref, struct arena *scratch)
{
    uint32_t number = (uint32_t)(ref >> 32);
    const uint32_t *found = NULL;
    if (selection->kind_wanted) {
        found = bsearch(&number, selection->entries.items, selection->entries.count, sizeof number,
                        compare_entries);
    }
    if (!found) {
        return false;
    }
    size_t position = (size_t)(found - selection->entries.items);
    uint32_t value = space_entry(selection->space, ref)->grid->cells[(uint32_t)ref];
    if (!selection->kind_tests) {
        return selection->kind_wanted[position][value];
    }
    struct item cell = space_item_unshaped(selection->space, ref);
    return passes(selection->kind_tests[position][value], &cell, scratch);
}

bool selection_has(const struct selection *selection, item_ref ref, struct arena *scratch)
{
    bool is_cell = !space_entry(selection->space, ref)->shape;
    if (is_cell && (!selection->reads_ids || selection->kind_tests)) {
        return has_cell(selection, ref, scratch);
    }
    struct item item = space_item_unshaped(selection->space, ref);
    return selection_wants(selection, &item, scratch);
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
