/* Cuts the plane between obstacle edges into cells, which are trapezoids with level tops and
 * bottoms. Points are in half steps. The inside of a wall has cells too, but no portal leads there
 * from free space. */
#pragma once

#include "nav/jump/trapezoid.h"

#define NO_CELL UINT32_MAX

/* An opening in the bottom of one cell and the top of another. */
struct cell_portal {
    struct x_range range;
    uint32_t above, below;
};

/* Portals in a row, from left to right. */
struct portal_run {
    uint32_t first, count;
};

struct jump_cell {
    struct trapezoid area;
    struct portal_run up, down;
    bool is_wall[2]; /* its left side, and its right, is an edge of NAV_OWNER_WALL */
};

/* A zeroed struct is empty. The arrays are on the heap, until cell_map_free(). */
struct cell_map {
    ARRAY(struct jump_cell) cells;
    ARRAY(struct cell_portal) portals;
};

/* A point on no edge, and the cell that holds it. */
struct cell_query {
    vec2 point;
    uint32_t cell;
};

/* Makes cells that are at most `tallest` high, and answers the queries, which must lie between the
 * edges. The edges form closed curves. Fails when memory runs out, or past MAX_JUMP_CELLS or
 * MAX_JUMP_ROW_EDGES. */
bool cell_map_build(struct cell_map *map, const obstacle_edge_array *edges, int64_t tallest,
                    struct cell_query *queries, size_t query_count, struct collide_error *err);

void cell_map_free(struct cell_map *map);
