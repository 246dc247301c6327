#include "map/item.h"

#include "map/tile_grid.h"

static vec2 offset_of(const struct cell_grid *grid, uint32_t cell)
{
    return cell_offset(grid, cell % grid->columns, cell / grid->columns);
}

struct item space_item_unshaped(const struct space *space, item_ref ref)
{
    const struct item *entry = space_entry(space, ref);
    if (entry->shape) {
        return *entry;
    }
    const struct cell_grid *grid = entry->grid;
    uint32_t row = (uint32_t)ref / grid->columns;
    const struct cell_kind *kind = cell_kind_at(grid, (uint32_t)ref);
    return (struct item){
        .shape = kind->shape,
        .attributes = kind->attributes,
        .column = (int32_t)(grid->first_column + (int64_t)((uint32_t)ref % grid->columns)),
        .row = (int32_t)(grid->first_row + (int64_t)row),
        .line = grid->line + row * grid->lines_each_row,
    };
}

bool space_item(const struct space *space, item_ref ref, struct arena *scratch, struct item *out)
{
    *out = space_item_unshaped(space, ref);
    const struct item *entry = space_entry(space, ref);
    if (!entry->shape) {
        out->shape = shape_moved(scratch, out->shape, offset_of(entry->grid, (uint32_t)ref));
    }
    return out->shape != NULL;
}

box2 space_item_box(const struct space *space, item_ref ref)
{
    const struct item *entry = space_entry(space, ref);
    if (entry->shape) {
        return entry->shape->box;
    }
    return box_move(cell_kind_at(entry->grid, (uint32_t)ref)->shape->box,
                    offset_of(entry->grid, (uint32_t)ref));
}

int compare_refs(const void *a, const void *b)
{
    return COMPARE(*(const item_ref *)a, *(const item_ref *)b);
}

void refs_sort_unique(ref_array *refs)
{
    ARRAY_SORT(refs, compare_refs);
    size_t kept = 0;
    for (size_t i = 0; i < refs->count; i++) {
        if (kept == 0 || refs->items[i] != refs->items[kept - 1]) {
            refs->items[kept++] = refs->items[i];
        }
    }
    refs->count = kept;
}
