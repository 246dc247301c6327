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
    size_t *first_link; /* by item */
};

static box2 start_box(const void *context, size_t i)
{
    const struct reachability_search *search = context;
    return agent_aabb(search->out->starts[i].centre, search->cspace.half_extents);
}

static bool place_starts(struct reachability_search *search)
{
    struct free_space *cspace = &search->cspace;
    for (size_t i = 0; i < search->starts->count; i++) {
        struct nav_start *start = &search->out->starts[i];
        if (!nav_start_settle(cspace, centre_in_half_steps(search->starts->items[i]),
                              NAV_OWNER_NONE, start)) {
            return false;
        }
        bool is_usable = start->status == NAV_START_USABLE;
        search->out->usable += is_usable;
        search->start_samples[i] =
            is_usable ? free_space_add_sample(cspace, start->off_edges) : NO_SAMPLE;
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
        struct nav_start start = search->out->starts[i];
        if (start.status != NAV_START_USABLE && cspace->problem.items[item].is_wall) {
            start = nav_start_at(cspace, start.centre, nav_item_owner(item));
            if (shape->core != CORE_AREA ||
                !agent_meets(cspace->border, start.centre, cspace->half_extents)) {
                start.off_edges = start.centre; /* a nudge may have left the target's outline */
            }
        }
        if (start.status == NAV_START_USABLE &&
            agent_meets(shape, start.off_edges, cspace->half_extents)) {
            return true;
        }
    }
    return false;
}

static bool place_targets(struct reachability_search *search, struct collide_error *err)
{
    struct free_space *cspace = &search->cspace;
    size_t count = cspace->problem.item_count;
    const struct collide_shape **unreached =
        ARENA_NEW(cspace->arena, const struct collide_shape *, count + 1);
    if (!unreached) {
        return error_memory(err);
    }
    for (size_t item = 0; item < count; item++) {
        const struct collide_shape *shape = cspace->problem.items[item].shape;
        if (!nav_tessellate(cspace->arena, &shape, err)) {
            return false;
        }
        search->out->reached[item] = covers_a_start(search, item, shape);
        unreached[item] = search->out->reached[item] ? NULL : shape;
    }
    return nav_links_add_all(cspace, unreached, &search->links, search->first_link) ||
           free_space_error(cspace, err);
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
        while (i >= search->first_link[item + 1]) {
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
    *out = (struct reachability){.starts = ARENA_NEW(arena, struct nav_start, starts->count + 1),
                                 .reached = ARENA_NEW(arena, bool, problem->item_count + 1)};
    struct reachability_search search = {
        .out = out,
        .starts = starts,
        .start_samples = ARENA_NEW(arena, uint32_t, starts->count + 1),
        .first_link = ARENA_NEW(arena, size_t, problem->item_count + 1)};
    if (arena->failed) {
        return error_memory(err);
    }
    if (!free_space_build(&search.cspace, arena, problem, starts, err)) {
        return false;
    }
    if (!place_starts(&search)) {
        return free_space_error(&search.cspace, err);
    }
    if (!place_targets(&search, err) || !free_space_decompose(&search.cspace, false, err)) {
        return false;
    }
    return mark_reached(&search) || error_memory(err);
}
