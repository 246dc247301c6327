/* Segment against axis-aligned rectangle, by the separating axis theorem, in O(1).
 *
 * Two convex shapes are apart just when the normal of some edge separates them, which leaves
 * three axes: x, y and the segment's normal. Unlike a slab test or Liang-Barsky clipping this
 * divides nothing, so it is exact. The rectangle is solid and includes its outline; either shape
 * may have no size. */
#include "geom/predicates.h"

bool collide_linerect(struct collide_vec a, struct collide_vec b, struct collide_box rect)
{
    /* The x and y axes. */
    if (!box_meets(box_around(a, b), rect)) {
        return false;
    }
    /* The segment's normal. It separates them when all four corners lie strictly on one side of
     * the line, so only the corners furthest to its left and to its right need a test. */
    bool rises = b.y > a.y;
    bool advances = b.x > a.x;
    vec2 leftmost = {rises ? rect.min.x : rect.max.x, advances ? rect.max.y : rect.min.y};
    vec2 rightmost = {rises ? rect.max.x : rect.min.x, advances ? rect.min.y : rect.max.y};
    return orient(a, b, leftmost) >= 0 && orient(a, b, rightmost) <= 0;
}
