#include "nav/trapezoids.h"

#include "base/heap.h"
#include "base/union_find.h"
#include "geom/predicates.h"

enum {
    LEVELS = 12,
    END = 0 /* slot 0 heads the list, below every fence, so no link leads to it */
};

#define FAR (4 * FIXED_MAX)
#define NEVER INT64_MAX

/* A place in the order of the fences that cross the line, which is a skip list. Fences move from
 * slot to slot; the gap above a slot stays with it. */
struct slot {
    const struct fence *fence;
    int64_t due;   /* the first x at which the next fence is below this one */
    uint32_t cell; /* of the gap, or NO_CELL while nothing refers to it */
    uint32_t previous;
    uint32_t next[LEVELS];
};

/* A stretch of the line that upright fences and the ends of other fences block. */
struct post {
    int64_t low, high;
    size_t first, end; /* the fences that begin on it */
};

struct spot {
    vec2 at;
    uint32_t number;
};

typedef ARRAY(const struct fence *) fence_list;

struct sweep {
    struct rooms *rooms;
    struct arena *arena;
    bool with_portals;
    const fence_array *fences;
    size_t next_fence;
    int64_t x;
    ARRAY(struct slot) slots;
    uint32_t spare; /* slots to use again, linked by next[0] */
    uint32_t dice;
    heap swaps; /* of x and slot; an entry is stale unless the slot is due then */
    heap ends;  /* of x and y */
    size_t crossings;
    fence_list passing;

    /* The portal above the last post, whose top is not known yet. */
    bool is_open;
    uint32_t open_slot;
    struct portal open;
};

static int64_t height(const struct fence *fence, int64_t x)
{
    return line_floor(fence->a, fence->b, x);
}

/* 1 when the point is above the fence. */
static int side(const struct fence *fence, int64_t x, int64_t y)
{
    return orient(fence->a, fence->b, (vec2){x, y});
}

static int64_t time_of_swap(const struct fence *lower, const struct fence *upper)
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

static bool schedule(struct sweep *sweep, uint32_t at)
{
    struct slot *slot = &sweep->slots.items[at];
    slot->due = at == END || slot->next[0] == END
                    ? NEVER
                    : time_of_swap(slot->fence, sweep->slots.items[slot->next[0]].fence);
    return slot->due == NEVER || heap_push(&sweep->swaps, sweep->arena, slot->due, at);
}

/* A swap closes the gap between the two, and opens one that no way leads into. */
static bool swap_until_sorted(struct sweep *sweep)
{
    while (sweep->swaps.count && sweep->swaps.items[0].key <= sweep->x &&
           sweep->crossings <= MAX_CROSSINGS) {
        struct heap_entry swap = heap_pop(&sweep->swaps);
        struct slot *lower = &sweep->slots.items[swap.value];
        if (lower->due != swap.key) {
            continue;
        }
        struct slot *upper = &sweep->slots.items[lower->next[0]];
        const struct fence *rising = lower->fence;
        lower->fence = upper->fence;
        upper->fence = rising;
        lower->cell = NO_CELL;
        lower->due = NEVER;
        sweep->crossings++;
        if (!schedule(sweep, lower->previous) || !schedule(sweep, lower->next[0])) {
            return false;
        }
    }
    return true;
}

/* The last slot on each level whose fence is below y. */
static void search(const struct sweep *sweep, int64_t y, uint32_t below[LEVELS])
{
    const struct slot *slots = sweep->slots.items;
    uint32_t at = END;
    uint32_t refused = END;
    for (int level = LEVELS - 1; level >= 0; level--) {
        uint32_t next = slots[at].next[level];
        while (next != refused && side(slots[next].fence, sweep->x, y) > 0) {
            at = next;
            next = slots[at].next[level];
        }
        refused = next;
        below[level] = at;
    }
}

