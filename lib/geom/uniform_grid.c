#include "geom/uniform_grid.h"

#include "base/prefetch.h"

enum {
    MOST_CELLS_A_SIDE = 1 << 16, /* so that a squared gap in ticks leaves room for a position */
    POSITION_BITS = 6,
    MOST_ENTRIES_A_SHAPE = 6, /* on average */
    MOST_ROWS_SEARCHED = 8,
    FEW_LINES = 4 /* of the cache, which hold a few entries, or a small shape with its points */
};
_Static_assert(GRID_MOST_FOUND <= 1 << POSITION_BITS, "a rank holds a position");

#define GIVEN INT64_MAX

static int32_t to_ticks(const struct uniform_grid *grid, int64_t steps)
{
    return (int32_t)((double)steps * grid->ticks_a_step);
}

/* The box lies within the grid's. */
static inline struct tick_box tick_box_of(const struct uniform_grid *grid, box2 box)
{
    vec2 origin = grid->box.min;
    return (struct tick_box){
        to_ticks(grid, box.min.x - origin.x), to_ticks(grid, box.min.y - origin.y),
        to_ticks(grid, box.max.x - origin.x), to_ticks(grid, box.max.y - origin.y)};
}

static size_t cell_of(int32_t ticks)
{
    return (size_t)ticks >> GRID_TICK_BITS;
}

static void set_cell_side(struct uniform_grid *grid, double side)
{
    grid->ticks_a_step = (1 << GRID_TICK_BITS) / side;
    struct tick_box all = tick_box_of(grid, grid->box);
    grid->columns = cell_of(all.max_x) + 1;
    grid->rows = cell_of(all.max_y) + 1;
}

/* Starts from a cell for each box, and widens the cells while the boxes would lie in too many.
 * Gives the number of entries. */
static size_t choose_cells(struct uniform_grid *grid, const box2 *boxes, size_t count)
{
    vec2 size = vec_sub(grid->box.max, grid->box.min);
    double longer = (double)max64(size.x, size.y);
    grid->spacing = fmax(sqrt(box_area(grid->box) / (double)count),
                         1 + longer / (double)min_size(count, MOST_CELLS_A_SIDE));
    size_t most = MOST_ENTRIES_A_SHAPE * count;
    for (int doublings = 0;; doublings++) {
        set_cell_side(grid, ldexp(grid->spacing, doublings));
        size_t entries = 0;
        for (size_t i = 0; i < count && entries <= most; i++) {
            if (!box_is_empty(boxes[i])) {
                struct tick_box box = tick_box_of(grid, boxes[i]);
                entries += (cell_of(box.max_x) - cell_of(box.min_x) + 1) *
                           (cell_of(box.max_y) - cell_of(box.min_y) + 1);
            }
        }
        if (entries <= most) {
            return entries;
        }
    }
}

/* Adds one to the count of each cell that the entry's box meets. With `entries`, it first puts the
 * entry at the place that the count gives. */
static inline void enter(const struct uniform_grid *grid, struct grid_entry entry, uint32_t *counts,
                         struct grid_entry *entries)
{
    struct tick_box box = entry.box;
    for (size_t row = cell_of(box.min_y); row <= cell_of(box.max_y); row++) {
        for (size_t column = cell_of(box.min_x); column <= cell_of(box.max_x); column++) {
            uint32_t place = counts[row * grid->columns + column]++;
            if (entries) {
                entries[place] = entry;
                entries[place].first_column = column == cell_of(box.min_x);
                entries[place].first_row = row == cell_of(box.min_y);
            }
        }
    }
}

