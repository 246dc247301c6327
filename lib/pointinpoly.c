#include "geom/predicates.h"

bool collide_pointinpoly(struct collide_vec point, const struct collide_vec *polygon, size_t count)
{
    bool inside = false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        vec2 a = polygon[before];
        vec2 b = polygon[i];
        if (point.y < min64(a.y, b.y) || point.y > max64(a.y, b.y)) {
            continue;
        }
        if (on_segment(a, b, point)) {
            return true;
        }
        inside ^= crosses_ray(point, a, b);
    }
    return inside;
}
