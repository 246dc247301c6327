#include "geom/edge_walk.h"

#include <assert.h>
#include <string.h>

#include "geom/shape_iter.h"

enum {
    FEW_EVENTS = 12,
    FINE_STEP = 700 /* on each axis, so under 1e-6 in all */
};

void edge_walk_begin(struct edge_walk *walk, vec2 a, vec2 b)
{
    assert(!vec_equal(a, b));
    walk->a = a;
    walk->b = b;
    walk->parts.count = walk->events.count = walk->next_event = 0;
    memset(walk->counts, 0, sizeof walk->counts);
    walk->at = (struct fraction){0, 1};
    walk->started = false;
}

static void tally(struct edge_walk *walk, unsigned slot, unsigned bits, int change)
{
    for (; bits; bits &= bits - 1) {
        walk->counts[slot][__builtin_ctz(bits)] += change;
    }
}

static void add_event(struct edge_walk *walk, struct fraction at, unsigned flips, unsigned along,
                      int joining)
{
    struct walk_event event = {at, (uint32_t)walk->parts.count, (uint8_t)flips, (uint8_t)along,
                               (int8_t)joining};
    (void)ARRAY_PUSH_IN(walk->scratch, &walk->events, event);
}

/* The edge lies on the walk's line. Gives whether they share an interval. */
static bool add_collinear(struct edge_walk *walk, unsigned slot, const vec2 edge[2], unsigned along)
{
    vec2 direction = vec_sub(walk->b, walk->a);
    int128 length = dot(direction, direction);
    int128 first = dot(vec_sub(edge[0], walk->a), direction);
    int128 second = dot(vec_sub(edge[1], walk->a), direction);
    int128 from = first < second ? first : second;
    int128 to = first < second ? second : first;
    if (from == to || from >= length || to <= 0) {
        return false;
    }
    if (from > 0) {
        add_event(walk, (struct fraction){from, length}, 0, along, 1);
    } else {
        tally(walk, slot, along, 1);
    }
    if (to < length) {
        add_event(walk, (struct fraction){to, length}, 0, along, -1);
    }
    return true;
}

/* What the edges of one part do to the sides that it fills. */
struct flips {
    unsigned at_start; /* from the point beside a to the first interval */
    unsigned on_the_way;
    unsigned at_end; /* from the point beside b to the last interval, seen backward */
    bool any;        /* something happens along the walk */
};

static void add_edge(struct edge_walk *walk, unsigned slot, const vec2 edge[2], bool of_area,
                     struct flips *flips)
{
    int first = orient(walk->a, walk->b, edge[0]);
    int second = orient(walk->a, walk->b, edge[1]);
    if (first == 0 && second == 0) {
        flips->any |= add_collinear(walk, slot, edge, of_area ? WALK_ALONG_AREA : WALK_ALONG_PATH);
    } else if (first == second || !of_area) {
        return;
    } else {
        /* A vertex on the line lies to the right of the line's left side, and to the left of its
         * right side. */
        unsigned sides = ((first > 0) != (second > 0) ? SIDE_LEFT : 0U) |
                         ((first < 0) != (second < 0) ? SIDE_RIGHT : 0U);
        struct fraction at = fraction_of_crossing(walk->a, walk->b, edge[0], edge[1]);
        if (at.num > 0 && at.num < at.den) {
            add_event(walk, at, sides, 0, 0);
            flips->on_the_way ^= sides;
            flips->any = true;
            return;
        }
    }
    flips->at_start ^= sides_across_edge(edge, walk->a, vec_sub(walk->b, walk->a));
    flips->at_end ^= sides_across_edge(edge, walk->b, vec_sub(walk->a, walk->b));
}

/* The sides of the first interval that an area fills. */
static unsigned first_sides(struct edge_walk *walk, const struct collide_shape *part,
                            const struct flips *flips)
{
    if (!part->index) {
        return (part_fills_beside(part, walk->a, NULL) ? BOTH_SIDES : 0U) ^ flips->at_start;
    }
    size_t memo = 0;
    while (memo + 1 < WALK_MEMOS && walk->memos[memo].part && walk->memos[memo].part != part) {
        memo++;
    }
    struct reference_point *ends = walk->memos[memo].ends;
    bool end_is_nearer =
        chebyshev_distance(ends[1].point, walk->a) < chebyshev_distance(ends[0].point, walk->a);
    const struct reference_point *nearer = end_is_nearer ? &ends[1] : &ends[0];
    bool filled = part_fills_beside(part, walk->a, walk->memos[memo].part == part ? nearer : NULL);
    unsigned sides = (filled ? BOTH_SIDES : 0U) ^ flips->at_start;
    /* The crossings on the way give the parity at b too, so the next edge needs no long ray. */
    bool left_at_end = (sides ^ flips->on_the_way) & SIDE_LEFT;
    walk->memos[memo].part = part;
    ends[0] = (struct reference_point){walk->a, filled};
    ends[1] = (struct reference_point){walk->b, left_at_end != ((flips->at_end & SIDE_RIGHT) != 0)};
    return sides;
}