static bool fill_cells(struct uniform_grid *grid, struct arena *arena, const box2 *boxes,
                       size_t count, shape_getter *shape_of, const void *context)
{
    size_t entry_count = choose_cells(grid, boxes, count);
    size_t cells = grid->columns * grid->rows;
    struct grid_entry *entries = arena_alloc(arena, entry_count * sizeof *entries);
    uint32_t *starts = ARENA_NEW(arena, uint32_t, cells + 2);
    if (!entries || !starts) {
        return false;
    }
    /* The counts stand two places late. Summing makes them starts that are one place late, and
     * filling moves each on to the start of the next cell. */
    for (size_t i = 0; i < count; i++) {
        if (!box_is_empty(boxes[i])) {
            enter(grid, (struct grid_entry){.box = tick_box_of(grid, boxes[i])}, starts + 2, NULL);
        }
    }
    for (size_t cell = 2; cell < cells + 2; cell++) {
        starts[cell] += starts[cell - 1];
    }
    for (size_t i = 0; i < count; i++) {
        if (!box_is_empty(boxes[i])) {
            struct grid_entry entry = {tick_box_of(grid, boxes[i]), shape_of(context, i),
                                       .number = (uint32_t)i};
            enter(grid, entry, starts + 1, entries);
        }
    }
    grid->starts = starts;
    grid->entries = entries;
    return true;
}

const struct uniform_grid *uniform_grid_build(struct arena *arena, size_t count,
                                              shape_getter *shape_of, const void *context)
{
    assert(count <= GRID_MOST_SHAPES);
    struct uniform_grid *grid = ARENA_NEW(arena, struct uniform_grid, 1);
    box2 *boxes = malloc((count + 1) * sizeof *boxes); /* as each is needed three times */
    bool ok = grid && boxes;
    if (ok) {
        grid->box = BOX_EMPTY;
        for (size_t i = 0; i < count; i++) {
            boxes[i] = shape_of(context, i)->box;
            grid->box = box_join(grid->box, boxes[i]);
        }
        ok = box_is_empty(grid->box) || fill_cells(grid, arena, boxes, count, shape_of, context);
    }
    arena->failed |= !ok;
    free(boxes);
    return ok ? grid : NULL;
}

int64_t uniform_grid_radius(const struct uniform_grid *grid, size_t count)
{
    return (int64_t)fmin(0.75 * grid->spacing * sqrt((double)count), (double)FIXED_MAX);
}

void uniform_grid_prefetch(const struct uniform_grid *grid, vec2 p, int64_t radius)
{
    if (!box_holds(grid->box, p)) {
        return;
    }
    box2 near = box_intersection(box_grow((box2){p, p}, radius), grid->box);
    struct tick_box window = tick_box_of(grid, near);
    size_t last_row = min_size(cell_of(window.max_y), cell_of(window.min_y) + MOST_ROWS_SEARCHED);
    for (size_t row = cell_of(window.min_y); row <= last_row; row++) {
        uint32_t first = grid->starts[row * grid->columns + cell_of(window.min_x)];
        prefetch_lines(grid->entries + first, FEW_LINES);
    }
}

bool uniform_grid_at(const struct uniform_grid *grid, vec2 p, struct grid_found *out)
{
    out->count = 0;
    if (!box_holds(grid->box, p)) {
        return true;
    }
    int32_t x = to_ticks(grid, p.x - grid->box.min.x);
    int32_t y = to_ticks(grid, p.y - grid->box.min.y);
    const uint32_t *start = &grid->starts[cell_of(y) * grid->columns + cell_of(x)];
    if (start[1] - start[0] > GRID_MOST_FOUND) {
        return false;
    }
    size_t count = 0;
    for (const struct grid_entry *entry = grid->entries + start[0];
         entry < grid->entries + start[1]; entry++) {
        struct tick_box box = entry->box;
        out->entries[count] = entry;
        count += (box.min_x <= x) & (x <= box.max_x) & (box.min_y <= y) & (y <= box.max_y);
    }
    out->count = count;
    return true;
}

/* At most the squared gap between what the boxes stand for. Rounding may add a tick to each axis.
 */
static int64_t squared_gap(struct tick_box a, struct tick_box b)
{
    int64_t x = max64(max64(a.min_x - b.max_x, b.min_x - a.max_x) - 2, 0);
    int64_t y = max64(max64(a.min_y - b.max_y, b.min_y - a.max_y) - 2, 0);
    return x * x + y * y;
}

