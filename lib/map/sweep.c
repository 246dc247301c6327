#include "map/sweep.h"

#include "geom/rtree_sweep.h"
#include "map/tile_grid.h"

enum {
    MOST_CELLS = 1024,
    CELLS_A_ROW = 8, /* what it costs to begin a row */
    ROWS_PREFETCHED = 8
};

static void offer_cell(struct cast *cast, const struct cell_grid *grid, uint32_t column,
                       uint32_t row, uint64_t tag)
{
    const struct collide_shape *kind = cell_kind_at(grid, row * grid->columns + column)->shape;
    vec2 offset = cell_offset(grid, column, row);
    if (kind->is_box) {
        cast_offer_box(cast, box_move(kind->box, offset), tag);
        return;
    }
    struct arena_mark mark = arena_mark(cast->scratch);
    const struct collide_shape *moved = shape_moved(cast->scratch, kind, offset);
    if (!moved || !cast_offer(cast, moved, tag)) {
        arena_rewind(cast->scratch, mark);
    }
}

void sweep_offer_item(struct cast *cast, const struct space *space, item_ref ref, uint64_t tag)
{
    const struct item *entry = space_entry(space, ref);
    if (entry->shape) {
        cast_offer(cast, entry->shape, tag);
        return;
    }
    uint32_t columns = entry->grid->columns;
    offer_cell(cast, entry->grid, (uint32_t)ref % columns, (uint32_t)ref / columns, tag);
}

static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

/* At the time t the mover can touch only the columns, or rows, from low + t * speed to
 * high + t * speed. The grid has `count` of them. */
struct lattice_axis {
    double low, high, speed;
    uint32_t count;
};

/* `offsets` are those that bring a cell to the mover at the start. An offset (x, y) is that of the
 * column, or row, x * per_x + y * per_y, and the grid begins at `first`. */
static inline struct lattice_axis axis_of(box2 offsets, vec2 by, double per_x, double per_y,
                                          int32_t first, uint32_t count)
{
    const double x[] = {(double)offsets.min.x * per_x, (double)offsets.max.x * per_x};
    const double y[] = {(double)offsets.min.y * per_y, (double)offsets.max.y * per_y};
    const double move[] = {(double)by.x * per_x, (double)by.y * per_y};
    double size = fabs(x[0]) + fabs(x[1]) + fabs(y[0]) + fabs(y[1]) + fabs(move[0]) + fabs(move[1]);
    double slack = 1e-5 + 1e-14 * size;
    return (struct lattice_axis){lesser(x[0], x[1]) + lesser(y[0], y[1]) - first - slack,
                                 greater(x[0], x[1]) + greater(y[0], y[1]) - first + slack,
                                 move[0] + move[1], count};
}

/* Positions along an axis, in the order that the mover comes to them. */
struct lattice_run {
    int64_t first, step, count;
};

/* Those that the mover can touch between two times. */
static inline struct lattice_run run_between(const struct lattice_axis *axis, double from,
                                             double to)
{
    double low = axis->low + lesser(from * axis->speed, to * axis->speed);
    double high = axis->high + greater(from * axis->speed, to * axis->speed);
    int64_t first = (int64_t)lesser(greater(low + 1, 0), axis->count);
    int64_t end = (int64_t)lesser(greater(high + 1, 0), axis->count);
    bool backward = axis->speed < 0;
    return (struct lattice_run){backward ? end - 1 : first, backward ? -1 : 1, end - first};
}

/* Does the mover come to that position only after the time? */
static inline bool comes_after(const struct lattice_axis *axis, int64_t position, double time)
{
    double travel = time * axis->speed;
    return (double)position > axis->high + greater(travel, 0) ||
           (double)position < axis->low + lesser(travel, 0);
}

struct grid_sweep {
    struct cast *cast;
    const struct selection *selection;
    uint32_t position; /* of the grid, in the selection */
    const struct cell_grid *grid;
    struct lattice_axis columns, rows;
    int64_t budget; /* how many more cells may be read */
};

