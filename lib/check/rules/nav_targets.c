#include "check/rules/nav_targets.h"

static bool walk_from_starts(struct check *check, bool wants_routes, struct nav_targets *walk,
                             struct collide_error *err)
{
    box_array boxes = {0};
    for (size_t i = 0; i < walk->starts.shaped.count; i++) {
        box2 box = space_item_box(check->space, walk->starts.shaped.items[i]);
        if (!ARRAY_PUSH_IN(check->scratch, &boxes, box)) {
            return error_memory(err);
        }
    }
    struct nav_problem problem;
    if (!nav_rule_problem(check, &walk->targets.shaped, &problem, &walk->hops, err)) {
        return false;
    }
    problem.wants_routes = wants_routes;
    if (!reachability_find(&walk->reachability, check->scratch, &problem, &boxes, err)) {
        return false;
    }
    bool ok = nav_rule_note_landings(check, &walk->hops, walk->reachability.landings, err);
    for (size_t i = 0; ok && i < walk->starts.shaped.count; i++) {
        const struct nav_start *start = &walk->reachability.starts[i];
        ok = start->status == NAV_START_USABLE ||
             nav_rule_note_stuck(check, walk->starts.shaped.items[i], start, err);
    }
    return ok;
}

bool nav_targets_explore(struct check *check, bool wants_routes, struct nav_targets *out,
                         struct collide_error *err)
{
    struct selection from;
    if (!selection_make(&from, check->scratch, check->space, nav_rule_settings(check)->from,
                        NULL) ||
        !nav_rule_list(check, &check->select, &out->targets) ||
        !nav_rule_list(check, &from, &out->starts)) {
        return error_memory(err);
    }
    if (out->targets.shaped.count + out->targets.empty.count == 0) {
        return true;
    }
    if (!nav_rule_note_empty(check, &out->starts.empty, err)) {
        return false;
    }
    if (out->starts.shaped.count > 0 && !walk_from_starts(check, wants_routes, out, err)) {
        return false;
    }
    nav_rule_count_starts(check, out->reachability.usable);
    return true;
}

bool nav_target_note_unchecked(struct check *check, item_ref target, struct collide_error *err)
{
    struct violation note = violation_at_centre(check, &target, 1);
    note.is_note = true;
    return check_report(check, &note, err, "%s is not checked: %s gives no usable start here",
                        describe_item(check, target),
                        describe_selector(nav_rule_settings(check)->from, check->scratch));
}

const char *nav_targets_describe_within(struct check *check)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    if (!settings->has_within) {
        return "";
    }
    const char *text =
        arena_printf(check->scratch, " to within %s", fixed_text(settings->within).text);
    return text ? text : "";
}

const char *nav_targets_describe_demand(const struct rule *rule, const char *demand,
                                        struct arena *arena)
{
    const struct nav_settings *settings = rule->settings;
    return arena_printf(arena, "%s past %s from %s", demand, describe_against(rule, arena),
                        describe_selector(settings->from, arena));
}
