/* Gives items the shapes that a game keeps in its code. */
#pragma once

#include "map/map.h"

struct shape_override {
    const struct selector *select;
    const struct collide_shape *shape; /* measured from the least corner of an item's own box */
};

typedef ARRAY(struct shape_override) shape_override_array;

/* Gives each item the shape of the first override that selects it as it was read. Its kind and
 * other attributes stay. Says where it fails, and then leaves the map fit only to be freed. */
bool map_override_shapes(struct map *map, shape_override_array overrides,
                         struct collide_error *err);
