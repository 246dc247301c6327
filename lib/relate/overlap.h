/* Do the interiors of two shapes share a point (DE-9IM T********)? Areas, lines and points are
 * tried in turn, at the cost of an edge walk for each edge in the other shape's box. Scratch is
 * left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "geom/shape.h"

bool shapes_overlap(const struct collide_shape *a, const struct collide_shape *b,
                    struct arena *scratch);
