/* Compares cells by a sweep over the rows of all that has one layer name: grids, chunks, and LDtk's
 * tiles, which are blocks of one cell. A row is cut into spans that the same blocks cover, so that
 * it does not matter how either version is cut into chunks. Within a span the grids are compared
 * as arrays, and only a cell that differs becomes an item. O(cells + blocks log blocks). */
#include <string.h>

#include "map/diff/comparison.h"
#include "map/tile_grid.h"

struct block {
    const char *layer;
    int64_t first_row, end_row, first_column, end_column;
    enum diff_side side;
    uint32_t entry;
    const struct cell_grid *grid; /* NULL for a cell that is an entry of its own */
    const bool *wanted;           /* by cell value */
};

typedef ARRAY(const struct block *) block_list;

struct cell_sweep {
    struct comparison *comparison;
    bool is_staggered;
    block_list in_row;                /* by their first columns */
    block_list covering[DIFF_SIDES];  /* the present span */
    ARRAY(bool) suspect;              /* for each cell of the span: may it have changed? */
    ref_array stacks[DIFF_SIDES];     /* the cells at the present place */
    int64_t row, column;              /* of that place */
    changed_run_array runs;           /* of the layer; on the heap */
    size_t latest[CHANGE_KIND_COUNT]; /* 1 + the position of each kind's last run, or 0 */
};

static struct block block_of(const struct selection *selection, enum diff_side side,
                             uint32_t position)
{
    const struct item *entry = selection_entry(selection, position);
    struct block block = {.side = side, .entry = selection->entries.items[position]};
    if (entry->shape) {
        block.layer = entry->attributes->layer->name;
        block.first_column = entry->column;
        block.first_row = entry->row;
    } else {
        block.grid = entry->grid;
        block.wanted = selection->kind_wanted[position];
        block.layer = entry_layer(entry)->name;
        block.first_column = entry->grid->first_column;
        block.first_row = entry->grid->first_row;
    }
    block.end_column = block.first_column + (block.grid ? block.grid->columns : 1);
    block.end_row = block.first_row + (block.grid ? block.grid->rows : 1);
    return block;
}

static int compare_layers(const struct block *a, const struct block *b)
{
    return a->layer == b->layer ? 0 : strcmp(a->layer, b->layer);
}

static int compare_along_row(const struct block *a, const struct block *b)
{
    int order = COMPARE(a->first_column, b->first_column);
    order = order ? order : COMPARE(a->side, b->side);
    return order ? order : COMPARE(a->entry, b->entry);
}

static int compare_blocks(const void *left, const void *right)
{
    const struct block *a = left;
    const struct block *b = right;
    int order = compare_layers(a, b);
    order = order ? order : COMPARE(a->first_row, b->first_row);
    return order ? order : compare_along_row(a, b);
}

static int compare_in_row(const void *left, const void *right)
{
    return compare_along_row(*(const struct block *const *)left,
                             *(const struct block *const *)right);
}

/* Where the sweep's present cell is in the block's grid. */
static uint32_t cell_in(const struct cell_sweep *sweep, const struct block *block)
{
    int64_t columns = block->end_column - block->first_column;
    return (uint32_t)((sweep->row - block->first_row) * columns + sweep->column -
                      block->first_column);
}

static bool add_to_run(struct cell_sweep *sweep, enum change_kind kind, vec2 move,
                       const item_ref refs[DIFF_SIDES])
{
    box2 box = comparison_box(sweep->comparison, refs);
    assert(!sweep->latest[kind] || sweep->runs.items);
    struct changed_run *last =
        sweep->latest[kind] ? &sweep->runs.items[sweep->latest[kind] - 1] : NULL;
    if (last && last->cells.row == sweep->row && vec_equal(last->move, move)) {
        int64_t length = sweep->column - last->cells.column + 1;
        if (length <= last->cells.length + (sweep->is_staggered ? 0 : 1)) {
            last->cells.length = (uint32_t)length;
            last->cells.box = box_join(last->cells.box, box);
            last->count++;
            return true;
        }
    }
    struct changed_run run = {
        .cells = {(int32_t)sweep->column, (int32_t)sweep->row, 1, box},
        .kind = kind,
        .move = move,
        .count = 1,
        .first = {refs[DIFF_OLD], refs[DIFF_NEW]},
    };
    if (!ARRAY_PUSH(&sweep->runs, run)) {
        return error_memory(sweep->comparison->err);
    }
    sweep->latest[kind] = sweep->runs.count;
    return comparison_count(sweep->comparison);
}

