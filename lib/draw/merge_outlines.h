/* Merges many areas, such as the cells of a layer, into few loops, for drawing. Edges that two
 * areas share vanish, in whole or in part, and edges that continue each other become one. Filled by
 * the non-zero rule, the loops cover just what the areas do. Where areas overlap, edges remain
 * inside. Memory grows with the outline, not with the number of areas. */
#pragma once

#include "geom/shape.h"

/* A zeroed struct is empty. Once it holds a part it must be drained, which frees its memory. */
struct cell_outline {
    struct edge_end *table;
    size_t capacity, used;
    size_t ends; /* of edges in the outline so far: about two a corner */
};

static inline bool cell_outline_takes(const struct collide_shape *part)
{
    return part->core == CORE_AREA && part->radius == 0 && part->rings == 1;
}

/* Adds a part for which cell_outline_takes() holds. Fails when memory runs out. */
bool cell_outline_add(struct cell_outline *outline, const struct collide_shape *part);

/* Each loop leaves out the return to its first point. */
typedef ARRAY(struct ring) ring_array;

/* Gives the loops, in the arena, and leaves the outline empty. Fails when memory runs out. */
bool cell_outline_drain(struct cell_outline *outline, struct arena *arena, ring_array *loops);
