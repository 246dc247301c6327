#include "map/nearest.h"

#include "base/heap.h"
#include "relate/distance.h"

/* A block of level 0 is a cell, and one of the next level is BLOCK_SIDE by BLOCK_SIDE of those. The
 * blocks of a level are numbered row by row. */
enum {
    BLOCK_BITS = 2,
    BLOCK_SIDE = 1 << BLOCK_BITS,
    CLOSE_CELLS = 2,
    FIRST_REMEMBERED = 2 /* a smaller block is as quick to read again */
};

static uint32_t blocks_along(uint32_t cells, int level)
{
    return (uint32_t)((uint64_t)(cells - 1) >> (level * BLOCK_BITS)) + 1;
}

static size_t blocks_at(const struct cell_grid *grid, int level)
{
    return (size_t)blocks_along(grid->columns, level) * blocks_along(grid->rows, level);
}

/* The level at which one block is the whole grid. */
static int top_level(const struct cell_grid *grid)
{
    int level = 1;
    while (blocks_at(grid, level) > 1) {
        level++;
    }
    return level;
}

/* Where a level's blocks begin in a grid's `vacant`. */
static size_t remembered_before(const struct cell_grid *grid, int level)
{
    size_t count = 0;
    for (int lower = FIRST_REMEMBERED; lower < level; lower++) {
        count += blocks_at(grid, lower);
    }
    return count;
}

bool item_finder_make(struct item_finder *finder, const struct selection *selection,
                      struct arena *arena)
{
    *finder = (struct item_finder){.selection = selection};
    if (!selection->kind_wanted) {
        return true;
    }
    finder->vacant = ARENA_NEW(arena, atomic_bool *, selection->entries.count);
    for (size_t i = 0; !arena->failed && i < selection->entries.count; i++) {
        const struct item *entry = selection_entry(selection, i);
        if (!entry->shape) {
            size_t count = remembered_before(entry->grid, top_level(entry->grid) + 1);
            finder->vacant[i] = ARENA_NEW(arena, atomic_bool, count + 1);
            vec2 step = entry->grid->lattice.column_step;
            finder->cell_side = min64(chebyshev_distance(step, (vec2){0, 0}), FIXED_MAX);
        }
    }
    return !arena->failed;
}

static const struct collide_shape *selected_shape(const void *selection, size_t position)
{
    return selection_entry(selection, position)->shape;
}

bool item_finder_add_uniform_grid(struct item_finder *finder, struct arena *arena)
{
    const struct selection *selection = finder->selection;
    if (selection->kind_wanted || selection->entries.count > GRID_MOST_SHAPES) {
        return true;
    }
    finder->uniform =
        uniform_grid_build(arena, selection->entries.count, selected_shape, selection);
    return finder->uniform != NULL;
}

/* What lies in one block, counted in blocks `levels` below it, of which the grid has `all`. */
static struct cell_range range_of_block(uint32_t column, uint32_t row, int levels,
                                        struct cell_range all)
{
    int64_t side = INT64_C(1) << (levels * BLOCK_BITS);
    return (struct cell_range){
        (uint32_t)(column * side), (uint32_t)min64((column + 1) * side, all.end_column),
        (uint32_t)(row * side), (uint32_t)min64((row + 1) * side, all.end_row)};
}

/* The blocks of a level that hold the cells, of which there are some. */
static struct cell_range blocks_over(struct cell_range cells, int level)
{
    return (struct cell_range){
        blocks_along(cells.first_column + 1, level) - 1, blocks_along(cells.end_column, level),
        blocks_along(cells.first_row + 1, level) - 1, blocks_along(cells.end_row, level)};
}

static bool range_holds(struct cell_range range, uint32_t column, uint32_t row)
{
    return column >= range.first_column && column < range.end_column && row >= range.first_row &&
           row < range.end_row;
}

static const struct cell_grid *present_grid(const struct ranked_item_cursor *cursor)
{
    return selection_entry(cursor->finder->selection, cursor->position)->grid;
}

static item_ref present_ref(const struct ranked_item_cursor *cursor, uint32_t cell)
{
    return ref_of(cursor->finder->selection->entries.items[cursor->position], cell);
}

