/* The built-in check for an item that does not even touch @bounds. */
#include "check/message.h"
#include "relate/distance.h"

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    const struct collide_shape *bounds = check->space->bounds;
    if (shape_is_empty(item->shape) || shape_is_empty(bounds) ||
        shape_hits(item->shape, bounds, 0)) {
        return true;
    }
    struct closest_points gap = shape_closest_points(item->shape, bounds);
    struct violation violation = violation_measured(&ref, 1, gap.on_a, gap.distance);
    return check_report(check, &violation, err, "%s lies %s outside the map",
                        describe_item(check, ref), fixed_text(gap.distance).text);
}

const struct rule_kind rule_kind_off_map = {
    .name = "off-map",
    .syntax = RULE_BUILT_IN_ONLY,
    .needs_bounds = true,
    .run_item = test_item,
    .built_in.select = "kind!=cell|tile|text|entity",
    .built_in.description = "No drawn shape or point lies wholly outside the map.",
    .built_in.severity = SEVERITY_WARNING,
};
