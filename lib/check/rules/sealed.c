/* "check": "sealed": no way leads from an item's centre past `against` and out of @bounds. */
#include "check/rules/nav_common.h"
#include "nav/escape_route.h"

static bool report_outside(struct check *check, item_ref start, vec2 centre,
                           struct collide_error *err)
{
    struct violation violation = violation_at_centre(check, &start, 1);
    if (!vec_equal(centre, centre_in_half_steps(space_item_box(check->space, start)))) {
        return check_report(check, &violation, err,
                            "%s is not sealed in: %s settles outside @bounds, at %s",
                            describe_item(check, start), nav_rule_describe_agent(check),
                            describe_point(check, from_half_steps(centre)));
    }
    return check_report(check, &violation, err,
                        "%s is not sealed in: its centre is outside @bounds",
                        describe_item(check, start));
}

static bool report_leak(struct check *check, item_ref start, const struct escape_route *leak,
                        struct collide_error *err)
{
    struct violation violation = {.items = &start,
                                  .item_count = 1,
                                  .has_point = true,
                                  .point = leak->gap,
                                  .has_amount =
                                      leak->width > 0 && nav_rule_settings(check)->body.x == 0,
                                  .amount = leak->width,
                                  .route = leak->route,
                                  .route_count = leak->route_count};
    const char *item = describe_item(check, start);
    const char *agent = nav_rule_describe_agent(check);
    const char *exit = describe_point(check, leak->exit);
    if (leak->width == 0) {
        return check_report(check, &violation, err, "%s is not sealed in: %s leaves @bounds at %s",
                            item, agent, exit);
    }
    bool is_at_exit = vec_equal(leak->gap, leak->exit);
    return check_report(check, &violation, err,
                        "%s is not sealed in: %s passes a gap%s%s at %s and leaves @bounds %s%s",
                        item, agent, violation.has_amount ? " of " : "",
                        violation.has_amount ? fixed_text(leak->width).text : "",
                        describe_point(check, leak->gap), is_at_exit ? "there" : "at ",
                        is_at_exit ? "" : exit);
}

static bool report_result(struct check *check, struct escape_search *search, size_t item,
                          item_ref start, struct collide_error *err)
{
    struct escape_route leak;
    nav_rule_count_start(check, search->results[item] != ESCAPE_STUCK);
    switch (search->results[item]) {
    case ESCAPE_SEALED:
        break;
    case ESCAPE_STUCK:
        return nav_rule_note_stuck(check, start, &search->starts[item], err);
    case ESCAPE_OUTSIDE:
        return report_outside(check, start, search->starts[item].centre, err);
    case ESCAPE_LEAKS:
        return escape_search_trace(search, item, &leak) ? report_leak(check, start, &leak, err)
                                                        : error_memory(err);
    }
    return true;
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_refs starts = {0};
    if (!nav_rule_list(check, &check->select, &starts)) {
        return error_memory(err);
    }
    bool ok = nav_rule_note_empty(check, &starts.empty, err);
    if (!ok || starts.shaped.count == 0) {
        return ok;
    }
    struct nav_problem problem;
    if (!nav_rule_problem(check, &starts.shaped, &problem, err)) {
        return false;
    }
    struct escape_search search;
    ok = escape_search_run(&search, check->scratch, &problem, err);
    for (size_t i = 0; ok && i < starts.shaped.count; i++) {
        ok = report_result(check, &search, i, starts.shaped.items[i], err);
    }
    return ok;
}

const struct rule_kind rule_kind_sealed = {
    .name = "sealed",
    .needs = RULE_KEYS("against"),
    .takes = RULE_KEYS("body", "settle"),
    .needs_bounds = true,
    .walks = true,
    .demand = "be sealed in by",
    .settings_size = sizeof(struct nav_settings),
    .parse = nav_rule_parse,
    .run_space = run,
};
