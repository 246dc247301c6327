/* Cuts the plane between fences into convex cells, and tells which of them make one room.
 *
 * A line sweeps along x, and stops only at whole numbers. Between two stops the fences are
 * straight, so their crossings need no coordinates: it is enough to swap neighbours until the order
 * is right again. Memory grows with the fences alone, and time with their crossings too. */
#pragma once

#include "base/limits.h"
#include "nav/obstacles.h"

#define NO_CELL UINT32_MAX

/* An upright opening between two cells. An end on a slanted fence is rounded down. */
struct portal {
    int64_t x, low, high;
    uint32_t left, right;
};

struct rooms {
    ARRAY(uint32_t) room_of;      /* by cell; a room is named by one of its cells */
    uint32_t *cell_of;            /* by spot */
    ARRAY(struct portal) portals; /* if they were asked for */
};

/* The fences must be tidy. `spots` are the points to locate, none of them on a fence. Fails when
 * memory runs out, or past MAX_CROSSINGS. */
bool rooms_find(struct rooms *rooms, struct arena *arena, const fence_array *fences,
                const vec_array *spots, bool with_portals, struct collide_error *err);

static inline uint32_t room_of_spot(const struct rooms *rooms, uint32_t spot)
{
    return rooms->room_of.items[rooms->cell_of[spot]];
}
