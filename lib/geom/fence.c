#include "geom/fence.h"

#include "geom/cursor.h"
#include "geom/exact.h"

struct builder {
    fence_array *fences;
    struct arena *arena;
    vec2 reach;
    uint32_t owner;
};

static bool add(const struct builder *to, vec2 a, vec2 b)
{
    return ARRAY_PUSH_IN(to->arena, to->fences, (struct fence){a, b, to->owner});
}

/* The quarter, from 0 and counted from +x toward +y, in which a direction lies. */
static unsigned quarter(vec2 way)
{
    if (way.x > 0 && way.y >= 0) {
        return 0;
    }
    if (way.y > 0) {
        return 1;
    }
    return way.x < 0 ? 2 : 3;
}

/* Of the box round p, the corner that is furthest right of a way in that quarter. */
static vec2 corner(const struct builder *to, vec2 p, unsigned which)
{
    which %= 4;
    vec2 reach = to->reach;
    return vec_add(to_halves(p), (vec2){which < 2 ? reach.x : -reach.x,
                                        which == 1 || which == 2 ? reach.y : -reach.y});
}

static bool add_box_sides(const struct builder *to, vec2 p, unsigned first, unsigned count)
{
    for (unsigned side = first; side < first + count; side++) {
        if (!add(to, corner(to, p, side), corner(to, p, side + 1))) {
            return false;
        }
    }
    return true;
}

/* The right side of the sweep from a to b, and round b on the way to c. At a turn to the right the
 * two sides cross, and at a turn to the left the box fills the gap between them. */
static bool add_right_side(const struct builder *to, vec2 a, vec2 b, vec2 c)
{
    unsigned now = quarter(vec_sub(b, a));
    unsigned next = quarter(vec_sub(c, b));
    return add(to, corner(to, a, now), corner(to, b, now)) &&
           add_box_sides(to, b, now, orient(a, b, c) >= 0 ? (next + 4 - now) % 4 : 0);
}

static bool add_ring_side(const struct builder *to, struct ring ring, bool backward)
{
    size_t last = ring.count - 1;
    bool closed = vec_equal(ring.points[0], ring.points[last]);
    for (size_t i = 0; i < last; i++) {
        size_t after = i + 2 <= last ? i + 2 : closed ? 1 : i;
        if (!add_right_side(to, ring.points[backward ? last - i : i],
                            ring.points[backward ? last - i - 1 : i + 1],
                            ring.points[backward ? last - after : after])) {
            return false;
        }
    }
    return true;
}

/* 1 or -1 for a convex ring that turns left or right, else 0. */
static int convex_turn(struct ring ring)
{
    size_t edges = ring.count - 1;
    int turn = 0;
    unsigned quarters = 0;
    for (size_t i = 0; i < edges; i++) {
        vec2 in = vec_sub(ring.points[i + 1], ring.points[i]);
        vec2 out = vec_sub(ring.points[(i + 1) % edges + 1], ring.points[i + 1]);
        int here = sign_of(cross(in, out));
        if (here * turn < 0 || (here == 0 && dot(in, out) < 0)) {
            return 0;
        }
        turn = here ? here : turn;
        quarters +=
            (here > 0 ? quarter(out) + 4 - quarter(in) : quarter(in) + 4 - quarter(out)) % 4;
    }
    return quarters == 4 ? turn : 0;
}

static bool add_ring(const struct builder *to, const struct collide_shape *part, struct ring ring)
{
    vec2 first = ring.points[0];
    if (to->reach.x == 0 && to->reach.y == 0) {
        for (size_t i = 0; i + 1 < ring.count; i++) {
            if (!add(to, to_halves(ring.points[i]), to_halves(ring.points[i + 1]))) {
                return false;
            }
        }
        return true;
    }
    if (vec_equal(first, ring.points[1])) {
        return add_box_sides(to, first, 0, 4);
    }
    /* The inner side of a convex area is buried in it. */
    int turn = part->core == CORE_AREA && part->rings == 1 ? convex_turn(ring) : 0;
    return (turn < 0 || add_ring_side(to, ring, false)) &&
           (turn > 0 || add_ring_side(to, ring, true));
}

