/* A walker among walls: what reach.h and leak.h share. Points are in half steps; see fence.h.
 *
 * Without a body the walker is a point that may not touch a wall. A body is an upright box that may
 * touch walls but not overlap them, and a wall of no thickness stops it too.
 *
 * Where all edges are upright or level, answers are exact. Beside a slanted edge, a passage or an
 * overlap that is within 1e-8 of being possible may be judged either way. Round shapes are the
 * polygons of round.h, which lie within 0.001 inside them. No wall is too thin to count. */
#pragma once

#include "nav/trapezoids.h"

#define NO_SPOT UINT32_MAX

/* A start or a target. */
struct maze_item {
    const struct collide_shape *shape; /* not empty */
    bool is_wall;                      /* to the other items; it is never in its own way */
};

/* The question, in grid steps. */
struct maze_plan {
    const struct collide_shape *walls; /* apart from the items */
    const struct collide_shape *bounds;
    const struct maze_item *items;
    size_t item_count;
    vec2 body; /* 0 by 0 for a point */
};

/* Two spots side by side, with no fence between them but those that may be passed. */
struct door {
    uint32_t spots[2];
};

typedef ARRAY(struct door) door_array;

/* The fences that may be passed. Zeroed, there are none. */
struct leave {
    uint32_t owner;
    bool bounds;
};

struct maze {
    struct arena *arena;
    struct maze_plan plan; /* its walls, and its items that are walls, have no round parts */
    vec2 reach;
    const struct collide_shape *border; /* of the bounds: lines, with the outside to the right */
    fence_array fences;
    const struct rtree *fence_tree;
    ARRAY(uint32_t) wall_items;
    const struct rtree *wall_item_tree;
    vec_array spots;
    size_t marks;
    struct rooms rooms; /* set by maze_solve() */

    /* Kept from call to call for their memory. */
    ARRAY(int64_t) cuts;
    fence_array swept;
};

/* With `confined`, the outline of the bounds is a fence too. Fails when memory runs out, past
 * MAX_OBSTACLE_EDGES, or when a round shape reaches out of range. */
bool maze_build(struct maze *maze, struct arena *arena, const struct maze_plan *plan, bool confined,
                struct collide_error *err);

/* Puts polygons in place of the round parts of a shape. Fails as maze_build() does. */
bool maze_straighten(struct arena *arena, const struct collide_shape **shape,
                     struct collide_error *err);

/* Finds the rooms of all the spots that have been added. */
bool maze_solve(struct maze *maze, bool with_portals, struct collide_error *err);

static inline uint32_t maze_owner(size_t item)
{
    return OWNER_ITEM + (uint32_t)item;
}

/* Does the segment meet no fence but those that may be passed? */
bool maze_is_clear(const struct maze *maze, vec2 a, vec2 b, struct leave leave);

static inline bool maze_in_bounds(const struct maze *maze, vec2 p)
{
    return walker_meets(maze->plan.bounds, p, (vec2){0, 0});
}

/* Can the walker stand there, were the item of that owner gone? The bounds play no part. */
bool maze_fits(const struct maze *maze, vec2 centre, uint32_t owner);

/* Moves p by half a step, if it must, to be on no fence at all; with leave.bounds, to be in the
 * bounds too. Gives false if it cannot. */
bool maze_step_aside(const struct maze *maze, vec2 *p, struct leave leave);

/* What adds spots or cuts gives NO_SPOT or false when memory runs out, or past MAX_SAMPLES. This
 * says which, and gives false. */
bool maze_failure(const struct maze *maze, struct collide_error *err);

/* p must be on no fence. */
uint32_t maze_add_spot(struct maze *maze, vec2 p);

/* Adds doors across the outline of a part as swept by the walker: enough for each room that holds
 * or borders a stretch of it to get a spot. */
bool maze_add_doors(struct maze *maze, const struct collide_shape *part, struct leave leave,
                    door_array *doors);

/* A segment, seen along one axis. course_of() takes the one on which it is longer. */
struct course {
    vec2 a, b;
    bool along_y;
    int64_t low, high;
};

struct course course_of(vec2 a, vec2 b);

/* The point of the course at a place on that axis, rounded down on the other. */
vec2 course_point(const struct course *course, int64_t place);

/* Adds to maze->cuts the places, rounded, at which fences meet the course. */
bool maze_cut(struct maze *maze, const struct course *course);

/* The places from low to high, which lie between cuts and the ends of a course. */
struct leeway {
    int64_t low, high;
    bool is_cut_twice;
};

/* Gives the leeways in turn. *next begins at 0. */
bool maze_next_leeway(struct maze *maze, const struct course *course, size_t *next,
                      struct leeway *out);
