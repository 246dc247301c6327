/* Point in polygon, by even-odd ray casting (the crossing number), in O(n) for n vertices.
 *
 * A ray from the point toward +x crosses the outline an odd number of times just when the point
 * is inside. The polygon may be concave or cross itself. The textbook divides to find each
 * crossing and leaves points on the outline to chance; here an exact orientation sign decides,
 * and the outline counts as inside. crosses_ray() has the rule for a ray through a vertex. */
#include "geom/predicates.h"

bool collide_pointinpoly(struct collide_vec point, const struct collide_vec *polygon, size_t count)
{
    bool inside = false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        vec2 a = polygon[before];
        vec2 b = polygon[i];
        if (point.y < min64(a.y, b.y) || point.y > max64(a.y, b.y)) {
            continue; /* the edge can neither hold the point nor cross its ray */
        }
        if (on_segment(a, b, point)) {
            return true;
        }
        inside ^= crosses_ray(point, a, b);
    }
    return inside;
}
