/* Do the interiors of two shapes share a point (DE-9IM T********)? Areas, lines and points are
 * tried in turn, at the cost of an edge walk for each edge in the other shape's box. Scratch is
 * left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "geom/predicates.h"
#include "geom/shape.h"

bool shapes_overlap(const struct collide_shape *a, const struct collide_shape *b,
                    struct arena *scratch);

/* Does an edge of one of the shape's areas pass through the point where e crosses the line of f?
 * That is at `crossing` along e, and rounds to `near`. */
bool area_edge_at_crossing(const struct collide_shape *shape, const vec2 e[2], const vec2 f[2],
                           struct fraction crossing, vec2 near);
