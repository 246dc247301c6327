#include "geom/predicates.h"

bool collide_polyrect(const struct collide_vec *polygon, size_t count, struct collide_box rect)
{
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        if (collide_linerect(polygon[before], polygon[i], rect)) {
            return true;
        }
    }
    /* No edge reaches the rect, so it lies wholly inside the polygon or wholly outside. */
    return collide_pointinpoly(rect.min, polygon, count);
}
