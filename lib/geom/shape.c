#include "geom/shape.h"

#include <assert.h>
#include <string.h>

#include "geom/edge_walk.h"
#include "geom/shape_index.h"

const char *const shape_type_names[SHAPE_TYPE_COUNT] = {
    "point", "line", "polyline", "rect", "polygon", "circle", "capsule", "ellipse", "group",
};

static const struct collide_shape empty_shape = {
    .box = {{7 * FIXED_MAX, 7 * FIXED_MAX}, {-7 * FIXED_MAX, -7 * FIXED_MAX}}, /* BOX_EMPTY */
    .type = SHAPE_GROUP,
};

/* A part and its points, in one piece of memory. */
struct stored_part {
    struct collide_shape shape;
    vec2 points[];
};

static struct stored_part *new_part(struct arena *arena, size_t points)
{
    if (points > UINT32_MAX) {
        arena->failed = true;
        return NULL;
    }
    return arena_alloc(arena, sizeof(struct stored_part) + points * sizeof(vec2));
}

/* Copies a ring without repeats, and returns how many points that took: 2 to count + 1. */
static size_t copy_ring(vec2 *to, const vec2 *from, size_t count, bool close, box2 *box)
{
    size_t kept = 1;
    box2 around = {from[0], from[0]};
    to[0] = from[0];
    for (size_t i = 1; i < count; i++) {
        to[kept] = from[i];
        kept += ((from[i].x ^ from[i - 1].x) | (from[i].y ^ from[i - 1].y)) != 0;
        around = box_join(around, (box2){from[i], from[i]});
    }
    if (kept == 1 || (close && !vec_equal(to[kept - 1], to[0]))) {
        to[kept++] = to[0];
    }
    *box = box_join(*box, around);
    return kept;
}

/* Proves, for nearly every polygon, that it has area: the outline visits the left side of its box
 * just once, in one vertex or along one edge, and does not turn straight back there. */
static bool has_plain_corner(const struct collide_shape *part)
{
    const vec2 *points = part->points;
    size_t corners = part->count - 1;
    size_t visits = 0;
    size_t last = 0;
    for (size_t i = 0; i < corners; i++) {
        bool leftmost = points[i].x == part->box.min.x;
        visits += leftmost;
        last = leftmost ? i : last;
    }
    vec2 before = points[last ? last - 1 : corners - 1];
    vec2 after = points[last + 1];
    size_t neighbours = (size_t)(before.x == part->box.min.x) + (after.x == part->box.min.x);
    return part->rings == 1 && visits == 1 + neighbours && visits <= 2 &&
           orient(before, points[last], after) != 0;
}

bool part_is_collinear(const struct collide_shape *part)
{
    size_t other = 1;
    while (other + 1 < part->count && vec_equal(part->points[other], part->points[0])) {
        other++;
    }
    for (size_t i = other; i < part->count; i++) {
        if (orient(part->points[0], part->points[other], part->points[i]) != 0) {
            return false;
        }
    }
    return true;
}

/* Under the even-odd rule, rings that retrace all their edges fill nothing. */
static bool fills_something(const struct collide_shape *part, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct edge_walk walk = {.scratch = scratch};
    bool found = false;
    for (size_t r = 0; r < part->rings && !found; r++) {
        struct ring ring = part_ring(part, r);
        for (size_t i = 1; i < ring.count && !found; i++) {
            if (vec_equal(ring.points[i - 1], ring.points[i])) {
                continue;
            }
            edge_walk_begin(&walk, ring.points[i - 1], ring.points[i]);
            edge_walk_add(&walk, 0, part);
            for (struct walk_interval s; !found && edge_walk_next(&walk, &s);) {
                found = (s.cover[0] & BOTH_SIDES) != 0;
            }
        }
    }
    arena_rewind(scratch, mark);
    return found;
}

static bool has_axis_aligned_edges(const struct collide_shape *part)
{
    bool axis_aligned = true;
    for (size_t i = 1; i < part->count; i++) {
        axis_aligned &= (part->points[i].x == part->points[i - 1].x) |
                        (part->points[i].y == part->points[i - 1].y);
    }
    return axis_aligned;
}

