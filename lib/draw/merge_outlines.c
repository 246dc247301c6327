/* Every edge counts +1 where it starts and -1 where it stops, on its own line. With all areas wound
 * one way, the counts of shared and continued edges cancel, and the rest spell the outline. */
#include "draw/merge_outlines.h"

#include "geom/predicates.h"

struct edge_end {
    vec2 at;
    vec2 direction; /* in lowest terms, toward greater x, then y; 0,0 marks a free slot */
    int64_t count;
};

struct segment {
    vec2 from, to;
    size_t taken; /* in the first of those that start at one point: how many of them are used */
};

typedef ARRAY(struct segment) segment_array;

static bool is_free(const struct edge_end *end)
{
    return end->direction.x == 0 && end->direction.y == 0;
}

static uint64_t mix(uint64_t hash, int64_t value)
{
    hash = (hash ^ (uint64_t)value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 32);
}

static void tally(struct merger *merger, struct edge_end end)
{
    uint64_t hash = mix(mix(mix(mix(0, end.at.x), end.at.y), end.direction.x), end.direction.y);
    struct edge_end *slot;
    do {
        slot = &merger->table[hash++ & (merger->capacity - 1)];
    } while (!is_free(slot) &&
             !(vec_equal(slot->at, end.at) && vec_equal(slot->direction, end.direction)));
    merger->used += is_free(slot);
    merger->ends -= slot->count != 0;
    end.count += slot->count;
    merger->ends += end.count != 0;
    *slot = end;
}

/* Makes room for one more edge. Ends that have cancelled are dropped here. */
static bool make_room(struct merger *merger)
{
    if (merger->used < merger->capacity / 4 * 3) {
        return true;
    }
    struct merger fresh = {.capacity = 256};
    while (fresh.capacity < merger->ends * 2) {
        fresh.capacity *= 2;
    }
    fresh.table = calloc(fresh.capacity, sizeof *fresh.table);
    if (!fresh.table) {
        return false;
    }
    for (size_t i = 0; i < merger->capacity; i++) {
        if (merger->table[i].count != 0) {
            tally(&fresh, merger->table[i]);
        }
    }
    free(merger->table);
    *merger = fresh;
    return true;
}

static vec2 direction_of(vec2 step)
{
    if (step.x == 0 || step.y == 0) {
        return (vec2){step.x != 0, step.x == 0};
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

bool merger_add(struct merger *merger, const struct collide_shape *part)
{
    struct ring ring = part_ring(part, 0);
    int winding = winding_of(ring);
    for (size_t i = 1; i < ring.count; i++) {
        if (!make_room(merger)) {
            return false;
        }
        vec2 direction = direction_of(vec_sub(ring.points[i], ring.points[i - 1]));
        tally(merger, (struct edge_end){ring.points[i - 1], direction, winding});
        tally(merger, (struct edge_end){ring.points[i], direction, -winding});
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
    const struct segment *first = a;
    const struct segment *second = b;
    int order = vec_compare(&first->from, &second->from);
    return order ? order : vec_compare(&first->to, &second->to);
}

/* Spoils the table. The counts on a line sum to 0, so no segment runs from one line to the next. */
static bool list_segments(struct merger *merger, segment_array *segments)
{
    ARRAY(struct edge_end) ends = {merger->table, 0, merger->capacity};
    for (size_t i = 0; i < merger->capacity; i++) {
        if (merger->table[i].count != 0) {
            ends.items[ends.count++] = merger->table[i];
        }
    }
    ARRAY_SORT(&ends, compare_ends);
    int64_t running = 0;
    for (size_t i = 1; i < ends.count; i++) {
        running += ends.items[i - 1].count;
        vec2 a = ends.items[i - 1].at;
        vec2 b = ends.items[i].at;
        for (int64_t copy = 0; copy < llabs(running); copy++) {
            if (!ARRAY_PUSH(segments,
                            (struct segment){running > 0 ? a : b, running > 0 ? b : a, 0})) {
                return false;
            }
        }
    }
    ARRAY_SORT(segments, compare_segments);
    return true;
}

/* Uses up a segment that starts at the point, or gives NULL when none is left. */
static const struct segment *take_segment(segment_array *segments, vec2 from)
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
        const struct segment *segment = take_segment(segments, segments->items[i].from);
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

bool merger_drain(struct merger *merger, struct arena *arena, ring_array *loops)
{
    segment_array segments = {0};
    *loops = (ring_array){0};
    bool ok = list_segments(merger, &segments) && chain(&segments, arena, loops);
    free(segments.items);
    merger_free(merger);
    return ok;
}

void merger_free(struct merger *merger)
{
    free(merger->table);
    *merger = (struct merger){0};
}
