/* "check": "reachable": an agent from the centre of an item of `from` can overlap the item. */
#include "check/rules/nav_common.h"
#include "nav/reachability.h"

struct starts_and_targets {
    struct nav_refs starts, targets;
    struct reachability reachability;
};

static bool explore(struct check *check, struct starts_and_targets *ends, struct collide_error *err)
{
    box_array boxes = {0};
    for (size_t i = 0; i < ends->starts.shaped.count; i++) {
        box2 box = space_item_box(check->space, ends->starts.shaped.items[i]);
        if (!ARRAY_PUSH_IN(check->scratch, &boxes, box)) {
            return error_memory(err);
        }
    }
    struct nav_problem problem;
    if (!nav_rule_problem(check, &ends->targets.shaped, &problem, err)) {
        return false;
    }
    return reachability_find(&ends->reachability, check->scratch, &problem, &boxes, err);
}

static bool note_starts(struct check *check, const struct starts_and_targets *ends,
                        struct collide_error *err)
{
    bool ok = nav_rule_note_empty(check, &ends->starts.empty, err);
    for (size_t i = 0; ok && i < ends->starts.shaped.count; i++) {
        const struct nav_start *start = &ends->reachability.starts[i];
        bool is_usable = start->status == NAV_START_USABLE;
        nav_rule_count_start(check, is_usable);
        ok = is_usable || nav_rule_note_stuck(check, ends->starts.shaped.items[i], start, err);
    }
    return ok;
}

static bool report_target(struct check *check, const struct starts_and_targets *ends,
                          item_ref target, struct collide_error *err)
{
    struct violation violation = violation_at_centre(check, &target, 1);
    violation.is_note = ends->reachability.usable == 0;
    const char *item = describe_item(check, target);
    const char *from = describe_selector(nav_rule_settings(check)->from, check->scratch);
    if (violation.is_note) {
        return check_report(check, &violation, err,
                            "%s is not checked: %s gives no usable start here", item, from);
    }
    return check_report(check, &violation, err, "%s cannot be reached by %s from %s", item,
                        nav_rule_describe_agent(check), from);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct starts_and_targets ends = {0};
    struct selection from;
    if (!selection_make(&from, check->scratch, check->space, nav_rule_settings(check)->from,
                        NULL) ||
        !nav_rule_list(check, &check->select, &ends.targets) ||
        !nav_rule_list(check, &from, &ends.starts)) {
        return error_memory(err);
    }
    if (ends.targets.shaped.count + ends.targets.empty.count == 0) {
        return true;
    }
    bool has_starts = ends.starts.shaped.count > 0;
    if (!has_starts) {
        nav_rule_count_start(check, false);
    }
    bool ok = (!has_starts || explore(check, &ends, err)) && note_starts(check, &ends, err);
    for (size_t i = 0; ok && i < ends.targets.shaped.count; i++) {
        ok = (has_starts && ends.reachability.reached[i]) ||
             report_target(check, &ends, ends.targets.shaped.items[i], err);
    }
    for (size_t i = 0; ok && i < ends.targets.empty.count; i++) {
        ok = report_target(check, &ends, ends.targets.empty.items[i], err);
    }
    return ok;
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    const struct nav_settings *settings = rule->settings;
    return arena_printf(arena, "be within reach past %s from %s", describe_against(rule, arena),
                        describe_selector(settings->from, arena));
}

const struct rule_kind rule_kind_reachable = {
    .name = "reachable",
    .needs = RULE_KEYS("against", "from"),
    .takes = RULE_KEYS("body", "settle"),
    .needs_bounds = true,
    .walks = true,
    .describe_demand = describe_demand,
    .settings_size = sizeof(struct nav_settings),
    .parse = nav_rule_parse,
    .run_space = run,
};
