/* Coverage by a small union of AABBs, such as the tiles round an actor, by rectangle
 * subtraction: each box cuts what is left of the target into at most four. For k boxes that
 * leaves O(k^2) pieces at worst and a few among tiles, so it is many times faster than the
 * general code, and as exact. Results live in the arena, whose `failed` is set when memory runs
 * out. */
#pragma once

#include "geom/shape.h"

/* The boxes of the parts that meet the window. Gives false when there are too many, or one of them
 * is not a rect, an axis-aligned line or a point. */
bool box_union_collect(struct arena *arena, const struct collide_shape *shape, box2 window,
                       box_array *out);

/* The closure of what the boxes leave of the window. */
box_array box_union_holes(struct arena *arena, box_array boxes, box2 window);

/* Do the boxes, each grown by `by` on every side, cover the part of each target in the window? */
bool box_union_covers(box_array boxes, int64_t by, box_array targets, box2 window);

enum box_union_answer {
    BOX_UNION_YES,
    BOX_UNION_NO,
    BOX_UNION_UNKNOWN /* a part near the box is not axis-aligned, or too many lie on each other */
};

/* Does the shape cover the whole box? Any number of tiles may lie under it. Allocates nothing. */
enum box_union_answer box_union_fills(const struct collide_shape *shape, box2 box);

/* Is the part surely interior to the shape, outline and all, as most tiles of a floor are? */
static inline bool box_union_buries(const struct collide_shape *shape,
                                    const struct collide_shape *part)
{
    return box_union_fills(shape, box_grow(part->box, 1)) == BOX_UNION_YES;
}
