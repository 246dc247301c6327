/* Fences: the segments that the centre of a walker may not touch.
 *
 * They are measured in half steps of the grid, where the centre of every box is whole. A body that
 * may touch walls goes where a body half a step smaller on each side goes without touching them.
 * So every walker is a closed box, perhaps of no size, and its free space is open: it has no
 * passage without width, and each connected piece of it is one face between the fences. */
#pragma once

#include "geom/rtree.h"
#include "geom/shape.h"

static inline vec2 to_halves(vec2 p)
{
    return vec_add(p, p);
}

static inline vec2 from_halves(vec2 p)
{
    return (vec2){p.x / 2, p.y / 2};
}

/* How far that smaller box reaches from its centre, in half steps. A point's body is 0 by 0. */
static inline vec2 body_reach(vec2 body)
{
    return (vec2){max64(body.x - 1, 0), max64(body.y - 1, 0)};
}

/* Who put a fence up. OWNER_ITEM + i is the i-th item that is a wall to others, but not to itself.
 */
enum {
    OWNER_NONE,
    OWNER_WALL,
    OWNER_BOUNDS,
    OWNER_ITEM,
};

struct fence {
    vec2 a, b; /* equal for a point */
    uint32_t owner;
};

typedef ARRAY(struct fence) fence_array;

/* Adds fences that lie in the shape as swept by the walker's box, and hold all of its outline.
 * With no arena they are on the heap. Here and below a shape has no radius and lies within
 * +-FIXED_MAX. */
bool fences_add(fence_array *fences, struct arena *arena, const struct collide_shape *shape,
                vec2 reach, uint32_t owner);

/* Copies fences to `tidy`, each turned so that a is before b by x and then y, and sorted by a and
 * then by slope. Nearly all of one owner that run on in one line are joined, which only saves time.
 * False when memory runs out. */
bool fences_tidy(const fence_array *fences, struct arena *arena, fence_array *tidy);

/* A box in whole steps that holds the walker's. */
static inline box2 walker_box(vec2 centre, vec2 reach)
{
    box2 box = {from_halves(vec_sub(centre, reach)), from_halves(vec_add(centre, reach))};
    return box_grow(box, 1);
}

/* Does the walker's box, with its centre there, share a point with the shape? */
bool walker_meets(const struct collide_shape *shape, vec2 centre, vec2 reach);

/* The height at x, rounded down, of a segment that spans x and is not upright. */
int64_t line_floor(vec2 a, vec2 b, int64_t x);

static inline bool fence_meets(const struct fence *fence, vec2 a, vec2 b)
{
    return collide_lineline(fence->a, fence->b, a, b);
}
