#include "nav/obstacles.h"

#include <string.h>

#include "geom/predicates.h"
#include "geom/shape_iter.h"

#define MOST_LINES ((size_t)1 << 17)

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

static int by_start(const void *a, const void *b)
{
    const struct fence *f = a;
    const struct fence *g = b;
    int order = compare_points(f->a, g->a);
    order = order ? order : compare_slopes(f, g);
    return order ? order : COMPARE(f->owner, g->owner);
}

/* A first pass deals the fences into ranges of x, so that each sort fits the cache. */
static bool sort_into(const fence_array *fences, struct arena *arena, struct fence *sorted)
{
    box2 box = BOX_EMPTY;
    for (size_t i = 0; i < fences->count; i++) {
        box = box_join(box, box_around(fences->items[i].a, fences->items[i].b));
    }
    size_t ranges = fences->count / 16 + 1;
    int64_t width = (box.max.x - box.min.x) / (int64_t)ranges + 1;
    size_t *ends = ARENA_NEW(arena, size_t, ranges + 1);
    if (!ends) {
        return false;
    }
    for (size_t i = 0; i < fences->count; i++) {
        ends[(min64(fences->items[i].a.x, fences->items[i].b.x) - box.min.x) / width + 1]++;
    }
    for (size_t range = 0; range < ranges; range++) {
        ends[range + 1] += ends[range];
    }
    for (size_t i = 0; i < fences->count; i++) {
        struct fence f = fences->items[i];
        f = compare_points(f.a, f.b) > 0 ? (struct fence){f.b, f.a, f.owner} : f;
        sorted[ends[(f.a.x - box.min.x) / width]++] = f;
    }
    for (size_t range = 0, first = 0; range < ranges; first = ends[range++]) {
        qsort(sorted + first, ends[range] - first, sizeof *sorted, by_start);
    }
    return true;
}

/* Equal for fences in one line, unless they are so long that their slopes round apart. */
static uint64_t hash_line(const struct fence *fence)
{
    vec2 way = direction(fence);
    uint64_t slope = 1;
    uint64_t offset = (uint64_t)fence->a.x;
    if (way.x) {
        double ratio = (double)way.y / (double)way.x;
        memcpy(&slope, &ratio, sizeof slope);
        offset = (uint64_t)(way.y ? cross(way, fence->a) / way.x : fence->a.y);
    }
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t mixed = (offset + fence->owner) * golden ^ slope;
    return ((mixed ^ mixed >> 32) * golden) >> 32;
}

static bool runs_on(const struct fence *last, const struct fence *next)
{
    return last->owner == next->owner && compare_slopes(last, next) == 0 &&
           on_segment(last->a, last->b, next->a);
}

bool fences_tidy(const fence_array *fences, struct arena *arena, fence_array *tidy)
{
    *tidy = (fence_array){0};
    if (fences->count == 0) {
        return true;
    }
    /* The latest fence of each line, until another line takes its place. */
    size_t lines = fences->count < MOST_LINES / 4 ? 4 * fences->count : MOST_LINES;
    struct fence **latest = ARENA_NEW(arena, struct fence *, lines);
    if (!latest || !ARRAY_ROOM_IN(arena, tidy, fences->count) ||
        !sort_into(fences, arena, tidy->items)) {
        return false;
    }
    for (size_t i = 0; i < fences->count; i++) {
        const struct fence *next = &tidy->items[i];
        struct fence **last = &latest[hash_line(next) % lines];
        if (!*last || !runs_on(*last, next)) {
            *last = &tidy->items[tidy->count++];
            **last = *next;
        } else if (compare_points((*last)->b, next->b) < 0) {
            (*last)->b = next->b;
        }
    }
    return true;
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
