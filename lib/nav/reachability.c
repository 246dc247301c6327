/* Reachability by connected components of free space. A target is reached when a link across its
 * outline has an end in the component of a start, or when the agent overlaps it at a start. One
 * sweep serves all starts and targets, and no path is searched for. */
#include "nav/reachability.h"

#include "nav/links.h"

struct reachability_search {
    struct free_space cspace;
    struct reachability *out;
    const box_array *starts;
    uint32_t *start_samples; /* NO_SAMPLE for a start that is not usable */
    const struct rtree *start_tree;
    nav_link_array links;
    size_t *link_ends; /* by item */
};

/* Sets *at to where the agent stands, in half steps, were the item of that owner gone. */
static enum nav_start_status classify_start(const struct free_space *cspace, box2 start,
                                            uint32_t owner, vec2 *at)
{
    *at = centre_in_half_steps(start);
    if (!free_space_fits(cspace, *at, owner)) {
        return NAV_START_IN_WALL;
    }
    if (!free_space_in_bounds(cspace, *at) ||
        (!free_space_is_for_point(cspace) &&
         agent_meets(cspace->border, *at, cspace->half_extents))) {
        return NAV_START_OUT_OF_BOUNDS;
    }
    bool is_free = free_space_nudge(cspace, at, (struct nav_passable){owner, true});
    return is_free ? NAV_START_USABLE : NAV_START_IN_WALL;
}

static box2 start_box(const void *context, size_t i)
{
    const struct reachability_search *search = context;
    box2 start = search->starts->items[i];
    return agent_aabb(centre_in_half_steps(start), search->cspace.half_extents);
}

static bool place_starts(struct reachability_search *search)
{
    struct free_space *cspace = &search->cspace;
    for (size_t i = 0; i < search->starts->count; i++) {
        vec2 at;
        enum nav_start_status status =
            classify_start(cspace, search->starts->items[i], NAV_OWNER_NONE, &at);
        search->out->start_status[i] = status;
        search->out->usable += status == NAV_START_USABLE;
        search->start_samples[i] =
            status == NAV_START_USABLE ? free_space_add_sample(cspace, at) : NO_SAMPLE;
    }
    search->start_tree = rtree_build(cspace->arena, search->starts->count, start_box, search);
    return !cspace->arena->failed && cspace->budget_used <= MAX_SAMPLES;
}

/* A target may cover a whole component, which its outline then never enters. A start that is stuck
 * only in the target itself counts too. */
static bool covers_a_start(const struct reachability_search *search, size_t item,
                           const struct collide_shape *shape)
{
    const struct free_space *cspace = &search->cspace;
    struct probe probe = probe_box(shape->box);
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->start_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        box2 start = search->starts->items[i];
        vec2 centre = centre_in_half_steps(start);
        vec2 at;
        if (search->start_samples[i] != NO_SAMPLE) {
            at = cspace->samples.items[search->start_samples[i]];
        } else if (!cspace->problem.items[item].is_wall ||
                   classify_start(cspace, start, nav_item_owner(item), &at) != NAV_START_USABLE) {
            continue;
        } else if (shape->core != CORE_AREA ||
                   !agent_meets(cspace->border, centre, cspace->half_extents)) {
            at = centre; /* a nudge may have left the target's outline for the outside */
        }
        if (agent_meets(shape, at, cspace->half_extents)) {
            return true;
        }
    }
    return false;
}

static bool place_target(struct reachability_search *search, size_t item, struct collide_error *err)
{
    struct free_space *cspace = &search->cspace;
    const struct collide_shape *shape = cspace->problem.items[item].shape;
    if (!nav_tessellate(cspace->arena, &shape, err)) {
        return false;
    }
    search->out->reached[item] = covers_a_start(search, item, shape);
    for (size_t i = 0; !search->out->reached[item] && i < shape_part_count(shape); i++) {
        /* On the outline of the bounds a point can overlap a line or a point, but no area. */
        const struct collide_shape *part = shape_part(shape, i);
        struct nav_passable passable = {nav_item_owner(item),
                                        free_space_is_for_point(cspace) && part->core != CORE_AREA};
        if (!nav_links_add(cspace, part, passable, &search->links)) {
            return free_space_error(cspace, err);
        }
    }
    search->link_ends[item] = search->links.count;
    return true;
}

static bool mark_reached(struct reachability_search *search)
{
    const struct trapezoid_map *map = &search->cspace.map;
    bool *entered = ARENA_NEW(search->cspace.arena, bool, map->component_of.count + 1);
    if (!entered) {
        return false;
    }
    for (size_t i = 0; i < search->starts->count; i++) {
        if (search->start_samples[i] != NO_SAMPLE) {
            entered[sample_component(map, search->start_samples[i])] = true;
        }
    }
    size_t item = 0;
    for (size_t i = 0; i < search->links.count; i++) {
        while (i >= search->link_ends[item]) {
            item++;
        }
        const uint32_t *samples = search->links.items[i].samples;
        search->out->reached[item] |= entered[sample_component(map, samples[0])] ||
                                      entered[sample_component(map, samples[1])];
    }
    return true;
}

bool reachability_find(struct reachability *out, struct arena *arena,
                       const struct nav_problem *problem, const box_array *starts,
                       struct collide_error *err)
{
    *out = (struct reachability){.start_status =
                                     ARENA_NEW(arena, enum nav_start_status, starts->count + 1),
                                 .reached = ARENA_NEW(arena, bool, problem->item_count + 1)};
    struct reachability_search search = {
        .out = out,
        .starts = starts,
        .start_samples = ARENA_NEW(arena, uint32_t, starts->count + 1),
        .link_ends = ARENA_NEW(arena, size_t, problem->item_count + 1)};
    if (arena->failed) {
        return error_memory(err);
    }
    if (!free_space_build(&search.cspace, arena, problem, true, err)) {
        return false;
    }
    if (!place_starts(&search)) {
        return free_space_error(&search.cspace, err);
    }
    for (size_t i = 0; i < problem->item_count; i++) {
        if (!place_target(&search, i, err)) {
            return false;
        }
    }
    if (!free_space_decompose(&search.cspace, false, err)) {
        return false;
    }
    return mark_reached(&search) || error_memory(err);
}
