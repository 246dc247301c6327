#include "relate/minkowski.h"

#include <assert.h>

#include "geom/shape_iter.h"
#include "geom/tessellate.h"

const struct collide_shape *minkowski_box(struct arena *arena, box2 other, box2 box)
{
    return shape_rect(arena, (box2){vec_add(other.min, box.min), vec_add(other.max, box.max)});
}

/* How many of the segments, from the first on, join up and never turn back along x or along y. */
static size_t monotone_length(const vec2 *ends, size_t segments)
{
    int way_x = 0;
    int way_y = 0;
    size_t count = 0;
    for (; count < segments; count++) {
        const vec2 *e = ends + 2 * count;
        int x = COMPARE(e[1].x, e[0].x);
        int y = COMPARE(e[1].y, e[0].y);
        if ((count && !vec_equal(e[-1], e[0])) || x * way_x < 0 || y * way_y < 0) {
            break;
        }
        way_x = x ? x : way_x;
        way_y = y ? y : way_y;
    }
    return count;
}

/* Along a monotone chain, two opposite corners of the box trace the sides of all that it covers. */
static const struct collide_shape *sum_monotone(struct arena *arena, const vec2 *ends,
                                                size_t segments, box2 box)
{
    vec2 first = ends[0];
    vec2 last = ends[2 * segments - 1];
    if (first.x == last.x || first.y == last.y) {
        return minkowski_box(arena, box_around(first, last), box);
    }
    vec2 front = {last.x > first.x ? box.max.x : box.min.x,
                  last.y > first.y ? box.max.y : box.min.y};
    vec2 back = vec_sub(vec_add(box.min, box.max), front);
    size_t count = 2 * segments + 4;
    vec2 *ring = arena_alloc(arena, count * sizeof *ring);
    if (!ring) {
        return NULL;
    }
    ring[0] = vec_add(first, back);
    ring[count / 2] = vec_add(last, front);
    for (size_t i = 0; i <= segments; i++) {
        vec2 p = i < segments ? ends[2 * i] : last;
        ring[1 + i] = vec_add(p, (vec2){front.x, back.y});
        ring[count - 1 - i] = vec_add(p, (vec2){back.x, front.y});
    }
    return shape_polygon(arena, ring, count);
}

const struct collide_shape *minkowski_segment(struct arena *arena, vec2 a, vec2 b, box2 box)
{
    return sum_monotone(arena, (vec2[]){a, b}, 1, box);
}

bool minkowski_segments(struct arena *arena, vec_array ends, box2 box, shape_array *pieces)
{
    assert(ends.count % 2 == 0 && box.min.x < box.max.x && box.min.y < box.max.y);
    /* On a fine curve, a piece for each segment would lie on hundreds of others. */
    for (size_t i = 0, count; i < ends.count; i += 2 * count) {
        count = monotone_length(ends.items + i, (ends.count - i) / 2);
        if (!shapes_add(arena, pieces, sum_monotone(arena, ends.items + i, count, box))) {
            return false;
        }
    }
    return true;
}

static bool sum_part(struct arena *arena, const struct collide_shape *part, box2 box, box2 near,
                     shape_array *pieces)
{
    if (part->is_box) {
        return shapes_add(arena, pieces, minkowski_box(arena, part->box, box));
    }
    edge_list edges = {0};
    vec_array ends = {0};
    bool ok = edges_collect(arena, part, probe_box(near), &edges);
    for (size_t i = 0; ok && i < 2 * edges.count; i++) {
        ok = ARRAY_PUSH_IN(arena, &ends, edges.items[i / 2][i % 2]);
    }
    return ok && minkowski_segments(arena, ends, box, pieces) &&
           (part->core != CORE_AREA || shapes_add(arena, pieces, part));
}

const struct collide_shape *minkowski_shape(struct arena *arena, const struct collide_shape *shape,
                                            box2 box, box2 window)
{
    assert(box_holds(box, (vec2){0, 0}));
    box2 near = {vec_sub(window.min, box.max), vec_sub(window.max, box.min)};
    shape_array pieces = {0};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(near));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        part = shape_tessellated(arena, part);
        if (!part || !sum_part(arena, part, box, near, &pieces)) {
            return NULL;
        }
    }
    return shape_group(arena, pieces.items, pieces.count);
}
