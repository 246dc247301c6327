/* Is every point of one shape in another? `scratch` is used as in relate.h. */
#pragma once

#include "geom/shape.h"

/* Each shape is first grown by its margin. Neither is empty. */
bool shape_covers(const struct collide_shape *outer, int64_t outer_margin,
                  const struct collide_shape *inner, int64_t inner_margin, struct arena *scratch);
