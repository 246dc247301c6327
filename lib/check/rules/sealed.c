/* "check": "sealed": no way leads from an item's centre past `against` and out of @bounds. */
#include "check/rules/nav_notes.h"
#include "check/rules/nav_problem.h"
#include "nav/route/escape_route.h"

static bool report_outside(struct check *check, item_ref start, vec2 centre,
                           struct collide_error *err)
{
    struct violation violation = violation_at_centre(check, &start, 1);
    if (!vec_equal(centre, centre_in_half_steps(space_item_box(check->space, start)))) {
        return check_report(check, &violation, err,
                            "%s is not sealed in: %s settles outside @bounds, at %s",
                            describe_item(check, start), nav_rule_describe_agent(check),
                            describe_place(check, start, from_half_steps(centre)));
    }
    return check_report(check, &violation, err,
                        "%s is not sealed in: its centre is outside @bounds",
                        describe_item(check, start));
}

/* To 6 places, which hides the step by which a route keeps off a wall. */
static const char *describe_on_route(struct check *check, item_ref start, vec2 point)
{
    const int64_t grain = COLLIDE_UNIT / 1000000;
    return describe_place(
        check, start, (vec2){fixed_to_nearest(point.x, grain), fixed_to_nearest(point.y, grain)});
}

/* `hop` is the last on the way out, or NULL. */
static bool report_leak(struct check *check, item_ref start, const struct link_hop *hop,
                        const struct escape_route *leak, struct collide_error *err)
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
    if (hop) {
        violation.others = &hop->from;
        violation.other_count = 1;
        agent = check_printf(check, "%s gets to %s, and from there", agent,
                             nav_rule_describe_hop(check, start, hop));
    }
    const char *exit = describe_on_route(check, start, leak->exit);
    if (leak->width == 0) {
        return check_report(check, &violation, err, "%s is not sealed in: %s leaves @bounds at %s",
                            item, agent, exit);
    }
    bool is_at_exit = vec_equal(leak->gap, leak->exit);
    return check_report(check, &violation, err,
                        "%s is not sealed in: %s passes a gap%s%s at %s and leaves @bounds %s%s",
                        item, agent, violation.has_amount ? " of " : "",
                        violation.has_amount ? describe_length(leak->width).text : "",
                        describe_on_route(check, start, leak->gap), is_at_exit ? "there" : "at ",
                        is_at_exit ? "" : exit);
}

static bool report_result(struct check *check, struct escape_search *search, size_t item,
                          item_ref start, const link_hop_array *hops, struct collide_error *err)
{
    switch (search->results[item]) {
    case ESCAPE_SEALED:
        break;
    case ESCAPE_STUCK:
        return nav_rule_note_stuck(check, start, &search->starts[item], err);
    case ESCAPE_OUTSIDE:
        return report_outside(check, start, search->starts[item].centre, err);
    case ESCAPE_LEAKS: {
        struct escape_route leak;
        if (!escape_search_trace(search, item, &leak)) {
            return error_memory(err);
        }
        uint32_t hop = search->hop_of[item];
        return report_leak(check, start, hop == NO_HOP ? NULL : &hops->items[hop], &leak, err);
    }
    }
    return true;
}

static bool run(struct check *check, struct collide_error *err)
{
    struct nav_refs starts = {0};
    if (!nav_rule_list(check, &check->select, &starts)) {
        return error_memory(err);
    }
    if (starts.shaped.count + starts.empty.count == 0) {
        check_count_skipped(check);
        return true;
    }
    if (!nav_rule_note_empty(check, &starts.empty, err)) {
        return false;
    }
    if (starts.shaped.count == 0) {
        nav_rule_count_starts(check, 0);
        return true;
    }
    struct nav_problem problem;
    link_hop_array hops = {0};
    struct escape_search search;
    if (!nav_rule_problem(check, &starts.shaped, &problem, &hops, err) ||
        !escape_search_run(&search, check->scratch, &problem, err)) {
        return false;
    }
    size_t usable = 0;
    bool ok = nav_rule_note_landings(check, &hops, search.landings, err);
    for (size_t i = 0; ok && i < starts.shaped.count; i++) {
        usable += search.results[i] != ESCAPE_STUCK;
        ok = report_result(check, &search, i, starts.shaped.items[i], &hops, err);
    }
    nav_rule_count_starts(check, usable);
    return ok;
}

const struct rule_kind rule_kind_sealed = {
    .name = "sealed",
    .needs = RULE_KEYS("against"),
    .takes = RULE_KEYS("body", "settle", "closed", "within", "via", "avoid"),
    .demand = "be sealed in by",
    .run_space = run,
    NAV_KIND_FIELDS,
};
