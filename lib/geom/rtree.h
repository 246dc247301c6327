/* A packed Hilbert R-tree (Kamel and Faloutsos): a static AABB tree, bulk-loaded in O(n) from
 * boxes sorted along a Hilbert curve. A search for k boxes typically costs O(log n + k). Nodes
 * have no child pointers, and hold their boxes as floats for SIMD, so a search gives every box
 * that meets the probe and perhaps a few that nearly do, in no set order. A ranked search gives
 * the nearest first, or the first that a moving box meets, as ranking.h describes. */
#pragma once

#include "base/arena.h"
#include "geom/ranking.h"

enum {
    RTREE_FANOUT = 8,
    RTREE_MAX_DEPTH = 11 /* enough for 2^32 boxes */
};

struct rtree_node {
    float min_x[RTREE_FANOUT], min_y[RTREE_FANOUT], max_x[RTREE_FANOUT], max_y[RTREE_FANOUT];
};

static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

struct rtree {
    const struct rtree_node *levels[RTREE_MAX_DEPTH]; /* the leaves first */
    const uint32_t *order; /* the numbers of the boxes, with neighbours close together */
    size_t count;
    int depth;
    vec2 origin; /* the floats count from here, where they are finest */
};

/* Indexes box_of(context, i) for each i below count. Gives NULL when memory runs out. */
const struct rtree *rtree_build(struct arena *arena, size_t count,
                                box2 (*box_of)(const void *context, size_t i), const void *context);

/* Builds the tree of rtree_build() on several threads, which may call box_of() at once. */
const struct rtree *rtree_build_on(size_t threads, struct arena *arena, size_t count,
                                   box2 (*box_of)(const void *context, size_t i),
                                   const void *context);

struct rtree_cursor {
    const struct rtree *tree;
    float min_x, min_y, max_x, max_y;
    bool narrow;
    struct float_probe probe; /* set only if it is narrow */
    int level;
    uint32_t node[RTREE_MAX_DEPTH];
    unsigned pending[RTREE_MAX_DEPTH]; /* a bit for each child still to visit */
};

void rtree_search(struct rtree_cursor *cursor, const struct rtree *tree, const struct probe *probe);
bool rtree_next(struct rtree_cursor *cursor, uint32_t *found);

struct rtree_ranked_cursor {
    const struct rtree *tree;
    const struct ranking *ranking;
    struct rank_queue queue;
};

/* Starts a search in the order of the ranking, which must outlive the cursor. */
void rtree_ranked_begin(struct rtree_ranked_cursor *cursor, const struct rtree *tree,
                        const struct ranking *ranking);

/* Gives the next box that may rank within the limit, which must not grow from call to call. */
bool rtree_ranked_next(struct rtree_ranked_cursor *cursor, int64_t limit, uint32_t *found);
