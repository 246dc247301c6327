/* The one placement routine: the shape that an object or a cell has on the screen.
 * Both functions give NULL on failure, without saying where. */
#pragma once

#include "load/import.h"
#include "load/tiled/model.h"

struct placement {
    struct import *import;
    const struct layout *layout;
    struct affine offset; /* of the layer, its groups and its map */
    bool collapsed;       /* set as figure_place() does */
};

const struct collide_shape *place_object(struct placement *placement,
                                         const struct tiled_object *object,
                                         struct collide_error *err);

/* For the cell at the lattice's origin. */
const struct collide_shape *place_cell(struct placement *placement, const struct tile_use *use,
                                       struct collide_error *err);