static bool visit_cell(void *context, const item_ref refs[DIFF_SIDES])
{
    struct cell_sweep *sweep = context;
    struct difference difference = difference_of_items(sweep->comparison, refs);
    bool ok = true;
    for (enum change_kind kind = 0; ok && difference.kinds >> kind; kind++) {
        if (difference.kinds & CHANGE_BIT(kind)) {
            ok = add_to_run(sweep, kind, kind == CHANGE_MOVED ? difference.move : (vec2){0, 0},
                            refs);
        }
    }
    return ok;
}

/* Layers of one name, and LDtk's tiles, can put several cells in one place. They are twins. */
static bool compare_place(struct cell_sweep *sweep)
{
    struct comparison *comparison = sweep->comparison;
    ref_array *stacks = sweep->stacks;
    item_ref only[DIFF_SIDES] = {NO_ITEM, NO_ITEM};
    for (size_t side = 0; side < DIFF_SIDES; side++) {
        const struct selection *selection = comparison->selections[side];
        stacks[side].count = 0;
        for (size_t i = 0; i < sweep->covering[side].count; i++) {
            const struct block *block = sweep->covering[side].items[i];
            uint32_t cell = cell_in(sweep, block);
            item_ref ref = ref_of(block->entry, cell);
            if (block->grid &&
                (!block->wanted[block->grid->cells[cell]] ||
                 (selection->reads_ids && !selection_has(selection, ref, &comparison->scratch)))) {
                continue;
            }
            only[side] = ref;
            if (!ARRAY_PUSH_IN(&comparison->work, &stacks[side], ref)) {
                return error_memory(comparison->err);
            }
        }
    }
    if (stacks[DIFF_OLD].count > 1 || stacks[DIFF_NEW].count > 1) {
        return pair_items(comparison, stacks, visit_cell, sweep);
    }
    return stacks[DIFF_OLD].count + stacks[DIFF_NEW].count == 0 || visit_cell(sweep, only);
}

static bool can_compare_arrays(const struct cell_sweep *sweep, const struct block *a,
                               const struct block *b)
{
    const struct selection *const *selections = sweep->comparison->selections;
    return a && b && a->grid && b->grid && lattice_equal(&a->grid->lattice, &b->grid->lattice) &&
           !selections[DIFF_OLD]->reads_ids && !selections[DIFF_NEW]->reads_ids;
}

static void suspect_differing(struct cell_sweep *sweep, const struct block *a,
                              const struct block *b)
{
    const uint32_t *before = a->grid->cells + cell_in(sweep, a);
    const uint32_t *after = b->grid->cells + cell_in(sweep, b);
    bool differs = false;
    for (size_t i = 0; i < sweep->suspect.count; i++) {
        if (i == 0 || before[i] != before[i - 1] || after[i] != after[i - 1]) {
            differs = a->wanted[before[i]] != b->wanted[after[i]];
            if (!differs && a->wanted[before[i]]) {
                differs = difference_of_cells(sweep->comparison, &a->grid->kinds[before[i] - 1],
                                              &b->grid->kinds[after[i] - 1])
                              .kinds != 0;
            }
        }
        sweep->suspect.items[i] |= differs;
    }
}

static void suspect_filled(struct cell_sweep *sweep, const struct block *block)
{
    uint32_t first = block ? cell_in(sweep, block) : 0;
    for (size_t i = 0; block && i < sweep->suspect.count; i++) {
        sweep->suspect.items[i] |= !block->grid || block->wanted[block->grid->cells[first + i]];
    }
}

