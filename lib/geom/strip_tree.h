/* A strip tree (after Ballard) over the edges of a part, for where an R-tree fails: the AABBs of
 * long slanted edges all meet, and tell nothing apart. It is built in O(n log n). Ballard's tree
 * is binary, with one oriented rectangle to a node; here a node has four children, an AABB and
 * two oriented slabs. A search gives every edge that the probe meets and perhaps more. */
#pragma once

#include "geom/edge_runs.h"
#include "geom/ranking.h"

/* Takes the part's runs in the order of its rings. Gives NULL when memory runs out. */
const struct strip_tree *strip_tree_build(struct arena *arena, const struct collide_shape *part,
                                          struct edge_runs runs);

struct strip_cursor {
    const struct strip_tree *tree;
    box2 box;
    size_t at;        /* the first leaf of the node last visited */
    uint64_t pending; /* level by level from the leaves, a bit for each sibling still to visit */
    bool narrow;      /* `probe` stands for a segment, and otherwise for a box */
    struct float_probe probe;
};

void strip_tree_search(struct strip_cursor *search, const struct strip_tree *tree,
                       const struct probe *probe);

/* Gives the next few neighbouring edges that the probe may meet, or false at the end. */
bool strip_tree_next(struct strip_cursor *search, struct ring *run);

struct strip_ranked_cursor {
    const struct strip_tree *tree;
    const struct ranking *ranking;
    struct rank_queue queue;
};

/* Starts a search in the order of the ranking, which must outlive the cursor. */
void strip_tree_ranked_begin(struct strip_ranked_cursor *search, const struct strip_tree *tree,
                             const struct ranking *ranking);

/* Gives the next few neighbouring edges that may rank within the limit, or false at the end. The
 * limit must not grow from call to call. */
bool strip_tree_ranked_next(struct strip_ranked_cursor *search, int64_t limit, struct ring *run);
