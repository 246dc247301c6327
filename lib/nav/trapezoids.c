/* Trapezoidal (vertical) decomposition by a plane sweep along x, with a skip list as the status and
 * union-find over the trapezoids. For n edges and samples and k crossings it takes O((n + k) log n)
 * expected time.
 *
 * Unlike Bentley-Ottmann, the line stops only at the integer x of a vertex or a sample. A crossing
 * needs no coordinates and starts no portal: neighbours are swapped until the status is in order
 * again. So a "trapezoid" is convex but may have more corners. No point-location structure is kept,
 * since the sweep locates the samples as it passes them. */
#include "nav/trapezoids.h"

#include "base/heap.h"
#include "base/union_find.h"
#include "geom/predicates.h"
#include "nav/crossings.h"
#include "nav/sweep_status.h"

#define FAR (4 * FIXED_MAX)
#define MANY_CROSSINGS ((size_t)1000000) /* past which all are counted before the sweep goes on */

/* A stretch of the sweep line that is blocked by a vertex, or by vertical edges that overlap. */
struct plane_event {
    int64_t low, high;
    size_t first, end; /* the edges that begin on it */
};

/* Its arrays are on the heap, where they grow in place and are given back after the sweep. */
struct plane_sweep {
    struct trapezoid_map *map;
    struct arena *arena;
    const obstacle_edge_array *edges;
    size_t next_edge;
    int64_t x;
    struct sweep_status status;
    heap swaps; /* of x and slot; an entry is stale unless the slot is due then */
    heap ends;  /* of x and y */
    size_t crossings;
    bool has_counted;
    ARRAY(const struct obstacle_edge *) passing, touching; /* at the present event */

    /* The portal above the last event, whose top is not known yet. */
    bool is_open;
    uint32_t open_slot;
    struct nav_portal open;
};

static struct status_slot *slot_at(const struct plane_sweep *sweep, uint32_t at)
{
    return &sweep->status.slots.items[at];
}

static int64_t height(const struct obstacle_edge *edge, int64_t x)
{
    return segment_floor_at(edge->a, edge->b, x);
}

/* 1 when the point is above the edge, 0 on it, and -1 below. */
static int side(const struct obstacle_edge *edge, int64_t x, int64_t y)
{
    return orient(edge->a, edge->b, (vec2){x, y});
}

/* 1 when y is above the edge that tops a slot's gap, 0 on it, and -1 below it or if there is
 * none. */
static int ceiling_side(const struct plane_sweep *sweep, uint32_t at, int64_t y)
{
    uint32_t next = slot_at(sweep, at)->next[0];
    return next == STATUS_END ? -1 : side(slot_at(sweep, next)->edge, sweep->x, y);
}

/* The first integer x past the crossing of two neighbours, or NEVER if they stay in order. */
static int64_t swap_x(const struct obstacle_edge *lower, const struct obstacle_edge *upper)
{
    bool swaps = lower->b.x < upper->b.x ? side(upper, lower->b.x, lower->b.y) > 0
                                         : side(lower, upper->b.x, upper->b.y) < 0;
    if (!swaps) {
        return NEVER;
    }
    struct fraction t = fraction_of_crossing(lower->a, lower->b, upper->a, upper->b);
    int64_t width = lower->b.x - lower->a.x;

    /* Floating point comes within a few parts in 2^53, which nearly always tells the whole part. */
    double guess = (double)t.num / (double)t.den * (double)width;
    int64_t least = (int64_t)(guess * (1 - 0x1p-50));
    bool is_sure = least == (int64_t)(guess * (1 + 0x1p-50));
    return lower->a.x + 1 + (is_sure ? least : (int64_t)fraction_floor(t, (uint64_t)width));
}

static bool schedule_swap(struct plane_sweep *sweep, uint32_t at)
{
    struct status_slot *slot = slot_at(sweep, at);
    slot->due = at == STATUS_END || slot->next[0] == STATUS_END
                    ? NEVER
                    : swap_x(slot->edge, slot_at(sweep, slot->next[0])->edge);
    return slot->due == NEVER || heap_push(&sweep->swaps, NULL, slot->due, at);
}

