/* The ground test: does anything lie under a box, toward +y? The box's bottom edge is swept
 * down, and the swept box is tested against each edge near it. Exact, for round shapes too. The
 * drop is a cast of that edge, which visits the ground in the order that it would be met. Either
 * typically costs O(log n + k) for n edges of which k are near. */
#pragma once

#include "geom/ranking.h"
#include "geom/shape.h"

/* The edge of the box with the greatest y, swept by 0 to `drop`. */
static inline box2 ground_probe(box2 box, int64_t drop)
{
    return (box2){{box.min.x, box.max.y}, {box.max.x, min64(box.max.y + drop, 2 * FIXED_MAX)}};
}

/* Does the ground meet the swept box? Its left and right sides do not count, unless they are one.
 * Scratch is left as it was found, but for its `failed`, which is set when memory runs out. */
bool ground_meets(box2 swept, const struct collide_shape *ground, struct arena *scratch);

/* Ranks by how far the box's bottom edge drops, up to `limit`, before it meets a thing. */
void ground_ranking(struct ranking *out, box2 box, int64_t limit);

/* The least drop, in whole steps, for which ground_meets() holds; or limit + 1 if it is more than
 * `limit`. Scratch is used as by ground_meets(). */
int64_t ground_drop(box2 box, const struct collide_shape *ground, int64_t limit,
                    struct arena *scratch);