static bool add_slot(struct sweep *sweep, const uint32_t below[LEVELS])
{
    uint32_t at = sweep->spare;
    if (at != END) {
        sweep->spare = sweep->slots.items[at].next[0];
    } else if (ARRAY_ROOM_IN(sweep->arena, &sweep->slots, 1)) {
        at = (uint32_t)sweep->slots.count++;
    } else {
        return false;
    }
    struct slot *slots = sweep->slots.items;
    slots[at] = (struct slot){.previous = below[0]};
    slots[slots[below[0]].next[0]].previous = at;
    sweep->dice = sweep->dice * 1664525 + 1013904223;
    for (int level = 0; level < LEVELS; level++) {
        slots[at].next[level] = slots[below[level]].next[level];
        slots[below[level]].next[level] = at;
        if (sweep->dice >> (30 - 2 * level)) {
            break;
        }
    }
    return true;
}

static void drop_slot(struct sweep *sweep, const uint32_t below[LEVELS])
{
    struct slot *slots = sweep->slots.items;
    uint32_t at = slots[below[0]].next[0];
    for (int level = 0; level < LEVELS && slots[below[level]].next[level] == at; level++) {
        slots[below[level]].next[level] = slots[at].next[level];
    }
    slots[slots[at].next[0]].previous = below[0];
    slots[at].due = NEVER;
    slots[at].next[0] = sweep->spare;
    sweep->spare = at;
}

/* Gives the cell of a slot's gap a number, if it has none. */
static bool name_cell(struct sweep *sweep, uint32_t at, uint32_t *cell)
{
    struct slot *slot = &sweep->slots.items[at];
    if (slot->cell == NO_CELL) {
        uint32_t fresh = (uint32_t)sweep->rooms->room_of.count;
        if (!ARRAY_PUSH_IN(sweep->arena, &sweep->rooms->room_of, fresh)) {
            return false;
        }
        slot->cell = fresh;
    }
    *cell = slot->cell;
    return true;
}

static bool close_portal(struct sweep *sweep, int64_t high)
{
    sweep->is_open = false;
    sweep->open.high = high;
    union_find_merge(sweep->rooms->room_of.items, sweep->open.left, sweep->open.right);
    return !sweep->with_portals || ARRAY_PUSH_IN(sweep->arena, &sweep->rooms->portals, sweep->open);
}

static bool close_portal_at_ceiling(struct sweep *sweep)
{
    if (!sweep->is_open) {
        return true;
    }
    uint32_t next = sweep->slots.items[sweep->open_slot].next[0];
    return close_portal(sweep,
                        next == END ? FAR : height(sweep->slots.items[next].fence, sweep->x));
}

static bool open_portal(struct sweep *sweep, uint32_t at, uint32_t left, int64_t low)
{
    sweep->is_open = true;
    sweep->open_slot = at;
    sweep->open = (struct portal){.x = sweep->x, .low = low, .left = left};
    return name_cell(sweep, at, &sweep->open.right);
}

/* Ends the cell under a post, unless a lower post in the same gap has. */
static bool pass_below(struct sweep *sweep, uint32_t at, const struct post *post)
{
    if (!sweep->is_open || sweep->open_slot != at) {
        uint32_t left;
        if (!close_portal_at_ceiling(sweep) || !name_cell(sweep, at, &left)) {
            return false;
        }
        struct slot *slot = &sweep->slots.items[at];
        slot->cell = NO_CELL;
        if (!open_portal(sweep, at, left, at == END ? -FAR : height(slot->fence, sweep->x))) {
            return false;
        }
    }
    return close_portal(sweep, post->low);
}

static bool starts_below(const struct fence *fresh, const struct fence *old)
{
    int start = orient(old->a, old->b, fresh->a);
    return (start ? start : orient(old->a, old->b, fresh->b)) < 0;
}

/* Writes the fences that pass the post and those that begin on it, in order, into the slots after
 * `at`. Gives the last of these. */
