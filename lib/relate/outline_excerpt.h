/* A question about outlines converts every part of both shapes, in O(n). When one big shape is
 * asked about many times, an excerpt of it gives the same answers in O(log n + k) for k parts. */
#pragma once

#include "relate/relate.h"

/* Gives some parts of b, to which a has the same relations as to b, under `outline` and within
 * `radius`. With `for_distance` their outlines are as near, too. It is allocated in scratch, and is
 * NULL when memory runs out. */
const struct collide_shape *outline_excerpt(const struct collide_shape *a,
                                            const struct collide_shape *b, int64_t radius,
                                            bool for_distance, struct arena *scratch);
