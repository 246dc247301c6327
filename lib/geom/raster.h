/* A raster approximation of a shape, as spatial joins use for true-hit filtering: each cell of a
 * small grid over its box is wholly inside it, wholly outside, or near an edge. Most points are
 * then located in O(1), without a look at the shape. To make one costs O(n) for n edges. */
#pragma once

#include "geom/shape_index.h"

enum {
    RASTER_SIDE = 32 /* the most cells along an axis; there are over half as many */
};

struct raster {
    vec2 origin;
    int shift_x, shift_y; /* a cell is 2^shift steps across */
    struct {
        uint32_t mixed, inside; /* a bit for each cell */
    } rows[RASTER_SIDE];
};

/* The shape is not empty, and has no round part. */
void raster_make(struct raster *raster, const struct collide_shape *shape);

/* INDEX_CELL_INSIDE only if p is in the interior of the shape, and INDEX_CELL_OUTSIDE only if the
 * shape does not hit it. */
static inline enum index_cell raster_at(const struct raster *raster, vec2 p)
{
    uint64_t column = (uint64_t)(p.x - raster->origin.x) >> raster->shift_x;
    uint64_t row = (uint64_t)(p.y - raster->origin.y) >> raster->shift_y;
    if (p.x < raster->origin.x || p.y < raster->origin.y || (column | row) >= RASTER_SIDE) {
        return INDEX_CELL_OUTSIDE;
    }
    static const enum index_cell by_bits[2][2] = {{INDEX_CELL_OUTSIDE, INDEX_CELL_INSIDE},
                                                  {INDEX_CELL_MIXED, INDEX_CELL_MIXED}};
    return by_bits[raster->rows[row].mixed >> column & 1][raster->rows[row].inside >> column & 1];
}
