#include "geom/box_union.h"

#include "geom/shape_iter.h"

enum {
    MOST_BOXES = 200,
    FEW_BOXES = 32,
};

bool box_union_collect(struct arena *arena, const struct collide_shape *shape, box2 window,
                       box_array *out)
{
    *out = (box_array){0};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(window));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (out->count == MOST_BOXES || !part_fills_box(part) ||
            !ARRAY_PUSH_IN(arena, out, part->box)) {
            return false;
        }
    }
    return true;
}

/* Does the cutter take anything from the target, which may be a line or a point? */
static bool cuts(box2 cutter, box2 target)
{
    box2 common = box_intersection(cutter, target);
    /* They must share some length on each axis where the target has any, and else a coordinate. */
    return (common.max.x - common.min.x >= (target.min.x < target.max.x)) &
           (common.max.y - common.min.y >= (target.min.y < target.max.y));
}

/* Gives the number of pieces that the cutter leaves of the target: at most 4. */
static size_t subtract(box2 target, box2 cutter, box2 pieces[4])
{
    box2 common = box_intersection(cutter, target);
    size_t count = 0;
    if (target.min.y < common.min.y) {
        pieces[count++] = (box2){target.min, {target.max.x, common.min.y}};
    }
    if (common.max.y < target.max.y) {
        pieces[count++] = (box2){{target.min.x, common.max.y}, target.max};
    }
    if (target.min.x < common.min.x) {
        pieces[count++] = (box2){{target.min.x, common.min.y}, {common.min.x, common.max.y}};
    }
    if (common.max.x < target.max.x) {
        pieces[count++] = (box2){{common.max.x, common.min.y}, {target.max.x, common.max.y}};
    }
    return count;
}

box_array box_union_holes(struct arena *arena, box_array boxes, box2 window)
{
    box_array holes = {0};
    (void)ARRAY_PUSH_IN(arena, &holes, window);
    for (size_t i = 0; i < boxes.count; i++) {
        for (size_t k = holes.count; k-- > 0;) {
            box2 hole = holes.items[k];
            if (cuts(boxes.items[i], hole) && ARRAY_ROOM_IN(arena, &holes, 4)) {
                holes.items[k] = holes.items[--holes.count];
                holes.count += subtract(hole, boxes.items[i], holes.items + holes.count);
            }
        }
    }
    return holes;
}

/* Tries the boxes from `first` on. Only pieces that wait their turn deepen the recursion. */
static bool covers(const box_array *boxes, size_t first, int64_t by, box2 target)
{
    for (size_t i = first; i < boxes->count; i++) {
        box2 cutter = box_grow(boxes->items[i], by);
        if (!cuts(cutter, target)) {
            continue;
        }
        box2 pieces[4];
        size_t count = subtract(target, cutter, pieces);
        if (count == 0) {
            return true;
        }
        for (size_t k = 1; k < count; k++) {
            if (!covers(boxes, i + 1, by, pieces[k])) {
                return false;
            }
        }
        target = pieces[0];
    }
    return false;
}

bool box_union_covers(box_array boxes, int64_t by, box_array targets, box2 window)
{
    for (size_t i = 0; i < targets.count; i++) {
        box2 target = box_intersection(targets.items[i], window);
        if (!box_is_empty(target) && !covers(&boxes, 0, by, target)) {
            return false;
        }
    }
    return true;
}

/* Halves the box until few parts meet it. `halvings` is how many more may be spent in all. */
static enum box_union_answer fills(const struct collide_shape *shape, box2 box, size_t *halvings)
{
    box2 few[FEW_BOXES];
    box_array boxes = {few, 0, FEW_BOXES};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(box));
    const struct collide_shape *part;
    while ((part = parts_next(&parts)) && boxes.count < FEW_BOXES) {
        if (!part_fills_box(part)) {
            return BOX_UNION_UNKNOWN;
        }
        few[boxes.count++] = part->box;
    }
    if (covers(&boxes, 0, 0, box)) {
        return BOX_UNION_YES;
    }
    if (!part) {
        return BOX_UNION_NO;
    }
    vec2 size = vec_sub(box.max, box.min);
    if (*halvings == 0 || max64(size.x, size.y) < 2) {
        return BOX_UNION_UNKNOWN;
    }
    --*halvings;
    box2 first = box;
    box2 second = box;
    if (size.x > size.y) {
        first.max.x = second.min.x = box.min.x + size.x / 2;
    } else {
        first.max.y = second.min.y = box.min.y + size.y / 2;
    }
    enum box_union_answer answer = fills(shape, first, halvings);
    return answer == BOX_UNION_YES ? fills(shape, second, halvings) : answer;
}

enum box_union_answer box_union_fills(const struct collide_shape *shape, box2 box)
{
    size_t halvings = shape_part_count(shape) / 2;
    return shape->type == SHAPE_GROUP ? fills(shape, box, &halvings) : BOX_UNION_UNKNOWN;
}