static bool add_box(const struct builder *to, box2 box)
{
    vec2 low = vec_sub(to_halves(box.min), to->reach);
    vec2 high = vec_add(to_halves(box.max), to->reach);
    vec2 right = {high.x, low.y};
    vec2 left = {low.x, high.y};
    return add(to, low, right) && add(to, right, high) && add(to, high, left) && add(to, left, low);
}

bool fences_add(fence_array *fences, struct arena *arena, const struct collide_shape *shape,
                vec2 reach, uint32_t owner)
{
    const struct builder to = {fences, arena, reach, owner};
    bool ok = true;
    for (size_t i = 0; ok && i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (part->is_box) {
            ok = add_box(&to, part->box);
            continue;
        }
        for (size_t r = 0; ok && r < part->rings; r++) {
            ok = add_ring(&to, part, part_ring(part, r));
        }
    }
    return ok;
}

/* A point counts as upright. */
static vec2 direction(const struct fence *fence)
{
    return fence->a.x == fence->b.x ? (vec2){0, 1} : vec_sub(fence->b, fence->a);
}

static int compare_slopes(const struct fence *f, const struct fence *g)
{
    return sign_of(cross(direction(g), direction(f)));
}

static int compare_points(vec2 a, vec2 b)
{
    return a.x != b.x ? COMPARE(a.x, b.x) : COMPARE(a.y, b.y);
}

static int compare_lines(const struct fence *f, const struct fence *g)
{
    int order = f->owner != g->owner ? COMPARE(f->owner, g->owner) : compare_slopes(f, g);
    return order ? order : sign_of(cross(direction(f), vec_sub(f->a, g->a)));
}

static int by_line(const void *a, const void *b)
{
    const struct fence *f = a;
    const struct fence *g = b;
    int order = compare_lines(f, g);
    return order ? order : compare_points(f->a, g->a);
}

static int by_start(const void *a, const void *b)
{
    const struct fence *f = a;
    const struct fence *g = b;
    int order = compare_points(f->a, g->a);
    order = order ? order : compare_slopes(f, g);
    return order ? order : COMPARE(f->owner, g->owner);
}

void fences_tidy(fence_array *fences)
{
    struct fence *items = fences->items;
    for (size_t i = 0; i < fences->count; i++) {
        if (compare_points(items[i].a, items[i].b) > 0) {
            items[i] = (struct fence){items[i].b, items[i].a, items[i].owner};
        }
    }
    ARRAY_SORT(fences, by_line);
    size_t kept = 0;
    for (size_t i = 0; i < fences->count; i++) {
        struct fence *last = &items[kept ? kept - 1 : 0];
        if (!kept || compare_lines(last, &items[i]) || compare_points(last->b, items[i].a) < 0) {
            items[kept++] = items[i];
        } else if (compare_points(last->b, items[i].b) < 0) {
            last->b = items[i].b;
        }
    }
    fences->count = kept;
    ARRAY_SORT(fences, by_start);
}

/* Even-odd, for a point in half steps that is on no edge. */
static bool area_holds(const struct collide_shape *part, vec2 p)
{
    box2 ray = walker_box(p, (vec2){0, 0});
    ray.max.x = part->box.max.x;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(ray));
    bool inside = false;
    for (const vec2 *edge; (edge = edges_next(&edges));) {
        inside ^= crosses_ray(p, to_halves(edge[0]), to_halves(edge[1]));
    }
    return inside;
}

bool walker_meets(const struct collide_shape *shape, vec2 centre, vec2 reach)
{
    box2 box = {vec_sub(centre, reach), vec_add(centre, reach)};
    struct probe near = probe_box(walker_box(centre, reach));
    struct part_cursor parts;
    parts_begin(&parts, shape, near);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        struct edge_cursor edges;
        edges_begin(&edges, part, near);
        for (const vec2 *edge; (edge = edges_next(&edges));) {
            if (collide_linerect(to_halves(edge[0]), to_halves(edge[1]), box)) {
                return true;
            }
        }
        if (part->core == CORE_AREA && area_holds(part, centre)) {
            return true;
        }
    }
    return false;
}

int64_t line_floor(vec2 a, vec2 b, int64_t x)
{
    if (a.y == b.y) {
        return a.y;
    }
    int64_t width = llabs(b.x - a.x);
    int128 rise = (int128)llabs(x - a.x) * (b.y - a.y);
    int128 whole = rise / width;
    return a.y + (int64_t)whole - (whole * width > rise);
}
