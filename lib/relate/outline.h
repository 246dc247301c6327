/* Questions in which each area stands for its outline. Straight outlines become closed paths and
 * take the ordinary tests. A round outline is met exactly by an edge that comes within the
 * radius and does not lie wholly inside. Each question converts all n parts, in O(n). Scratch is
 * left as it was found, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "relate/relate.h"

/* The shape with each area made a closed path, and round parts made polygons first. It refers to
 * the original. Gives NULL, with the arena's `failed` set, when memory runs out. */
const struct collide_shape *shape_outline(struct arena *arena, const struct collide_shape *shape);

/* Relates the outlines of a and b. The relation is not touches, and neither shape is empty. */
bool outlines_relate(const struct collide_shape *a, const struct collide_shape *b,
                     const struct question *question, struct arena *scratch);
