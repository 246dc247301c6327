/* The built-in check for an item that does not even touch @bounds. */
#include "check/each.h"
#include "relate/distance.h"

static bool test_item(struct check *check, item_ref ref, const struct item *item, void *context,
                      struct collide_error *err)
{
    (void)context;
    const struct collide_shape *bounds = check->space->bounds;
    if (shape_is_empty(item->shape) || shape_is_empty(bounds) ||
        shape_hits(item->shape, bounds, 0)) {
        return true;
    }
    struct closest_points gap = shape_closest_points(item->shape, bounds);
    struct fault fault = {
        .items = &ref,
        .item_count = 1,
        .has_point = true,
        .point = gap.on_a,
        .has_amount = true,
        .amount = gap.distance,
    };
    return check_report(check, &fault, err, "%s lies %s outside the map", describe_item(check, ref),
                        fixed_text(gap.distance).text);
}

bool check_off_map(struct check *check, struct collide_error *err)
{
    return check_each(check, test_item, NULL, err);
}
