/* The configuration space of a walker under gravity: its cells, and the places in them. Points are
 * in half steps.
 *
 * Places are numbered. First come the items, then the end of the walker, then the origins, which
 * are the starts and the landings of the hops, and then the footholds. A foothold is a convex piece
 * of floor, platform or climb within one cell, so the walker gets from any of its points to any
 * other. Those of a cell are made when it is first entered. */
#pragma once

#include "nav/jump/problem.h"
#include "nav/jump/zone.h"
#include "nav/settle.h"

#define NO_PLACE UINT32_MAX
#define NO_ZONE UINT32_MAX

/* What a cell holds of a place: a foothold, or the box of a zone. */
struct patch {
    struct trapezoid area;
    uint32_t place;
    uint32_t zone; /* NO_ZONE for a foothold or an origin */
    uint32_t cell;
};

struct cell_contents {
    const struct patch *patches;
    size_t count;
    const struct rtree *tree; /* NULL if they are few */
};

struct placed_zone {
    struct zone zone;
    uint32_t place;
};

struct terrain {
    struct arena *arena;
    const struct jump_problem *problem;
    box2 frame;   /* the walker's centre stays within it */
    int64_t rise; /* the most by which a jump lifts it */
    struct cell_map map;
    const struct collide_shape *entered; /* the hazards, and the items that are walls */

    size_t start_count;
    struct nav_start *origins;

    /* By place: where the walker sets out from it, or NULL. */
    ARRAY(const struct patch *) places;

    trapezoid_array surfaces;              /* on the heap */
    ARRAY(struct placed_zone) zones;       /* those of the items first, in their order */
    const struct rtree *tree;              /* of the surfaces and then the zones */
    const struct cell_contents **contents; /* by cell; NULL until it is entered */
    ARRAY(struct patch) found;
};

/* The walker starts at the centre of each box. Only with `can_end` do hazards and open sides lead
 * to the place that ends it. Fails when memory runs out, or past a limit. Either way the caller
 * calls terrain_free(). */
bool terrain_build(struct terrain *terrain, struct arena *arena, const struct jump_problem *problem,
                   const box_array *starts, bool can_end, struct collide_error *err);

void terrain_free(struct terrain *terrain);

/* May add places. NULL when memory runs out. */
const struct cell_contents *terrain_contents(struct terrain *terrain, uint32_t cell);

static inline uint32_t terrain_end_place(const struct terrain *terrain)
{
    return (uint32_t)terrain->problem->nav.item_count;
}

static inline uint32_t terrain_origin_place(const struct terrain *terrain, size_t origin)
{
    return terrain_end_place(terrain) + 1 + (uint32_t)origin;
}

static inline bool terrain_is_foothold(const struct terrain *terrain, uint32_t place)
{
    return place >=
           terrain_origin_place(terrain, terrain->start_count + terrain->problem->nav.hop_count);
}

/* The least y of an apex of a flight from the place. The walker cannot jump at an origin. */
static inline int64_t terrain_highest_apex(const struct terrain *terrain, uint32_t place)
{
    int64_t top = terrain->places.items[place]->area.top;
    return terrain_is_foothold(terrain, place) ? top - terrain->rise : top;
}

/* A flight from the place, by a walker whose two numbers are `scale` times those of the problem. It
 * takes off no further below its apex for that. */
struct flight terrain_flight(const struct terrain *terrain, uint32_t place, int64_t high,
                             int64_t low, double scale);

/* The box, in whole steps, round the walker's body with its centre anywhere in a box. */
box2 terrain_body_box(const struct terrain *terrain, box2 centres);

/* Rounds whole steps to 6 places, which hides the few half steps by which the walker is let into
 * walls and past its height. */
static inline int64_t terrain_tidy(int64_t steps)
{
    return fixed_to_nearest(steps, COLLIDE_UNIT / 1000000);
}

/* A point in half steps, as it is reported. */
static inline vec2 terrain_point(vec2 p)
{
    return (vec2){terrain_tidy(p.x / 2), terrain_tidy(p.y / 2)};
}