static bool has_item_in(const struct ranked_item_cursor *cursor, struct cell_range range)
{
    const struct selection *selection = cursor->finder->selection;
    const struct cell_grid *grid = present_grid(cursor);
    const bool *wanted = selection->kind_wanted[cursor->position];
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            uint32_t cell = row * grid->columns + column;
            if (wanted[grid->cells[cell]] &&
                (!selection->reads_ids ||
                 selection_has(selection, present_ref(cursor, cell), cursor->scratch))) {
                return true;
            }
        }
    }
    return false;
}

/* The flags of a level's blocks, or NULL if they are not remembered. */
static atomic_bool *vacancies_at(const struct ranked_item_cursor *cursor, int level)
{
    atomic_bool *all = cursor->finder->vacant[cursor->position];
    return level >= FIRST_REMEMBERED ? all + remembered_before(present_grid(cursor), level) : NULL;
}

/* Narrows `cells` to the limit. Gives false if none is left. */
static bool clip_cells(struct ranked_item_cursor *cursor, int64_t limit)
{
    if (limit != cursor->cells_limit) {
        cursor->cells = cells_near(present_grid(cursor), ranking_window(cursor->ranking, limit));
        cursor->cells_limit = limit;
    }
    return cursor->cells.first_column < cursor->cells.end_column &&
           cursor->cells.first_row < cursor->cells.end_row;
}

/* Queues those blocks of the range that may hold an item within the limit. Gives false if all of
 * them are known to be vacant. */
static bool queue_blocks(struct ranked_item_cursor *cursor, int level, struct cell_range range,
                         int64_t limit)
{
    const struct cell_grid *grid = present_grid(cursor);
    const struct cell_range whole = {0, grid->columns, 0, grid->rows};
    atomic_bool *vacant = vacancies_at(cursor, level);
    struct cell_range near = blocks_over(cursor->cells, level);
    uint32_t across = blocks_along(grid->columns, level);
    bool occupied = false;
    for (uint32_t row = range.first_row; row < range.end_row; row++) {
        for (uint32_t column = range.first_column; column < range.end_column; column++) {
            uint32_t number = row * across + column;
            if (vacant && vacant[number]) {
                continue;
            }
            if (!range_holds(near, column, row)) {
                occupied = true;
                continue;
            }
            struct cell_range cells = range_of_block(column, row, level, whole);
            if (!vacant && !has_item_in(cursor, cells)) {
                continue;
            }
            occupied = true;
            box2 box = level > 0 ? cell_range_box(grid, cells)
                                 : box_move(cell_kind_at(grid, number)->shape->box,
                                            cell_offset(grid, column, row));
            struct ranked_node block = {ranking_of_box(cursor->ranking, box), number, level};
            rank_queue_add(&cursor->blocks, block, limit);
        }
    }
    return occupied;
}

static void open_block(struct ranked_item_cursor *cursor, struct ranked_node block, int64_t limit)
{
    const struct cell_grid *grid = present_grid(cursor);
    uint32_t across = blocks_along(grid->columns, block.level);
    struct cell_range all =
        blocks_over((struct cell_range){0, grid->columns, 0, grid->rows}, block.level - 1);
    struct cell_range children =
        range_of_block(block.number % across, block.number / across, 1, all);
    if (clip_cells(cursor, limit) && !queue_blocks(cursor, block.level - 1, children, limit) &&
        block.level >= FIRST_REMEMBERED) {
        vacancies_at(cursor, block.level)[block.number] = true;
    }
}

/* Starts at the lowest level where a node's worth of blocks holds all cells within the limit. */
static void open_grid(struct ranked_item_cursor *cursor, int64_t limit)
{
    rank_queue_clear(&cursor->blocks);
    cursor->cells_limit = INT64_MIN;
    if (!clip_cells(cursor, limit)) {
        return;
    }
    int level = 0;
    struct cell_range blocks = cursor->cells;
    while (blocks.end_column - blocks.first_column > BLOCK_SIDE ||
           blocks.end_row - blocks.first_row > BLOCK_SIDE) {
        level++;
        blocks = blocks_over(cursor->cells, level);
    }
    queue_blocks(cursor, level, blocks, limit);
}