static uint32_t fill_slots(struct sweep *sweep, uint32_t at, const struct post *post)
{
    const fence_list *passing = &sweep->passing;
    size_t old = 0;
    size_t next = post->first;
    while (old < passing->count || next < post->end) {
        const struct fence *fence = next < post->end ? &sweep->fences->items[next] : NULL;
        if (fence && fence->b.x == sweep->x) {
            next++;
            continue;
        }
        if (fence && (old == passing->count || starts_below(fence, passing->items[old]))) {
            next++;
        } else {
            fence = passing->items[old++];
        }
        at = sweep->slots.items[at].next[0];
        sweep->slots.items[at].fence = fence;
        sweep->slots.items[at].cell = NO_CELL;
    }
    return at;
}

/* Does just one fence end on the post, and just one go on from there? */
static bool is_bend(const struct sweep *sweep, uint32_t below, const struct post *post)
{
    const struct slot *slots = sweep->slots.items;
    const struct slot *slot = &slots[slots[below].next[0]];
    if (post->end != post->first + 1 || slots[below].next[0] == END) {
        return false;
    }
    const struct fence *fresh = &sweep->fences->items[post->first];
    return fresh->b.x > sweep->x && vec_equal(slot->fence->b, fresh->a) &&
           (slot->next[0] == END || side(slots[slot->next[0]].fence, sweep->x, post->high) < 0);
}

/* Most posts of a curve are bends. The cell on the inside of one stays convex, and so goes on;
 * without portals both do. */
static bool pass_bend(struct sweep *sweep, uint32_t below, const struct post *post)
{
    uint32_t at = sweep->slots.items[below].next[0];
    struct slot *slot = &sweep->slots.items[at];
    const struct fence *fresh = &sweep->fences->items[post->first];
    int turn = sweep->with_portals ? side(slot->fence, fresh->b.x, fresh->b.y) : 0;
    bool ends_below = turn > 0 || (sweep->is_open && sweep->open_slot == below);
    if (!(ends_below ? pass_below(sweep, below, post) : close_portal_at_ceiling(sweep))) {
        return false;
    }
    slot->fence = fresh;
    if (turn < 0) {
        uint32_t left;
        if (!name_cell(sweep, at, &left)) {
            return false;
        }
        slot->cell = NO_CELL;
        if (!open_portal(sweep, at, left, post->high)) {
            return false;
        }
    }
    return schedule(sweep, below) && schedule(sweep, at);
}

static bool pass_post(struct sweep *sweep, const struct post *post)
{
    uint32_t below[LEVELS];
    search(sweep, post->low, below);
    if (is_bend(sweep, below[0], post)) {
        return pass_bend(sweep, below[0], post);
    }
    if (!pass_below(sweep, below[0], post)) {
        return false;
    }

    size_t had = 0;
    uint32_t top = below[0];
    sweep->passing.count = 0;
    for (uint32_t next; (next = sweep->slots.items[top].next[0]) != END; top = next, had++) {
        const struct fence *fence = sweep->slots.items[next].fence;
        if (side(fence, sweep->x, post->high) < 0) {
            break;
        }
        if (fence->b.x > sweep->x && !ARRAY_PUSH_IN(sweep->arena, &sweep->passing, fence)) {
            return false;
        }
    }
    sweep->crossings += sweep->passing.count;
    uint32_t left = sweep->open.left;
    if (had && !name_cell(sweep, top, &left)) {
        return false;
    }

    size_t needed = sweep->passing.count;
    for (size_t i = post->first; i < post->end; i++) {
        needed += sweep->fences->items[i].b.x > sweep->x;
    }
    for (; had > needed; had--) {
        drop_slot(sweep, below);
    }
    for (; had < needed; had++) {
        if (!add_slot(sweep, below)) {
            return false;
        }
    }
    top = fill_slots(sweep, below[0], post);
    for (uint32_t at = below[0]; at != top; at = sweep->slots.items[at].next[0]) {
        if (!schedule(sweep, at)) {
            return false;
        }
    }
    return schedule(sweep, top) && open_portal(sweep, top, left, post->high);
}

