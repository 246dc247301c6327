/* "check": "escapable": wherever a walker that jumps gets to from the item, it can still reach an
 * exit, or die. */
#include "check/rules/nav_jump.h"

static bool report_trap(struct check *check, item_ref start, const struct trap *trap,
                        struct collide_error *err)
{
    box2 box = trap->box;
    struct violation violation = {.items = &start,
                                  .item_count = 1,
                                  .has_point = true,
                                  .point = trap->point,
                                  .area = {"trap", box},
                                  .footing = trap->footing,
                                  .part = describe_place(check, start, trap->point)};
    return check_report(check, &violation, err,
                        "%s leads to a trap at %s, %s wide and %s high, from which %s cannot reach "
                        "%s, nor die",
                        describe_item(check, start), describe_far_place(check, start, trap->point),
                        describe_length(box.max.x - box.min.x).text,
                        describe_length(box.max.y - box.min.y).text, nav_rule_describe_agent(check),
                        describe_selector(nav_rule_settings(check)->exits, check->scratch));
}

static bool report_traps(struct check *check, const ref_array *starts, struct nav_jump *jump,
                         struct collide_error *err)
{
    struct selection selected;
    struct nav_refs exits = {0};
    if (!selection_make(&selected, check->scratch, check->space, nav_rule_settings(check)->exits,
                        NULL) ||
        !nav_rule_list(check, &selected, &exits)) {
        return error_memory(err);
    }
    link_hop_array hops = {0};
    trap_array traps = {0};
    bool ok = nav_jump_begin(check, starts, &exits.shaped, &hops, jump, err) &&
              jump_walk_find_traps(&jump->walk, check->keep, &traps, err);
    for (size_t i = 0; ok && i < traps.count; i++) {
        ok = report_trap(check, starts->items[traps.items[i].start], &traps.items[i], err);
    }
    return ok;
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_refs starts = {0};
    if (!nav_rule_list(check, &check->select, &starts)) {
        return error_memory(err);
    }
    if (starts.shaped.count + starts.empty.count == 0) {
        return true;
    }
    struct nav_jump jump = {0};
    bool ok = nav_rule_note_empty(check, &starts.empty, err) &&
              (starts.shaped.count == 0 || report_traps(check, &starts.shaped, &jump, err));
    if (ok) {
        nav_rule_count_starts(check, jump.walk.usable);
    }
    jump_walk_free(&jump.walk);
    return ok;
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    const struct nav_settings *settings = rule->settings;
    return arena_printf(arena, "lead to no trap among %s from which %s is out of reach",
                        describe_against(rule, arena), describe_selector(settings->exits, arena));
}

const struct rule_kind rule_kind_escapable = {
    .name = "escapable",
    .needs = RULE_KEYS("against", "exits", "body", "jump"),
    .takes = RULE_KEYS("settle", "within", "via", "avoid", "platforms", "climb", "closed"),
    .describe_demand = describe_demand,
    .run_space = run,
    NAV_KIND_FIELDS,
};
