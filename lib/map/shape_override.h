/* Gives items the shapes that a game keeps in its code. */
#pragma once

#include "map/map.h"

struct shape_override {
    const struct selector *select;
    const struct collide_shape *shape; /* measured from the least corner of an item's own box */
};

typedef ARRAY(struct shape_override) shape_override_array;
