/* Obstacle edges: the segments of configuration space that the agent's centre may not touch.
 *
 * They are measured in half steps of the grid, where the centre of every box is whole. A body that
 * may touch walls goes where a body half a step smaller on each side goes without touching them.
 * So every agent is a closed box, perhaps of no size, and its free space is open: it has no
 * passage without width, and each of its components is one face between the edges.
 *
 * In all of nav/, a shape or a box2 is in whole steps and a vec2 is in half steps, unless its
 * comment says otherwise. */
#pragma once

#include "geom/predicates.h"
#include "geom/rtree.h"
#include "geom/shape.h"

static inline vec2 to_half_steps(vec2 whole)
{
    return vec_add(whole, whole);
}

static inline vec2 from_half_steps(vec2 p)
{
    return (vec2){p.x / 2, p.y / 2};
}

static inline vec2 centre_in_half_steps(box2 box)
{
    return vec_add(box.min, box.max);
}

/* A box of whole steps, grown by half extents. An empty one stays empty. */
static inline box2 box_in_half_steps(box2 box, vec2 half_extents)
{
    if (box_is_empty(box)) {
        return BOX_EMPTY;
    }
    return (box2){vec_sub(to_half_steps(box.min), half_extents),
                  vec_add(to_half_steps(box.max), half_extents)};
}

/* The half extents of the agent's closed box. `body` is its size in whole steps, or 0 by 0. */
static inline vec2 agent_half_extents(vec2 body)
{
    return (vec2){max64(body.x - 1, 0), max64(body.y - 1, 0)};
}

/* Where an edge comes from. Item i, a wall to others but not to itself, is NAV_OWNER_ITEM + i. */
enum {
    NAV_OWNER_NONE,
    NAV_OWNER_WALL,
    NAV_OWNER_BOUNDS,
    NAV_OWNER_ITEM,
};

struct obstacle_edge {
    vec2 a, b; /* equal for a point */
    uint32_t owner;
};

typedef ARRAY(struct obstacle_edge) obstacle_edge_array;

/* Adds edges that lie in the Minkowski sum of the shape and the agent's box, and hold all of its
 * outline. The shape has no radius and lies within BOX_RANGE. False when memory runs out. */
bool obstacle_edges_add(obstacle_edge_array *edges, struct arena *arena,
                        const struct collide_shape *shape, vec2 half_extents, uint32_t owner);

/* How many edges obstacle_edges_add() would add. A part with a radius counts as the fewest that
 * its polygon could give. */
size_t obstacle_edges_count(const struct collide_shape *shape, vec2 half_extents);

/* Turns each edge so that a is before b by x and then y, and sorts them by a and then by slope.
 * Nearly all collinear edges of one owner that touch are merged, to save time. False when memory
 * runs out. */
bool obstacle_edges_normalise(obstacle_edge_array *edges, struct arena *arena);

/* A box in whole steps that holds the agent's. */
static inline box2 agent_aabb(vec2 centre, vec2 half_extents)
{
    vec2 min = from_half_steps(vec_sub(centre, half_extents));
    vec2 max = from_half_steps(vec_add(centre, half_extents));
    return box_grow((box2){min, max}, 1);
}

/* Does the agent's box share a point with the shape, which has no radius? */
bool agent_meets(const struct collide_shape *shape, vec2 centre, vec2 half_extents);

/* The y at x, rounded down, of a segment that spans x and is not vertical. */
int64_t segment_floor_at(vec2 a, vec2 b, int64_t x);

static inline double nav_distance(vec2 a, vec2 b)
{
    double dx = (double)(a.x - b.x);
    double dy = (double)(a.y - b.y);
    return sqrt(dx * dx + dy * dy);
}

static inline bool obstacle_edge_meets(const struct obstacle_edge *edge, vec2 a, vec2 b)
{
    return collide_lineline(edge->a, edge->b, a, b);
}

static inline vec2 obstacle_edge_nearest(const struct obstacle_edge *edge, vec2 p)
{
    return segment_nearest(edge->a, edge->b, p);
}
