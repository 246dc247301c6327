/* How near the present flood comes to an item, and by what way. */
#pragma once

#include "nav/jump/flood.h"

/* Where the flood's flights begin. A zeroed struct is indexed when it is first used, and is good
 * until the flood changes. */
struct approach_index {
    ARRAY(struct patch) sources; /* its places, and with NO_PLACE its falls at full speed */
    const struct rtree *tree;
};

/* In whole steps. */
struct approach {
    vec2 centre; /* of the walker */
    box2 body;
    int64_t shortfall; /* from its body to the item, less the problem's `within` */

    /* Ground that is nearer still, and too high for a jump from close by. `excess` is by how much,
     * or 0 if none was found. */
    vec2 ledge;
    int64_t excess;
};

/* Finds the nearest approach to an item that the flood, which has a source, did not reach. It tries
 * a few jumps from each of the places near it. When memory runs out the arena's `failed` is set. */
struct approach approach_nearest(struct flood *flood, struct approach_index *index, size_t item);

/* The way by which the flood reached an item. */
struct jump_route {
    uint32_t start;
    uint32_t hop;     /* the last that is taken, or NO_HOP */
    vec_array points; /* in whole steps: the last jumps, since that hop or the start */
};

/* False when memory runs out. */
bool approach_trace(struct flood *flood, size_t item, struct jump_route *out);
