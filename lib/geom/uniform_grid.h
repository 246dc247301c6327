/* A uniform grid over the AABBs of shapes, with about one cell for each shape, built by a counting
 * sort in O(n). Where shapes are spread evenly, it finds those near a small box in O(1), with fewer
 * cache misses than a tree. Unlike the textbook's it never scans a crowd: a search that would look
 * at more than a few shapes declines, and the caller then asks an R-tree.
 *
 * Places are held in ticks, of which a cell is 2^GRID_TICK_BITS across. Rounding to ticks keeps
 * order, so a search gives every shape that it should, and perhaps a few that nearly qualify. */
#pragma once

#include "geom/shape.h"

enum {
    GRID_TICK_BITS = 10,
    GRID_MOST_FOUND = 64,
    GRID_MOST_SHAPES = 1 << 28
};

struct tick_box {
    int32_t min_x, min_y, max_x, max_y;
};

/* One shape in one of the cells that its box meets. */
struct grid_entry {
    struct tick_box box;
    const struct collide_shape *shape;
    uint32_t number;
    bool first_column, first_row; /* is the cell in those of the shape's box? */
};

struct uniform_grid {
    box2 box; /* round all shapes */
    double ticks_a_step;
    double spacing; /* the side of a square for each shape, in steps */
    size_t columns, rows;
    const uint32_t *starts;           /* of each cell's entries, row by row, and then their end */
    const struct grid_entry *entries; /* within a cell, in the order of their numbers */
};

typedef const struct collide_shape *shape_getter(const void *context, size_t number);

/* Indexes shape_of(context, i) for each i below count, leaving out empty shapes. They must outlive
 * the grid. Gives NULL when memory runs out. */
const struct uniform_grid *uniform_grid_build(struct arena *arena, size_t count,
                                              shape_getter *shape_of, const void *context);

/* A radius within which most places have `count` shapes, if those are spread evenly. */
int64_t uniform_grid_radius(const struct uniform_grid *grid, size_t count);

/* Has the processor fetch the entries round the point. The radius is at most FIXED_MAX. */
void uniform_grid_prefetch(const struct uniform_grid *grid, vec2 p, int64_t radius);

struct grid_found {
    size_t count;
    const struct grid_entry *entries[GRID_MOST_FOUND];
};

/* Finds the shapes whose boxes may hold the point, in the order of their numbers. Gives false if it
 * declines. */
bool uniform_grid_at(const struct uniform_grid *grid, vec2 p, struct grid_found *out);

/* Gives, nearest first, the shapes whose boxes may be within a radius of one box. */
struct grid_ranked_cursor {
    struct grid_found found;
    int64_t ranks[GRID_MOST_FOUND]; /* squared gaps in ticks, above the bits of a position */
    double ticks_a_step;
    int64_t radius; /* within which it has all shapes; at least the one asked for */
};

/* The box is not empty, and the radius at most 2 * FIXED_MAX. Gives false if it declines. */
bool grid_ranked_begin(struct grid_ranked_cursor *cursor, const struct uniform_grid *grid, box2 box,
                       int64_t radius);

/* Gives the next shape that may be within the limit too, or NULL. The limit must not grow from call
 * to call. */
const struct grid_entry *grid_ranked_next(struct grid_ranked_cursor *cursor, int64_t limit);

/* Has the cursor given the shape with this number? */
bool grid_ranked_gave(const struct grid_ranked_cursor *cursor, uint32_t number);
