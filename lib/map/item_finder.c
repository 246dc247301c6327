#include "map/item_finder.h"

/* A block of level 0 is a cell, and one of the next level is BLOCK_SIDE by BLOCK_SIDE of those. The
 * blocks of a level are numbered row by row. */
enum {
    BLOCK_BITS = 2,
    BLOCK_SIDE = 1 << BLOCK_BITS,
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
