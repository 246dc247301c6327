/* Breadth-first search over footholds, with branch and bound over the apex of the jump from each.
 *
 * A foothold first tries its highest jump and a plain step off it. Then a band of apexes is flown
 * as a whole, which bounds all that they can reach. If that finds nothing new the band is dropped;
 * otherwise its middle is flown and its halves are queued. Single flights steer with the latitude
 * and bands without it, so the halving soon ends. Wide bands go first, over the whole map, so that
 * little is left for the narrow ones to find.
 *
 * All falls at full speed are alike, so each cell remembers those that it has had. A flight thus
 * costs about the cells within one jump, and a flood is linear in the area that it reaches. */
#include "nav/jump/flood.h"

#include "base/union_find.h"

enum {
    MOST_HALVINGS = 31,

    /* A band of this share of a jump's height adds under a thousandth of its width. */
    NARROWEST_SHARE = 1 << 21
};

/* One flight of a flood. */
struct attempt {
    struct flood *flood;
    struct place_visit way;
    bool is_trial; /* it only asks whether there is anything new */
    bool has_news;
};

static struct arena *arena_of(const struct flood *flood)
{
    return flood->terrain->arena;
}

static bool match_places(struct flood *flood)
{
    while (flood->visits.count < flood->terrain->places.count) {
        if (!ARRAY_PUSH_IN(arena_of(flood), &flood->visits,
                           (struct place_visit){.flood = NO_FLOOD})) {
            return false;
        }
    }
    return true;
}

static bool list_hops(struct flood *flood)
{
    const struct terrain *terrain = flood->terrain;
    const struct nav_problem *nav = &terrain->problem->nav;
    digraph_arc_array arcs = {0};
    for (size_t i = 0; i < nav->hop_count; i++) {
        struct digraph_arc arc = {nav->hops[i].item,
                                  terrain_origin_place(terrain, terrain->start_count + i)};
        if (terrain->places.items[arc.to] && !ARRAY_PUSH_IN(terrain->arena, &arcs, arc)) {
            return false;
        }
    }
    return digraph_make(&flood->hops, terrain->arena, terrain->places.count, &arcs, false);
}

bool flood_init(struct flood *flood, struct terrain *terrain)
{
    *flood = (struct flood){
        .terrain = terrain,
        .tracer = {.map = &terrain->map, .arena = terrain->arena},
        .marks = ARENA_NEW(terrain->arena, struct fall_mark *, terrain->map.cells.count + 1)};
    return flood->marks && match_places(flood) && list_hops(flood) &&
           flood_begin(flood); /* which takes the number NO_FLOOD */
}

bool flood_begin(struct flood *flood)
{
    flood->number = (uint32_t)flood->records.count;
    flood->reached.count = 0;
    flood->expanded = 0;
    flood->met.count = 0;
    flood->bands.count = 0;
    flood->goal = NO_PLACE;
    flood->is_done = false;
    return ARRAY_PUSH_IN(arena_of(flood), &flood->records, (struct flood_record){0}) &&
           ARRAY_PUSH_IN(arena_of(flood), &flood->groups, flood->number);
}

static uint32_t group_of(struct flood *flood, uint32_t number)
{
    return flood->records.items[number].is_kept ? union_find_root(flood->groups.items, number)
                                                : NO_FLOOD;
}

uint32_t flood_group_of(struct flood *flood, uint32_t place)
{
    return group_of(flood, flood->visits.items[place].flood);
}

void flood_keep(struct flood *flood)
{
    flood->records.items[flood->number].is_kept = true;
    for (size_t i = 0; i < flood->met.count; i++) {
        union_find_merge(flood->groups.items, flood->number, flood->met.items[i]);
    }
}

/* Is that flood the present one, or kept in a group which the present one has met? */
static bool is_known(struct flood *flood, uint32_t number)
{
    if (number == flood->number) {
        return true;
    }
    uint32_t group = group_of(flood, number);
    return group != NO_FLOOD && flood->records.items[group].met_by == flood->number;
}

static bool is_new(struct flood *flood, uint32_t place)
{
    const struct place_visit *visit = &flood->visits.items[place];
    return visit->role != PLACE_IGNORED && !is_known(flood, visit->flood);
}

static void meet(struct flood *flood, uint32_t group)
{
    flood->records.items[group].met_by = flood->number;
    flood->is_done |= !ARRAY_PUSH_IN(arena_of(flood), &flood->met, group);
}

