/* Counts the connected components of the intersection of two shapes. A point is one, and two that
 * meet in a point are one.
 *
 * It is exact for straight edges. Round parts are the polygons of tessellate.h, so components less
 * than 0.002 apart or across may be miscounted there; but shapes that hit always share one, and a
 * round part that only touches a convex one counts. */
#pragma once

#include "geom/shape.h"

/* Only as much of b as lies in the box of a is looked at. Scratch is left as it was found, but for
 * its `failed`, which is set when memory runs out. */
size_t intersection_components(const struct collide_shape *a, const struct collide_shape *b,
                               struct arena *scratch);
