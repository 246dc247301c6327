/* The boundary of free space near some items, from which an agent gets within a distance of them.
 * Points are in half steps. */
#pragma once

#include "nav/links.h"

/* One side of a free interval of an obstacle edge. All of it borders one component. */
struct boundary_piece {
    vec2 ends[2];    /* of the stretch along which the agent's centre can slide */
    uint32_t sample; /* in that component */
    bool is_open;    /* the agent is a point, which gets near the stretch but never onto it */
};

typedef ARRAY(struct boundary_piece) boundary_piece_array;

/* A box, in half steps, round the centres of the agents that are within the problem's distance. */
box2 boundary_window(const struct free_space *cspace, const struct collide_shape *shape);

/* Adds the pieces of the edges that meet the window of any of the shapes, which are by item and may
 * be NULL. False when memory runs out, or past MAX_SAMPLES. */
bool boundary_add_pieces(struct free_space *cspace, const struct collide_shape *const *shapes,
                         boundary_piece_array *pieces);

/* Does an agent that slides along the piece come within the problem's distance of the shape? When
 * memory runs out the arena's `failed` is set. */
bool boundary_piece_is_near(const struct free_space *cspace, const struct boundary_piece *piece,
                            const struct collide_shape *shape);

/* A point from which it does, given that there is one. */
vec2 boundary_piece_approach(const struct free_space *cspace, struct boundary_piece piece,
                             const struct collide_shape *shape);