void ranked_items_begin(struct ranked_item_cursor *cursor, struct item_finder *finder,
                        const struct ranking *ranking, struct arena *scratch)
{
    assert(finder->selection->tree);
    cursor->finder = finder;
    cursor->ranking = ranking;
    cursor->scratch = scratch;
    rtree_ranked_begin(&cursor->entries, finder->selection->tree, ranking);
    rank_queue_clear(&cursor->blocks);
}

bool ranked_items_next(struct ranked_item_cursor *cursor, int64_t limit, item_ref *out)
{
    for (;;) {
        for (struct ranked_node block; rank_queue_take(&cursor->blocks, limit, &block);) {
            if (block.level == 0) {
                *out = present_ref(cursor, block.number);
                return true;
            }
            open_block(cursor, block, limit);
        }
        if (!rtree_ranked_next(&cursor->entries, limit, &cursor->position)) {
            return false;
        }
        const struct item *entry = selection_entry(cursor->finder->selection, cursor->position);
        if (entry->shape) {
            *out = present_ref(cursor, 0);
            return true;
        }
        open_grid(cursor, limit);
    }
}

struct nearest_item selection_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                      item_ref skip, int64_t limit, struct arena *scratch)
{
    struct ranking ranking;
    struct probe probe = probe_shape(shape, 0);
    ranking_by_distance(&ranking, &probe);
    struct ranked_item_cursor cursor;
    ranked_items_begin(&cursor, finder, &ranking, scratch);
    struct nearest_item best = {NO_ITEM, limit};
    struct arena_mark mark = arena_mark(scratch);
    /* Distances are rounded, so a tie may be up to a step farther. */
    for (item_ref ref; ranked_items_next(&cursor, best.distance + 1, &ref);) {
        struct item item;
        if (ref != skip && space_item(finder->selection->space, ref, scratch, &item)) {
            int64_t distance = shape_distance(shape, item.shape, best.distance);
            if (distance < best.distance || (distance == best.distance && ref < best.ref)) {
                best = (struct nearest_item){ref, distance};
            }
        }
        arena_rewind(scratch, mark);
    }
    return best;
}

/* The exact test is slow over a wide radius, and is needed only where rounding leaves a doubt. */
static bool is_within(const struct collide_shape *a, const struct collide_shape *b,
                      int64_t distance, int64_t radius)
{
    return distance < radius || (distance == radius && shape_hits(a, b, radius));
}

struct k_search {
    const struct collide_shape *shape;
    size_t count;
    int64_t limit;
    int64_t reach; /* the limit, until `count` are found, and then the distance of the worst */
    heap best;     /* negated, so that the worst is at the top */
};

static struct nearest_item worst_of(const heap *best)
{
    return (struct nearest_item){(item_ref)-best->items[0].value, -best->items[0].key};
}

/* Gives the item's distance or NEAREST_HIT, or a number past the reach if it is not wanted. */
static int64_t measure(const struct k_search *search, const struct collide_shape *other)
{
    int64_t distance = shape_distance(search->shape, other, search->reach);
    if (!is_within(search->shape, other, distance, search->limit)) {
        return INT64_MAX;
    }
    return distance == 0 && shape_hits(search->shape, other, 0) ? NEAREST_HIT : distance;
}

static void keep_if_better(struct k_search *search, struct nearest_item item, struct arena *scratch)
{
    heap *best = &search->best;
    if (item.distance > search->reach) {
        return;
    }
    if (best->count == search->count) {
        struct nearest_item worst = worst_of(best);
        if (item.distance > worst.distance ||
            (item.distance == worst.distance && item.ref > worst.ref)) {
            return;
        }
        heap_pop(best);
    }
    assert(item.ref <= INT64_MAX);
    if (heap_push(best, scratch, -item.distance, -(int64_t)item.ref) &&
        best->count == search->count) {
        search->reach = max64(worst_of(best).distance, 0);
    }
}

/* Distances are rounded, so a tie may be up to a step farther. */
static int64_t rank_limit(const struct k_search *search)
{
    return search->reach + 1;
}

