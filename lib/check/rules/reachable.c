/* "check": "reachable": an agent from the centre of an item of `from` can get to the item. */
#include "check/rules/nav_targets.h"

/* `start` is the one from which it cannot be reached, or NO_START if that is so of all. */
static bool report_target(struct check *check, const struct nav_targets *walk, item_ref target,
                          uint32_t start, struct collide_error *err)
{
    if (walk->reachability.usable == 0) {
        return nav_target_note_unchecked(check, target, err);
    }
    struct violation violation = violation_at_centre(check, &target, 1);
    const char *from = describe_selector(nav_rule_settings(check)->from, check->scratch);
    if (start != NO_START) {
        violation.others = &walk->starts.shaped.items[start];
        violation.other_count = 1;
        from = describe_item(check, *violation.others);
    }
    return check_report(check, &violation, err, "%s cannot be reached%s by %s from %s",
                        describe_item(check, target), nav_targets_describe_within(check),
                        nav_rule_describe_agent(check), from);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_targets walk = {0};
    bool ok = nav_targets_explore(check, false, &walk, err);
    const uint32_t *failing_start = walk.reachability.failing_start;
    for (size_t i = 0; ok && i < walk.targets.shaped.count; i++) {
        ok = nav_target_is_reached(&walk, i) ||
             report_target(check, &walk, walk.targets.shaped.items[i],
                           failing_start ? failing_start[i] : NO_START, err);
    }
    for (size_t i = 0; ok && i < walk.targets.empty.count; i++) {
        ok = report_target(check, &walk, walk.targets.empty.items[i], NO_START, err);
    }
    return ok;
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    return nav_targets_describe_demand(rule, "be within reach", arena);
}

const struct rule_kind rule_kind_reachable = {
    .name = "reachable",
    .needs = RULE_KEYS("against", "from"),
    .takes = NAV_TARGET_KEYS,
    .needs_bounds = true,
    .walks = true,
    .describe_demand = describe_demand,
    .settings_size = sizeof(struct nav_settings),
    .parse = nav_rule_parse,
    .resolve = nav_rule_resolve,
    .run_space = run,
};
