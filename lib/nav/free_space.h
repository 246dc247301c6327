/* The free space of an agent that moves among walls without turning. Points are in half steps.
 * A caller builds it, adds samples, decomposes it, and then compares the samples' components.
 *
 * Without a body the agent is a point that may not touch a wall. A body is an axis-aligned box that
 * may touch walls but not overlap them, and a wall of no thickness stops it too.
 *
 * Where all edges are axis-aligned, answers are exact. Beside a slanted edge, a passage or an
 * overlap that is within 1e-8 of being possible may be judged either way. Round shapes are the
 * polygons of geom/tessellate.h, which lie within 0.001 inside them, or those of proxies.h. No wall
 * is too thin to count.
 */
#pragma once

#include "nav/proxies.h"
#include "nav/trapezoids.h"

#define NO_SAMPLE UINT32_MAX
#define NO_HOP UINT32_MAX

/* Building an R-tree takes twice the memory that it keeps, so very many edges get several. */
#define EDGES_PER_TREE ((size_t)1 << 21)

/* The steps to the eight neighbours of a point, in opposite pairs. */
extern const vec2 NAV_NEIGHBOURS[8];

enum nav_side {
    NAV_LEFT,
    NAV_RIGHT,
    NAV_TOP,
    NAV_BOTTOM,
    NAV_SIDE_COUNT
};

/* A start or a target. */
struct nav_item {
    const struct collide_shape *shape; /* not empty */
    bool is_wall;                      /* to the other items; it is never in its own way */
};

/* An agent that reaches the item may go on from the landing, which is in whole steps. */
struct nav_hop {
    uint32_t item;
    vec2 landing;
};

struct nav_problem {
    const struct collide_shape *walls; /* apart from the items */
    const struct collide_shape *bounds;
    const struct nav_item *items;
    size_t item_count;
    vec2 body;    /* its size in whole steps; 0 by 0 for a point */
    bool settles; /* a start where the body does not fit moves; see settle.h */

    /* An item is reached from this far, in whole steps. Without it the agent must overlap one. */
    bool has_within;
    int64_t within;

    const struct nav_hop *hops;
    size_t hop_count;
    size_t hop_only_count; /* of the last items, which are neither starts nor targets */

    bool needs_every_start, wants_routes; /* see reachability.h */
    bool keeps_round_walls;               /* no proxies stand in for them */
};

/* The obstacle edges that a query may cross. Zeroed, there are none. */
struct nav_passable {
    uint32_t owner;
    bool bounds;
};

struct free_space {
    struct arena *arena;
    struct nav_problem problem; /* its walls, and its items that are walls, have no round parts */
    bool is_confined;           /* the outline of the bounds is an obstacle too */
    vec2 half_extents;
    const struct collide_shape *border; /* of the bounds: lines, with the outside to the right */
    obstacle_edge_array edges;
    const struct rtree *edge_trees[MAX_OBSTACLE_EDGES / EDGES_PER_TREE + 1];
    struct wall_proxies proxies;
    ARRAY(uint32_t) wall_items;
    const struct rtree *wall_item_tree;
    vec_array samples;
    size_t budget_used;       /* of MAX_SAMPLES */
    size_t advice_used;       /* of the budget in settle.c */
    struct trapezoid_map map; /* set by free_space_decompose() */

    /* Working memory of links.c, kept from call to call. */
    ARRAY(int64_t) cuts;
    obstacle_edge_array swept;
};

/* With `starts`, the items are targets, and the outline of the bounds is an obstacle too. With NULL
 * the items are the starts. An agent may set out only from the centre of a start's box. Fails when
 * memory runs out, past MAX_OBSTACLE_EDGES, or when a round shape reaches out of range. */
bool free_space_build(struct free_space *cspace, struct arena *arena,
                      const struct nav_problem *problem, const box_array *starts,
                      struct collide_error *err);

/* Fails if that is more than MAX_OBSTACLE_EDGES. */
bool nav_check_edge_count(size_t count, struct collide_error *err);

/* Puts polygons in place of round parts. Fails when memory runs out, or they are out of range. */
bool nav_tessellate(struct arena *arena, const struct collide_shape **shape,
                    struct collide_error *err);

/* Finds the component of every sample. Fails when memory runs out, or past MAX_CROSSINGS. */
bool free_space_decompose(struct free_space *cspace, bool with_portals, struct collide_error *err);

static inline uint32_t nav_item_owner(size_t item)
{
    return NAV_OWNER_ITEM + (uint32_t)item;
}

static inline bool free_space_is_for_point(const struct free_space *cspace)
{
    return cspace->problem.body.x == 0;
}

/* Visits the obstacle edges that a probe in half steps meets, and perhaps a few more. */
struct obstacle_cursor {
    const struct free_space *cspace;
    struct probe probe;
    size_t first; /* of the edges in the tree that is being searched */
    struct rtree_cursor tree;
};

void obstacles_begin(struct obstacle_cursor *cursor, const struct free_space *cspace,
                     struct probe probe);

/* Gives NULL at the end. */
const struct obstacle_edge *obstacles_next(struct obstacle_cursor *cursor);

/* Does the segment meet no obstacle edge but the passable ones? */
bool free_space_is_clear(const struct free_space *cspace, vec2 a, vec2 b,
                         struct nav_passable passable);

static inline bool free_space_is_off_edges(const struct free_space *cspace, vec2 p)
{
    return free_space_is_clear(cspace, p, p, (struct nav_passable){0});
}

static inline bool free_space_in_bounds(const struct free_space *cspace, vec2 p)
{
    return agent_meets(cspace->problem.bounds, p, (vec2){0, 0});
}

/* Can the agent stand there, were the item of that owner gone? The bounds play no part. */
bool free_space_fits(const struct free_space *cspace, vec2 centre, uint32_t owner);

/* Moves p by half a step, if it must, to be on no edge at all; with passable.bounds, to be in the
 * bounds too. Gives false if it cannot. */
bool free_space_nudge(const struct free_space *cspace, vec2 *p, struct nav_passable passable);

/* Adds p, which must be on no edge, and gives its number. Gives NO_SAMPLE when memory runs out, or
 * past MAX_SAMPLES. */
uint32_t free_space_add_sample(struct free_space *cspace, vec2 p);

/* Fills `err` with the reason why a sample, a cut or a link could not be added. Gives false. */
bool free_space_error(const struct free_space *cspace, struct collide_error *err);
