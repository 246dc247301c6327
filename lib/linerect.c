#include "geom/predicates.h"

bool collide_linerect(struct collide_vec a, struct collide_vec b, struct collide_box rect)
{
    if (!box_meets(box_around(a, b), rect)) {
        return false;
    }
    /* Only the segment's own line can still part them, by passing outside the corner that lies
     * furthest to its left or the one furthest to its right. */
    bool rises = b.y > a.y;
    bool advances = b.x > a.x;
    vec2 leftmost = {rises ? rect.min.x : rect.max.x, advances ? rect.max.y : rect.min.y};
    vec2 rightmost = {rises ? rect.max.x : rect.min.x, advances ? rect.min.y : rect.max.y};
    return orient(a, b, leftmost) >= 0 && orient(a, b, rightmost) <= 0;
}