/* Fails when the budget is spent. */
static bool sweep_row(struct grid_sweep *sweep, uint32_t row, struct lattice_run run)
{
    struct cast *cast = sweep->cast;
    const struct selection *selection = sweep->selection;
    const bool *wanted = selection->kind_wanted[sweep->position];
    uint32_t first_cell = row * sweep->grid->columns;
    const uint32_t *cells = sweep->grid->cells + first_cell;
    int64_t most = min64(run.count, sweep->budget);
    int64_t read = 0;
    for (int64_t column = run.first; read < most; read++, column += run.step) {
        if (!wanted[cells[column]]) {
            continue;
        }
        if (cast_is_done(cast) || comes_after(&sweep->columns, column, cast->bound)) {
            break;
        }
        item_ref ref =
            ref_of(selection->entries.items[sweep->position], first_cell + (uint32_t)column);
        if (!selection->reads_ids || selection_has(selection, ref, cast->scratch)) {
            offer_cell(cast, sweep->grid, (uint32_t)column, row, ref);
        }
    }
    sweep->budget -= read + CELLS_A_ROW;
    return sweep->budget > 0;
}

/* Fails when the lattice is flat, and so has no coordinates. */
static bool find_axes(struct grid_sweep *sweep)
{
    const struct cell_grid *grid = sweep->grid;
    const struct cast *cast = sweep->cast;
    vec2 across = grid->lattice.column_step;
    vec2 down = grid->lattice.row_step;
    if (cross(across, down) == 0) {
        return false;
    }
    double scale = 1 / approximate(cross(across, down));
    box2 reach = cell_reach(grid);
    box2 offsets = {vec_sub(cast->box.min, reach.max), vec_sub(cast->box.max, reach.min)};
    sweep->columns = axis_of(offsets, cast->by, (double)down.y * scale, (double)-down.x * scale,
                             grid->first_column, grid->columns);
    sweep->rows = axis_of(offsets, cast->by, (double)-across.y * scale, (double)across.x * scale,
                          grid->first_row, grid->rows);
    return true;
}

/* The rows of a big layer are far apart in memory, and each would be waited for in turn. */
static void prefetch_rows(const struct grid_sweep *sweep, struct lattice_run rows)
{
    struct lattice_run columns = run_between(&sweep->columns, 0, 0);
    for (int64_t i = 0; columns.count > 0 && i < min64(rows.count, ROWS_PREFETCHED); i++) {
        int64_t row = rows.first + i * rows.step;
        __builtin_prefetch(&sweep->grid->cells[row * sweep->columns.count + columns.first]);
    }
}

static bool sweep_grid(struct grid_sweep *sweep)
{
    if (!find_axes(sweep)) {
        return false;
    }
    const struct cast *cast = sweep->cast;
    const struct lattice_axis *axis = &sweep->rows;
    struct lattice_run rows = run_between(axis, 0, cast->bound);
    prefetch_rows(sweep, rows);
    double pace = axis->speed != 0 ? 1 / axis->speed : 0;
    for (int64_t i = 0, row = rows.first; i < rows.count; i++, row += rows.step) {
        if (cast_is_done(cast) || comes_after(axis, row, cast->bound)) {
            break;
        }
        double from = 0;
        double to = cast->bound;
        if (pace != 0) {
            const double ends[] = {((double)row - axis->low) * pace,
                                   ((double)row - axis->high) * pace};
            from = greater(from, lesser(ends[0], ends[1]));
            to = lesser(to, greater(ends[0], ends[1]));
        }
        if (!sweep_row(sweep, (uint32_t)row, run_between(&sweep->columns, from, to))) {
            return false;
        }
    }
    return true;
}

static bool sweep_entry(struct grid_sweep *sweep, uint32_t position)
{
    const struct item *entry = selection_entry(sweep->selection, position);
    if (entry->shape) {
        cast_offer(sweep->cast, entry->shape, ref_of(sweep->selection->entries.items[position], 0));
        return true;
    }
    sweep->position = position;
    sweep->grid = entry->grid;
    return sweep_grid(sweep);
}

bool sweep_offer_items(struct cast *cast, const struct selection *selection)
{
    assert(selection->tree);
    struct grid_sweep sweep;
    sweep.cast = cast;
    sweep.selection = selection;
    sweep.budget = MOST_CELLS;
    if (selection->entries.count == 1) {
        return sweep_entry(&sweep, 0);
    }
    struct rtree_sweep entries;
    rtree_sweep_begin(&entries, selection->tree, cast->box, cast->by);
    for (uint32_t position;
         !cast_is_done(cast) && rtree_sweep_next(&entries, cast->bound, &position);) {
        if (!sweep_entry(&sweep, position)) {
            return false;
        }
    }
    return true;
}
