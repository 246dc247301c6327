/* What is asked of a walker under gravity, which pulls toward +y. collide-rules(5) has the model.
 */
#pragma once

#include "nav/free_space.h"

struct jump_problem {
    struct nav_problem nav; /* it has a body; its walls are those that can be stood on */
    vec2 jump;              /* the longest on level ground, in whole steps */
    bool is_closed[NAV_SIDE_COUNT];
    const struct collide_shape *hazards, *platforms, *climbs; /* each may be empty */
};
