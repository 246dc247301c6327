#include "geom/probe.h"

#include "geom/shape.h"

enum {
    MOST_POINTS_OF_A_SLIVER = 9
};

/* The farthest that a point of the part lies from the diagonal of its box, or -1 if that is not far
 * less than the box's width. */
static int64_t stray_from(const struct collide_shape *part, vec2 a, vec2 b)
{
    double dx = (double)(b.x - a.x);
    double dy = (double)(b.y - a.y);
    double most = 0;
    for (size_t i = 0; i < part->count; i++) {
        vec2 p = vec_sub(part->points[i], a);
        double area = fabs(dx * (double)p.y - dy * (double)p.x);
        if (area * 8 >= fabs(dx * dy)) {
            return -1;
        }
        most = max_double(area, most);
    }
    double length = sqrt(dx * dx + dy * dy);
    return (int64_t)(most / length + 1e-14 * length) + 1;
}

struct probe probe_shape(const struct collide_shape *shape, int64_t radius)
{
    struct probe probe = probe_box(box_grow(shape->box, radius));
    if (shape->type == SHAPE_GROUP || shape->is_box || shape->core == CORE_POINT ||
        shape->count > MOST_POINTS_OF_A_SLIVER) {
        return probe;
    }
    box2 core = box_grow(shape->box, -shape->radius);
    const vec2 diagonals[2][2] = {{core.min, core.max},
                                  {{core.min.x, core.max.y}, {core.max.x, core.min.y}}};
    for (int i = 0; i < 2 && !probe.narrow; i++) {
        int64_t stray = stray_from(shape, diagonals[i][0], diagonals[i][1]);
        if (stray >= 0) {
            probe = (struct probe){probe.box, true, diagonals[i][0], diagonals[i][1],
                                   radius + shape->radius + stray};
        }
    }
    return probe;
}

void float_probe_make(struct float_probe *out, const struct probe *probe, vec2 origin)
{
    vec2 a = vec_sub(probe->narrow ? probe->a : probe->box.min, origin);
    vec2 b = vec_sub(probe->narrow ? probe->b : probe->box.max, origin);
    double x = ((double)a.x + (double)b.x) / 2;
    double y = ((double)a.y + (double)b.y) / 2;
    double half_x = ((double)b.x - (double)a.x) / 2;
    double half_y = ((double)b.y - (double)a.y) / 2;
    double radius = probe->narrow ? (double)probe->radius : 0;
    radius += float_slack(fabs(x) + fabs(y) + fabs(half_x) + fabs(half_y) + radius);
    double across = probe->narrow ? radius * sqrt(half_x * half_x + half_y * half_y) : 0;
    *out = (struct float_probe){x, y, half_x, half_y, radius, across};
}