static void join_edges(struct plane_sweep *sweep, const struct obstacle_edge *const *edges,
                       size_t count)
{
    bool has_one_owner = true;
    for (size_t i = 1; i < count; i++) {
        has_one_owner = has_one_owner && edges[i]->owner == edges[0]->owner;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)(edges[i] - sweep->edges->items);
        if (has_one_owner) {
            union_find_merge(sweep->map->joined, number,
                             (uint32_t)(edges[0] - sweep->edges->items));
        } else {
            sweep->map->meets_other_owner[number] = true;
        }
    }
}

static void join_pair(struct plane_sweep *sweep, const struct obstacle_edge *a,
                      const struct obstacle_edge *b)
{
    if (sweep->map->has_portals) {
        join_edges(sweep, (const struct obstacle_edge *[]){a, b}, 2);
    }
}

/* Sweeping past MAX_CROSSINGS takes far longer than counting that there are so many. */
static bool add_crossings(struct plane_sweep *sweep, size_t count)
{
    sweep->crossings += count;
    if (sweep->has_counted || sweep->crossings <= MANY_CROSSINGS) {
        return true;
    }
    sweep->has_counted = true;
    size_t least;
    bool ok = crossings_at_least(sweep->edges, &least);
    sweep->crossings = least > MAX_CROSSINGS ? least : sweep->crossings;
    return ok;
}

/* A swap closes the gap between two edges, and opens one that no portal leads into. */
static bool swap_until_sorted(struct plane_sweep *sweep)
{
    while (sweep->swaps.count && sweep->swaps.items[0].key <= sweep->x &&
           sweep->crossings <= MAX_CROSSINGS) {
        struct heap_entry swap = heap_pop(&sweep->swaps);
        struct status_slot *lower = slot_at(sweep, (uint32_t)swap.value);
        if (lower->due != swap.key) {
            continue;
        }
        struct status_slot *upper = slot_at(sweep, lower->next[0]);
        const struct obstacle_edge *rising = lower->edge;
        lower->edge = upper->edge;
        upper->edge = rising;
        join_pair(sweep, lower->edge, rising);
        lower->trapezoid = NO_TRAPEZOID;
        lower->due = NEVER;
        if (!add_crossings(sweep, 1) || !schedule_swap(sweep, lower->previous) ||
            !schedule_swap(sweep, lower->next[0])) {
            return false;
        }
    }
    return true;
}

/* Gives the trapezoid of a slot's gap, and numbers it if this is its first use. */
static bool trapezoid_at(struct plane_sweep *sweep, uint32_t at, uint32_t *trapezoid)
{
    struct status_slot *slot = slot_at(sweep, at);
    if (slot->trapezoid == NO_TRAPEZOID) {
        uint32_t fresh = (uint32_t)sweep->map->component_of.count;
        if (!ARRAY_PUSH_IN(sweep->arena, &sweep->map->component_of, fresh)) {
            return false;
        }
        slot->trapezoid = fresh;
    }
    *trapezoid = slot->trapezoid;
    return true;
}

static bool close_portal(struct plane_sweep *sweep, int64_t high)
{
    sweep->is_open = false;
    sweep->open.high = high;
    union_find_merge(sweep->map->component_of.items, sweep->open.left, sweep->open.right);
    return !sweep->map->has_portals ||
           ARRAY_PUSH_IN(sweep->arena, &sweep->map->portals, sweep->open);
}

static bool close_portal_at_ceiling(struct plane_sweep *sweep)
{
    if (!sweep->is_open) {
        return true;
    }
    uint32_t next = slot_at(sweep, sweep->open_slot)->next[0];
    return close_portal(sweep,
                        next == STATUS_END ? FAR : height(slot_at(sweep, next)->edge, sweep->x));
}

