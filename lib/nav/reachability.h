/* What a walker can get to within the bounds. See maze.h for the walker, and for how exact it is.
 *
 * The whole of a body stays within the bounds. A point may stand on their outline, but does not
 * pass from one level to another through a shared corner alone. */
#pragma once

#include "nav/free_space.h"

enum footing {
    FOOTING_GOOD,
    FOOTING_IN_WALL,
    FOOTING_OUT_OF_BOUNDS,
};

struct reach {
    enum footing *footings; /* by start */
    size_t usable;          /* how many of them are good */
    bool *reached;          /* by item: the walker can come to overlap it */
};

/* The walker sets out from the centre of each box. The answer lives in the arena. */
bool reach_find(struct reach *reach, struct arena *arena, const struct maze_plan *plan,
                const box_array *starts, struct collide_error *err);
