/* The spatial index of a big shape: an R-tree over a group's parts, an R-tree or a strip tree
 * over a part's edges, and for a very big area a uniform grid that locates most points in O(1). */
#pragma once

#include "geom/rtree.h"
#include "geom/strip_tree.h"

enum {
    INDEX_BIG_PART = 256
};

enum index_cell {
    INDEX_CELL_MIXED, /* an edge comes near */
    INDEX_CELL_OUTSIDE,
    INDEX_CELL_INSIDE,
};

struct shape_index {
    const struct rtree *tree;       /* over a group's parts, or a part's runs */
    const struct strip_tree *edges; /* in its place, for a huge part or one of long diagonals */
    struct edge_runs runs;

    /* How far the edges run along each axis in all, and so how often a ray will cross them.
     * Set only past INDEX_BIG_PART points. */
    double travel_x, travel_y;

    /* The uniform grid of a very big area, row by row; else NULL. */
    const uint8_t *cells;
    size_t cell_columns;
    int cell_shift; /* a cell's side is 2^cell_shift steps */
};

/* Gives the shape an index if it is big enough to need one. Fails when memory runs out. */
bool shape_add_index(struct arena *arena, struct collide_shape *shape);

/* The cell of the uniform grid at p, which lies in the part's box. */
static inline enum index_cell index_cell_at(const struct collide_shape *part, vec2 p)
{
    const struct shape_index *index = part->index;
    if (!index || !index->cells) {
        return INDEX_CELL_MIXED;
    }
    size_t column = (size_t)((p.x - part->box.min.x) >> index->cell_shift);
    size_t row = (size_t)((p.y - part->box.min.y) >> index->cell_shift);
    return (enum index_cell)index->cells[row * index->cell_columns + column];
}
