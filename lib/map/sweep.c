#include "map/sweep.h"

#include "geom/sweep/grid_sweep.h"
#include "geom/sweep/rtree_sweep.h"
#include "geom/sweep/scan_line.h"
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

/* `offsets` are those that bring a cell to the mover at the start. An offset (x, y) is that of the
 * column, or row, x * per_x + y * per_y, and the grid begins at `first`. */
static inline struct scan_axis axis_of(box2 offsets, vec2 by, double per_x, double per_y,
                                       int32_t first, uint32_t count)
{
    const double x[] = {(double)offsets.min.x * per_x, (double)offsets.max.x * per_x};
    const double y[] = {(double)offsets.min.y * per_y, (double)offsets.max.y * per_y};
    const double move[] = {(double)by.x * per_x, (double)by.y * per_y};
    double size = fabs(x[0]) + fabs(x[1]) + fabs(y[0]) + fabs(y[1]) + fabs(move[0]) + fabs(move[1]);
    double low = min_double(x[0], x[1]) + min_double(y[0], y[1]) - first;
    double high = max_double(x[0], x[1]) + max_double(y[0], y[1]) - first;
    return scan_axis_make(low, high, move[0] + move[1], size, count);
}

/* When the mover covers that column or row, if that still matters. */
static inline struct scan_span time_in(const struct scan_axis *axis, int64_t place,
                                       const struct cast *cast)
{
    return scan_clip(axis, (double)place, (double)place, (struct scan_span){0, cast->bound});
}

struct layer_sweep {
    struct cast *cast;
    const struct selection *selection;
    uint64_t first_tag;
    uint32_t position; /* of the grid, in the selection */
    const struct cell_grid *grid;
    struct scan_axis columns, rows;
    int64_t budget; /* how many more cells may be read */
};

/* Fails when the budget is spent. */
static bool sweep_row(struct layer_sweep *sweep, uint32_t row, struct scan_run run)
{
    struct cast *cast = sweep->cast;
    const struct selection *selection = sweep->selection;
    const bool *wanted = selection->kind_wanted[sweep->position];
    uint32_t first_cell = row * sweep->grid->columns;
    const uint32_t *cells = sweep->grid->cells + first_cell;
    int64_t most = min64(run.end - run.first, sweep->budget);
    int64_t read = 0;
    for (; read < most; read++) {
        int64_t column = scan_at(&sweep->columns, run, read);
        if (!wanted[cells[column]]) {
            continue;
        }
        if (cast_is_done(cast) || time_in(&sweep->columns, column, cast).from > cast->bound) {
            break;
        }
        item_ref ref =
            ref_of(selection->entries.items[sweep->position], first_cell + (uint32_t)column);
        if (!selection->reads_ids || selection_has(selection, ref, cast->scratch)) {
            offer_cell(cast, sweep->grid, (uint32_t)column, row, sweep->first_tag + ref);
        }
    }
    sweep->budget -= read + CELLS_A_ROW;
    return sweep->budget > 0;
}

/* Fails when the lattice is flat, and so has no coordinates. */
static inline bool find_axes(const struct cell_grid *grid, box2 box, vec2 by,
                             struct scan_axis *columns, struct scan_axis *rows)
{
    vec2 across = grid->lattice.column_step;
    vec2 down = grid->lattice.row_step;
    if (cross(across, down) == 0) {
        return false;
    }
    double scale = 1 / approximate(cross(across, down));
    box2 reach = cell_reach(grid);
    box2 offsets = {vec_sub(box.min, reach.max), vec_sub(box.max, reach.min)};
    *columns = axis_of(offsets, by, (double)down.y * scale, (double)-down.x * scale,
                       grid->first_column, grid->columns);
    *rows = axis_of(offsets, by, (double)-across.y * scale, (double)across.x * scale,
                    grid->first_row, grid->rows);
    return true;
}

static bool sweep_grid(struct layer_sweep *sweep)
{
    const struct cast *cast = sweep->cast;
    if (!find_axes(sweep->grid, cast->box, cast->by, &sweep->columns, &sweep->rows)) {
        return false;
    }
    struct scan_run rows = scan_covered(&sweep->rows, (struct scan_span){0, cast->bound});
    for (int64_t i = 0; i < rows.end - rows.first && !cast_is_done(cast); i++) {
        int64_t row = scan_at(&sweep->rows, rows, i);
        struct scan_span span = time_in(&sweep->rows, row, cast);
        if (span.from > cast->bound) {
            break;
        }
        if (!sweep_row(sweep, (uint32_t)row, scan_covered(&sweep->columns, span))) {
            return false;
        }
    }
    return true;
}

static bool sweep_entry(struct layer_sweep *sweep, uint32_t position)
{
    const struct item *entry = selection_entry(sweep->selection, position);
    if (entry->shape) {
        item_ref ref = ref_of(sweep->selection->entries.items[position], 0);
        cast_offer(sweep->cast, entry->shape, sweep->first_tag + ref);
        return true;
    }
    sweep->position = position;
    sweep->grid = entry->grid;
    return sweep_grid(sweep);
}

/* Gives false, having offered nothing, if the grid declines. */
static bool sweep_uniform_grid(struct cast *cast, const struct item_finder *finder,
                               uint64_t first_tag)
{
    struct grid_swept swept;
    if (!uniform_grid_sweep(finder->uniform, cast->box, cast->by, &swept)) {
        return false;
    }
    for (size_t i = 0; i < swept.count && swept.found[i].time <= cast->bound; i++) {
        const struct grid_entry *entry = swept.found[i].entry;
        item_ref ref = ref_of(finder->selection->entries.items[entry->number], 0);
        cast_offer(cast, entry->shape, first_tag + ref);
        if (cast_is_done(cast)) {
            break;
        }
    }
    return true;
}

bool sweep_offer_items(struct cast *cast, const struct item_finder *finder, uint64_t first_tag)
{
    if (finder->uniform && sweep_uniform_grid(cast, finder, first_tag)) {
        return true;
    }
    const struct selection *selection = finder->selection;
    struct layer_sweep sweep;
    sweep.cast = cast;
    sweep.selection = selection;
    sweep.first_tag = first_tag;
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

/* It is one function, as GCC drops the call of a static one that does nothing but prefetch. */
void sweep_prefetch(const struct item_finder *finder, box2 box, vec2 by)
{
    if (finder->uniform) {
        uniform_grid_prefetch_way(finder->uniform, box, by);
        return;
    }
    const struct selection *selection = finder->selection;
    if (selection->entries.count != 1 || !selection->kind_wanted) {
        return;
    }
    const struct cell_grid *grid = selection_entry(selection, 0)->grid;
    struct scan_axis x;
    struct scan_axis y;
    if (!find_axes(grid, box, by, &x, &y)) {
        return;
    }
    struct scan_run rows = scan_covered(&y, SCAN_WHOLE);
    struct scan_run columns = scan_covered(&x, SCAN_WHOLE);
    for (int64_t i = 0; i < min64(rows.end - rows.first, ROWS_PREFETCHED); i++) {
        const uint32_t *cells = grid->cells + scan_at(&y, rows, i) * x.count;
        __builtin_prefetch(cells + columns.first);
        __builtin_prefetch(cells + columns.end);
    }
}
