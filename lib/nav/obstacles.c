/* Configuration-space obstacles: the Minkowski sum of each wall with the agent's box, found as the
 * convolution of their outlines in O(n) for n edges. Normalising sorts them, in O(n log n).
 *
 * The textbook goes on to trim the convolution to the sum's outline. Here the buried edges stay,
 * since they only divide space that no agent enters, and so no crossing is rounded. The same sum in
 * relate/minkowski.c gives areas instead, because the relations need an inside. */
#include "nav/obstacles.h"

#include <string.h>

#include "base/hash_table.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"

#define MAX_CACHED_LINES ((size_t)1 << 17)

enum {
    SORT_RANGES = 64
};

struct convolution {
    obstacle_edge_array *edges;
    struct arena *arena; /* NULL if the edges are only counted */
    vec2 half_extents;
    uint32_t owner;
};

static bool add(const struct convolution *to, vec2 a, vec2 b)
{
    if (!to->arena) {
        to->edges->count++;
        return true;
    }
    return ARRAY_PUSH_IN(to->arena, to->edges, (struct obstacle_edge){a, b, to->owner});
}

/* The quadrant of a direction, from 0 to 3, counted from +x toward +y. */
static unsigned quadrant(vec2 dir)
{
    if (dir.x > 0 && dir.y >= 0) {
        return 0;
    }
    if (dir.y > 0) {
        return 1;
    }
    return dir.x < 0 ? 2 : 3;
}

/* Of the sum of a box and the agent's, the corner furthest right of a direction in that quadrant.
 */
static vec2 corner(const struct convolution *to, box2 box, unsigned which)
{
    which %= 4;
    vec2 low = vec_sub(to_half_steps(box.min), to->half_extents);
    vec2 high = vec_add(to_half_steps(box.max), to->half_extents);
    return (vec2){which < 2 ? high.x : low.x, which == 1 || which == 2 ? high.y : low.y};
}

static bool add_box_sides(const struct convolution *to, box2 box, unsigned first, unsigned count)
{
    for (unsigned side = first; side < first + count; side++) {
        if (!add(to, corner(to, box, side), corner(to, box, side + 1))) {
            return false;
        }
    }
    return true;
}

/* The right side of the sweep from a to b, and round b on the way to c. At a turn to the right the
 * two sides cross, and at a turn to the left the box fills the gap between them. */
static bool add_right_side(const struct convolution *to, vec2 a, vec2 b, vec2 c)
{
    unsigned now = quadrant(vec_sub(b, a));
    unsigned next = quadrant(vec_sub(c, b));
    unsigned sides = orient(a, b, c) >= 0 ? (next + 4 - now) % 4 : 0;
    return add(to, corner(to, (box2){a, a}, now), corner(to, (box2){b, b}, now)) &&
           add_box_sides(to, (box2){b, b}, now, sides);
}

/* At the end of an open path the next vertex is the one before, which makes a U-turn. */
static bool add_ring_side(const struct convolution *to, struct ring ring, bool backward)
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

static bool add_ring(const struct convolution *to, const struct collide_shape *part,
                     struct ring ring)
{
    vec2 first = ring.points[0];
    if (to->half_extents.x == 0 && to->half_extents.y == 0) {
        for (size_t i = 0; i + 1 < ring.count; i++) {
            if (!add(to, to_half_steps(ring.points[i]), to_half_steps(ring.points[i + 1]))) {
                return false;
            }
        }
        return true;
    }
    if (vec_equal(first, ring.points[1])) {
        return add_box_sides(to, (box2){first, first}, 0, 4);
    }
    /* The inner side of a convex area is buried in it. */
    int turn = part->core == CORE_AREA && part->rings == 1 ? ring_convex_turn(ring) : 0;
    return (turn < 0 || add_ring_side(to, ring, false)) &&
           (turn > 0 || add_ring_side(to, ring, true));
}

bool obstacle_edges_add(obstacle_edge_array *edges, struct arena *arena,
                        const struct collide_shape *shape, vec2 half_extents, uint32_t owner)
{
    const struct convolution to = {edges, arena, half_extents, owner};
    bool ok = true;
    for (size_t i = 0; ok && i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        assert(part->radius == 0);
        if (part->is_box) {
            ok = add_box_sides(&to, part->box, 3, 4); /* from its least corner */
            continue;
        }
        for (size_t r = 0; ok && r < part->rings; r++) {
            ok = add_ring(&to, part, part_ring(part, r));
        }
    }
    return ok;
}

size_t obstacle_edges_count(const struct collide_shape *shape, vec2 half_extents)
{
    obstacle_edge_array counted = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (part->radius > 0) {
            counted.count += tessellation_sides(fixed_to_double(part->radius));
        } else if (part->is_box) {
            counted.count += 4;
        } else {
            obstacle_edges_add(&counted, NULL, part, half_extents, NAV_OWNER_NONE);
        }
    }
    return counted.count;
}

/* A point counts as vertical. */
static vec2 direction(const struct obstacle_edge *edge)
{
    return edge->a.x == edge->b.x ? (vec2){0, 1} : vec_sub(edge->b, edge->a);
}

static int compare_slopes(const struct obstacle_edge *f, const struct obstacle_edge *g)
{
    return sign_of(cross(direction(g), direction(f)));
}

