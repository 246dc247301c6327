/* The built-in check for a character or rigid body of a Godot scene that starts within the solids
 * that its mask meets. The depth is measured in their union, so a seam hides nothing. */
#include <string.h>

#include "check/message.h"
#include "map/physics.h"
#include "map/search.h"
#include "relate/tolerance.h"

/* Things are placed by eye, and the engine frees a body from so little without a visible jump. */
#define SPARED COLLIDE_UNIT

/* What blocks, or can be blocked: neither one-way shapes nor rays, which are meant to reach into
 * the floor. */
static const struct collide_shape *firm_shape(const struct item *item)
{
    return item->attributes->physics->firm ? item->attributes->physics->firm : item->shape;
}

static bool is_blocked_by(const struct physics *body, const struct item *solid)
{
    const char *id = solid->id_text;
    bool is_joined = body->joined && id && hash_table_has(body->joined, id, strlen(id));
    return (solid->attributes->physics->layers & body->mask) != 0 && !is_joined;
}

/* A cell is an item for each of its physics layers, but is named once. */
static bool is_new_id(struct hash_table *ids, const struct item *item, struct arena *scratch)
{
    const char *id = item_id(item, scratch);
    return id && hash_table_add(ids, scratch, id, strlen(id));
}

/* The union of the solids among the refs that the mask meets. Leaves in `refs` those of them that
 * the body overlaps. */
static const struct collide_shape *join_solids(struct check *check, const struct item *body,
                                               ref_array *refs)
{
    static const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    struct arena *scratch = check->scratch;
    shape_array solids = {0};
    struct hash_table named = {0};
    size_t kept = 0;
    for (size_t i = 0; i < refs->count; i++) {
        struct item other = space_item_unshaped(check->space, refs->items[i]);
        if (!is_blocked_by(body->attributes->physics, &other) ||
            !space_item(check->space, refs->items[i], scratch, &other)) {
            continue;
        }
        shapes_add(scratch, &solids, firm_shape(&other));
        if (shape_relate(firm_shape(body), firm_shape(&other), &overlaps, scratch) &&
            is_new_id(&named, &other, scratch)) {
            refs->items[kept++] = refs->items[i];
        }
    }
    refs->count = kept;
    return kept ? shape_group(scratch, solids.items, solids.count) : NULL;
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    static const struct question deep = {.relation = COLLIDE_OVERLAPS, .tolerance = SPARED};
    const struct collide_shape *shape = firm_shape(item);
    if (!item->attributes->physics->moves || shape_is_empty(shape)) {
        return true;
    }
    int64_t reach = box_longer_side(shape->box) + 2 * SPARED;
    ref_array refs = selection_near(check->state, probe_shape(shape, reach), check->scratch);
    if (!check_crowding(check, ref, refs.count, err)) {
        return false;
    }
    const struct collide_shape *solids = join_solids(check, item, &refs);
    if (!solids || !shape_relate(shape, solids, &deep, check->scratch)) {
        return true;
    }
    int64_t depth = shape_least_tolerance(shape, solids, COLLIDE_OVERLAPS, reach, check->scratch);
    struct violation violation = violation_at_centre(check, &ref, 1);
    const char *others = describe_others(check, &violation, refs);
    violation.has_amount = depth > 0;
    violation.amount = max64(depth, 0);
    return check_report(check, &violation, err, "%s starts %s%s within %s",
                        describe_item(check, ref), depth > 0 ? describe_length(depth).text : "deep",
                        depth > 0 ? " px" : "", others);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct selector solid = {0};
    struct selection solids;
    if (selection_is_empty(&check->select, check->scratch)) {
        return true;
    }
    if (!selector_add(&solid, check->scratch, "solid=true", NULL, err)) {
        return false;
    }
    if (!selection_make(&solids, check->scratch, check->space, &solid, NULL) ||
        !selection_index(&solids, check->scratch)) {
        return error_memory(err);
    }
    check->state = &solids;
    return check_each(check, test_item, err);
}

const struct rule_kind rule_kind_stuck = {
    .name = "stuck",
    .syntax = RULE_BUILT_IN_ONLY,
    .demand = "not start more than 1 pixel within a solid",
    .run_space = run,
    .built_in.select = "kind=body,solid=false",
    .built_in.description = "No character or rigid body of a Godot scene starts more than 1 pixel "
                            "within a solid that its mask meets.",
    .built_in.severity = SEVERITY_WARNING,
    .built_in.maps = BUILT_IN_FOR_GODOT,
};