/* In steps, at most the way from the box to any cell that the window does not meet. */
static int64_t room_in_cells(const struct uniform_grid *grid, struct tick_box box,
                             struct tick_box window)
{
    const int32_t last = (1 << GRID_TICK_BITS) - 1;
    int64_t x = min64(box.min_x - (window.min_x & ~last), (window.max_x | last) - box.max_x);
    int64_t y = min64(box.min_y - (window.min_y & ~last), (window.max_y | last) - box.max_y);
    return (int64_t)fmin((double)(min64(x, y) - 1) / grid->ticks_a_step, (double)FIXED_MAX);
}

static size_t position_in(int64_t rank)
{
    return (size_t)rank & ((1 << POSITION_BITS) - 1);
}

struct least_ranks {
    int64_t first, second; /* GIVEN if there is none */
};

static struct least_ranks least_ranks_of(const struct grid_ranked_cursor *cursor)
{
    struct least_ranks least = {GIVEN, GIVEN};
    for (size_t i = 0; i < cursor->found.count; i++) {
        least.second = min64(least.second, max64(least.first, cursor->ranks[i]));
        least.first = min64(least.first, cursor->ranks[i]);
    }
    return least;
}

bool grid_ranked_begin(struct grid_ranked_cursor *cursor, const struct uniform_grid *grid, box2 box,
                       int64_t radius)
{
    assert(!box_is_empty(box) && radius <= 2 * FIXED_MAX);
    cursor->found.count = 0;
    cursor->ticks_a_step = grid->ticks_a_step;
    box2 inside = box_intersection(box, grid->box);
    if (box_is_empty(inside)) {
        return false;
    }
    struct tick_box from = tick_box_of(grid, inside);
    struct tick_box window = tick_box_of(grid, box_intersection(box_grow(box, radius), grid->box));
    size_t first_row = cell_of(window.min_y);
    size_t last_row = cell_of(window.max_y);
    if (last_row - first_row >= MOST_ROWS_SEARCHED) {
        return false;
    }
    size_t count = 0;
    for (size_t row = first_row; row <= last_row; row++) {
        const uint32_t *starts = grid->starts + row * grid->columns;
        uint32_t first = starts[cell_of(window.min_x)];
        uint32_t second_column = starts[cell_of(window.min_x) + 1];
        uint32_t end = starts[cell_of(window.max_x) + 1];
        if (count + (end - first) > GRID_MOST_FOUND) {
            return false;
        }
        for (uint32_t i = first; i < end; i++) {
            const struct grid_entry *entry = &grid->entries[i];
            cursor->found.entries[count] = entry;
            cursor->ranks[count] = squared_gap(from, entry->box) << POSITION_BITS | (int64_t)count;
            /* A shape is taken in the first of its cells that the window meets. */
            count += (entry->first_column | (i < second_column)) &
                     (entry->first_row | (row == first_row));
        }
    }
    cursor->found.count = count;
    cursor->radius = max64(radius, room_in_cells(grid, from, window));
    return true;
}

const struct grid_entry *grid_ranked_next(struct grid_ranked_cursor *cursor, int64_t limit)
{
    struct least_ranks least = least_ranks_of(cursor);
    double ticks = (double)limit * cursor->ticks_a_step;
    if (least.first == GIVEN || (double)(least.first >> POSITION_BITS) > ticks * ticks) {
        return NULL;
    }
    const struct grid_entry *entry = cursor->found.entries[position_in(least.first)];
    cursor->ranks[position_in(least.first)] = GIVEN;
    prefetch_lines(entry->shape, FEW_LINES);
    if (least.second != GIVEN) {
        prefetch_lines(cursor->found.entries[position_in(least.second)]->shape, FEW_LINES);
    }
    return entry;
}

bool grid_ranked_gave(const struct grid_ranked_cursor *cursor, uint32_t number)
{
    for (size_t i = 0; i < cursor->found.count; i++) {
        if (cursor->found.entries[i]->number == number) {
            return cursor->ranks[i] == GIVEN;
        }
    }
    return false;
}