static void arrive(struct flood *flood, uint32_t place, struct place_visit way)
{
    struct place_visit *visit = &flood->visits.items[place];
    uint32_t group = group_of(flood, visit->flood);
    if (group != NO_FLOOD) {
        meet(flood, group);
        return;
    }
    *visit = (struct place_visit){way.high, way.low, way.parent, flood->number, visit->role};
    flood->is_done |= !ARRAY_PUSH_IN(arena_of(flood), &flood->reached, place);
    if (visit->role == PLACE_GOAL) {
        flood->goal = place;
        flood->is_done = true;
    } else if (visit->role == PLACE_WANTED) {
        flood->wanted--;
        flood->is_done |= flood->wanted == 0;
    }
}

void flood_add(struct flood *flood, uint32_t place)
{
    if (is_new(flood, place)) {
        arrive(flood, place, (struct place_visit){.parent = NO_PLACE});
    }
}

/* Gives the flood whose mark holds the range, or NO_FLOOD. It sweeps up forgotten marks. */
static uint32_t find_mark(struct flood *flood, uint32_t cell, struct x_range range)
{
    for (struct fall_mark **link = &flood->marks[cell]; *link; flood->tracer.steps++) {
        struct fall_mark *mark = *link;
        if (mark->flood != flood->number && !flood->records.items[mark->flood].is_kept) {
            *link = mark->next;
            mark->next = flood->spare_marks;
            flood->spare_marks = mark;
        } else if (mark->range.low <= range.low && range.high <= mark->range.high) {
            return mark->flood;
        } else {
            link = &mark->next;
        }
    }
    return NO_FLOOD;
}

static void add_mark(struct flood *flood, uint32_t cell, struct x_range range)
{
    for (struct fall_mark **link = &flood->marks[cell]; *link;) {
        struct fall_mark *mark = *link;
        if (mark->flood != flood->number || mark->range.low > range.high ||
            mark->range.high < range.low) {
            link = &mark->next;
            continue;
        }
        range.low = min64(range.low, mark->range.low);
        range.high = max64(range.high, mark->range.high);
        *link = mark->next;
        mark->next = flood->spare_marks;
        flood->spare_marks = mark;
    }
    struct fall_mark *mark = flood->spare_marks;
    if (mark) {
        flood->spare_marks = mark->next;
    } else if (!(mark = ARENA_NEW(arena_of(flood), struct fall_mark, 1))) {
        flood->is_done = true;
        return;
    }
    *mark = (struct fall_mark){range, flood->number, flood->marks[cell]};
    flood->marks[cell] = mark;
}

/* Has a flood fallen this way before? */
static bool repeats_fall(struct attempt *attempt, const struct pass *pass)
{
    struct flood *flood = attempt->flood;
    uint32_t earlier = find_mark(flood, pass->cell, pass->range);
    if (earlier == NO_FLOOD) {
        if (!attempt->is_trial) {
            add_mark(flood, pass->cell, pass->range);
        }
        return false;
    }
    if (!is_known(flood, earlier)) {
        attempt->has_news = true;
        if (!attempt->is_trial) {
            meet(flood, group_of(flood, earlier));
        }
    }
    return true;
}

static bool is_over(const struct attempt *attempt)
{
    return attempt->flood->is_done || (attempt->is_trial && attempt->has_news);
}

static void try_patch(struct attempt *attempt, const struct pass *pass, const struct patch *patch)
{
    struct flood *flood = attempt->flood;
    struct terrain *terrain = flood->terrain;
    if (!is_new(flood, patch->place) || !pass_meets(pass, &patch->area)) {
        return;
    }
    if (patch->zone != NO_ZONE && !zone_is_entered(&terrain->zones.items[patch->zone].zone, pass,
                                                   &terrain->map.cells.items[pass->cell],
                                                   terrain->arena, &flood->tracer.steps)) {
        return;
    }
    attempt->has_news = true;
    if (!attempt->is_trial) {
        arrive(flood, patch->place, attempt->way);
    }
}

static void try_contents(struct attempt *attempt, const struct pass *pass,
                         const struct cell_contents *contents)
{
    if (!contents->tree) {
        for (size_t i = 0; i < contents->count && !is_over(attempt); i++) {
            try_patch(attempt, pass, &contents->patches[i]);
        }
        return;
    }
    struct flood *flood = attempt->flood;
    box2 room = trapezoid_box(&flood->terrain->map.cells.items[pass->cell].area);
    struct probe probe = probe_box(box_intersection(pass_box(pass), room));
    struct rtree_cursor cursor;
    rtree_search(&cursor, contents->tree, &probe);
    for (uint32_t i; !is_over(attempt) && rtree_next(&cursor, &i); flood->tracer.steps++) {
        try_patch(attempt, pass, &contents->patches[i]);
    }
}

