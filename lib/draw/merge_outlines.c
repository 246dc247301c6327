/* Edge cancellation: the boundary of a sum of areas is the sum of their oriented edges. Every edge
 * counts +1 where it starts and -1 where it stops, on its own line, in a hash table with linear
 * probing. With all areas wound one way, the counts of shared and continued edges cancel, and the
 * rest are sorted and chained into loops. Expected O(n + k log k) for n edges in and k out. Unlike
 * a polygon union, it never splits edges that cross. */
#include "draw/merge_outlines.h"

#include <assert.h>

#include "base/hash_table.h"
#include "geom/predicates.h"

struct edge_end {
    vec2 at;
    vec2 direction; /* in lowest terms, toward greater x, then y; 0,0 marks a free slot */
    int64_t count;
};

struct outline_edge {
    vec2 from, to;
    size_t taken; /* in the first of those that start at one point: how many of them are used */
};

typedef ARRAY(struct outline_edge) segment_array;

static bool is_free(const struct edge_end *end)
{
    return end->direction.x == 0 && end->direction.y == 0;
}

static void add_end(struct cell_outline *outline, struct edge_end end)
{
    uint64_t hash = hash_number((uint64_t)end.direction.x, (uint64_t)end.at.x);
    hash = hash_number(hash + (uint64_t)end.direction.y, (uint64_t)end.at.y);
    struct edge_end *slot;
    do {
        slot = &outline->table[hash++ & (outline->capacity - 1)];
    } while (!is_free(slot) &&
             !(vec_equal(slot->at, end.at) && vec_equal(slot->direction, end.direction)));
    outline->used += is_free(slot);
    outline->ends -= slot->count != 0;
    end.count += slot->count;
    outline->ends += end.count != 0;
    *slot = end;
}

/* Makes room for one more edge. Ends that have cancelled are dropped here. */
static bool make_room(struct cell_outline *outline)
{
    if (outline->used < outline->capacity / 4 * 3) {
        return true;
    }
    struct cell_outline fresh = {.capacity = 256};
    while (fresh.capacity < outline->ends * 2) {
        fresh.capacity *= 2;
    }
    fresh.table = calloc(fresh.capacity, sizeof *fresh.table);
    if (!fresh.table) {
        return false;
    }
    for (size_t i = 0; i < outline->capacity; i++) {
        if (outline->table[i].count != 0) {
            add_end(&fresh, outline->table[i]);
        }
    }
    free(outline->table);
    *outline = fresh;
    return true;
}

static vec2 direction_of(vec2 step)
{
    if (step.x == 0 || step.y == 0) {
        return step.x != 0 ? (vec2){1, 0} : (vec2){0, 1};
    }
    int64_t divisor = gcd64(step.x, step.y) * sign_of(step.x);
    return (vec2){step.x / divisor, step.y / divisor};
}

static int winding_of(struct ring ring)
{
    double area = 0;
    for (size_t i = 2; i < ring.count; i++) {
        area += (double)cross(vec_sub(ring.points[i - 1], ring.points[0]),
                              vec_sub(ring.points[i], ring.points[0]));
    }
    return area < 0 ? -1 : 1;
}

bool cell_outline_add(struct cell_outline *outline, const struct collide_shape *part)
{
    assert(cell_outline_takes(part));
    struct ring ring = part_ring(part, 0);
    int winding = winding_of(ring);
    for (size_t i = 1; i < ring.count; i++) {
        if (!make_room(outline)) {
            return false;
        }
        vec2 direction = direction_of(vec_sub(ring.points[i], ring.points[i - 1]));
        add_end(outline, (struct edge_end){ring.points[i - 1], direction, winding});
        add_end(outline, (struct edge_end){ring.points[i], direction, -winding});
    }
    return true;
}

/* By line, and then along it. */
static int compare_ends(const void *a, const void *b)
{
    const struct edge_end *first = a;
    const struct edge_end *second = b;
    int order = vec_compare(&first->direction, &second->direction);
    if (order == 0) {
        order = sign_of(cross(first->direction, vec_sub(first->at, second->at)));
    }
    return order ? order : vec_compare(&first->at, &second->at);
}

static int compare_segments(const void *a, const void *b)
{
    const struct outline_edge *first = a;
    const struct outline_edge *second = b;
    int order = vec_compare(&first->from, &second->from);
    return order ? order : vec_compare(&first->to, &second->to);
}

/* Spoils the table. The counts on a line sum to 0, so no segment runs from one line to the next. */
static bool list_segments(struct cell_outline *outline, segment_array *segments)
{
    ARRAY(struct edge_end) ends = {outline->table, 0, outline->capacity};
    for (size_t i = 0; i < outline->capacity; i++) {
        if (outline->table[i].count != 0) {
            ends.items[ends.count++] = outline->table[i];
        }
    }
    ARRAY_SORT(&ends, compare_ends);
    int64_t running = 0;
    for (size_t i = 1; i < ends.count; i++) {
        running += ends.items[i - 1].count;
        vec2 a = ends.items[i - 1].at;
        vec2 b = ends.items[i].at;
        struct outline_edge segment =
            running > 0 ? (struct outline_edge){a, b, 0} : (struct outline_edge){b, a, 0};
        for (int64_t copy = 0; copy < llabs(running); copy++) {
            if (!ARRAY_PUSH(segments, segment)) {
                return false;
            }
        }
    }
    ARRAY_SORT(segments, compare_segments);
    return true;
}

/* Uses up a segment that starts at the point, or gives NULL when none is left. */
static const struct outline_edge *take_segment(segment_array *segments, vec2 from)
{
    size_t first = 0;
    for (size_t end = segments->count - 1; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (vec_compare(&segments->items[middle].from, &from) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    size_t next = first + segments->items[first].taken;
    if (next == segments->count || !vec_equal(segments->items[next].from, from)) {
        return NULL;
    }
    segments->items[first].taken++;
    return &segments->items[next];
}

/* As many segments leave each point as reach it, so a walk can only end where it began. */
static bool chain(segment_array *segments, struct arena *arena, ring_array *loops)
{
    vec2 *points = ARENA_NEW(arena, vec2, segments->count + 1);
    for (size_t i = 0; points && i < segments->count; i++) {
        size_t count = 0;
        const struct outline_edge *segment = take_segment(segments, segments->items[i].from);
        for (; segment; segment = take_segment(segments, segment->to)) {
            points[count++] = segment->from;
        }
        if (count > 0 && !ARRAY_PUSH_IN(arena, loops, (struct ring){points, count})) {
            return false;
        }
        points += count;
    }
    return points != NULL;
}

bool cell_outline_drain(struct cell_outline *outline, struct arena *arena, ring_array *loops)
{
    segment_array segments = {0};
    *loops = (ring_array){0};
    bool ok = list_segments(outline, &segments) && chain(&segments, arena, loops);
    free(segments.items);
    free(outline->table);
    *outline = (struct cell_outline){0};
    return ok;
}
