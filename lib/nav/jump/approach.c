/* A flood keeps no flights, so these fly again the few that matter. The nearest approach is
 * sampled: over the places nearest to the item, some apexes of each, and some heights of each pass.
 * A route follows the flood's tree back, and within each flight the passes that led to one another.
 */
#include "nav/jump/approach.h"

#include "nav/route/shortest_path.h"
#include "relate/distance.h"

enum {
    MOST_SOURCES = 16,
    APEX_SAMPLES = 8,
    HEIGHT_SAMPLES = 6,
    MOST_LEGS = 200,
    ARC_POINTS = 4
};

/* The point of some flights that is nearest to a box. */
struct nearest_search {
    struct flood *flood;
    box2 target;
    double distance;
    vec2 point;
    uint32_t cell; /* that holds the point */
    bool keeps_passes;
    ARRAY(struct pass) passes;
    size_t pass; /* of those, the one with the point */
};

static const struct jump_cell *cell_of(const struct nearest_search *search, const struct pass *pass)
{
    return &search->flood->terrain->map.cells.items[pass->cell];
}

static double distance_between(box2 a, box2 b)
{
    return nav_distance(box_gap(a, b), (vec2){0, 0});
}

static void try_height(struct nearest_search *search, const struct pass *pass, int64_t y)
{
    box2 target = search->target;
    vec2 p = pass_point(pass, cell_of(search, pass), box_centre(target).x, y);
    double distance = distance_between((box2){p, p}, target);
    if (distance < search->distance) {
        search->distance = distance;
        search->point = p;
        search->cell = pass->cell;
        search->pass = search->passes.count;
    }
}

static enum pass_verdict measure_pass(void *context, const struct pass *pass)
{
    struct nearest_search *search = context;
    box2 target = search->target;
    if (!pass->rises && (double)(pass->top - target.max.y) > search->distance) {
        return PASS_STOP;
    }
    if ((double)(target.min.y - pass->bottom) < search->distance) {
        try_height(search, pass, clamp64(target.max.y, pass->top, pass->bottom));
        try_height(search, pass, clamp64(target.min.y, pass->top, pass->bottom));
        for (int64_t i = 0; i <= HEIGHT_SAMPLES; i++) {
            int128 drop = (int128)(pass->bottom - pass->top) * i / HEIGHT_SAMPLES;
            try_height(search, pass, pass->top + (int64_t)drop);
        }
    }
    struct arena *arena = search->flood->terrain->arena;
    if (search->keeps_passes && !ARRAY_PUSH_IN(arena, &search->passes, *pass)) {
        return PASS_STOP;
    }
    return search->distance > 0 ? PASS_GO_ON : PASS_STOP;
}

static box2 source_box(const void *context, size_t i)
{
    const struct patch *source = (const struct patch *)context + i;
    return trapezoid_box(&source->area);
}

static bool index_sources(struct flood *flood, struct approach_index *index)
{
    const struct terrain *terrain = flood->terrain;
    bool ok = true;
    for (size_t i = 0; ok && i < flood->reached.count; i++) {
        const struct patch *patch = terrain->places.items[flood->reached.items[i]];
        ok = !patch || ARRAY_PUSH_IN(terrain->arena, &index->sources, *patch);
    }
    for (uint32_t cell = 0; ok && cell < terrain->map.cells.count; cell++) {
        int64_t y = terrain->map.cells.items[cell].area.top;
        for (const struct fall_mark *mark = flood->marks[cell]; ok && mark; mark = mark->next) {
            box2 box = {{mark->range.low, y}, {mark->range.high, y}};
            struct patch fall = {trapezoid_of_box(box), NO_PLACE, NO_ZONE, cell};
            ok = mark->flood != flood->number ||
                 ARRAY_PUSH_IN(terrain->arena, &index->sources, fall);
        }
    }
    flood->tracer.steps += terrain->map.cells.count / 8;
    index->tree =
        ok ? rtree_build(terrain->arena, index->sources.count, source_box, index->sources.items)
           : NULL;
    return index->tree != NULL;
}

static void try_fall(struct nearest_search *search, const struct patch *fall)
{
    const struct terrain *terrain = search->flood->terrain;
    vec2 jump = to_half_steps(terrain->problem->jump);
    const struct pass pass = {.cell = fall->cell,
                              .top = fall->area.top,
                              .bottom = terrain->map.cells.items[fall->cell].area.bottom,
                              .range = {fall->area.left[0], fall->area.right[0]},
                              .anchor = (double)jump.x / 2,
                              .apex = fall->area.top - jump.y,
                              .arc = {(double)jump.x, (double)jump.y}};
    measure_pass(search, &pass);
}

static void try_apex(struct nearest_search *search, uint32_t place, int64_t apex)
{
    struct flight flight = terrain_flight(search->flood->terrain, place, apex, apex, 1);
    flight_trace(&search->flood->tracer, &flight, measure_pass, search);
}