/* Settles the core, and indexes the part. Its box does not hold the radius yet. */
static bool finish_part(struct arena *arena, struct collide_shape *part, bool written_as_area)
{
    bool point = vec_equal(part->box.min, part->box.max);
    bool plain = written_as_area && !point && has_plain_corner(part);
    bool area = plain || (written_as_area && !point && !part_is_collinear(part));
    part->core = point ? CORE_POINT : area ? CORE_AREA : CORE_PATH;
    if (!shape_add_index(arena, part)) {
        return false;
    }
    if (area && !plain && !fills_something(part, arena)) {
        part->core = CORE_PATH;
    }
    part->collapsed = written_as_area && part->core != CORE_AREA;
    part->is_box = part->core == CORE_AREA && part->count == 5 && part->rings == 1 &&
                   !part->radius && has_axis_aligned_edges(part);
    part->has_round = part->radius > 0;
    part->box = box_grow(part->box, part->radius);
    return !arena->failed;
}

const struct collide_shape *shape_make(struct arena *arena, enum shape_type type,
                                       const vec2 *points, size_t count, const size_t *ring_sizes,
                                       size_t rings, int64_t radius)
{
    assert(type != SHAPE_GROUP && radius >= 0);
    if (count == 0) {
        return &empty_shape;
    }
    if (!ring_sizes) {
        ring_sizes = &count;
        rings = 1;
    }
    bool area = type == SHAPE_RECT || type == SHAPE_POLYGON || (type == SHAPE_ELLIPSE && !radius);
    bool has_room = rings == 1 && count > 1 && (!area || vec_equal(points[0], points[count - 1]));
    struct stored_part *stored = new_part(arena, has_room ? count : count + rings);
    uint32_t *ring_ends = rings > 1 ? ARENA_NEW(arena, uint32_t, rings) : NULL;
    if (!stored || (rings > 1 && !ring_ends)) {
        return NULL;
    }
    struct collide_shape *part = &stored->shape;
    *part = (struct collide_shape){.box = BOX_EMPTY,
                                   .points = stored->points,
                                   .ring_ends = ring_ends,
                                   .radius = radius,
                                   .type = (uint8_t)type};
    for (size_t r = 0; r < rings; points += ring_sizes[r++]) {
        if (ring_sizes[r] == 0) {
            continue;
        }
        part->count += (uint32_t)copy_ring(stored->points + part->count, points, ring_sizes[r],
                                           area, &part->box);
        if (ring_ends) {
            ring_ends[part->rings] = part->count;
        }
        part->rings++;
    }
    return finish_part(arena, part, area) ? part : NULL;
}

const struct collide_shape *shape_point(struct arena *arena, vec2 at)
{
    struct stored_part *stored = new_part(arena, 2);
    if (!stored) {
        return NULL;
    }
    stored->points[0] = stored->points[1] = at;
    stored->shape = (struct collide_shape){
        .box = {at, at}, .points = stored->points, .count = 2, .rings = 1, .type = SHAPE_POINT};
    return &stored->shape;
}

const struct collide_shape *shape_line(struct arena *arena, vec2 a, vec2 b)
{
    return shape_make(arena, SHAPE_LINE, (vec2[]){a, b}, 2, NULL, 1, 0);
}

