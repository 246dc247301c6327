/* Polygon against axis-aligned rectangle, in O(n) for n vertices: each edge against the
 * rectangle, then one point-in-polygon test.
 *
 * The separating axis theorem alone would need a convex polygon; this takes any, filled by the
 * even-odd rule. Testing edges only against the rectangle's four sides would miss one shape
 * wholly inside the other, and both such cases are covered below. Touching counts, and the
 * answer is exact. */
#include "geom/predicates.h"

bool collide_polyrect(const struct collide_vec *polygon, size_t count, struct collide_box rect)
{
    /* The rect is solid, so this also finds a polygon that lies wholly inside it. */
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        if (collide_linerect(polygon[before], polygon[i], rect)) {
            return true;
        }
    }
    /* No edge meets the rect, so it lies wholly inside the polygon or wholly outside, and any one
     * of its points tells which. */
    return collide_pointinpoly(rect.min, polygon, count);
}
