/* Merges many areas, such as the cells of a layer, into few loops, for drawing. Edges that two
 * areas share vanish, in whole or in part, and edges that continue each other become one. Filled by
 * the non-zero rule, the loops cover just what the areas do. Where areas overlap, edges remain
 * inside. Memory grows with the outline, not with the number of areas. */
#pragma once

#include "geom/shape.h"

/* A zeroed merger is empty. */
struct merger {
    struct edge_end *table;
    size_t capacity, used;
    size_t ends; /* of edges in the outline so far: about two a corner */
};

static inline bool merger_takes(const struct collide_shape *part)
{
    return part->core == CORE_AREA && part->radius == 0 && part->rings == 1;
}

/* Adds a part that it takes. Fails when memory runs out; the merger can then only be freed. */
bool merger_add(struct merger *merger, const struct collide_shape *part);

/* Each loop leaves out the return to its first point. */
typedef ARRAY(struct ring) ring_array;

/* Gives the loops, in the arena, and leaves the merger empty. Fails when memory runs out. */
bool merger_drain(struct merger *merger, struct arena *arena, ring_array *loops);

void merger_free(struct merger *merger);
