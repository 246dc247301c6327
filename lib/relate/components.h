/* Counts the connected pieces of what two shapes share. A point is a piece, and pieces that meet in
 * a point are one.
 *
 * It is exact for straight edges. Round parts are the polygons of round.h, so pieces less than
 * 0.002 apart or across may be miscounted there; but shapes that hit always share a piece, and a
 * round part that only touches a convex one counts. */
#pragma once

#include "geom/shape.h"

/* Only as much of b as lies in the box of a is looked at. `scratch` is used as in relate.h. */
size_t intersection_components(const struct collide_shape *a, const struct collide_shape *b,
                               struct arena *scratch);
