#include "check/rules/nav_notes.h"

static const char *describe_body(struct check *check)
{
    vec2 body = nav_rule_settings(check)->body;
    if (body.x == 0) {
        return "a walker";
    }
    return check_printf(check, "a body of %s x %s", fixed_text(body.x).text,
                        fixed_text(body.y).text);
}

const char *nav_rule_describe_agent(struct check *check)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    const char *agent = describe_body(check);
    if (nav_rule_jumps(check)) {
        agent = check_printf(check, "%s with a jump of %s x %s", agent,
                             fixed_text(settings->jump.x).text, fixed_text(settings->jump.y).text);
    }
    if (!settings->avoid) {
        return agent;
    }
    return check_printf(check, "%s that avoids %s", agent,
                        describe_selector(settings->avoid, check->scratch));
}

const char *nav_rule_describe_hop(struct check *check, item_ref ref, const struct link_hop *hop)
{
    return check_printf(check, "%s, which leads to %s", describe_item(check, hop->from),
                        describe_place(check, ref, hop->landing));
}

void nav_rule_count_starts(struct check *check, size_t usable)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    if (settings->settles || check->rule->kind == &rule_kind_unreachable) {
        atomic_store(&check->tally->needed_start, true);
        if (usable > 0) {
            atomic_store(&check->tally->had_start, true);
        }
    }
    if (usable == 0) {
        check_count_skipped(check);
    }
}

bool nav_rule_note_empty(struct check *check, const ref_array *starts, struct collide_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < starts->count; i++) {
        struct violation note = {.items = &starts->items[i], .item_count = 1, .is_note = true};
        ok = check_report(check, &note, err, "%s is not used as a start: its shape is empty",
                          describe_item(check, starts->items[i]));
    }
    return ok;
}

static bool has_closed_side(const struct nav_settings *settings)
{
    bool has_one = false;
    for (size_t side = 0; side < NAV_SIDE_COUNT; side++) {
        has_one = has_one || settings->is_closed[side];
    }
    return has_one;
}

/* As in `runs into layer=Walls, and fits nowhere that covers that point`. */
static const char *describe_misfit(struct check *check, const struct nav_start *start)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    const char *ending = "";
    if (start->could_settle) {
        ending = "; \"settle\": true would move it to where it fits";
    } else if (settings->settles && settings->body.x > 0) {
        ending = ", and fits nowhere that covers that point";
    }
    if (start->status != NAV_START_IN_WALL) {
        return check_printf(check, "is not within @bounds%s", ending);
    }
    return check_printf(check, "runs into %s%s%s",
                        describe_selector(settings->obstacles, check->scratch),
                        has_closed_side(settings) ? " or a closed side" : "", ending);
}

bool nav_rule_note_stuck(struct check *check, item_ref ref, const struct nav_start *start,
                         struct collide_error *err)
{
    struct violation note = violation_at_centre(check, &ref, 1);
    note.is_note = true;
    return check_report(check, &note, err, "%s is not used as a start: %s at its centre %s",
                        describe_item(check, ref), describe_body(check),
                        describe_misfit(check, start));
}

bool nav_rule_note_landings(struct check *check, const link_hop_array *hops,
                            const struct nav_start *landings, struct collide_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < hops->count; i++) {
        const struct link_hop *hop = &hops->items[i];
        if (landings[i].status == NAV_START_USABLE) {
            continue;
        }
        struct violation note = {.items = &hop->from,
                                 .item_count = 1,
                                 .is_note = true,
                                 .has_point = true,
                                 .point = hop->landing};
        ok = check_report(check, &note, err, "%s is not followed: %s at its landing, %s, %s",
                          describe_item(check, hop->from), describe_body(check),
                          describe_place(check, hop->from, hop->landing),
                          describe_misfit(check, &landings[i]));
    }
    return ok;
}

bool nav_rule_note_origins(struct check *check, const ref_array *starts, const link_hop_array *hops,
                           const struct nav_start *origins, struct collide_error *err)
{
    bool ok = nav_rule_note_landings(check, hops, origins + starts->count, err);
    for (size_t i = 0; ok && i < starts->count; i++) {
        ok = origins[i].status == NAV_START_USABLE ||
             nav_rule_note_stuck(check, starts->items[i], &origins[i], err);
    }
    return ok;
}