static void try_place(struct nearest_search *search, uint32_t place)
{
    const struct terrain *terrain = search->flood->terrain;
    int64_t highest = terrain_highest_apex(terrain, place);
    int64_t lowest = terrain->places.items[place]->area.bottom;
    for (int64_t i = 0; i <= (highest < lowest ? APEX_SAMPLES : 0); i++) {
        try_apex(search, place, highest + (int64_t)((int128)(lowest - highest) * i / APEX_SAMPLES));
    }

    /* The best so far may lie just short of a ceiling. */
    if (search->distance < INFINITY && search->point.y > highest && search->point.y <= lowest) {
        const struct cell_map *map = &terrain->map;
        try_apex(search, place, max64(highest, map->cells.items[search->cell].area.top));
    }
}

/* A jump carries the walker up, so the sources that matter lie under the item or beside it. */
static size_t list_sources(const struct nearest_search *search, const struct approach_index *index,
                           const struct patch *sources[MOST_SOURCES])
{
    box2 under = search->target;
    under.max.y += search->flood->terrain->rise;
    struct probe probe = probe_box(under);
    struct ranking ranking;
    ranking_by_distance(&ranking, &probe);
    struct rtree_ranked_cursor cursor;
    rtree_ranked_begin(&cursor, index->tree, &ranking);
    size_t count = 0;
    for (uint32_t i; count < MOST_SOURCES && rtree_ranked_next(&cursor, INT64_MAX, &i);) {
        sources[count++] = &index->sources.items[i];
    }
    return count;
}

/* The foothold that is least too high, of those that are nearer than the nearest approach. */
struct ledge_search {
    const struct nearest_search *nearest;
    int64_t highest; /* the apex that the jump in hand may really have */
    int64_t excess;
    vec2 point;
};

static void try_ledge(struct ledge_search *search, const struct pass *pass,
                      const struct patch *patch)
{
    const struct flood *flood = search->nearest->flood;
    int64_t excess = search->highest - patch->area.bottom;
    if (patch->zone != NO_ZONE || excess <= 0 || excess >= search->excess ||
        (patch->place < flood->visits.count && flood_has(flood, patch->place)) ||
        !pass_meets(pass, &patch->area) ||
        distance_between(trapezoid_box(&patch->area), search->nearest->target) >=
            search->nearest->distance) {
        return;
    }
    search->excess = excess;
    search->point = (vec2){trapezoid_centre(&patch->area).x, patch->area.bottom};
}

static enum pass_verdict look_for_ledges(void *context, const struct pass *pass)
{
    struct ledge_search *search = context;
    struct flood *flood = search->nearest->flood;
    if (pass->top >= search->highest) {
        return pass->rises ? PASS_GO_ON : PASS_STOP;
    }
    const struct cell_contents *contents = terrain_contents(flood->terrain, pass->cell);
    if (!contents) {
        return PASS_STOP;
    }
    flood->tracer.steps += contents->count / 8;
    for (size_t i = 0; i < contents->count; i++) {
        try_ledge(search, pass, &contents->patches[i]);
    }
    return PASS_GO_ON;
}

/* Flies jumps of the same width that are a quarter higher, and twice as high. */
static void try_higher(struct ledge_search *search, uint32_t place)
{
    struct flood *flood = search->nearest->flood;
    const struct terrain *terrain = flood->terrain;
    search->highest = terrain_highest_apex(terrain, place);
    for (int64_t share = 4; share > 0; share /= 4) {
        int64_t more = terrain->rise / share;
        struct flight flight =
            terrain_flight(terrain, place, search->highest - more, search->highest - more, 1);
        flight.rise += more;
        flight.arc.height += (double)more;
        flight_trace(&flood->tracer, &flight, look_for_ledges, search);
    }
}

struct approach approach_nearest(struct flood *flood, struct approach_index *index, size_t item)
{
    const struct terrain *terrain = flood->terrain;
    const struct nav_problem *nav = &terrain->problem->nav;
    if (!index->tree && !index_sources(flood, index)) {
        return (struct approach){0};
    }
    assert(index->sources.count > 0);
    const struct collide_shape *shape = nav->items[item].shape;
    struct nearest_search search = {
        .flood = flood, .target = box_in_half_steps(shape->box, nav->body), .distance = INFINITY};
    const struct patch *sources[MOST_SOURCES];
    size_t count = list_sources(&search, index, sources);
    for (size_t i = 0; i < count; i++) {
        if (sources[i]->place == NO_PLACE) {
            try_fall(&search, sources[i]);
        } else {
            try_place(&search, sources[i]->place);
        }
    }
    struct ledge_search ledge = {.nearest = &search, .excess = INT64_MAX};
    for (size_t i = 0; i < count; i++) {
        if (sources[i]->place != NO_PLACE && terrain_is_foothold(terrain, sources[i]->place)) {
            try_higher(&ledge, sources[i]->place);
        }
    }
    box2 box = terrain_body_box(terrain, (box2){search.point, search.point});
    const struct collide_shape *body = shape_rect(terrain->arena, box);
    int64_t gap = body ? shape_distance(body, shape, DISTANCE_UNLIMITED) : 0;
    return (struct approach){.centre = terrain_point(search.point),
                             .body = box,
                             .shortfall = terrain_tidy(max64(gap - nav->within, 0)),
                             .ledge = terrain_point(vec_add(ledge.point, (vec2){0, nav->body.y})),
                             .excess =
                                 ledge.excess < INT64_MAX ? terrain_tidy(ledge.excess / 2) : 0};
}

