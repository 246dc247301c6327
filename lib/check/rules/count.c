/* "check": "count": a Tiled map, LDtk level or scene with too few or too many selected items. */
#include "check/message.h"
#include "check/rules/count_range.h"

struct level_tally {
    const struct level *level;
    size_t count;
    ref_array refs; /* gathered only if the count is wrong */
};

static int compare_tallies(const void *a, const void *b)
{
    return COMPARE((uintptr_t)((const struct level_tally *)a)->level,
                   (uintptr_t)((const struct level_tally *)b)->level);
}

/* Counts the selected items of each level, or once that is done gathers those of wrong counts. */
static void visit(struct check *check, struct level_tally *tallies, bool gather)
{
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&check->select, &cursor, check->scratch, &ref)) {
        struct item item = space_item_unshaped(check->space, ref);
        struct level_tally key = {.level = item.attributes->layer->level};
        struct level_tally *tally =
            bsearch(&key, tallies, check->space->levels.count, sizeof key, compare_tallies);
        if (!gather) {
            tally->count++;
        } else if (!count_range_holds(check->rule->settings, tally->count) &&
                   !ARRAY_PUSH_IN(check->scratch, &tally->refs, ref)) {
            return;
        }
    }
}

static bool report(struct check *check, const struct level_tally *tally, struct collide_error *err)
{
    const struct level *level = tally->level;
    struct violation violation = violation_at_centre(check, tally->refs.items, tally->refs.count);
    violation.level = tally->count > 0 ? NULL : level;
    if (tally->count == 0 && level->area) {
        violation.route = level->area->points;
        violation.route_count = level->area->count;
    }
    return check_report(check, &violation, err, "%s%s has %zu of %s, and should have %s%s%s",
                        level->name ? "level " : "the map", level->name ? level->name : "",
                        tally->count, describe_selector(check->rule->select, check->scratch),
                        count_range_describe(check->rule->settings, check->scratch),
                        tally->count ? ": " : "",
                        describe_items(check, violation.items, violation.item_count));
}

static bool run(struct check *check, struct collide_error *err)
{
    size_t count = check->space->levels.count;
    struct level_tally *tallies = ARENA_NEW(check->scratch, struct level_tally, count);
    if (!tallies) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        tallies[i].level = check->space->levels.items[i];
    }
    qsort(tallies, count, sizeof *tallies, compare_tallies);
    visit(check, tallies, false);
    visit(check, tallies, true);
    for (size_t i = 0; i < count; i++) {
        if (!count_range_holds(check->rule->settings, tallies[i].count) &&
            !report(check, &tallies[i], err)) {
            return false;
        }
    }
    return true;
}

const struct rule_kind rule_kind_count = {
    .name = "count",
    .takes = RULE_KEYS("min", "max"),
    .may_match_nothing = true,
    .demand = "be there in the right number",
    .settings_size = sizeof(struct count_range),
    .parse = count_range_parse,
    .run_space = run,
};
