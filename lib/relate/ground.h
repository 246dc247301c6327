/* What lies under a box, toward +y. Exact, for round shapes too. */
#pragma once

#include "geom/shape.h"

/* The edge of the box with the greatest y, swept by 0 to `drop`. */
static inline box2 ground_probe(box2 box, int64_t drop)
{
    return (box2){{box.min.x, box.max.y}, {box.max.x, min64(box.max.y + drop, 2 * FIXED_MAX)}};
}

/* Does the ground meet the shadow? Its left and right sides do not count, unless they are one.
 * `scratch` is used as in relate.h. */
bool ground_meets(box2 shadow, const struct collide_shape *ground, struct arena *scratch);
