/* What a big shape keeps so that a question need not look at all of it. */
#pragma once

#include "geom/rtree.h"
#include "geom/strip_tree.h"

enum {
    BIG_PART = 256
};

enum patch {
    PATCH_MIXED, /* an edge comes near */
    PATCH_OUTSIDE,
    PATCH_INSIDE,
};

struct shape_index {
    const struct rtree *tree;       /* over a group's parts, or a part's runs */
    const struct strip_tree *edges; /* in its place, for a part that is awkward or huge */
    struct edge_runs runs;

    /* How far the edges run along each axis in all, and so how often a ray will cross them.
     * Set only past BIG_PART points. */
    double travel_x, travel_y;

    /* A coarse picture of a very big area, row by row, that settles most points; else NULL. */
    const uint8_t *patches;
    size_t patch_columns;
    int patch_shift; /* a patch's side is 2^patch_shift steps */
};

/* Gives the shape an index if it is big enough to need one. Fails when memory runs out. */
bool shape_add_index(struct arena *arena, struct collide_shape *shape);

/* p lies in the part's box. */
static inline enum patch part_patch(const struct collide_shape *part, vec2 p)
{
    const struct shape_index *index = part->index;
    if (!index || !index->patches) {
        return PATCH_MIXED;
    }
    size_t column = (size_t)((p.x - part->box.min.x) >> index->patch_shift);
    size_t row = (size_t)((p.y - part->box.min.y) >> index->patch_shift);
    return (enum patch)index->patches[row * index->patch_columns + column];
}
