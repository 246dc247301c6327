/* "check": "sealed": no way leads from an item's centre past `against` and out of @bounds. */
#include "check/rules/nav_common.h"
#include "nav/escape_route.h"

static bool report_outside(struct check *check, item_ref start, struct collide_error *err)
{
    struct violation violation = violation_at_centre(check, &start, 1);
    return check_report(check, &violation, err,
                        "%s is not sealed in: its centre is outside @bounds",
                        describe_item(check, start));
}

static bool report_leak(struct check *check, item_ref start, const struct leak *leak,
                        struct collide_error *err)
{
    struct violation violation = {.items = &start,
                                  .item_count = 1,
                                  .has_point = true,
                                  .point = leak->gap,
                                  .has_amount =
                                      leak->width > 0 && !nav_rule_settings(check)->has_body,
                                  .amount = leak->width,
                                  .route = leak->route,
                                  .route_count = leak->route_count};
    const char *item = describe_item(check, start);
    const char *walker = describe_walker(check);
    const char *exit = describe_point(check, leak->exit);
    if (leak->width == 0) {
        return check_report(check, &violation, err, "%s is not sealed in: %s leaves @bounds at %s",
                            item, walker, exit);
    }
    bool is_at_exit = vec_equal(leak->gap, leak->exit);
    return check_report(check, &violation, err,
                        "%s is not sealed in: %s passes a gap%s%s at %s and leaves @bounds %s%s",
                        item, walker, violation.has_amount ? " of " : "",
                        violation.has_amount ? fixed_text(leak->width).text : "",
                        describe_point(check, leak->gap), is_at_exit ? "there" : "at ",
                        is_at_exit ? "" : exit);
}

static bool report_fate(struct check *check, struct leaks *leaks, size_t item, item_ref start,
                        struct collide_error *err)
{
    struct leak leak;
    switch (leaks->fates[item]) {
    case FATE_SEALED:
        break;
    case FATE_STUCK:
        return nav_rule_note_stuck(check, start, true, err);
    case FATE_OUTSIDE:
        return report_outside(check, start, err);
    case FATE_LEAKS:
        return leaks_trace(leaks, item, &leak) ? report_leak(check, start, &leak, err)
                                               : error_memory(err);
    }
    return true;
}

static bool run(struct check *check, struct collide_error *err)
{
    ref_array starts = {0};
    ref_array empty = {0};
    if (!nav_rule_list(check, &check->select, &starts, &empty)) {
        return error_memory(err);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < empty.count; i++) {
        ok = nav_rule_note_empty(check, empty.items[i], err);
    }
    if (!ok || starts.count == 0) {
        return ok;
    }
    struct maze_plan plan;
    if (!nav_rule_plan(check, &starts, &plan)) {
        return error_memory(err);
    }
    struct leaks leaks;
    ok = leaks_find(&leaks, check->scratch, &plan, err);
    for (size_t i = 0; ok && i < starts.count; i++) {
        ok = report_fate(check, &leaks, i, starts.items[i], err);
    }
    return ok;
}

const struct rule_kind rule_kind_sealed = {
    .name = "sealed",
    .needs = RULE_KEYS("against"),
    .takes = RULE_KEYS("body"),
    .needs_bounds = true,
    .demand = "be sealed in by",
    .settings_size = sizeof(struct nav_settings),
    .parse = nav_rule_parse,
    .run_space = run,
};