const struct collide_shape *shape_rect(struct arena *arena, box2 box)
{
    const vec2 ring[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
    if (box.min.x == box.max.x || box.min.y == box.max.y) {
        return shape_make(arena, SHAPE_RECT, ring, COUNT_OF(ring), NULL, 1, 0);
    }
    struct stored_part *stored = new_part(arena, COUNT_OF(ring));
    if (!stored) {
        return NULL;
    }
    memcpy(stored->points, ring, sizeof ring);
    stored->shape = (struct collide_shape){.box = box,
                                           .points = stored->points,
                                           .count = COUNT_OF(ring),
                                           .rings = 1,
                                           .type = SHAPE_RECT,
                                           .core = CORE_AREA,
                                           .is_box = true};
    return &stored->shape;
}

const struct collide_shape *shape_polygon(struct arena *arena, const vec2 *ring, size_t count)
{
    return shape_make(arena, SHAPE_POLYGON, ring, count, NULL, 1, 0);
}

const struct collide_shape *shape_group(struct arena *arena,
                                        const struct collide_shape *const *members, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += shape_part_count(members[i]);
    }
    if (total == 0) {
        return &empty_shape;
    }
    struct collide_shape *group = arena_alloc(arena, sizeof *group);
    shape_array parts = {0};
    parts.items = total <= UINT32_MAX ? arena_alloc(arena, total * sizeof *parts.items) : NULL;
    if (!group || !parts.items) {
        arena->failed = true;
        return NULL;
    }
    *group = empty_shape;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < shape_part_count(members[i]); k++) {
            parts.items[parts.count++] = shape_part(members[i], k);
        }
        group->box = box_join(group->box, members[i]->box);
        group->core = members[i]->core > group->core ? members[i]->core : group->core;
        group->has_round |= members[i]->has_round;
    }
    group->parts = parts.items;
    group->count = (uint32_t)total;
    return shape_add_index(arena, group) ? group : NULL;
}

static const struct collide_shape *part_moved(struct arena *arena, const struct collide_shape *part,
                                              vec2 by)
{
    struct stored_part *stored = new_part(arena, part->count);
    if (!stored) {
        return NULL;
    }
    for (size_t i = 0; i < part->count; i++) {
        stored->points[i] = vec_add(part->points[i], by);
    }
    struct collide_shape *copy = &stored->shape;
    *copy = *part;
    copy->box = box_move(part->box, by);
    copy->points = stored->points;
    copy->index = NULL;
    if (part->ring_ends) {
        copy->ring_ends = arena_copy(arena, part->ring_ends, part->rings * sizeof *part->ring_ends);
    }
    return !arena->failed && shape_add_index(arena, copy) ? copy : NULL;
}

const struct collide_shape *shape_moved(struct arena *arena, const struct collide_shape *shape,
                                        vec2 by)
{
    if (shape->type != SHAPE_GROUP) {
        return part_moved(arena, shape, by);
    }
    shape_array parts = {0};
    for (size_t i = 0; i < shape->count; i++) {
        if (!shapes_add(arena, &parts, part_moved(arena, shape->parts[i], by))) {
            return NULL;
        }
    }
    return shape_group(arena, parts.items, parts.count);
}

bool shape_has_type(const struct collide_shape *shape, enum shape_type type)
{
    if (type == SHAPE_GROUP || shape_is_empty(shape)) {
        return true;
    }
    const struct collide_shape *part = shape_part(shape, 0);
    return shape_part_count(shape) == 1 &&
           (part->type == type || (type == SHAPE_POLYGON && part->type == SHAPE_RECT) ||
            (type == SHAPE_RECT && part->is_box) ||
            (type == SHAPE_LINE && part->type == SHAPE_POLYLINE && part->count == 2));
}

int ring_convex_turn(struct ring ring)
{
    /* Turns of one sign are not enough, as a pentagram shows. A ring that goes round just once also
     * reverses its direction, in the order by x and then y, exactly twice. */
    size_t edges = ring.count - 1;
    assert(vec_equal(ring.points[0], ring.points[edges]));
    int turning = 0;
    int reversals = 0;
    for (size_t i = 0; i < edges; i++) {
        const vec2 *in = ring.points + (i ? i - 1 : edges - 1);
        const vec2 *out = ring.points + i;
        int turn = orient(in[0], in[1], out[1]);
        bool reverses = vec_compare(&in[0], &in[1]) != vec_compare(&out[0], &out[1]);
        if (turn * turning < 0 || (turn == 0 && reverses)) {
            return 0;
        }
        turning = turn ? turn : turning;
        reversals += reverses;
    }
    return reversals == 2 ? turning : 0;
}
