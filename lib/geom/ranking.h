/* What the ordered searches share: the rank of a box, and the queue of nodes still to visit.
 *
 * A ranking gives each box a lower bound, in steps: how far it is from a probe, or how far a moving
 * box travels before it meets it. A search visits nodes best first (Hjaltason and Samet), and takes
 * a limit at each step, which its caller lowers as it finds exact answers. It then gives everything
 * whose true rank is within the last limit, and perhaps a little more. Unlike the textbook's, the
 * queue has a fixed size: when it is crowded the search goes depth first, so it allocates nothing,
 * and its order is nearly, but not strictly, that of the ranks. */
#pragma once

#include "geom/probe.h"

struct ranking {
    box2 start; /* the probe's box, or the moving box before it moves */
    struct float_probe box;
    struct float_probe capsule; /* set only if it is narrow */
    bool narrow, moving;
    double heading_x, heading_y, length; /* of the move; the heading is a unit vector, or 0 */
};

/* Ranks by the distance from the probe. */
void ranking_by_distance(struct ranking *out, const struct probe *probe);

/* Ranks by how far the box travels along `move` until it first meets a thing. A ray is the move of
 * a box that is one point. */
void ranking_by_travel(struct ranking *out, box2 box, vec2 move);

/* A box that meets everything whose true rank is within the limit. */
box2 ranking_window(const struct ranking *ranking, int64_t limit);

/* Ranks the AABB with that centre and those half extents. Gives INFINITY if it is never met. */
double ranking_of_extents(const struct ranking *ranking, double x, double y, double half_x,
                          double half_y);

/* Ranks an AABB. An empty one ranks INFINITY. */
double ranking_of_box(const struct ranking *ranking, box2 box);

/* A rectangle at any angle, whose length lies along the unit vector (axis_x, axis_y). */
struct oriented_box {
    double x, y, axis_x, axis_y, half_length, half_width;
};

/* Ranks an oriented box, more tightly than its AABB would when it is small, thin and slanted, but
 * less so when it is large. Gives 0 for a ranking by travel. */
double ranking_of_oriented_box(const struct ranking *ranking, const struct oriented_box *box);

/* Ranks the segment from edge[0] to edge[1]. */
double ranking_of_edge(const struct ranking *ranking, const vec2 edge[2]);

enum {
    RANK_QUEUE_SORTED = 128,
    RANK_QUEUE_FANOUT = 16, /* the most children to a node */
    RANK_QUEUE_LEVELS = 17  /* the most levels to a tree */
};

struct ranked_node {
    double rank;
    uint32_t number;
    int level;
};

struct rank_queue {
    size_t count;
    size_t floor; /* a new node is sorted in among those from here on */
    struct ranked_node nodes[RANK_QUEUE_SORTED + RANK_QUEUE_FANOUT * RANK_QUEUE_LEVELS];
};

static inline void rank_queue_clear(struct rank_queue *queue)
{
    queue->count = queue->floor = 0;
}

/* Adds a root, or a child of the node last taken, unless it ranks past the limit. */
static inline void rank_queue_add(struct rank_queue *queue, struct ranked_node node, int64_t limit)
{
    if (node.rank > (double)limit) {
        return;
    }
    assert(queue->count < COUNT_OF(queue->nodes));
    size_t at = queue->count++;
    for (; at > queue->floor && queue->nodes[at - 1].rank < node.rank; at--) {
        queue->nodes[at] = queue->nodes[at - 1];
    }
    queue->nodes[at] = node;
}

/* Takes the best node that is within the limit. Gives false when there is none. */
static inline bool rank_queue_take(struct rank_queue *queue, int64_t limit, struct ranked_node *out)
{
    while (queue->count > 0) {
        *out = queue->nodes[--queue->count];
        if (out->rank <= (double)limit) {
            queue->floor = queue->count < RANK_QUEUE_SORTED ? 0 : queue->count;
            return true;
        }
    }
    return false;
}
