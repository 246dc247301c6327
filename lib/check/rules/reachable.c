/* "check": "reachable": an agent from the centre of an item of `from` can get to the item. */
#include "check/rules/nav_targets.h"

/* Adds the nearest approach of a jump to the violation, and gives the end of the message. */
static const char *add_approach(struct check *check, const struct jump_verdict *verdict,
                                struct violation *violation, struct related_place *place)
{
    item_ref target = violation->items[0];
    struct item item = space_item_unshaped(check->space, target);
    const struct level *level = item.attributes->layer->level;
    struct approach nearest = verdict->nearest;
    *place = (struct related_place){.file = level->file,
                                    .line = item.line,
                                    .has_point = true,
                                    .point = vec_sub(nearest.centre, level->origin)};
    violation->related = place;
    violation->area = (struct finding_area){"nearest reached", nearest.body};
    violation->has_amount = true;
    violation->amount = nearest.shortfall;
    violation->footing = verdict->footing;
    if (nearest.shortfall == 0 && !nav_rule_settings(check)->has_within) {
        return ": at best it is touched, which counts only with \"within\": 0";
    }
    const char *text =
        check_printf(check, ": at best it is %s short", describe_length(nearest.shortfall).text);
    if (nearest.excess > 0) {
        text = check_printf(check, "%s, and the ledge at %s is %s too high", text,
                            describe_far_place(check, target, nearest.ledge),
                            describe_length(nearest.excess).text);
    }
    return text;
}

/* `start` is the one from which it cannot be reached, or NO_START if that is so of all. `verdict`
 * is NULL unless the walker jumps and the target has a shape. */
static bool report_target(struct check *check, const struct nav_targets *walk, item_ref target,
                          uint32_t start, const struct jump_verdict *verdict,
                          struct collide_error *err)
{
    if (walk->usable == 0) {
        return nav_target_note_unchecked(check, target, err);
    }
    struct violation violation = violation_at_centre(check, &target, 1);
    const char *from = describe_selector(nav_rule_settings(check)->from, check->scratch);
    if (start != NO_START) {
        violation.others = &walk->starts.shaped.items[start];
        violation.other_count = 1;
        from = describe_item(check, *violation.others);
    }
    struct related_place place;
    const char *ending = verdict ? add_approach(check, verdict, &violation, &place) : "";
    return check_report(check, &violation, err, "%s cannot be reached%s by %s from %s%s",
                        describe_item(check, target), nav_targets_describe_within(check),
                        nav_rule_describe_agent(check), from, ending);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_targets walk = {0};
    bool ok = nav_targets_explore(check, false, &walk, err);
    for (size_t i = 0; ok && i < walk.targets.shaped.count; i++) {
        ok = nav_target_is_reached(&walk, i) ||
             report_target(check, &walk, walk.targets.shaped.items[i],
                           nav_target_failing_start(&walk, i),
                           walk.verdicts ? &walk.verdicts[i] : NULL, err);
    }
    for (size_t i = 0; ok && i < walk.targets.empty.count; i++) {
        ok = report_target(check, &walk, walk.targets.empty.items[i], NO_START, NULL, err);
    }
    nav_targets_free(&walk);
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
    .describe_demand = describe_demand,
    .run_space = run,
    NAV_KIND_FIELDS,
};
