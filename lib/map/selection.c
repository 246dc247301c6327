#include "map/selection.h"

#include "map/tile_grid.h"

enum {
    FEW_REFS = 24
};

static const struct item *entry_of(const struct space *space, item_ref ref)
{
    return &space->entries.items[ref >> 32];
}

static const struct cell_kind *kind_of(const struct cell_grid *grid, uint32_t cell)
{
    return &grid->kinds[grid->cells[cell] - 1];
}

static vec2 offset_of(const struct cell_grid *grid, uint32_t cell)
{
    return cell_offset(grid, cell % grid->columns, cell / grid->columns);
}

struct item space_item_unshaped(const struct space *space, item_ref ref)
{
    const struct item *entry = entry_of(space, ref);
    if (entry->shape) {
        return *entry;
    }
    const struct cell_grid *grid = entry->grid;
    uint32_t row = (uint32_t)ref / grid->columns;
    return (struct item){
        .attributes = kind_of(grid, (uint32_t)ref)->attributes,
        .column = (int32_t)(grid->first_column + (int64_t)((uint32_t)ref % grid->columns)),
        .row = (int32_t)(grid->first_row + (int64_t)row),
        .line = grid->line + row * grid->lines_each_row,
    };
}

static const struct collide_shape *shape_of(const struct space *space, item_ref ref,
                                            struct arena *scratch)
{
    const struct item *entry = entry_of(space, ref);
    if (entry->shape) {
        return entry->shape;
    }
    return shape_moved(scratch, kind_of(entry->grid, (uint32_t)ref)->shape,
                       offset_of(entry->grid, (uint32_t)ref));
}

bool space_item(const struct space *space, item_ref ref, struct arena *scratch, struct item *out)
{
    *out = space_item_unshaped(space, ref);
    out->shape = shape_of(space, ref, scratch);
    return out->shape != NULL;
}

box2 space_item_box(const struct space *space, item_ref ref)
{
    const struct item *entry = entry_of(space, ref);
    if (entry->shape) {
        return entry->shape->box;
    }
    return box_move(kind_of(entry->grid, (uint32_t)ref)->shape->box,
                    offset_of(entry->grid, (uint32_t)ref));
}

static box2 entry_box(const struct item *entry)
{
    return entry->shape ? entry->shape->box : entry->grid->box;
}

static bool wants(const struct selection *selection, const struct item *item, struct arena *scratch)
{
    return (!selection->selector || selector_matches(selection->selector, item, scratch)) &&
           !(selection->except && selector_matches(selection->except, item, scratch));
}

/* By cell value, whether such a cell can be selected; NULL when none can. */
static const bool *kinds_wanted(const struct selection *selection, const struct cell_grid *grid,
                                struct arena *arena)
{
    bool *wanted = ARENA_NEW(arena, bool, grid->kind_count + 1);
    bool any = false;
    for (size_t i = 0; wanted && i < grid->kind_count; i++) {
        struct item sample = {.attributes = grid->kinds[i].attributes};
        wanted[i + 1] =
            sample.attributes && (selection->reads_ids || wants(selection, &sample, arena));
        any |= wanted[i + 1];
    }
    return any ? wanted : NULL;
}

