/* Questions in which each area stands for its outline. `scratch` is used as in relate.h. */
#pragma once

#include "relate/relate.h"

/* The shape with each area made a fence, and round parts made polygons first. It refers to the
 * original. Allocation is as in shape.h. */
const struct collide_shape *shape_outline(struct arena *arena, const struct collide_shape *shape);

/* The relation is not touches, and neither shape is empty. */
bool outlines_relate(const struct collide_shape *a, const struct collide_shape *b,
                     const struct question *question, struct arena *scratch);
