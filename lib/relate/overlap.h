/* Do the interiors of two shapes share a point? `scratch` is used as in relate.h. */
#ifndef GEOM_OVERLAP_H
#define GEOM_OVERLAP_H

#include "geom/shape.h"

bool shapes_overlap(const struct collide_shape *a, const struct collide_shape *b,
                    struct arena *scratch);

#endif
