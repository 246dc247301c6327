/* "check": "unreachable": no agent from the centre of an item of `from` can get to the item. */
#include "check/rules/nav_targets.h"

static bool report_target(struct check *check, struct nav_targets *walk, size_t target,
                          struct collide_error *err)
{
    struct reach_route way;
    if (!nav_target_trace(walk, target, &way, err)) {
        return false;
    }
    item_ref ref = walk->targets.shaped.items[target];
    const struct link_hop *hop = way.hop == NO_HOP ? NULL : &walk->hops.items[way.hop];
    const item_ref others[] = {walk->starts.shaped.items[way.start], hop ? hop->from : NO_ITEM};
    struct violation violation = {.items = &ref,
                                  .item_count = 1,
                                  .others = others,
                                  .other_count = hop ? 2 : 1,
                                  .has_point = true,
                                  .point = way.end,
                                  .route = way.route,
                                  .route_count = way.route_count};
    return check_report(check, &violation, err, "%s can be reached%s by %s from %s%s%s%s",
                        describe_item(check, ref), nav_targets_describe_within(check),
                        nav_rule_describe_agent(check),
                        nav_rule_settings(check)->every ? "every usable start, such as " : "",
                        describe_item(check, others[0]), hop ? ", by way of " : "",
                        hop ? nav_rule_describe_hop(check, ref, hop) : "");
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_targets walk = {0};
    bool ok = nav_targets_explore(check, true, &walk, err);
    for (size_t i = 0; ok && i < walk.targets.shaped.count; i++) {
        if (nav_target_is_reached(&walk, i)) {
            ok = report_target(check, &walk, i, err);
        } else if (walk.usable == 0) {
            ok = nav_target_note_unchecked(check, walk.targets.shaped.items[i], err);
        }
    }
    nav_targets_free(&walk);
    return ok;
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    return nav_targets_describe_demand(rule, "be out of reach", arena);
}

const struct rule_kind rule_kind_unreachable = {
    .name = "unreachable",
    .needs = RULE_KEYS("against", "from"),
    .takes = NAV_TARGET_KEYS,
    .describe_demand = describe_demand,
    .run_space = run,
    NAV_KIND_FIELDS,
};
