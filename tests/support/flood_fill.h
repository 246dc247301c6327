/* Random floor plans of axis-aligned shapes on small whole numbers, and an oracle for them that
 * flood-fills a lattice of quarter units. The oracle shares no code with lib/. */
#pragma once

#include "geom/shape.h"
#include "model.h"

enum {
    FLOOR_SIZE = 12,  /* coordinates run from 0 to this */
    FLOOR_MARGIN = 3, /* the lattice reaches this much further, which no body spans from a wall */
    FLOOR_NODES = 4 * (FLOOR_SIZE + 2 * FLOOR_MARGIN) + 1,
    FLOOR_WALLS = 24,
    FLOOR_ITEMS = 4,
    FLOOR_LEVELS = 3,
};

/* A rect, which may be flat. A hollow one lacks the open rect that lies one unit inside it. */
struct floor_block {
    struct spot min, max;
    bool is_hollow;
    bool is_wall; /* of an item */
};

struct floor_plan {
    struct floor_block walls[FLOOR_WALLS], items[FLOOR_ITEMS], levels[FLOOR_LEVELS], start;
    size_t wall_count, level_count;
    struct spot body; /* 0 by 0 for a point */
};

void floor_plan_random(struct floor_plan *plan, struct dice *dice, bool with_body);

/* Prints the plan to standard error. */
void floor_plan_print(const struct floor_plan *plan);

enum flood_result {
    FLOOD_STUCK,
    FLOOD_OUTSIDE,
    FLOOD_NO,
    FLOOD_YES,
    FLOOD_UNKNOWN, /* the start is on a corner that alone joins two levels */
};

/* Can an agent from the item's centre leave the levels? */
enum flood_result flood_escapes(const struct floor_plan *plan, size_t item);

/* Can an agent from the start's centre come to overlap the item? */
enum flood_result flood_reaches(const struct floor_plan *plan, size_t item);

/* Can an agent from the start's centre get within that many units of the item? Every wall is in its
 * way, the item too. */
enum flood_result flood_nears(const struct floor_plan *plan, size_t item, int64_t within);

/* How many connected components do the items, together, share with the walls? */
size_t flood_components(const struct floor_plan *plan);

/* A linear map from units to grid steps. */
struct floor_view {
    const char *name;
    vec2 across, down; /* where (1, 0) and (0, 1) go */
    vec2 origin;
};

/* The blocks as one shape, seen through the view. */
const struct collide_shape *floor_view_shape(const struct floor_view *view,
                                             const struct floor_block *blocks, size_t count,
                                             struct arena *arena);
