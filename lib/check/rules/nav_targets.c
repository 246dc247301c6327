#include "check/rules/nav_targets.h"

static bool fly_from_starts(struct check *check, bool wants_routes, struct nav_targets *walk,
                            struct collide_error *err)
{
    box_array boxes = {0};
    if (!nav_rule_boxes(check, &walk->starts.shaped, &boxes)) {
        return error_memory(err);
    }
    struct nav_problem problem;
    if (!nav_rule_problem(check, &walk->targets.shaped, &problem, &walk->hops, err)) {
        return false;
    }
    problem.wants_routes = wants_routes;
    if (!reachability_find(&walk->reachability, check->scratch, &problem, &boxes, err)) {
        return false;
    }
    walk->usable = walk->reachability.usable;
    return nav_rule_note_origins(check, &walk->starts.shaped, &walk->hops,
                                 walk->reachability.starts, err);
}

static bool jump_from_starts(struct check *check, bool wants_routes, struct nav_targets *walk,
                             struct collide_error *err)
{
    if (!nav_jump_begin(check, &walk->starts.shaped, &walk->targets.shaped, &walk->hops,
                        &walk->jump, err)) {
        return false;
    }
    walk->usable = walk->jump.walk.usable;
    return jump_walk_reach(&walk->jump.walk, wants_routes ? NULL : check->keep, &walk->verdicts,
                           err);
}

static bool walk_from_starts(struct check *check, bool wants_routes, struct nav_targets *walk,
                             struct collide_error *err)
{
    return nav_rule_jumps(check) ? jump_from_starts(check, wants_routes, walk, err)
                                 : fly_from_starts(check, wants_routes, walk, err);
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
    nav_rule_count_starts(check, out->usable);
    return true;
}

bool nav_target_is_reached(const struct nav_targets *walk, size_t target)
{
    if (walk->verdicts) {
        return walk->verdicts[target].is_reached;
    }
    return walk->reachability.reached && walk->reachability.reached[target];
}

uint32_t nav_target_failing_start(const struct nav_targets *walk, size_t target)
{
    if (walk->verdicts) {
        return walk->verdicts[target].failing_start;
    }
    return walk->reachability.failing_start ? walk->reachability.failing_start[target] : NO_START;
}

bool nav_target_trace(struct nav_targets *walk, size_t target, struct reach_route *out,
                      struct collide_error *err)
{
    if (walk->verdicts) {
        return jump_walk_trace(&walk->jump.walk, target, out, err);
    }
    return reachability_trace(&walk->reachability, target, out) || error_memory(err);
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
    return settings->has_within
               ? check_printf(check, " to within %s", fixed_text(settings->within).text)
               : "";
}

const char *nav_targets_describe_demand(const struct rule *rule, const char *demand,
                                        struct arena *arena)
{
    const struct nav_settings *settings = rule->settings;
    return arena_printf(arena, "%s past %s from %s", demand, describe_against(rule, arena),
                        describe_selector(settings->from, arena));
}
