/* Traps are the weakly connected components of the footholds that are reached and lead to no way
 * out. No graph is stored, as its arcs may be as many as the pairs of footholds.
 *
 * One flood lists what is reached. Then a flood sets out from each foothold whose fate is open,
 * much as in Kuhn's search for augmenting paths. If it comes to a way out, so does its whole path,
 * and later floods end there. If it runs dry, all that it found is trapped, and is never searched
 * again. Most floods thus end after a jump or two. */
#include "nav/jump/walk.h"

/* The footholds that are reached, in order, and the first start that leads to each. */
struct reached_footholds {
    digraph_node_array places, starts;
};

static size_t exit_count(const struct terrain *terrain)
{
    return terrain->problem->nav.item_count - terrain->problem->nav.hop_only_count;
}

/* On the way in an exit matters only if it is a link as well. */
static bool list_reached(struct flood *flood, struct reached_footholds *out,
                         struct collide_error *err)
{
    const struct terrain *terrain = flood->terrain;
    for (size_t i = 0; i <= terrain_end_place(terrain); i++) {
        bool is_link = flood->hops.first[i] < flood->hops.first[i + 1];
        flood->visits.items[i].role = is_link ? PLACE_PLAIN : PLACE_IGNORED;
    }
    if (!flood_begin(flood)) {
        return error_memory(err);
    }
    size_t listed = 0;
    for (uint32_t start = 0; start < terrain->start_count; start++) {
        if (terrain->origins[start].status == NAV_START_USABLE) {
            flood_add(flood, terrain_origin_place(terrain, start));
        }
        if (!flood_run(flood, err)) {
            return false;
        }
        for (; listed < flood->reached.count; listed++) {
            uint32_t place = flood->reached.items[listed];
            if (terrain_is_foothold(terrain, place) &&
                (!ARRAY_PUSH_IN(terrain->arena, &out->places, place) ||
                 !ARRAY_PUSH_IN(terrain->arena, &out->starts, start))) {
                return error_memory(err);
            }
        }
    }
    return true;
}

static bool settle_fate(struct flood *flood, uint32_t place, struct collide_error *err)
{
    if (flood->visits.items[place].role == PLACE_GOAL || flood_group_of(flood, place) != NO_FLOOD) {
        return true;
    }
    if (!flood_begin(flood)) {
        return error_memory(err);
    }
    flood_add(flood, place);
    if (!flood_run(flood, err)) {
        return false;
    }
    if (flood->goal == NO_PLACE) {
        flood_keep(flood);
    }
    for (uint32_t at = flood->goal; at != NO_PLACE; at = flood->visits.items[at].parent) {
        flood->visits.items[at].role = PLACE_GOAL;
    }
    return true;
}

static void add_to_trap(const struct terrain *terrain, struct trap *trap, uint32_t place)
{
    const struct trapezoid *area = &terrain->places.items[place]->area;
    box2 body = terrain_body_box(terrain, trapezoid_box(area));
    body = (box2){terrain_point(to_half_steps(body.min)), terrain_point(to_half_steps(body.max))};
    vec2 point = terrain_point(trapezoid_centre(area));
    if (box_is_empty(trap->box) || point.y > trap->point.y ||
        (point.y == trap->point.y && point.x < trap->point.x)) {
        trap->point = point;
    }
    trap->box = box_join(trap->box, body);
}

static bool gather_traps(struct flood *flood, const struct reached_footholds *reached,
                         trap_array *out)
{
    const struct terrain *terrain = flood->terrain;
    size_t *trap_of = ARENA_NEW(terrain->arena, size_t, flood->records.count); /* from 1 */
    for (size_t i = 0; trap_of && i < reached->places.count; i++) {
        uint32_t place = reached->places.items[i];
        uint32_t group = flood_group_of(flood, place);
        if (group == NO_FLOOD) {
            continue;
        }
        if (trap_of[group] == 0) {
            struct trap trap = {.start = reached->starts.items[i], .box = BOX_EMPTY};
            if (!ARRAY_PUSH_IN(terrain->arena, out, trap)) {
                return false;
            }
            trap_of[group] = out->count;
        }
        add_to_trap(terrain, &out->items[trap_of[group] - 1], place);
    }
    return trap_of != NULL;
}

bool jump_walk_find_traps(struct jump_walk *walk, struct arena *keep, trap_array *out,
                          struct collide_error *err)
{
    struct flood *flood = &walk->flood;
    const struct terrain *terrain = &walk->terrain;
    struct reached_footholds reached = {0};
    if (!list_reached(flood, &reached, err)) {
        return false;
    }
    for (size_t i = 0; i < exit_count(terrain); i++) {
        flood->visits.items[i].role = PLACE_GOAL;
    }
    flood->visits.items[terrain_end_place(terrain)].role = PLACE_GOAL;

    /* The last found lie deepest, so traps are known before the floods that pass by them. */
    for (size_t i = reached.places.count; i-- > 0;) {
        if (!settle_fate(flood, reached.places.items[i], err)) {
            return false;
        }
    }
    if (!gather_traps(flood, &reached, out)) {
        return error_memory(err);
    }
    const struct footing *footing =
        out->count ? footing_make(keep, terrain, &reached.places) : NULL;
    for (size_t i = 0; i < out->count; i++) {
        out->items[i].footing = footing;
    }
    return true;
}