/* The lowest fence that begins on the line, and the lowest end there; NEVER without one. */
static int64_t next_start(const struct sweep *sweep)
{
    const fence_array *fences = sweep->fences;
    size_t i = sweep->next_fence;
    return i < fences->count && fences->items[i].a.x == sweep->x ? fences->items[i].a.y : NEVER;
}

static int64_t next_end(const struct sweep *sweep)
{
    const heap *ends = &sweep->ends;
    return ends->count && ends->items[0].key == sweep->x ? ends->items[0].value : NEVER;
}

static bool pass_posts(struct sweep *sweep)
{
    for (int64_t low; (low = min64(next_start(sweep), next_end(sweep))) != NEVER;) {
        struct post post = {low, low, sweep->next_fence, 0};
        while (next_start(sweep) <= post.high) {
            const struct fence *fence = &sweep->fences->items[sweep->next_fence++];
            if (fence->b.x == sweep->x) {
                post.high = max64(post.high, fence->b.y);
            } else if (!heap_push(&sweep->ends, sweep->arena, fence->b.x, fence->b.y)) {
                return false;
            }
        }
        while (next_end(sweep) <= post.high) {
            heap_pop(&sweep->ends);
        }
        post.end = sweep->next_fence;
        if (!pass_post(sweep, &post)) {
            return false;
        }
    }
    return close_portal_at_ceiling(sweep);
}

static int by_place(const void *a, const void *b)
{
    return vec_compare(&((const struct spot *)a)->at, &((const struct spot *)b)->at);
}

static bool run(struct sweep *sweep, const struct spot *spot, const struct spot *spots_end)
{
    while (sweep->crossings <= MAX_CROSSINGS) {
        int64_t x = spot < spots_end ? spot->at.x : NEVER;
        if (sweep->next_fence < sweep->fences->count) {
            x = min64(x, sweep->fences->items[sweep->next_fence].a.x);
        }
        sweep->x = sweep->ends.count ? min64(x, sweep->ends.items[0].key) : x;
        if (sweep->x == NEVER) {
            break;
        }
        if (!swap_until_sorted(sweep)) {
            return false;
        }
        for (; spot < spots_end && spot->at.x == sweep->x; spot++) {
            uint32_t below[LEVELS];
            search(sweep, spot->at.y, below);
            if (!name_cell(sweep, below[0], &sweep->rooms->cell_of[spot->number])) {
                return false;
            }
        }
        if (sweep->crossings <= MAX_CROSSINGS && !pass_posts(sweep)) {
            return false;
        }
    }
    return true;
}

bool rooms_find(struct rooms *rooms, struct arena *arena, const fence_array *fences,
                const vec_array *spots, bool with_portals, struct collide_error *err)
{
    *rooms = (struct rooms){.cell_of = ARENA_NEW(arena, uint32_t, spots->count + 1)};
    struct spot *sorted = ARENA_NEW(arena, struct spot, spots->count + 1);
    struct sweep sweep = {
        .rooms = rooms, .arena = arena, .with_portals = with_portals, .fences = fences};
    size_t portals = with_portals ? 2 * fences->count : 0; /* usually enough */
    if (!rooms->cell_of || !sorted || !ARRAY_ROOM_IN(arena, &rooms->portals, portals) ||
        !ARRAY_PUSH_IN(arena, &sweep.slots, (struct slot){.due = NEVER, .cell = NO_CELL})) {
        return error_memory(err);
    }
    for (size_t i = 0; i < spots->count; i++) {
        sorted[i] = (struct spot){spots->items[i], (uint32_t)i};
    }
    qsort(sorted, spots->count, sizeof *sorted, by_place);
    if (!run(&sweep, sorted, sorted + spots->count)) {
        return error_memory(err);
    }
    if (sweep.crossings > MAX_CROSSINGS) {
        return error_set(err, "the edges of the walls cross more than %zu times", MAX_CROSSINGS);
    }
    for (uint32_t cell = 0; cell < rooms->room_of.count; cell++) {
        rooms->room_of.items[cell] = union_find_root(rooms->room_of.items, cell);
    }
    return true;
}