/* The pass before that one whose end is nearest to p, or the same one if it is the first. */
static size_t pass_before(const struct nearest_search *search, size_t at, vec2 p)
{
    const struct pass *later = &search->passes.items[at];
    size_t best = at;
    int64_t least = INT64_MAX;
    for (size_t i = at; i-- > 0 && least > 0;) {
        const struct pass *pass = &search->passes.items[i];
        bool turns = pass->rises && !later->rises;
        int64_t end = pass->rises ? pass->top : pass->bottom;
        if (end != p.y || (turns && pass->cell != later->cell)) {
            continue;
        }
        int64_t miss = llabs(pass_point(pass, cell_of(search, pass), p.x, end).x - p.x);
        if (miss < least) {
            least = miss;
            best = i;
        }
    }
    return best;
}

/* Adds the points of a flight from the search's point back to its take-off, steering for `from`. */
static bool add_leg(const struct nearest_search *search, const struct trapezoid *from,
                    vec_array *points)
{
    struct arena *arena = search->flood->terrain->arena;
    vec2 p = search->point;
    for (size_t at = search->pass, last = SIZE_MAX; at != last;) {
        const struct pass *pass = &search->passes.items[at];
        int64_t y = pass->rises ? pass->bottom : pass->top;
        vec2 entry = pass_point(pass, cell_of(search, pass), p.x, y);
        if (at == 0) {
            struct x_range ground = trapezoid_range_at(from, clamp64(y, from->top, from->bottom));
            entry.x = clamp64(entry.x, ground.low, ground.high);
        }
        for (int i = 0; i < ARC_POINTS; i++) {
            double share = (double)i / (double)ARC_POINTS;
            double root = (1 - share) * sqrt((double)(p.y - pass->apex)) +
                          share * sqrt((double)(y - pass->apex));
            vec2 between = {p.x + (int64_t)(share * (double)(entry.x - p.x)),
                            pass->apex + (int64_t)(root * root)};
            if (!ARRAY_PUSH_IN(arena, points, terrain_point(between))) {
                return false;
            }
        }
        p = entry;
        last = at;
        at = pass_before(search, at, p);
    }
    return ARRAY_PUSH_IN(arena, points, terrain_point(p));
}

/* Traces the flight by which the flood reached a place. */
static bool trace_leg(struct nearest_search *search, uint32_t place, vec_array *points)
{
    struct flood *flood = search->flood;
    const struct terrain *terrain = flood->terrain;
    const struct place_visit *visit = &flood->visits.items[place];
    const struct patch *patch = terrain->places.items[place];
    search->target = patch ? trapezoid_box(&patch->area) : terrain->zones.items[place].zone.outer;
    search->distance = INFINITY;
    search->passes.count = 0;
    struct flight flight =
        terrain_flight(terrain, visit->parent, visit->high, visit->low, FLOOD_LATITUDE);
    flight_trace(&flood->tracer, &flight, measure_pass, search);
    return !terrain->arena->failed && add_leg(search, &flight.from, points);
}

bool approach_trace(struct flood *flood, size_t item, struct jump_route *out)
{
    assert(flood_has(flood, (uint32_t)item));
    const struct terrain *terrain = flood->terrain;
    uint32_t first_start = terrain_origin_place(terrain, 0);
    uint32_t first_landing = terrain_origin_place(terrain, terrain->start_count);
    struct nearest_search search = {.flood = flood, .keeps_passes = true};
    out->hop = NO_HOP;
    out->points.count = 0;
    uint32_t place = (uint32_t)item;
    for (size_t legs = 0; flood->visits.items[place].parent != NO_PLACE; legs++) {
        bool is_landing = place >= first_landing && !terrain_is_foothold(terrain, place);
        if (is_landing && out->hop == NO_HOP) {
            out->hop = place - first_landing;
        }
        if (out->hop == NO_HOP && legs < MOST_LEGS && !trace_leg(&search, place, &out->points)) {
            return false;
        }
        place = flood->visits.items[place].parent;
        flood->tracer.steps++;
    }
    out->start = place - first_start;
    path_drop_repeats(&out->points);
    path_reverse(&out->points);
    return true;
}
