/* Random floor plans of upright shapes on small whole numbers, and a judge of them that floods a
 * lattice of quarter units. The judge shares no code with lib/. */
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
struct block {
    struct spot min, max;
    bool is_hollow;
    bool is_wall; /* of an item */
};

struct floor {
    struct block walls[FLOOR_WALLS], items[FLOOR_ITEMS], levels[FLOOR_LEVELS], start;
    size_t wall_count, level_count;
    struct spot body; /* 0 by 0 for a point */
};

void floor_random(struct floor *floor, struct dice *dice, bool with_body);

/* Prints it as a scene. */
void floor_print(const struct floor *floor);

enum floor_fate {
    FLOOR_STUCK,
    FLOOR_OUTSIDE,
    FLOOR_NO,
    FLOOR_YES,
    FLOOR_UNKNOWN, /* the start is on a corner that alone joins two levels */
};

/* Can a walker from the item's centre leave the levels? */
enum floor_fate floor_leaks(const struct floor *floor, size_t item);

/* Can one from the start's centre come to overlap the item? */
enum floor_fate floor_reaches(const struct floor *floor, size_t item);

/* How many connected pieces do the items, together, share with the walls? */
size_t floor_pieces(const struct floor *floor);

/* A linear map from units to grid steps. */
struct view {
    const char *name;
    vec2 across, down; /* where (1, 0) and (0, 1) go */
    vec2 origin;
};

vec2 view_point(const struct view *view, struct spot p);
const struct collide_shape *view_blocks(const struct view *view, const struct block *blocks,
                                        size_t count, struct arena *arena);
