/* The broad phase: an R-tree over the entries of a selection, O(log n) and then O(1) for each one
 * found. A tile layer is one entry and its own uniform grid, so cells need no index. */
#include "map/search.h"

#include "map/tile_grid.h"

enum {
    FEW_REFS = 24
};

static bool is_near(box2 box, const struct probe *probe)
{
    return box_meets(box, probe->box) &&
           (!probe->narrow || collide_linerect(probe->a, probe->b, box_grow(box, probe->radius)));
}

static void gather(const struct selection *selection, size_t position, const struct probe *probe,
                   item_ref first, struct arena *scratch, ref_array *refs)
{
    uint32_t number = selection->entries.items[position];
    if (number < first >> 32) {
        return;
    }
    const struct item *entry = selection_entry(selection, position);
    if (entry->shape) {
        (void)(ref_of(number, 0) >= first && is_near(entry->shape->box, probe) &&
               ARRAY_PUSH_IN(scratch, refs, ref_of(number, 0)));
        return;
    }
    const struct cell_grid *grid = entry->grid;
    const bool *wanted = selection->kind_wanted[position];
    struct cell_range range = cells_near(grid, probe->box);
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            uint32_t cell = row * grid->columns + column;
            item_ref ref = ref_of(number, cell);
            if (wanted[grid->cells[cell]] && ref >= first &&
                is_near(
                    box_move(cell_kind_at(grid, cell)->shape->box, cell_offset(grid, column, row)),
                    probe) &&
                (!selection->reads_ids || selection_has(selection, ref, scratch)) &&
                !ARRAY_PUSH_IN(scratch, refs, ref)) {
                return;
            }
        }
    }
}

/* Insertion sort, unless there are many out of order. */
static void sort_refs(ref_array *refs)
{
    for (size_t i = 1; i < refs->count; i++) {
        item_ref ref = refs->items[i];
        size_t k = i;
        if (refs->items[k - 1] > ref && refs->count > FEW_REFS) {
            ARRAY_SORT(refs, compare_refs);
            return;
        }
        for (; k > 0 && refs->items[k - 1] > ref; k--) {
            refs->items[k] = refs->items[k - 1];
        }
        refs->items[k] = ref;
    }
}

ref_array selection_near(const struct selection *selection, struct probe probe,
                         struct arena *scratch)
{
    return selection_near_from(selection, probe, 0, scratch);
}

ref_array selection_near_shape(const struct selection *selection, const struct collide_shape *shape,
                               int64_t radius, item_ref first, struct arena *scratch)
{
    if (!selection->tree || selection->kind_wanted) {
        return selection_near_from(selection, probe_shape(shape, radius), first, scratch);
    }
    /* To fit a probe to the shape pays only when there is much to rule out. */
    struct probe probe = probe_box(box_grow(shape->box, radius));
    struct rtree_cursor cursor;
    uint32_t positions[FEW_REFS];
    size_t count = 0;
    rtree_search(&cursor, selection->tree, &probe);
    while (rtree_next(&cursor, &positions[count])) {
        if (++count == FEW_REFS) {
            return selection_near_from(selection, probe_shape(shape, radius), first, scratch);
        }
    }
    ref_array refs = {0};
    for (size_t i = 0; i < count; i++) {
        gather(selection, positions[i], &probe, first, scratch, &refs);
    }
    sort_refs(&refs);
    return refs;
}

ref_array selection_near_from(const struct selection *selection, struct probe probe, item_ref first,
                              struct arena *scratch)
{
    ref_array refs = {0};
    if (!selection->tree) {
        for (size_t position = 0; position < selection->entries.count; position++) {
            gather(selection, position, &probe, first, scratch, &refs);
        }
        return refs;
    }
    struct rtree_cursor cursor;
    rtree_search(&cursor, selection->tree, &probe);
    for (uint32_t position; rtree_next(&cursor, &position);) {
        gather(selection, position, &probe, first, scratch, &refs);
    }
    sort_refs(&refs);
    return refs;
}

static bool is_square_cell(const struct space *space, item_ref ref)
{
    const struct item *entry = space_entry(space, ref);
    return !entry->shape && cell_kind_at(entry->grid, (uint32_t)ref)->shape->is_box;
}

/* The shape of refs[*next], joined with the cells that carry on its row. */
static const struct collide_shape *take_run(const struct space *space, ref_array refs, size_t *next,
                                            item_ref skip, struct arena *scratch)
{
    item_ref ref = refs.items[(*next)++];
    if (!is_square_cell(space, ref)) {
        struct item item;
        return space_item(space, ref, scratch, &item) ? item.shape : NULL;
    }
    box2 run = space_item_box(space, ref);
    for (; *next < refs.count && refs.items[*next] == ++ref && ref != skip; ++*next) {
        box2 box = space_item_box(space, ref);
        if (!is_square_cell(space, ref) || box.min.x != run.max.x || box.min.y != run.min.y ||
            box.max.y != run.max.y) {
            break;
        }
        run.max.x = box.max.x;
    }
    return shape_rect(scratch, run);
}

const struct collide_shape *selection_union(const struct selection *selection, box2 window,
                                            item_ref skip, struct arena *scratch)
{
    ref_array refs = selection_near(selection, probe_box(window), scratch);
    return selection_union_of(selection, refs, skip, scratch);
}

const struct collide_shape *selection_union_of(const struct selection *selection, ref_array refs,
                                               item_ref skip, struct arena *scratch)
{
    const struct space *space = selection->space;
    shape_array members = {0};
    for (size_t next = 0; next < refs.count && !scratch->failed;) {
        if (refs.items[next] == skip) {
            next++;
        } else {
            shapes_add(scratch, &members, take_run(space, refs, &next, skip, scratch));
        }
    }
    if (selection->selector && selection->selector->bounds) {
        shapes_add(scratch, &members, space->bounds);
    }
    if (scratch->failed) {
        return NULL;
    }
    return shape_union(scratch, members);
}

bool selection_query(const struct selection *selection, const struct collide_shape *shape,
                     const struct question *question, struct arena *scratch, ref_array *out)
{
    *out = selection_near(selection, probe_shape(shape, question_radius(question)), scratch);
    size_t kept = 0;
    for (size_t i = 0; i < out->count; i++) {
        struct arena_mark mark = arena_mark(scratch);
        struct item item;
        if (space_item(selection->space, out->items[i], scratch, &item) &&
            shape_relate(shape, item.shape, question, scratch)) {
            out->items[kept++] = out->items[i];
        }
        arena_rewind(scratch, mark);
    }
    out->count = kept;
    return !scratch->failed;
}
