/* Segment against segment, by the straddle test: four orientation signs, O(1).
 *
 * The textbook treats collinear segments and touching ends as special cases. Here a sign of 0
 * counts as straddling and an AABB test settles the collinear case, so a segment of no length
 * needs no case either. Nothing is divided, and the signs are exact. */
#include "geom/predicates.h"

/* Are c and d on opposite sides of the line through a and b, or is either on it? */
static bool straddles(vec2 a, vec2 b, vec2 c, vec2 d)
{
    return orient(a, b, c) * orient(a, b, d) <= 0;
}

bool collide_lineline(struct collide_vec a, struct collide_vec b, struct collide_vec c,
                      struct collide_vec d)
{
    /* Collinear segments always straddle each other, and meet just when their boxes do. */
    return box_meets(box_around(a, b), box_around(c, d)) && straddles(a, b, c, d) &&
           straddles(c, d, a, b);
}
