#include "map/tile_grid.h"

#include <math.h>

#include "geom/predicates.h"

static bool is_in_range(int128 value, int64_t limit)
{
    return value >= -limit && value <= limit;
}

bool cell_grid_box(const struct cell_grid *grid, box2 *out)
{
    const struct lattice *lattice = &grid->lattice;
    *out = BOX_EMPTY;
    for (int corner = 0; corner < 4; corner++) {
        int128 c = (int128)grid->first_column + (corner & 1 ? grid->columns - 1 : 0);
        int128 r = (int128)grid->first_row + (corner & 2 ? grid->rows - 1 : 0);
        const int128 terms[] = {c * lattice->column_step.x, r * lattice->row_step.x,
                                c * lattice->column_step.y, r * lattice->row_step.y};
        for (size_t i = 0; i < COUNT_OF(terms); i++) {
            if (!is_in_range(terms[i], 2 * FIXED_MAX) || c > INT32_MAX || r > INT32_MAX) {
                return false;
            }
        }
        vec2 offset = {(int64_t)(terms[0] + terms[1]), (int64_t)(terms[2] + terms[3])};
        *out = box_join(*out, box_move(cell_reach(grid), offset));
    }
    return box_covers(BOX_RANGE, *out);
}

static uint32_t clamp(double value, uint32_t most)
{
    return value <= 0 ? 0 : value >= most ? most : (uint32_t)value;
}

struct cell_range cells_near(const struct cell_grid *grid, box2 window)
{
    vec2 across = grid->lattice.column_step;
    vec2 down = grid->lattice.row_step;
    double area = (double)cross(across, down);
    window = box_intersection(window, grid->box);
    if (box_is_empty(window) || area == 0) {
        return (struct cell_range){0, grid->columns, 0, box_is_empty(window) ? 0 : grid->rows};
    }
    /* The offsets that bring a cell to the window form a box; its corners bound the range. */
    box2 reach = cell_reach(grid);
    box2 offsets = {vec_sub(window.min, reach.max), vec_sub(window.max, reach.min)};
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        vec2 p = {corner & 1 ? offsets.max.x : offsets.min.x,
                  corner & 2 ? offsets.max.y : offsets.min.y};
        const double place[2] = {(double)cross(p, down) / area - grid->first_column,
                                 (double)cross(across, p) / area - grid->first_row};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = min_double(place[axis], low[axis]);
            high[axis] = max_double(place[axis], high[axis]);
        }
    }
    const double slack = 1e-3;
    return (struct cell_range){
        clamp(low[0] + 1 - slack, grid->columns), clamp(high[0] + 1 + slack, grid->columns),
        clamp(low[1] + 1 - slack, grid->rows), clamp(high[1] + 1 + slack, grid->rows)};
}

/* The box of the offsets of positions `first` to `last` along one direction of the lattice. */
static box2 steps_box(vec2 step, int64_t first, int64_t last)
{
    return box_around((vec2){first * step.x, first * step.y}, (vec2){last * step.x, last * step.y});
}

box2 cell_range_box(const struct cell_grid *grid, struct cell_range range)
{
    int64_t column = grid->first_column;
    int64_t row = grid->first_row;
    box2 across = steps_box(grid->lattice.column_step, column + range.first_column,
                            column + range.end_column - 1);
    box2 down = steps_box(grid->lattice.row_step, row + range.first_row, row + range.end_row - 1);
    box2 reach = cell_reach(grid);
    return (box2){vec_add(reach.min, vec_add(across.min, down.min)),
                  vec_add(reach.max, vec_add(across.max, down.max))};
}
