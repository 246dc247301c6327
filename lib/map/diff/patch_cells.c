#include "map/diff/patch_cells.h"

#include <string.h>

#include "map/diff/comparison.h"

static void fill_level_cells(struct level_cells *cells, const struct space *space,
                             const struct level *level, struct arena *arena)
{
    for (uint32_t i = 0; i < space->entries.count; i++) {
        const struct item *entry = &space->entries.items[i];
        bool holds_cells =
            entry->shape ? item_is_placed_cell(entry) : !box_is_empty(entry->grid->box);
        if (holds_cells && entry_layer(entry)->level == level) {
            (void)ARRAY_PUSH_IN(arena, &cells->entries, i);
        }
    }
    cells->is_filled = true;
}

/* The first run that is in this row or a later one, by binary search. */
static const struct cell_run *first_run_from(const struct change *patch, int64_t row)
{
    size_t low = 0;
    size_t high = patch->run_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (patch->runs[middle].row < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return patch->runs + low;
}

static void add_cells_of_entry(ref_array *refs, const struct change *patch,
                               const struct item *entry, uint32_t position, struct arena *arena)
{
    const struct cell_grid *grid = entry->shape ? NULL : entry->grid;
    int64_t left = grid ? grid->first_column : entry->column;
    int64_t top = grid ? grid->first_row : entry->row;
    int64_t columns = grid ? grid->columns : 1;
    int64_t rows = grid ? grid->rows : 1;
    const struct cell_run *end = first_run_from(patch, top + rows);
    for (const struct cell_run *run = first_run_from(patch, top); run < end; run++) {
        int64_t right = min64((int64_t)run->column + run->length, left + columns);
        for (int64_t column = max64(run->column, left); column < right; column++) {
            uint32_t cell = (uint32_t)((run->row - top) * columns + column - left);
            if (!grid || grid->cells[cell] != 0) {
                (void)ARRAY_PUSH_IN(arena, refs, ref_of(position, cell));
            }
        }
    }
}

ref_array patch_cells(const struct level_diff *diff, const struct change *patch,
                      enum diff_side side, struct level_cells *cells, struct arena *arena)
{
    assert(patch->subject == CHANGE_OF_CELLS && diff->levels[side]);
    const struct space *space = diff->spaces[side];
    if (!cells->is_filled) {
        fill_level_cells(cells, space, diff->levels[side], arena);
    }
    ref_array refs = {0};
    for (size_t i = 0; i < cells->entries.count; i++) {
        uint32_t position = cells->entries.items[i];
        const struct item *entry = &space->entries.items[position];
        if (strcmp(entry_layer(entry)->name, patch->layer) == 0) {
            add_cells_of_entry(&refs, patch, entry, position, arena);
        }
    }
    return refs;
}
