/* A bounding volume hierarchy (BVH) over the parts of a union and then over their edges, which
 * finds the edge nearest to a point by Chebyshev distance, typically in O(log n).
 *
 * It is lazy. A node is split, a round part is made a polygon, and an edge is found to be exposed
 * or buried in the union, only when a search first needs that; the result is then kept. So a
 * single search pays for little more than it looks at, and many searches share the work. All of it
 * lives in the tree's arena, whose `failed` is set when memory runs out. */
#pragma once

#include "geom/clip.h"
#include "geom/edge_walk.h"

#define BOUNDARY_NO_SHAPE SIZE_MAX

enum {
    BOUNDARY_MOST_CORNERS = 4000000
};

struct boundary_part {
    const struct collide_shape *shape;
    const struct collide_shape *polygon; /* see boundary_polygon() */
    size_t owner;                        /* which of the tree's shapes it is a part of */
    int turn; /* of its polygon, as ring_convex_turn() gives it; 0 for a big one */
};

/* A node holds parts or, below the node of a single part, edges of that part. */
struct boundary_node {
    box2 box;
    struct boundary_part *part; /* NULL when it holds several parts */
    union boundary_item {
        struct boundary_part *part;
        const vec2 *edge;
    } * items;
    struct boundary_node *children;
    const vec2 *exposed; /* of a single edge: both ends of each of its exposed pieces */
    uint32_t count, exposed_count;

    /* `buried` and `exposed` hold while the tree has this stamp, which is 0 until they are set.
     * They also hold later, unless a shape among `buriers`, a Bloom filter, is left out. */
    uint64_t stamp, buriers;
    bool of_edges;
    bool buried; /* it is known to have no exposed edge */
};

struct boundary_tree {
    struct arena *arena;
    const struct collide_shape *const *shapes;
    size_t shape_count;
    box2 window;
    size_t left_out; /* a shape that does not count, or BOUNDARY_NO_SHAPE */
    box2 left_out_box;
    uint64_t stamp;
    size_t corners_made; /* in the polygons of round parts, which take most of the memory */
    struct boundary_node *root;
    struct edge_walk walk;
    ARRAY(uint64_t) walk_bits; /* for each of the walk's parts, its shape's bit among buriers */
    vec_array ends;
};

/* Starts a tree, in O(1), of the union of the shapes as far as it lies in the window. Some of the
 * shapes may be NULL. The list must outlive the tree. */
void boundary_tree_init(struct boundary_tree *tree, struct arena *arena,
                        const struct collide_shape *const *shapes, size_t count, box2 window);

/* Takes one of the shapes, or BOUNDARY_NO_SHAPE, out of the union in place of the last one. What
 * is known of the union beyond that shape's box is kept. */
void boundary_tree_leave_out(struct boundary_tree *tree, size_t shape);

/* Has the tree made so many polygons that its searches stop short, and give no true answer? */
static inline bool boundary_tree_is_spent(const struct boundary_tree *tree)
{
    return tree->corners_made > BOUNDARY_MOST_CORNERS;
}

/* Gives NULL when there is no part, or memory runs out. */
struct boundary_node *boundary_root(struct boundary_tree *tree);

/* Makes the node's children if need be, and counts them. A part has one, which holds its edges.
 * A single edge has none, and nor has a part that is left out. */
size_t boundary_children(struct boundary_tree *tree, struct boundary_node *node);

/* The part itself, or its polygon if it is round. Gives NULL when memory runs out. */
const struct collide_shape *boundary_polygon(struct boundary_tree *tree,
                                             struct boundary_part *part);

/* Is p in the part's polygon, or on its outline? */
bool boundary_part_holds(struct boundary_tree *tree, struct boundary_part *part, vec2 p);

/* Is p in one of the union's areas, or on the outline of one? */
bool boundary_tree_holds(struct boundary_tree *tree, vec2 p);

/* The union of the parts that meet the box, in `scratch`; round ones are polygons unless
 * `keep_round` is set. Gives NULL when memory runs out. */
const struct collide_shape *boundary_tree_shape(struct boundary_tree *tree, box2 box,
                                                bool keep_round, struct arena *scratch);

struct boundary_query {
    vec2 point;
    bool exposed_only; /* only pieces of the outline of the union's areas count */

    /* If `within` is set, only edges count that come within `slack` of it. */
    const struct clip_polygon *within;
    const struct clip_axes *axes; /* of `within` and `slack` */
    vec2 origin;
    double slack;

    /* The nearest edge so far. Only one that is nearer takes its place. */
    const vec2 *edge;
    double distance;
};

/* The Chebyshev distance from p to the edge. */
double boundary_edge_distance(vec2 p, const vec2 edge[2]);

/* Searches the edges at and below the node. */
void boundary_nearest(struct boundary_tree *tree, struct boundary_node *node,
                      struct boundary_query *query);