enum walk_summary edge_walk_add(struct edge_walk *walk, unsigned slot,
                                const struct collide_shape *shape)
{
    assert(slot < WALK_SHAPES && !walk->started);
    enum walk_summary summary = WALK_CLEAR;
    struct probe probe = probe_segment(walk->a, walk->b, 0);
    struct part_cursor parts;
    parts_begin(&parts, shape, probe);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        bool area = part->core == CORE_AREA;
        struct flips flips = {0};
        struct edge_cursor edges;
        edges_begin(&edges, part, probe);
        for (const vec2 *e; (e = edges_next(&edges));) {
            add_edge(walk, slot, e, area, &flips);
        }
        unsigned sides = area ? first_sides(walk, part, &flips) : 0;
        tally(walk, slot, sides, 1);
        if (flips.any) {
            (void)ARRAY_PUSH_IN(walk->scratch, &walk->parts, (struct walk_part){slot, sides});
            summary = WALK_MIXED;
        } else if (sides) {
            return WALK_BURIED;
        }
    }
    return summary;
}

static int compare_events(const void *a, const void *b)
{
    return fraction_compare(((const struct walk_event *)a)->at, ((const struct walk_event *)b)->at);
}

static void sort_events(struct edge_walk *walk)
{
    if (walk->events.count > FEW_EVENTS) {
        ARRAY_SORT(&walk->events, compare_events);
        return;
    }
    struct walk_event *events = walk->events.items;
    for (size_t i = 1; i < walk->events.count; i++) {
        struct walk_event event = events[i];
        size_t k = i;
        for (; k > 0 && compare_events(&events[k - 1], &event) > 0; k--) {
            events[k] = events[k - 1];
        }
        events[k] = event;
    }
}

static void apply(struct edge_walk *walk, const struct walk_event *event)
{
    struct walk_part *part = &walk->parts.items[event->part];
    tally(walk, part->shape, event->flips & part->sides, -1);
    part->sides ^= event->flips;
    tally(walk, part->shape, event->flips & part->sides, 1);
    tally(walk, part->shape, event->along, event->joining);
}

bool edge_walk_next(struct edge_walk *walk, struct walk_interval *out)
{
    if (walk->scratch->failed || walk->at.num == walk->at.den) {
        return false;
    }
    if (!walk->started) {
        sort_events(walk);
        walk->started = true;
    }
    for (unsigned slot = 0; slot < WALK_SHAPES; slot++) {
        out->cover[slot] = 0;
        for (unsigned bit = 0; bit < COUNT_OF(walk->counts[slot]); bit++) {
            out->cover[slot] |= (unsigned)(walk->counts[slot][bit] > 0) << bit;
        }
    }
    const struct walk_event *events = walk->events.items;
    out->from = walk->at;
    walk->at = walk->next_event < walk->events.count ? events[walk->next_event].at
                                                     : (struct fraction){1, 1};
    out->to = walk->at;
    while (walk->next_event < walk->events.count &&
           fraction_compare(events[walk->next_event].at, walk->at) == 0) {
        apply(walk, &events[walk->next_event++]);
    }
    return true;
}

/* Rounds the place t to fixed point. Where the edge passes exactly through a position close by, the
 * next toward a or toward b is taken, since a point beside the edge would tilt the piece and spoil
 * exact ties along it. */
static vec2 snap(vec2 a, vec2 b, struct fraction t, bool toward_b)
{
    if (t.num == 0 || t.num == t.den) {
        return t.num ? b : a;
    }
    vec2 span = vec_sub(b, a);
    int64_t steps = gcd64(span.x, span.y);
    vec2 step = {span.x / steps, span.y / steps};
    if (llabs(step.x) > FINE_STEP || llabs(step.y) > FINE_STEP) {
        return fraction_point(a, b, t);
    }
    struct fraction rest = {t.den - t.num, t.den};
    int64_t taken = toward_b ? steps - (int64_t)fraction_floor(rest, (uint64_t)steps)
                             : (int64_t)fraction_floor(t, (uint64_t)steps);
    return (vec2){a.x + taken * step.x, a.y + taken * step.y};
}

bool edge_walk_next_exposed(struct edge_walk *walk, vec_array *ends)
{
    bool was_exposed = walk->started && walk->exposed;
    struct walk_interval s;
    if (!edge_walk_next(walk, &s)) {
        return false;
    }
    walk->exposed = (s.cover[0] & BOTH_SIDES) != BOTH_SIDES;
    if (walk->exposed && !was_exposed && ARRAY_ROOM_IN(walk->scratch, ends, 2)) {
        ends->items[ends->count++] = snap(walk->a, walk->b, s.from, false);
        ends->items[ends->count++] = walk->b;
    } else if (was_exposed && !walk->exposed) {
        ends->items[ends->count - 1] = snap(walk->a, walk->b, s.from, true);
    }
    return true;
}

void edge_walk_exposed(struct edge_walk *walk, const struct collide_shape *shape,
                       const vec2 edge[2], vec_array *ends)
{
    if (vec_equal(edge[0], edge[1])) {
        return;
    }
    edge_walk_begin(walk, edge[0], edge[1]);
    for (bool more = edge_walk_add(walk, 0, shape) != WALK_BURIED; more;) {
        more = edge_walk_next_exposed(walk, ends);
    }
}