static bool open_portal(struct plane_sweep *sweep, uint32_t at, uint32_t left, int64_t low)
{
    assert(!sweep->is_open);
    sweep->is_open = true;
    sweep->open_slot = at;
    sweep->open = (struct nav_portal){.x = sweep->x, .low = low, .left = left};
    return trapezoid_at(sweep, at, &sweep->open.right);
}

/* Ends the trapezoid in a slot's gap and starts another, with a portal from `low` upward. */
static bool split_gap(struct plane_sweep *sweep, uint32_t at, int64_t low)
{
    uint32_t left;
    if (!trapezoid_at(sweep, at, &left)) {
        return false;
    }
    slot_at(sweep, at)->trapezoid = NO_TRAPEZOID;
    return open_portal(sweep, at, left, low);
}

/* Adds the portal under an event. It is open already if a lower event lies in the same gap. */
static bool pass_below(struct plane_sweep *sweep, uint32_t at, const struct plane_event *event)
{
    if (!sweep->is_open || sweep->open_slot != at) {
        int64_t low = at == STATUS_END ? -FAR : height(slot_at(sweep, at)->edge, sweep->x);
        if (!close_portal_at_ceiling(sweep) || !split_gap(sweep, at, low)) {
            return false;
        }
    }
    return close_portal(sweep, event->low);
}

static bool starts_below(const struct obstacle_edge *fresh, const struct obstacle_edge *old)
{
    int start = orient(old->a, old->b, fresh->a);
    return (start ? start : orient(old->a, old->b, fresh->b)) < 0;
}

/* Merges the edges that pass through the event with those that begin on it, into the slots after
 * `at`. Gives the last of these slots. */
static uint32_t fill_slots(struct plane_sweep *sweep, uint32_t at, const struct plane_event *event)
{
    size_t old = 0;
    size_t next = event->first;
    while (old < sweep->passing.count || next < event->end) {
        const struct obstacle_edge *edge = next < event->end ? &sweep->edges->items[next] : NULL;
        if (edge && edge->b.x == sweep->x) {
            next++;
            continue;
        }
        if (edge &&
            (old == sweep->passing.count || starts_below(edge, sweep->passing.items[old]))) {
            next++;
        } else {
            edge = sweep->passing.items[old++];
        }
        at = slot_at(sweep, at)->next[0];
        slot_at(sweep, at)->edge = edge;
        slot_at(sweep, at)->trapezoid = NO_TRAPEZOID;
    }
    return at;
}

/* Does just one edge end on the event, and just one go on from there? */
static bool is_bend(const struct plane_sweep *sweep, uint32_t below,
                    const struct plane_event *event)
{
    uint32_t at = slot_at(sweep, below)->next[0];
    if (event->end != event->first + 1 || at == STATUS_END) {
        return false;
    }
    const struct obstacle_edge *fresh = &sweep->edges->items[event->first];
    return fresh->b.x > sweep->x && vec_equal(slot_at(sweep, at)->edge->b, fresh->a) &&
           ceiling_side(sweep, at, event->high) < 0;
}

/* Most events of a curve are bends. The trapezoid on the inside of one stays convex, and so goes
 * on; without portals both do. */
static bool pass_bend(struct plane_sweep *sweep, uint32_t below, const struct plane_event *event)
{
    uint32_t at = slot_at(sweep, below)->next[0];
    struct status_slot *slot = slot_at(sweep, at);
    const struct obstacle_edge *fresh = &sweep->edges->items[event->first];
    int turn = sweep->map->has_portals ? side(slot->edge, fresh->b.x, fresh->b.y) : 0;
    bool ends_below = turn > 0 || (sweep->is_open && sweep->open_slot == below);
    bool ok = ends_below ? pass_below(sweep, below, event) : close_portal_at_ceiling(sweep);
    if (!ok) {
        return false;
    }
    join_pair(sweep, slot->edge, fresh);
    slot->edge = fresh;
    if (turn < 0 && !split_gap(sweep, at, event->high)) {
        return false;
    }
    return schedule_swap(sweep, below) && schedule_swap(sweep, at);
}