/* Compares the cells from the present one up to the column `end`, and stops there. */
static bool compare_span(struct cell_sweep *sweep, int64_t end)
{
    const block_list *covering = sweep->covering;
    size_t width = (size_t)(end - sweep->column);
    sweep->suspect.count = 0;
    if (!ARRAY_ROOM_IN(&sweep->comparison->work, &sweep->suspect, width)) {
        return error_memory(sweep->comparison->err);
    }
    sweep->suspect.count = width;
    memset(sweep->suspect.items, 0, width * sizeof(bool));
    for (size_t i = 0; i < covering[DIFF_OLD].count || i < covering[DIFF_NEW].count; i++) {
        const struct block *a = i < covering[DIFF_OLD].count ? covering[DIFF_OLD].items[i] : NULL;
        const struct block *b = i < covering[DIFF_NEW].count ? covering[DIFF_NEW].items[i] : NULL;
        if (can_compare_arrays(sweep, a, b)) {
            suspect_differing(sweep, a, b);
        } else {
            suspect_filled(sweep, a);
            suspect_filled(sweep, b);
        }
    }
    int64_t start = sweep->column;
    for (size_t i = 0; i < width; i++) {
        if (sweep->suspect.items[i]) {
            sweep->column = start + (int64_t)i;
            if (!compare_place(sweep)) {
                return false;
            }
        }
    }
    sweep->column = end;
    return true;
}

/* Drops the blocks that end before the present place. Gives the first column where another ends,
 * or INT64_MAX. */
static int64_t drop_ended(block_list *list, int64_t row, int64_t column)
{
    int64_t end = INT64_MAX;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const struct block *block = list->items[i];
        if (block->end_row > row && block->end_column > column) {
            list->items[kept++] = block;
            end = min64(end, block->end_column);
        }
    }
    list->count = kept;
    return end;
}

static bool compare_row(struct cell_sweep *sweep)
{
    const block_list *row = &sweep->in_row;
    assert(row->count > 0);
    sweep->column = row->items[0]->first_column;
    for (size_t next = 0;;) {
        for (; next < row->count && row->items[next]->first_column == sweep->column; next++) {
            const struct block *block = row->items[next];
            if (!ARRAY_PUSH_IN(&sweep->comparison->work, &sweep->covering[block->side], block)) {
                return error_memory(sweep->comparison->err);
            }
        }
        int64_t end = next < row->count ? row->items[next]->first_column : INT64_MAX;
        for (size_t side = 0; side < DIFF_SIDES; side++) {
            end = min64(end, drop_ended(&sweep->covering[side], sweep->row, sweep->column));
        }
        if (end == INT64_MAX) {
            return true;
        }
        if (sweep->covering[DIFF_OLD].count + sweep->covering[DIFF_NEW].count == 0) {
            sweep->column = end;
        } else if (!compare_span(sweep, end)) {
            return false;
        }
    }
}

/* The blocks are sorted by their first rows. */
static bool compare_layer(struct cell_sweep *sweep, const struct block *blocks, size_t count)
{
    block_list *in_row = &sweep->in_row;
    sweep->runs.count = 0;
    memset(sweep->latest, 0, sizeof sweep->latest);
    for (size_t next = 0; next < count || in_row->count > 0;) {
        size_t carried = in_row->count;
        sweep->row = carried ? sweep->row + 1 : blocks[next].first_row;
        for (; next < count && blocks[next].first_row == sweep->row; next++) {
            if (!ARRAY_PUSH_IN(&sweep->comparison->work, in_row, &blocks[next])) {
                return error_memory(sweep->comparison->err);
            }
        }
        if (carried > 0 && carried < in_row->count) {
            ARRAY_SORT(in_row, compare_in_row);
        }
        if (!compare_row(sweep)) {
            return false;
        }
        drop_ended(in_row, sweep->row + 1, INT64_MIN);
    }
    return add_patches(sweep->comparison, blocks[0].layer, sweep->runs);
}

bool compare_cells(struct comparison *comparison, const position_array entries[DIFF_SIDES])
{
    size_t count = entries[DIFF_OLD].count + entries[DIFF_NEW].count;
    if (count == 0) {
        return true;
    }
    struct block *blocks = ARENA_NEW(&comparison->work, struct block, count);
    if (!blocks) {
        return error_memory(comparison->err);
    }
    struct block *next = blocks;
    for (enum diff_side side = DIFF_OLD; side < DIFF_SIDES; side++) {
        for (size_t i = 0; i < entries[side].count; i++) {
            *next++ = block_of(comparison->selections[side], side, entries[side].items[i]);
        }
    }
    qsort(blocks, count, sizeof *blocks, compare_blocks);
    struct cell_sweep sweep = {comparison, .is_staggered = level_is_staggered(comparison->level)};
    bool ok = true;
    for (size_t first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && compare_layers(&blocks[first], &blocks[end]) == 0) {
            end++;
        }
        ok = compare_layer(&sweep, blocks + first, end - first);
    }
    free(sweep.runs.items);
    return ok;
}
