#include "relate/outline_excerpt.h"

#include "geom/shape_iter.h"
#include "relate/distance.h"
#include "relate/outline.h"

/* The parts whose boxes meet the window, and one that does not, which keeps `contains` false. */
static const struct collide_shape *excerpt_in(const struct collide_shape *shape, box2 window,
                                              struct arena *scratch)
{
    size_t outside = 0;
    while (outside < shape->count && box_meets(shape->parts[outside]->box, window)) {
        outside++;
    }
    if (outside == shape->count) {
        return shape;
    }
    shape_array parts = {0};
    if (!parts_collect(scratch, shape, probe_box(window), &parts) ||
        !shapes_add(scratch, &parts, shape->parts[outside])) {
        return NULL;
    }
    return shape_group(scratch, parts.items, parts.count);
}

const struct collide_shape *outline_excerpt(const struct collide_shape *a,
                                            const struct collide_shape *b, int64_t radius,
                                            bool for_distance, struct arena *scratch)
{
    if (b->type != SHAPE_GROUP || shape_is_empty(a)) {
        return b;
    }
    const struct collide_shape *a_lines = for_distance ? shape_outline(scratch, a) : NULL;
    for (int64_t reach = radius + COLLIDE_UNIT; reach <= FIXED_MAX; reach *= 2) {
        const struct collide_shape *excerpt = excerpt_in(b, box_grow(a->box, reach), scratch);
        if (!for_distance || !excerpt || excerpt == b) {
            return excerpt;
        }
        const struct collide_shape *lines = shape_outline(scratch, excerpt);
        if (!a_lines || !lines) {
            return NULL;
        }
        if (shape_distance(a_lines, lines, reach) < reach - COLLIDE_UNIT / 2) {
            return excerpt;
        }
    }
    return b;
}
