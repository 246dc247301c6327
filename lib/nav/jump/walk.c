/* Reachability is one flood from all the starts, or one from each if the problem needs every start.
 * A flood ends as soon as it has every item that is still in question. */
#include "nav/jump/walk.h"

bool jump_walk_begin(struct jump_walk *walk, struct arena *arena,
                     const struct jump_problem *problem, const box_array *starts, bool for_traps,
                     struct collide_error *err)
{
    *walk = (struct jump_walk){0};
    if (!terrain_build(&walk->terrain, arena, problem, starts, for_traps, err)) {
        return false;
    }
    for (size_t i = 0; i < starts->count; i++) {
        walk->usable += walk->terrain.origins[i].status == NAV_START_USABLE;
    }
    return flood_init(&walk->flood, &walk->terrain) || error_memory(err);
}

void jump_walk_free(struct jump_walk *walk)
{
    terrain_free(&walk->terrain);
}

static size_t target_count(const struct jump_walk *walk)
{
    const struct nav_problem *nav = &walk->terrain.problem->nav;
    return nav->item_count - nav->hop_only_count;
}

/* Floods from the starts from `first` up to `end`, for the items that have not yet been missed. */
static bool flood_from(struct jump_walk *walk, size_t first, size_t end,
                       const struct jump_verdict *verdicts, struct collide_error *err)
{
    struct flood *flood = &walk->flood;
    if (!flood_begin(flood)) {
        return error_memory(err);
    }
    flood->wanted = 0;
    for (size_t i = 0; i < target_count(walk); i++) {
        flood->visits.items[i].role = verdicts[i].is_reached ? PLACE_WANTED : PLACE_PLAIN;
        flood->wanted += verdicts[i].is_reached;
    }
    flood->tracer.steps += target_count(walk) / 8;
    for (size_t i = first; i < end && flood->wanted > 0; i++) {
        if (walk->terrain.origins[i].status == NAV_START_USABLE) {
            flood_add(flood, terrain_origin_place(&walk->terrain, i));
        }
    }
    return flood_run(flood, err);
}

static bool note_misses(struct jump_walk *walk, struct arena *keep, uint32_t start,
                        struct jump_verdict *verdicts, struct collide_error *err)
{
    struct approach_index index = {0};
    const struct footing *footing = NULL;
    for (uint32_t i = 0; i < target_count(walk); i++) {
        if (!verdicts[i].is_reached || flood_has(&walk->flood, i)) {
            continue;
        }
        verdicts[i] = (struct jump_verdict){.failing_start = start};
        if (keep) {
            footing =
                index.tree ? footing : footing_make(keep, &walk->terrain, &walk->flood.reached);
            verdicts[i].footing = footing;
            verdicts[i].nearest = approach_nearest(&walk->flood, &index, i);
        }
        if (!flood_check(&walk->flood, err)) {
            return false;
        }
    }
    return true;
}

bool jump_walk_reach(struct jump_walk *walk, struct arena *keep, struct jump_verdict **out,
                     struct collide_error *err)
{
    const struct terrain *terrain = &walk->terrain;
    struct jump_verdict *verdicts =
        ARENA_NEW(terrain->arena, struct jump_verdict, target_count(walk) + 1);
    if (!verdicts) {
        return error_memory(err);
    }
    *out = verdicts;
    for (size_t i = 0; i < target_count(walk); i++) {
        verdicts[i] =
            (struct jump_verdict){.is_reached = walk->usable > 0, .failing_start = NO_START};
    }
    if (!terrain->problem->nav.needs_every_start) {
        return flood_from(walk, 0, terrain->start_count, verdicts, err) &&
               note_misses(walk, keep, NO_START, verdicts, err);
    }
    for (uint32_t start = 0; start < terrain->start_count; start++) {
        if (terrain->origins[start].status == NAV_START_USABLE &&
            (!flood_from(walk, start, start + 1, verdicts, err) ||
             !note_misses(walk, keep, start, verdicts, err))) {
            return false;
        }
    }
    return true;
}

bool jump_walk_trace(struct jump_walk *walk, size_t item, struct reach_route *out,
                     struct collide_error *err)
{
    struct jump_route *route = &walk->route;
    if (!approach_trace(&walk->flood, item, route)) {
        return error_memory(err);
    }
    *out = (struct reach_route){route->start, route->hop,
                                route->points.items[route->points.count - 1], route->points.items,
                                route->points.count > 1 ? route->points.count : 0};
    return flood_check(&walk->flood, err);
}
