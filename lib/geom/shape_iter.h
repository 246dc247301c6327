/* Visits the parts of a shape, or the edges of a part, near a probe, by its index if it has one.
 * Each cursor gives all that the probe meets and perhaps more, in no set order. The ranked
 * cursors give the nearest first instead, or the first that a moving box meets: see ranking.h. */
#pragma once

#include "geom/rtree.h"
#include "geom/strip_tree.h"

struct part_cursor {
    const struct collide_shape *shape;
    box2 box;
    size_t next;
    struct rtree_cursor tree;
};

void parts_begin(struct part_cursor *cursor, const struct collide_shape *shape, struct probe probe);

/* Gives a part whose box meets the probe's, or NULL at the end. */
const struct collide_shape *parts_next(struct part_cursor *cursor);

/* Appends what parts_next() would give. Fails when memory runs out. */
bool parts_collect(struct arena *arena, const struct collide_shape *shape, struct probe probe,
                   shape_array *out);

/* Edges are those of the core: the radius is left out. */
struct edge_cursor {
    const struct collide_shape *part;
    const struct shape_index *index; /* NULL when every ring is gone through */
    box2 box;
    const vec2 *at, *last; /* the edges of the present run that are still to come */
    size_t next_ring;
    union {
        struct rtree_cursor tree;
        struct strip_cursor search;
    };
};

void edges_begin(struct edge_cursor *cursor, const struct collide_shape *part, struct probe probe);
bool edges_next_run(struct edge_cursor *cursor);

/* Gives e such that the edge runs from e[0] to e[1], or NULL at the end. */
static inline const vec2 *edges_next(struct edge_cursor *cursor)
{
    do {
        while (cursor->at != cursor->last) {
            const vec2 *edge = cursor->at++;
            if (box_meets(cursor->box, box_around(edge[0], edge[1]))) {
                return edge;
            }
        }
    } while (edges_next_run(cursor));
    return NULL;
}

typedef ARRAY(const vec2 *) edge_list;

/* For sorting an edge_list, which puts the edges of each part in the order of its rings. */
int compare_edge_addresses(const void *a, const void *b);

/* Appends what edges_next() would give, in the order of the rings. Fails when memory runs out. */
bool edges_collect(struct arena *arena, const struct collide_shape *part, struct probe probe,
                   edge_list *out);

#define CORE_BIT(core) (1U << (core))
#define ANY_CORE (CORE_BIT(CORE_POINT) | CORE_BIT(CORE_PATH) | CORE_BIT(CORE_AREA))

/* The edges of all parts whose core is among `cores`. edges.part is the part of the last edge. */
struct shape_cursor {
    struct probe probe;
    unsigned cores;
    struct part_cursor parts;
    struct edge_cursor edges;
};

void shape_edges_begin(struct shape_cursor *cursor, const struct collide_shape *shape,
                       unsigned cores, struct probe probe);
const vec2 *shape_edges_next(struct shape_cursor *cursor);

struct ranked_part_cursor {
    const struct collide_shape *shape;
    const struct ranking *ranking;
    size_t next;
    struct rtree_ranked_cursor tree;
};

/* Starts on the shape's parts. The ranking must outlive the cursor. */
void ranked_parts_begin(struct ranked_part_cursor *cursor, const struct collide_shape *shape,
                        const struct ranking *ranking);

/* Gives the next part that may rank within the limit, or NULL at the end. The limit must not grow
 * from call to call. */
const struct collide_shape *ranked_parts_next(struct ranked_part_cursor *cursor, int64_t limit);

struct ranked_edge_cursor {
    const struct collide_shape *part;
    const struct ranking *ranking;
    struct ring run; /* the edges of the present run that are still to come */
    size_t next_ring;
    union {
        struct rtree_ranked_cursor tree;
        struct strip_ranked_cursor strips;
    };
};

/* Starts on the edges of the part's core. The ranking must outlive the cursor. */
void ranked_edges_begin(struct ranked_edge_cursor *cursor, const struct collide_shape *part,
                        const struct ranking *ranking);

/* Gives the next edge that may rank within the limit, or NULL at the end. The limit must not grow
 * from call to call. */
const vec2 *ranked_edges_next(struct ranked_edge_cursor *cursor, int64_t limit);
