/* Casts a shape against the items of a selection; see relate/cast.h. A hit's tag is the ref of its
 * item. `scratch` has its `failed` set when memory runs out. */
#pragma once

#include "map/nearest.h"
#include "relate/cast.h"

/* The first hit on the union of the items. Scratch is left as it was found. */
struct cast_hit selection_cast(struct item_finder *finder, const struct collide_shape *mover,
                               vec2 by, const struct question *question, enum cast_goal goal,
                               struct arena *scratch);

/* A shape, or else the items of a finder. */
struct cast_target {
    const struct collide_shape *shape;
    struct item_finder *finder;
};

/* The first hit on the union of the targets. Unless the goal is CAST_ANY, *which is then the first
 * target that is hit at that time, and the tag is a ref of that one. Scratch is left as it was
 * found. */
struct cast_hit targets_cast(const struct cast_target *targets, size_t count,
                             const struct collide_shape *mover, vec2 by,
                             const struct question *question, enum cast_goal goal,
                             struct arena *scratch, size_t *which);

/* All the targets as one shape, in the arena. Gives NULL when memory runs out. */
const struct collide_shape *targets_union(const struct cast_target *targets, size_t count,
                                          struct arena *arena);

typedef ARRAY(struct cast_hit) cast_hit_array;

/* The first hit on each item on the way, allocated in scratch: that of selection_cast(), and then
 * the others by time and in file order. Under overlaps, an item also counts if the mover runs in a
 * seam between it and another. */
cast_hit_array selection_cast_all(struct item_finder *finder, const struct collide_shape *mover,
                                  vec2 by, const struct question *question, enum cast_goal goal,
                                  struct arena *scratch);
