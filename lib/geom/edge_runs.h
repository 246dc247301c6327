/* Runs of consecutive edges of one ring: the leaves of a part's R-tree or strip tree. */
#pragma once

#include "geom/shape.h"

struct edge_run {
    uint32_t first, edges;
};

struct edge_runs {
    const vec2 *points;
    struct edge_run *items;
    size_t count;
};

/* Cuts each ring into runs of up to `most` edges. Fails when memory runs out. */
bool edge_runs_cut(struct arena *arena, const struct collide_shape *part, uint32_t most,
                   struct edge_runs *out);

static inline struct ring edge_run(const struct edge_runs *runs, size_t i)
{
    return (struct ring){runs->points + runs->items[i].first, (size_t)runs->items[i].edges + 1};
}

/* The AABB of run i. `runs` is a struct edge_runs, so that rtree_build() can call this. */
box2 edge_run_box(const void *runs, size_t i);
