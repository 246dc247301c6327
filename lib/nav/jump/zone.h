/* Zones: the parts of configuration space in which the walker reaches an item, moves into a hazard
 * or is lost. */
#pragma once

#include "nav/jump/flight.h"

struct zone {
    box2 outer, inner; /* in half steps: one holds the zone, and one, perhaps empty, lies in it */
    const struct collide_shape *shape; /* NULL if those are the same */
    vec2 half_extents;
    int64_t margin;
    const obstacle_edge_array *outline; /* made when first needed; `shape` then has the margin */
};

/* The zone in which the walker overlaps the shape, or with `within` gets that near to it. */
struct zone zone_round(const struct collide_shape *shape, vec2 body, const int64_t *within);

/* The zone of all the points in a box of half steps. */
static inline struct zone zone_of_box(box2 box)
{
    return (struct zone){.outer = box, .inner = box};
}

/* Does a pass through that cell enter the zone? It adds the edges that it tests to *steps. When
 * memory runs out the arena's `failed` is set. */
bool zone_is_entered(struct zone *zone, const struct pass *pass, const struct jump_cell *cell,
                     struct arena *arena, size_t *steps);

/* The half extents of an agent that is smaller by some half steps on each side. */
static inline vec2 half_extents_less(vec2 body, int64_t inset)
{
    return (vec2){max64(body.x - inset, 1), max64(body.y - inset, 1)};
}

/* A zone lies this far within contact, so that rounding reaches none that is flush with a wall.
 * What is both an obstacle and a zone stops the walker further in still. */
enum {
    ZONE_INSET = 4,
    ENTERED_INSET = 8
};
