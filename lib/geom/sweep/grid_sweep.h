/* Finds the shapes of a uniform grid whose boxes a moving box may meet, by scan conversion. Like
 * the grid's other searches it costs O(1), as it declines a long way or a crowded one. */
#pragma once

#include "geom/uniform_grid.h"

struct swept_entry {
    double time; /* from 0 to 1; the mover does not meet the shape before it */
    const struct grid_entry *entry;
};

/* By time. No shape stands twice. */
struct grid_swept {
    size_t count;
    struct swept_entry found[GRID_MOST_FOUND];
};

/* The box is not empty. Gives false if it declines. */
bool uniform_grid_sweep(const struct uniform_grid *grid, box2 box, vec2 move,
                        struct grid_swept *out);

/* Starts to fetch from memory what uniform_grid_sweep() will read. */
void uniform_grid_prefetch_way(const struct uniform_grid *grid, box2 box, vec2 move);
