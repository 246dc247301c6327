/* What an agent can get to within the bounds. free_space.h describes the agent, and how exact the
 * answers are.
 *
 * The whole of a body stays within the bounds. A point may stand on their outline, but does not
 * pass from one level to another through a shared corner alone. */
#pragma once

#include "nav/settle.h"

struct reachability {
    struct nav_start *starts;
    size_t usable; /* how many of them are good */
    bool *reached; /* by item: the agent can come to overlap it */
};

/* The agent sets out from the centre of each box. The answer lives in the arena. */
bool reachability_find(struct reachability *out, struct arena *arena,
                       const struct nav_problem *problem, const box_array *starts,
                       struct collide_error *err);
