/* The built-in check for an item that lies well outside @bounds. A world with an infinite map has
 * no @bounds. There the items of the finite maps are judged, and the AABB of what each infinite map
 * holds stands in for its area. */
#include "check/message.h"
#include "relate/distance.h"

/* A wall or an exit along the edge of a map is often drawn by hand just outside it. */
#define SPARED (2 * COLLIDE_UNIT)

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    const struct collide_shape *const *bounds = check->state;
    if (!item->attributes->layer->level->area || shape_is_empty(item->shape) ||
        shape_hits(item->shape, *bounds, SPARED)) {
        return true;
    }
    struct closest_points gap = shape_closest_points(item->shape, *bounds);
    struct violation violation = violation_measured(&ref, 1, gap.on_a, gap.distance);
    return check_report(check, &violation, err, "%s lies %s outside the map",
                        describe_item(check, ref), describe_length(gap.distance).text);
}

/* Adds the AABB of the items of each level that has no area. A level's items follow one another. */
static void add_extents(const struct check *check, shape_array *areas)
{
    struct arena *scratch = check->scratch;
    box_array extents = {0};
    const struct level *last = NULL;
    struct selection all;
    struct selection_cursor cursor = {0};
    item_ref ref;
    bool ok = selection_make(&all, scratch, check->space, NULL, NULL);
    while (ok && selection_next(&all, &cursor, scratch, &ref)) {
        const struct level *level = space_item_unshaped(check->space, ref).attributes->layer->level;
        box2 box = level->area ? BOX_EMPTY : space_item_box(check->space, ref);
        if (box_is_empty(box)) {
            continue;
        }
        if (level == last) {
            box2 *extent = &extents.items[extents.count - 1];
            *extent = box_join(*extent, box);
        } else {
            ok = ARRAY_PUSH_IN(scratch, &extents, box);
            last = level;
        }
    }
    for (size_t i = 0; i < extents.count; i++) {
        shapes_add(scratch, areas, shape_rect(scratch, extents.items[i]));
    }
}

/* For a space without @bounds. It is empty if no level has an area, and NULL without memory. */
static const struct collide_shape *stand_in_bounds(const struct check *check)
{
    shape_array areas = {0};
    for (size_t i = 0; i < check->space->levels.count; i++) {
        const struct collide_shape *area = check->space->levels.items[i]->area;
        if (area) {
            shapes_add(check->scratch, &areas, area);
        }
    }
    if (areas.count > 0) {
        add_extents(check, &areas);
    }
    return shape_group(check->scratch, areas.items, areas.count);
}

static bool run(struct check *check, struct collide_error *err)
{
    const struct collide_shape *bounds =
        check->space->bounds ? check->space->bounds : stand_in_bounds(check);
    if (!bounds) {
        return error_memory(err);
    }
    check->state = &bounds;
    return shape_is_empty(bounds) || check_each(check, test_item, err);
}

const struct rule_kind rule_kind_off_map = {
    .name = "off-map",
    .needs_every_level = true,
    .syntax = RULE_BUILT_IN_ONLY,
    .run_space = run,
    .built_in.select = "kind!=cell|tile|text|entity",
    .built_in.description = "No drawn shape or point lies more than 2 pixels outside the map.",
    .built_in.maps = BUILT_IN_NOT_FOR_GODOT,
    .built_in.severity = SEVERITY_WARNING,
};
