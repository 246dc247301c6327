/* A static tree over the edges of a part, for where an R-tree fails: the boxes of long slanted
 * edges all meet, and tell nothing apart. Its nodes are bounded by slanted strips as well. A search
 * gives every edge that the probe meets and perhaps more, with neighbours close together. */
#pragma once

#include "geom/rtree.h"
#include "geom/shape.h"

/* Neighbouring edges of one ring: a leaf of either tree. */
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

/* `runs` is a struct edge_runs, passed as rtree_build() wants. */
box2 edge_run_box(const void *runs, size_t i);

/* Takes the part's runs in the order of its rings. Gives NULL when memory runs out. */
const struct strip_tree *strip_tree_build(struct arena *arena, const struct collide_shape *part,
                                          struct edge_runs runs);

struct strip_cursor {
    const struct strip_tree *tree;
    box2 box;
    size_t at;        /* the first leaf of the node last visited */
    uint64_t pending; /* level by level from the leaves, a bit for each sibling still to visit */

    /* The probe again: all within `reach` of a box, or of a segment if it is narrow. */
    bool narrow;
    struct beam beam;
};

void strip_tree_search(struct strip_cursor *search, const struct strip_tree *tree,
                       const struct probe *probe);

/* Gives the next few neighbouring edges that the probe may meet, or false at the end. */
bool strip_tree_next(struct strip_cursor *search, struct ring *run);
