#include "geom/sweep/grid_sweep.h"

#include "base/prefetch.h"
#include "geom/sweep/scan_line.h"

enum {
    MOST_ROWS = 12,
    FEW_LINES = 4 /* of the cache */
};

#define CELLS_A_TICK (1.0 / (1 << GRID_TICK_BITS))

/* The mover lies from `min` to `max` steps past the start of the grid. Places are counted in cells,
 * and widened by the two ticks that rounding may take from a shape's box. */
static struct scan_axis axis_of(const struct uniform_grid *grid, int64_t min, int64_t max,
                                int64_t move, size_t count)
{
    double scale = grid->ticks_a_step * CELLS_A_TICK;
    double low = (double)min * scale - 2 * CELLS_A_TICK;
    double high = (double)max * scale + 2 * CELLS_A_TICK;
    double speed = (double)move * scale;
    return scan_axis_make(low, high, speed, fabs(low) + fabs(high) + fabs(speed), (int64_t)count);
}

/* A cell reaches from its number to the next, so a mover covers it from one cell further on. */
static struct scan_axis over_cells(struct scan_axis axis)
{
    axis.low -= 1;
    return axis;
}

struct entry_run {
    const struct grid_entry *first, *end;
};

/* The entries of the cells on the way, a run for each row. */
struct grid_way {
    struct scan_axis x, y;
    size_t rows;
    struct entry_run runs[MOST_ROWS];
};

/* Fails if the way has too many rows or entries. */
static bool find_way(const struct uniform_grid *grid, box2 box, vec2 move, struct grid_way *way)
{
    assert(!box_is_empty(box));
    way->rows = 0;
    if (!box_meets(grid->box, box_swept(box, move))) {
        return true;
    }
    vec2 min = vec_sub(box.min, grid->box.min);
    vec2 max = vec_sub(box.max, grid->box.min);
    way->x = axis_of(grid, min.x, max.x, move.x, grid->columns);
    way->y = axis_of(grid, min.y, max.y, move.y, grid->rows);
    const struct scan_axis x = over_cells(way->x);
    const struct scan_axis y = over_cells(way->y);
    struct scan_run rows = scan_covered(&y, SCAN_WHOLE);
    if (rows.end - rows.first > MOST_ROWS) {
        return false;
    }
    size_t entries = 0;
    for (int64_t row = rows.first; row < rows.end; row++) {
        struct scan_run columns =
            scan_covered(&x, scan_clip(&y, (double)row, (double)row, SCAN_WHOLE));
        const uint32_t *starts = grid->starts + row * x.count;
        way->runs[way->rows++] = (struct entry_run){grid->entries + starts[columns.first],
                                                    grid->entries + starts[columns.end]};
        entries += starts[columns.end] - starts[columns.first];
    }
    return entries <= GRID_MOST_FOUND;
}

void uniform_grid_prefetch_way(const struct uniform_grid *grid, box2 box, vec2 move)
{
    struct grid_way way;
    bool found = find_way(grid, box, move, &way);
    for (size_t i = 0; found && i < way.rows; i++) {
        prefetch_lines(way.runs[i].first, FEW_LINES);
    }
}

/* Adds the entry in its place by time, unless its shape is there, and starts to fetch the shape. */
static void add_once(struct grid_swept *out, struct swept_entry new)
{
    for (size_t i = 0; i < out->count; i++) {
        if (out->found[i].entry->number == new.entry->number) {
            return;
        }
    }
    prefetch_lines(new.entry->shape, FEW_LINES);
    size_t slot = out->count++;
    for (; slot > 0 && out->found[slot - 1].time > new.time; slot--) {
        out->found[slot] = out->found[slot - 1];
    }
    out->found[slot] = new;
}

bool uniform_grid_sweep(const struct uniform_grid *grid, box2 box, vec2 move,
                        struct grid_swept *out)
{
    out->count = 0;
    struct grid_way way;
    if (!find_way(grid, box, move, &way)) {
        return false;
    }
    for (size_t i = 0; i < way.rows; i++) {
        for (const struct grid_entry *entry = way.runs[i].first; entry < way.runs[i].end; entry++) {
            struct tick_box ticks = entry->box;
            struct scan_span span = SCAN_WHOLE;
            span = scan_clip(&way.x, ticks.min_x * CELLS_A_TICK, ticks.max_x * CELLS_A_TICK, span);
            span = scan_clip(&way.y, ticks.min_y * CELLS_A_TICK, ticks.max_y * CELLS_A_TICK, span);
            if (span.from <= span.to) {
                add_once(out, (struct swept_entry){span.from, entry});
            }
        }
    }
    return true;
}
