/* The broad phase of a cast: items come in the order that the mover's box meets them, and each hit
 * clips the search, as in the ray cast of a bounding volume hierarchy. Among n items that typically
 * costs O(log n), and a narrow phase for each of the few that lie on the way to the first hit. */
#include "map/cast.h"

#include "map/search.h"
#include "map/sweep.h"

static void offer_ranked_items(struct cast *cast, struct item_finder *finder, uint64_t first_tag)
{
    struct ranking ranking;
    ranking_by_travel(&ranking, cast->box, cast->by);
    struct ranked_item_cursor items;
    ranked_items_begin(&items, finder, &ranking, cast->scratch);
    for (item_ref ref; !cast_is_done(cast) && ranked_items_next(&items, cast_limit(cast), &ref);) {
        sweep_offer_item(cast, finder->selection->space, ref, first_tag + ref);
    }
}

/* Each target has a range of tags, after that of the one before. */
static uint64_t tag_count(const struct cast_target *target)
{
    return target->shape ? 1 : ref_of((uint32_t)target->finder->selection->space->entries.count, 0);
}

/* Gives false if a sweep gave up, which a ranked search never does. */
static bool offer_targets(struct cast *cast, const struct cast_target *targets, size_t count,
                          bool ranked)
{
    uint64_t first_tag = 0;
    for (size_t i = 0; i < count && !cast_is_done(cast); i++) {
        if (targets[i].shape) {
            cast_offer(cast, targets[i].shape, first_tag);
        } else if (ranked) {
            offer_ranked_items(cast, targets[i].finder, first_tag);
        } else if (!sweep_offer_items(cast, targets[i].finder, first_tag)) {
            return false;
        }
        first_tag += tag_count(&targets[i]);
    }
    return true;
}

struct cast_hit targets_cast(const struct cast_target *targets, size_t count,
                             const struct collide_shape *mover, vec2 by,
                             const struct question *question, enum cast_goal goal,
                             struct arena *scratch, size_t *which)
{
    *which = 0;
    if (shape_is_empty(mover)) {
        return (struct cast_hit){0};
    }
    struct arena_mark mark = arena_mark(scratch);
    struct cast cast;
    cast_begin(&cast, mover, by, question, goal, scratch);
    if (!offer_targets(&cast, targets, count, false)) {
        arena_rewind(scratch, mark);
        cast_begin(&cast, mover, by, question, goal, scratch);
        offer_targets(&cast, targets, count, true);
    }
    struct cast_hit hit = cast_finish(&cast);
    arena_rewind(scratch, mark);
    for (; *which + 1 < count && hit.tag >= tag_count(&targets[*which]); ++*which) {
        hit.tag -= tag_count(&targets[*which]);
    }
    return hit;
}

struct cast_hit selection_cast(struct item_finder *finder, const struct collide_shape *mover,
                               vec2 by, const struct question *question, enum cast_goal goal,
                               struct arena *scratch)
{
    const struct cast_target target = {.finder = finder};
    size_t which;
    return targets_cast(&target, 1, mover, by, question, goal, scratch, &which);
}

/* Casts against one item. `fresh` has begun, and has been offered nothing. */
static struct cast_hit cast_at_item(const struct cast *fresh, const struct selection *selection,
                                    item_ref ref)
{
    struct arena_mark mark = arena_mark(fresh->scratch);
    struct cast cast = *fresh;
    sweep_offer_item(&cast, selection->space, ref, ref);
    if (cast_needs_neighbours(&cast)) {
        struct probe probe = probe_box(space_item_box(selection->space, ref));
        ref_array near = selection_near(selection, probe, cast.scratch);
        for (size_t i = 0; i < near.count; i++) {
            if (near.items[i] != ref) {
                sweep_offer_item(&cast, selection->space, near.items[i], CAST_NEIGHBOUR);
            }
        }
    }
    struct cast_hit hit = cast_finish(&cast);
    arena_rewind(cast.scratch, mark);
    return hit;
}

static int compare_hits(const void *a, const void *b)
{
    const struct cast_hit *first = a;
    const struct cast_hit *second = b;
    int order = time_compare(&first->time, &second->time);
    return order ? order : COMPARE(first->tag, second->tag);
}

cast_hit_array selection_cast_all(struct item_finder *finder, const struct collide_shape *mover,
                                  vec2 by, const struct question *question, enum cast_goal goal,
                                  struct arena *scratch)
{
    assert(goal != CAST_ANY);
    cast_hit_array hits = {0};
    struct cast_hit first = selection_cast(finder, mover, by, question, goal, scratch);
    if (!first.found || !ARRAY_PUSH_IN(scratch, &hits, first)) {
        return hits;
    }
    struct cast fresh;
    cast_begin(&fresh, mover, by, question, goal, scratch);
    struct ranking ranking;
    ranking_by_travel(&ranking, fresh.box, by);
    struct ranked_item_cursor items;
    ranked_items_begin(&items, finder, &ranking, scratch);
    for (item_ref ref; !scratch->failed && ranked_items_next(&items, cast_limit(&fresh), &ref);) {
        if (ref == first.tag) {
            continue;
        }
        struct cast_hit hit = cast_at_item(&fresh, finder->selection, ref);
        if (hit.found) {
            (void)ARRAY_PUSH_IN(scratch, &hits, hit);
        }
    }
    qsort(hits.items + 1, hits.count - 1, sizeof *hits.items, compare_hits);
    return hits;
}

const struct collide_shape *targets_union(const struct cast_target *targets, size_t count,
                                          struct arena *arena)
{
    shape_array members = {0};
    for (size_t i = 0; i < count; i++) {
        const struct collide_shape *shape = targets[i].shape;
        if (!shape) {
            shape = selection_union(targets[i].finder->selection, BOX_ALL, NO_ITEM, arena);
        }
        if (!shapes_add(arena, &members, shape)) {
            return NULL;
        }
    }
    return shape_union(arena, members);
}