static enum pass_verdict visit_pass(void *context, const struct pass *pass)
{
    struct attempt *attempt = context;
    struct flood *flood = attempt->flood;
    struct terrain *terrain = flood->terrain;
    if (pass_is_terminal(pass, &terrain->map.cells.items[pass->cell]) &&
        repeats_fall(attempt, pass)) {
        return is_over(attempt) ? PASS_STOP : PASS_DROP;
    }
    const struct cell_contents *contents = terrain_contents(terrain, pass->cell);
    if (!contents || !match_places(flood)) {
        return PASS_STOP;
    }
    try_contents(attempt, pass, contents);
    return is_over(attempt) ? PASS_STOP : PASS_GO_ON;
}

/* Gives whether the flight finds anything new. */
static bool fly(struct flood *flood, uint32_t place, int64_t high, int64_t low, bool is_trial)
{
    struct attempt attempt = {flood, {.high = high, .low = low, .parent = place}, is_trial, false};
    struct flight flight =
        terrain_flight(flood->terrain, place, high, low, is_trial ? 1 : FLOOD_LATITUDE);
    if (!flood->is_done) {
        flight_trace(&flood->tracer, &flight, visit_pass, &attempt);
    }
    return attempt.has_news;
}

/* The apexes of a foothold are cut into 2^halvings bands, and `band` counts them from the top. */
static void queue_band(struct flood *flood, uint32_t place, int64_t halvings, uint32_t band)
{
    flood->is_done |=
        !heap_push(&flood->bands, arena_of(flood), halvings, (int64_t)place << 32 | band);
}

static void leave(struct flood *flood, uint32_t place)
{
    const struct terrain *terrain = flood->terrain;
    const struct patch *patch = terrain->places.items[place];
    if (!patch) {
        const struct digraph *hops = &flood->hops;
        for (size_t i = hops->first[place]; i < hops->first[place + 1]; i++) {
            if (is_new(flood, hops->heads[i])) {
                arrive(flood, hops->heads[i], (struct place_visit){.parent = place});
            }
        }
        return;
    }
    fly(flood, place, patch->area.bottom, patch->area.bottom, false);
    if (terrain_is_foothold(terrain, place)) {
        int64_t highest = terrain_highest_apex(terrain, place);
        fly(flood, place, highest, highest, false);
        queue_band(flood, place, 0, 0);
    }
}

static void try_band(struct flood *flood, struct heap_entry entry)
{
    const struct terrain *terrain = flood->terrain;
    uint32_t place = (uint32_t)(entry.value >> 32);
    uint32_t band = (uint32_t)entry.value;
    int64_t highest = terrain_highest_apex(terrain, place);
    int128 depth = terrain->places.items[place]->area.bottom - highest;
    int64_t high = highest + (int64_t)(depth * band >> entry.key);
    int64_t low = highest + (int64_t)(depth * (band + 1) >> entry.key);
    if (!fly(flood, place, high, low, true)) {
        return;
    }
    if (entry.key == MOST_HALVINGS || low - high <= terrain->rise / NARROWEST_SHARE + 1) {
        fly(flood, place, high, low, false);
        return;
    }
    int64_t middle = high + (low - high) / 2;
    fly(flood, place, middle, middle, false);
    queue_band(flood, place, entry.key + 1, 2 * band);
    queue_band(flood, place, entry.key + 1, 2 * band + 1);
}

bool flood_check(const struct flood *flood, struct collide_error *err)
{
    if (arena_of(flood)->failed) {
        return error_memory(err);
    }
    if (flood->terrain->places.count > MAX_JUMP_PLACES) {
        return error_set(err,
                         "the map is too large for \"jump\": it has more than %zu places to stand",
                         MAX_JUMP_PLACES);
    }
    return flood->tracer.steps <= MAX_JUMP_STEPS ||
           error_set(err,
                     "the map is too large for \"jump\": its jumps take more than %zu steps to "
                     "trace",
                     MAX_JUMP_STEPS);
}

bool flood_run(struct flood *flood, struct collide_error *err)
{
    while (flood_check(flood, err)) {
        if (flood->is_done) {
            return true;
        }
        if (flood->expanded < flood->reached.count) {
            leave(flood, flood->reached.items[flood->expanded++]);
        } else if (flood->bands.count > 0) {
            try_band(flood, heap_pop(&flood->bands));
        } else {
            return true;
        }
    }
    return false;
}
