#include "geom/predicates.h"

bool collide_lineline(struct collide_vec a, struct collide_vec b, struct collide_vec c,
                      struct collide_vec d)
{
    /* Each must reach the other's line. For segments on one line, points among them, that always
     * holds, and the boxes decide. */
    return box_meets(box_around(a, b), box_around(c, d)) &&
           orient(a, b, c) * orient(a, b, d) <= 0 && orient(c, d, a) * orient(c, d, b) <= 0;
}
