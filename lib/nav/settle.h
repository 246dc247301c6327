/* Where an agent sets out from, when it may not fit at the place it is given. Points are in half
 * steps. */
#pragma once

#include "nav/free_space.h"

enum nav_start_status {
    NAV_START_USABLE,
    NAV_START_IN_WALL,
    NAV_START_OUT_OF_BOUNDS, /* only in a confined free space */
};

struct nav_start {
    enum nav_start_status status;
    bool could_settle; /* it is not usable, but would be if the problem let starts settle */
    vec2 centre;       /* of the agent, if it is usable */
    vec2 off_edges;    /* that point or one beside it, which can be a sample */
};

/* Puts the agent's centre on a point, were the item of that owner gone. */
struct nav_start nav_start_at(const struct free_space *cspace, vec2 centre, uint32_t owner);

/* As nav_start_at(). If the problem lets starts settle, a body that does not fit moves to the
 * nearest place where it fits and still covers the point, outline included; of equals, to the one
 * with the least y and then the least x. The point must be among the starts that the free space was
 * built for. False when memory runs out, or past MAX_SAMPLES. */
bool nav_start_settle(struct free_space *cspace, vec2 centre, uint32_t owner,
                      struct nav_start *out);
