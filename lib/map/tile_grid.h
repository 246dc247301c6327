/* Where the cells of a grid lie. */
#pragma once

#include "map/map.h"

/* Is it neither isometric, staggered nor turned? */
static inline bool lattice_is_rectangular(const struct lattice *lattice)
{
    return lattice->column_step.y == 0 && lattice->row_step.x == 0 &&
           vec_equal(lattice->shift, (vec2){0, 0});
}

/* Do they put each cell in the same place? */
static inline bool lattice_equal(const struct lattice *a, const struct lattice *b)
{
    return vec_equal(a->column_step, b->column_step) && vec_equal(a->row_step, b->row_step) &&
           vec_equal(a->shift, b->shift) &&
           (a->shift_by_column == b->shift_by_column || vec_equal(a->shift, (vec2){0, 0}));
}

/* How far the cell in that column and row of the grid, counted from 0, is from the origin. */
static inline vec2 cell_offset(const struct cell_grid *grid, uint32_t column, uint32_t row)
{
    const struct lattice *lattice = &grid->lattice;
    int64_t c = (int64_t)grid->first_column + column;
    int64_t r = (int64_t)grid->first_row + row;
    int64_t odd = (lattice->shift_by_column ? c : r) & 1;
    return (vec2){c * lattice->column_step.x + r * lattice->row_step.x + odd * lattice->shift.x,
                  c * lattice->column_step.y + r * lattice->row_step.y + odd * lattice->shift.y};
}

/* The kind of the cell at that position in `cells`, which is not empty. */
static inline const struct cell_kind *cell_kind_at(const struct cell_grid *grid, uint32_t cell)
{
    return &grid->kinds[grid->cells[cell] - 1];
}

/* The box round the lattice's own shift and the kinds. */
static inline box2 cell_reach(const struct cell_grid *grid)
{
    return box_swept(grid->kind_box, grid->lattice.shift);
}

/* A box round all cells, from the grid's kind_box. Gives false when that is out of range. */
bool cell_grid_box(const struct cell_grid *grid, box2 *out);

/* Columns and rows from `first` up to, and not including, `end`. */
struct cell_range {
    uint32_t first_column, end_column, first_row, end_row;
};

/* A range that holds every cell whose box meets the window. */
struct cell_range cells_near(const struct cell_grid *grid, box2 window);

/* A box round the cells of the range, which is not empty, whatever their kinds. */
box2 cell_range_box(const struct cell_grid *grid, struct cell_range range);