bool selection_make(struct selection *selection, struct arena *arena, const struct space *space,
                    const struct selector *selector, const struct selector *except)
{
    *selection = (struct selection){
        .space = space,
        .selector = selector,
        .except = except,
        .reads_ids =
            (selector && selector_reads_ids(selector)) || (except && selector_reads_ids(except)),
        .threads = 1,
        .box = BOX_EMPTY,
    };
    size_t count = space->entries.count;
    if (!ARRAY_ROOM_IN(arena, &selection->entries, count)) {
        return false;
    }
    /* Neighbours often share a label, and the chunks of a layer their kinds. */
    const struct attributes *last_label = NULL;
    const struct cell_grid *last_grid = NULL;
    const bool *kinds = NULL;
    bool item_wanted = false;
    for (size_t i = 0; i < count; i++) {
        const struct item *entry = &space->entries.items[i];
        if (entry->shape && (entry->attributes != last_label || selection->reads_ids)) {
            last_label = entry->attributes;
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

static const struct item *selected(const struct selection *selection, size_t position)
{
    return &selection->space->entries.items[selection->entries.items[position]];
}

static box2 selected_box(const void *selection, size_t position)
{
    return entry_box(selected(selection, position));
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
        const struct item *entry = selected(selection, cursor->entry);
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

bool space_has_match(const struct space *space, const struct selector *selector,
                     struct arena *scratch)
{
    struct selection selection;
    return selection_make(&selection, scratch, space, selector, NULL) &&
           selection_next(&selection, &(struct selection_cursor){0}, scratch, &(item_ref){0});
}

static bool is_near(box2 box, const struct probe *probe)
{
    return box_meets(box, probe->box) &&
           (!probe->narrow || collide_linerect(probe->a, probe->b, box_grow(box, probe->reach)));
}

static void gather(const struct selection *selection, size_t position, const struct probe *probe,
                   item_ref first, struct arena *scratch, ref_array *refs)
{
    uint32_t number = selection->entries.items[position];
    if (number < first >> 32) {
        return;
    }
    const struct item *entry = selected(selection, position);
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
                is_near(box_move(kind_of(grid, cell)->shape->box, cell_offset(grid, column, row)),
                        probe) &&
                (!selection->reads_ids || selection_has(selection, ref, scratch)) &&
                !ARRAY_PUSH_IN(scratch, refs, ref)) {
                return;
            }
        }
    }
}

static int compare_refs(const void *a, const void *b)
{
    return COMPARE(*(const item_ref *)a, *(const item_ref *)b);
}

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

/* Gathers what meets the box, unless that is much. */
static bool gather_few(const struct selection *selection, box2 box, item_ref first,
                       struct arena *scratch, ref_array *refs)
{
    struct probe probe = probe_box(box);
    struct rtree_cursor cursor;
    uint32_t positions[FEW_REFS];
    size_t count = 0;
    rtree_search(&cursor, selection->tree, &probe);
    while (rtree_next(&cursor, &positions[count])) {
        if (++count == FEW_REFS) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        gather(selection, positions[i], &probe, first, scratch, refs);
    }
    sort_refs(refs);
    return true;
}

ref_array selection_near_shape(const struct selection *selection, const struct collide_shape *shape,
                               int64_t reach, item_ref first, struct arena *scratch)
{
    /* To fit a probe to the shape pays only when there is much to rule out. */
    ref_array refs = {0};
    if (selection->tree && !selection->kind_wanted &&
        gather_few(selection, box_grow(shape->box, reach), first, scratch, &refs)) {
        return refs;
    }
    return selection_near_from(selection, probe_shape(shape, reach), first, scratch);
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
    const struct item *entry = entry_of(space, ref);
    return !entry->shape && kind_of(entry->grid, (uint32_t)ref)->shape->is_box;
}

/* The shape of refs[*next], joined with the cells that carry on its row. */
static const struct collide_shape *take_run(const struct space *space, ref_array refs, size_t *next,
                                            item_ref skip, struct arena *scratch)
{
    item_ref ref = refs.items[(*next)++];
    if (!is_square_cell(space, ref)) {
        return shape_of(space, ref, scratch);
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
    const struct space *space = selection->space;
    ref_array refs = selection_near(selection, probe_box(window), scratch);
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
    return members.count == 1 ? members.items[0]
                              : shape_group(scratch, members.items, members.count);
}

static bool keep_in_space(struct space *space, const struct selection *selection, struct map *map)
{
    /* Entries only move toward the front, so those still to be read are in place. */
    size_t kept = 0;
    struct selection_cursor cursor = {0};
    item_ref ref;
    for (bool more = selection_next(selection, &cursor, &map->arena, &ref); more;) {
        struct item entry = *entry_of(space, ref);
        uint32_t *cells = NULL;
        const uint32_t *all = entry.shape ? NULL : entry.grid->cells;
        if (!entry.shape) {
            struct cell_grid *grid = arena_copy(&map->arena, entry.grid, sizeof *grid);
            cells =
                ARENA_NEW(&map->arena, uint32_t, (size_t)entry.grid->columns * entry.grid->rows);
            if (!grid || !cells) {
                return false;
            }
            grid->cells = cells;
            entry.grid = grid;
        }
        for (item_ref first = ref; more && ref >> 32 == first >> 32;) {
            if (cells) {
                cells[(uint32_t)ref] = all[(uint32_t)ref];
            }
            more = selection_next(selection, &cursor, &map->arena, &ref);
        }
        space->entries.items[kept++] = entry;
    }
    space->entries.count = kept;
    return !map->arena.failed;
}

bool map_keep(struct map *map, const struct selector *selector, struct collide_error *err)
{
    map->narrowed = true;
    for (size_t i = 0; i < map->spaces.count; i++) {
        struct selection selection;
        if (!selection_make(&selection, &map->arena, map->spaces.items[i], selector, NULL) ||
            !keep_in_space(map->spaces.items[i], &selection, map)) {
            return error_memory(err);
        }
    }
    return true;
}
