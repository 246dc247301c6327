/* "check": "contacts": the item shares neither too few nor too many connected pieces with
 * `against`. */
#include "base/text.h"
#include "check/message.h"
#include "check/rules/count_range.h"
#include "relate/components.h"

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    const struct collide_shape *shape = item->shape;
    size_t pieces = 0;
    if (!shape_is_empty(shape)) {
        const struct collide_shape *near =
            selection_union(&check->against, shape->box, ref, check->scratch);
        pieces = near ? intersection_components(shape, near, check->scratch) : 0;
    }
    if (count_range_holds(check->rule->settings, pieces)) {
        return true;
    }
    ref_array others = pieces ? check_items_met(check, ref, shape, 0, false) : (ref_array){0};
    struct violation violation = violation_at_centre(check, &ref, 1);
    const char *names = describe_others(check, &violation, others);
    return check_report(check, &violation, err, "%s has %zu contact%s with %s, but should have %s",
                        describe_item(check, ref), pieces, plural(pieces), names,
                        count_range_describe(check->rule->settings, check->scratch));
}

const struct rule_kind rule_kind_contacts = {
    .name = "contacts",
    .needs = RULE_KEYS("against"),
    .takes = RULE_KEYS("min", "max"),
    .demand = "have the right number of contacts with",
    .settings_size = sizeof(struct count_range),
    .parse = count_range_parse,
    .run_item = test_item,
};
