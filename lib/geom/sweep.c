#include "geom/sweep.h"

#include "geom/cursor.h"
#include "geom/round.h"

static box2 box_swept(box2 path, box2 box)
{
    return (box2){vec_add(path.min, box.min), vec_add(path.max, box.max)};
}

const struct collide_shape *sweep_segment(struct arena *arena, vec2 a, vec2 b, box2 box)
{
    if (a.x == b.x || a.y == b.y) {
        return shape_rect(arena, box_swept(box_around(a, b), box));
    }
    box2 left = box_move(box, a.x < b.x ? a : b);
    box2 right = box_move(box, a.x < b.x ? b : a);
    bool rises = left.min.y < right.min.y;
    int64_t left_far = rises ? left.min.y : left.max.y;
    int64_t left_near = rises ? left.max.y : left.min.y;
    int64_t right_far = rises ? right.max.y : right.min.y;
    int64_t right_near = rises ? right.min.y : right.max.y;
    const vec2 ring[] = {
        {left.min.x, left_near},   {left.min.x, left_far},   {left.max.x, left_far},
        {right.max.x, right_near}, {right.max.x, right_far}, {right.min.x, right_far},
    };
    return shape_polygon(arena, ring, COUNT_OF(ring));
}

static bool sweep_part(struct arena *arena, const struct collide_shape *part, box2 box, box2 near,
                       shape_array *pieces)
{
    if (part->is_box) {
        return shapes_add(arena, pieces, shape_rect(arena, box_swept(part->box, box)));
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(near));
    for (const vec2 *e; (e = edges_next(&edges));) {
        if (!shapes_add(arena, pieces, sweep_segment(arena, e[0], e[1], box))) {
            return false;
        }
    }
    return part->core != CORE_AREA || shapes_add(arena, pieces, part);
}

const struct collide_shape *sweep_shape(struct arena *arena, const struct collide_shape *shape,
                                        box2 box, box2 window)
{
    box2 near = {vec_sub(window.min, box.max), vec_sub(window.max, box.min)};
    shape_array pieces = {0};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(near));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        part = shape_without_radius(arena, part);
        if (!part || !sweep_part(arena, part, box, near, &pieces)) {
            return NULL;
        }
    }
    return shape_group(arena, pieces.items, pieces.count);
}