/* Tries the items round the shape, and gives whether no other can be wanted. */
static bool search_uniform_grid(struct k_search *search, const struct item_finder *finder,
                                struct grid_ranked_cursor *cursor, struct arena *scratch)
{
    const struct uniform_grid *grid = finder->uniform;
    int64_t radius = min64(rank_limit(search), uniform_grid_radius(grid, search->count));
    if (!grid_ranked_begin(cursor, grid, search->shape->box, radius)) {
        return false;
    }
    for (const struct grid_entry *entry; (entry = grid_ranked_next(cursor, rank_limit(search)));) {
        item_ref ref = ref_of(finder->selection->entries.items[entry->number], 0);
        __builtin_prefetch(space_entry(finder->selection->space, ref)); /* for the caller */
        keep_if_better(search, (struct nearest_item){ref, measure(search, entry->shape)}, scratch);
    }
    return rank_limit(search) <= cursor->radius;
}

static void search_tree(struct k_search *search, struct item_finder *finder,
                        const struct grid_ranked_cursor *tried, struct arena *scratch)
{
    struct ranking ranking;
    struct probe probe = probe_shape(search->shape, 0);
    ranking_by_distance(&ranking, &probe);
    struct ranked_item_cursor cursor;
    ranked_items_begin(&cursor, finder, &ranking, scratch);
    for (item_ref ref; ranked_items_next(&cursor, rank_limit(search), &ref);) {
        if (tried && grid_ranked_gave(tried, cursor.position)) {
            continue;
        }
        struct arena_mark mark = arena_mark(scratch);
        struct item item;
        if (!space_item(finder->selection->space, ref, scratch, &item)) {
            return;
        }
        int64_t distance = measure(search, item.shape);
        arena_rewind(scratch, mark);
        keep_if_better(search, (struct nearest_item){ref, distance}, scratch);
    }
}

/* Without a limit, the search of a tile layer starts from its top block. Most places have tiles
 * close by, so it first looks just round the shape. Gives whether that was enough. */
static bool search_close_by(struct k_search *search, struct item_finder *finder,
                            struct arena *scratch)
{
    int64_t radius = CLOSE_CELLS * finder->cell_side;
    if (radius == 0 || radius >= search->limit) {
        return false;
    }
    struct k_search close = {search->shape, search->count, radius, .reach = radius};
    search_tree(&close, finder, NULL, scratch);
    /* An item just past the radius might round to it, and tie. */
    if (close.best.count < close.count || close.reach == radius) {
        return false;
    }
    search->best = close.best;
    return true;
}

nearest_array selection_k_nearest(struct item_finder *finder, const struct collide_shape *shape,
                                  size_t count, int64_t limit, struct arena *scratch)
{
    assert(count > 0);
    nearest_array found = {0};
    if (shape_is_empty(shape)) {
        return found;
    }
    struct k_search search = {shape, count, limit, .reach = limit};
    struct grid_ranked_cursor tried;
    bool is_done = finder->uniform ? search_uniform_grid(&search, finder, &tried, scratch)
                                   : search_close_by(&search, finder, scratch);
    if (!is_done) {
        search_tree(&search, finder, finder->uniform ? &tried : NULL, scratch);
    }
    found.items = arena_alloc(scratch, search.best.count * sizeof *found.items);
    found.count = found.capacity = found.items ? search.best.count : 0;
    for (size_t i = found.count; i-- > 0; heap_pop(&search.best)) {
        found.items[i] = worst_of(&search.best);
    }
    return found;
}

ref_array selection_within(struct item_finder *finder, const struct collide_shape *shape,
                           item_ref skip, int64_t radius, struct arena *scratch)
{
    struct ranking ranking;
    struct probe probe = probe_shape(shape, 0);
    ranking_by_distance(&ranking, &probe);
    struct ranked_item_cursor cursor;
    ranked_items_begin(&cursor, finder, &ranking, scratch);
    ref_array refs = {0};
    for (item_ref ref; ranked_items_next(&cursor, radius, &ref);) {
        struct arena_mark mark = arena_mark(scratch);
        struct item item;
        bool within =
            ref != skip && space_item(finder->selection->space, ref, scratch, &item) &&
            is_within(shape, item.shape, shape_distance(shape, item.shape, radius), radius);
        arena_rewind(scratch, mark);
        if (within && !ARRAY_PUSH_IN(scratch, &refs, ref)) {
            break;
        }
    }
    ARRAY_SORT(&refs, compare_refs);
    return refs;
}
