/* Do the interiors of two shapes share a point? `scratch` is used as in relate.h. */
#pragma once

#include "geom/shape.h"

bool shapes_overlap(const struct collide_shape *a, const struct collide_shape *b,
                    struct arena *scratch);