static int by_start(const void *a, const void *b)
{
    const struct obstacle_edge *f = a;
    const struct obstacle_edge *g = b;
    int order = vec_compare(&f->a, &g->a);
    order = order ? order : compare_slopes(f, g);
    return order ? order : COMPARE(f->owner, g->owner);
}

/* An American flag sort: each pass deals the edges, in place, into ranges of x, until a range is
 * small enough for qsort(). */
static void sort_edges(struct obstacle_edge *edges, size_t count)
{
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        low = min64(low, edges[i].a.x);
        high = max64(high, edges[i].a.x);
    }
    if (count <= 32 || low == high) {
        qsort(edges, count, sizeof *edges, by_start);
        return;
    }
    int shift = 0;
    while ((high - low) >> shift >= SORT_RANGES) {
        shift++;
    }
    size_t starts[SORT_RANGES + 1] = {0};
    size_t next[SORT_RANGES];
    for (size_t i = 0; i < count; i++) {
        starts[((edges[i].a.x - low) >> shift) + 1]++;
    }
    for (size_t range = 0; range < SORT_RANGES; range++) {
        next[range] = starts[range];
        starts[range + 1] += starts[range];
    }
    for (size_t range = 0; range < SORT_RANGES; range++) {
        while (next[range] < starts[range + 1]) {
            size_t from = next[range];
            struct obstacle_edge edge = edges[from];
            size_t to = next[(edge.a.x - low) >> shift]++;
            edges[from] = edges[to];
            edges[to] = edge;
        }
        if (starts[range + 1] - starts[range] > 1) {
            sort_edges(edges + starts[range], starts[range + 1] - starts[range]);
        }
    }
}

/* Equal for collinear edges of one owner, unless they are so long that their slopes round apart. */
static uint64_t hash_line(const struct obstacle_edge *edge)
{
    vec2 dir = direction(edge);
    uint64_t slope = 1;
    uint64_t offset = (uint64_t)edge->a.x;
    if (dir.x) {
        double ratio = (double)dir.y / (double)dir.x;
        memcpy(&slope, &ratio, sizeof slope);
        offset = (uint64_t)(dir.y ? cross(dir, edge->a) / dir.x : edge->a.y);
    }
    return hash_number(hash_number(edge->owner, offset), slope);
}

static bool continues(const struct obstacle_edge *last, const struct obstacle_edge *next)
{
    return last->owner == next->owner && compare_slopes(last, next) == 0 &&
           on_segment(last->a, last->b, next->a);
}

bool obstacle_edges_normalise(obstacle_edge_array *edges, struct arena *arena)
{
    if (edges->count == 0) {
        return true;
    }
    /* A direct-mapped cache of the latest edge on each line. A collision only misses a merge. */
    size_t lines = edges->count < MAX_CACHED_LINES / 4 ? 4 * edges->count : MAX_CACHED_LINES;
    struct obstacle_edge **latest = ARENA_NEW(arena, struct obstacle_edge *, lines);
    if (!latest) {
        return false;
    }
    size_t count = edges->count;
    for (size_t i = 0; i < count; i++) {
        struct obstacle_edge f = edges->items[i];
        if (vec_compare(&f.a, &f.b) > 0) {
            edges->items[i] = (struct obstacle_edge){f.b, f.a, f.owner};
        }
    }
    sort_edges(edges->items, count);
    edges->count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct obstacle_edge *next = &edges->items[i];
        struct obstacle_edge **last = &latest[hash_line(next) % lines];
        if (!*last || !continues(*last, next)) {
            *last = &edges->items[edges->count++];
            **last = *next;
        } else if (vec_compare(&(*last)->b, &next->b) < 0) {
            (*last)->b = next->b;
        }
    }
    return true;
}

/* Point in polygon by the even-odd rule, for a point in half steps that is on no edge. */
static bool area_holds(const struct collide_shape *part, vec2 p)
{
    box2 ray = agent_aabb(p, (vec2){0, 0});
    ray.max.x = part->box.max.x;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(ray));
    bool inside = false;
    for (const vec2 *edge; (edge = edges_next(&edges));) {
        inside ^= crosses_ray(p, to_half_steps(edge[0]), to_half_steps(edge[1]));
    }
    return inside;
}

bool agent_meets(const struct collide_shape *shape, vec2 centre, vec2 half_extents)
{
    box2 box = {vec_sub(centre, half_extents), vec_add(centre, half_extents)};
    struct probe near = probe_box(agent_aabb(centre, half_extents));
    struct part_cursor parts;
    parts_begin(&parts, shape, near);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        struct edge_cursor edges;
        edges_begin(&edges, part, near);
        for (const vec2 *edge; (edge = edges_next(&edges));) {
            if (collide_linerect(to_half_steps(edge[0]), to_half_steps(edge[1]), box)) {
                return true;
            }
        }
        if (part->core == CORE_AREA && area_holds(part, centre)) {
            return true;
        }
    }
    return false;
}

int64_t segment_floor_at(vec2 a, vec2 b, int64_t x)
{
    if (a.y == b.y) {
        return a.y;
    }
    assert(a.x != b.x && min64(a.x, b.x) <= x && x <= max64(a.x, b.x));
    int64_t width = llabs(b.x - a.x);
    int128 rise = (int128)llabs(x - a.x) * (b.y - a.y);
    int128 whole = rise / width;
    return a.y + (int64_t)whole - (whole * width > rise);
}