/* Joins the edges that begin on the event, and those in the slots after `at` up to `top`. */
static bool join_at_event(struct plane_sweep *sweep, uint32_t at, uint32_t top,
                          const struct plane_event *event)
{
    sweep->touching.count = 0;
    bool ok = true;
    while (ok && at != top) {
        at = slot_at(sweep, at)->next[0];
        ok = ARRAY_PUSH(&sweep->touching, slot_at(sweep, at)->edge);
    }
    for (size_t i = event->first; ok && i < event->end; i++) {
        ok = ARRAY_PUSH(&sweep->touching, &sweep->edges->items[i]);
    }
    join_edges(sweep, sweep->touching.items, sweep->touching.count);
    return ok;
}

/* Replaces the edges that touch the event with those that go on to its right. The gaps between the
 * new edges start trapezoids without portals, because the event blocks their left sides. */
static bool pass_event(struct plane_sweep *sweep, const struct plane_event *event)
{
    uint32_t below[STATUS_LEVELS];
    status_search(&sweep->status, (vec2){sweep->x, event->low}, below);
    if (is_bend(sweep, below[0], event)) {
        return pass_bend(sweep, below[0], event);
    }
    if (!pass_below(sweep, below[0], event)) {
        return false;
    }

    size_t had = 0;
    uint32_t top = below[0];
    sweep->passing.count = 0;
    for (; ceiling_side(sweep, top, event->high) >= 0; had++) {
        top = slot_at(sweep, top)->next[0];
        const struct obstacle_edge *edge = slot_at(sweep, top)->edge;
        if (edge->b.x > sweep->x && !ARRAY_PUSH(&sweep->passing, edge)) {
            return false;
        }
    }
    if (!add_crossings(sweep, sweep->passing.count) ||
        (sweep->map->has_portals && !join_at_event(sweep, below[0], top, event))) {
        return false;
    }
    uint32_t left = sweep->open.left;
    if (had && !trapezoid_at(sweep, top, &left)) {
        return false;
    }

    size_t needed = sweep->passing.count;
    for (size_t i = event->first; i < event->end; i++) {
        needed += sweep->edges->items[i].b.x > sweep->x;
    }
    for (; had > needed; had--) {
        status_remove(&sweep->status, below);
    }
    for (; had < needed; had++) {
        if (!status_insert(&sweep->status, below)) {
            return false;
        }
    }
    top = fill_slots(sweep, below[0], event);
    for (uint32_t at = below[0]; at != top; at = slot_at(sweep, at)->next[0]) {
        if (!schedule_swap(sweep, at)) {
            return false;
        }
    }
    return schedule_swap(sweep, top) && open_portal(sweep, top, left, event->high);
}

/* The y of the lowest edge still to begin on the sweep line, or NEVER. */
static int64_t next_start(const struct plane_sweep *sweep)
{
    const obstacle_edge_array *edges = sweep->edges;
    size_t i = sweep->next_edge;
    return i < edges->count && edges->items[i].a.x == sweep->x ? edges->items[i].a.y : NEVER;
}

static int64_t next_end(const struct plane_sweep *sweep)
{
    const heap *ends = &sweep->ends;
    return ends->count && ends->items[0].key == sweep->x ? ends->items[0].value : NEVER;
}

static bool pass_events(struct plane_sweep *sweep)
{
    for (int64_t low; (low = min64(next_start(sweep), next_end(sweep))) != NEVER;) {
        struct plane_event event = {low, low, sweep->next_edge, 0};
        while (next_start(sweep) <= event.high) {
            const struct obstacle_edge *edge = &sweep->edges->items[sweep->next_edge++];
            assert(edge->a.y >= low && vec_compare(&edge->a, &edge->b) <= 0); /* normalised */
            if (edge->b.x == sweep->x) {
                event.high = max64(event.high, edge->b.y);
            } else if (!heap_push(&sweep->ends, NULL, edge->b.x, edge->b.y)) {
                return false;
            }
        }
        while (next_end(sweep) <= event.high) {
            heap_pop(&sweep->ends);
        }
        event.end = sweep->next_edge;
        if (!pass_event(sweep, &event)) {
            return false;
        }
    }
    return close_portal_at_ceiling(sweep);
}

static bool run_sweep(struct plane_sweep *sweep, const vec_array *samples,
                      const vec2 *const *sample)
{
    const vec2 *const *samples_end = sample + samples->count;
    while (sweep->crossings <= MAX_CROSSINGS) {
        int64_t x = sample < samples_end ? (*sample)->x : NEVER;
        if (sweep->next_edge < sweep->edges->count) {
            x = min64(x, sweep->edges->items[sweep->next_edge].a.x);
        }
        sweep->x = sweep->ends.count ? min64(x, sweep->ends.items[0].key) : x;
        if (sweep->x == NEVER) {
            break;
        }
        if (!swap_until_sorted(sweep)) {
            return false;
        }
        for (; sample < samples_end && (*sample)->x == sweep->x; sample++) {
            uint32_t below[STATUS_LEVELS];
            status_search(&sweep->status, **sample, below);
            assert(ceiling_side(sweep, below[0], (*sample)->y) != 0); /* a sample is on no edge */
            if (!trapezoid_at(sweep, below[0],
                              &sweep->map->trapezoid_of[*sample - samples->items])) {
                return false;
            }
        }
        if (sweep->crossings <= MAX_CROSSINGS && !pass_events(sweep)) {
            return false;
        }
    }
    return true;
}

static int by_place(const void *a, const void *b)
{
    return vec_compare(*(const vec2 *const *)a, *(const vec2 *const *)b);
}

static bool sort_and_sweep(struct plane_sweep *sweep, const vec_array *samples)
{
    const vec2 **sorted = malloc((samples->count + 1) * sizeof *sorted);
    bool ok = sorted && ARRAY_PUSH(&sweep->status.slots,
                                   (struct status_slot){.due = NEVER, .trapezoid = NO_TRAPEZOID});
    if (ok) {
        for (size_t i = 0; i < samples->count; i++) {
            sorted[i] = &samples->items[i];
        }
        qsort(sorted, samples->count, sizeof *sorted, by_place);
        ok = run_sweep(sweep, samples, sorted);
    }
    free(sorted);
    free(sweep->status.slots.items);
    free(sweep->swaps.items);
    free(sweep->ends.items);
    free(sweep->passing.items);
    free(sweep->touching.items);
    return ok;
}

static bool prepare_portals(struct trapezoid_map *map, struct arena *arena, size_t edges)
{
    map->joined = ARENA_NEW(arena, uint32_t, edges + 1);
    map->meets_other_owner = ARENA_NEW(arena, bool, edges + 1);
    for (uint32_t i = 0; map->joined && i < edges; i++) {
        map->joined[i] = i;
    }
    return !arena->failed && ARRAY_ROOM_IN(arena, &map->portals, 2 * edges); /* usually enough */
}

bool trapezoid_map_build(struct trapezoid_map *map, struct arena *arena,
                         const obstacle_edge_array *edges, const vec_array *samples,
                         bool with_portals, struct collide_error *err)
{
    *map = (struct trapezoid_map){.trapezoid_of = ARENA_NEW(arena, uint32_t, samples->count + 1),
                                  .has_portals = with_portals};
    struct plane_sweep sweep = {.map = map, .arena = arena, .edges = edges};
    if (!map->trapezoid_of || (with_portals && !prepare_portals(map, arena, edges->count)) ||
        !sort_and_sweep(&sweep, samples)) {
        return error_memory(err);
    }
    if (sweep.crossings > MAX_CROSSINGS) {
        return error_set(err, "the edges of the walls cross more than %zu times", MAX_CROSSINGS);
    }
    for (uint32_t trapezoid = 0; trapezoid < map->component_of.count; trapezoid++) {
        map->component_of.items[trapezoid] = union_find_root(map->component_of.items, trapezoid);
    }
    return true;
}
