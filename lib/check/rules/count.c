/* "check": "count": a Tiled map, LDtk level or scene with too few or too many selected items. */
#include "check/rule.h"

struct tally {
    const struct level *level;
    size_t count;
    ref_array refs; /* gathered only if the count is wrong */
};

static int compare_tallies(const void *a, const void *b)
{
    return COMPARE((uintptr_t)((const struct tally *)a)->level,
                   (uintptr_t)((const struct tally *)b)->level);
}

static bool is_wrong(const struct rule *rule, const struct tally *tally)
{
    return tally->count < rule->least || tally->count > rule->most;
}

/* Counts the selected items of each level, or once that is done gathers those of wrong counts. */
static void visit(struct check *check, struct tally *tallies, bool gather)
{
    struct selection_cursor cursor = {0};
    item_ref ref;
    while (selection_next(&check->select, &cursor, check->scratch, &ref)) {
        struct tally key = {.level =
                                space_item_unshaped(check->space, ref).attributes->layer->level};
        struct tally *tally =
            bsearch(&key, tallies, check->space->levels.count, sizeof key, compare_tallies);
        if (!gather) {
            tally->count++;
        } else if (is_wrong(check->rule, tally) &&
                   !ARRAY_PUSH_IN(check->scratch, &tally->refs, ref)) {
            return;
        }
    }
}

static bool report(struct check *check, const struct tally *tally, struct collide_error *err)
{
    const struct level *level = tally->level;
    struct fault fault = {
        .items = tally->refs.items,
        .item_count = tally->refs.count,
        .level = tally->count > 0 ? NULL : level,
    };
    if (fault.item_count > 0) {
        box2 box = space_item_box(check->space, fault.items[0]);
        fault.has_point = !box_is_empty(box);
        fault.point = fault.has_point ? box_centre(box) : (vec2){0, 0};
    } else if (level->area) {
        fault.route = level->area->points;
        fault.route_count = level->area->count;
    }
    return check_report(check, &fault, err, "%s%s has %zu of %s, and should have %s%s%s",
                        level->name ? "level " : "the map", level->name ? level->name : "",
                        tally->count, describe_selector(check, check->rule->select),
                        describe_range(check), tally->count ? ": " : "",
                        describe_items(check, fault.items, fault.item_count));
}

bool check_count(struct check *check, struct collide_error *err)
{
    size_t count = check->space->levels.count;
    struct tally *tallies = ARENA_NEW(check->scratch, struct tally, count);
    if (!tallies) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        tallies[i].level = check->space->levels.items[i];
    }
    qsort(tallies, count, sizeof *tallies, compare_tallies);
    visit(check, tallies, false);
    visit(check, tallies, true);
    if (check->scratch->failed) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_wrong(check->rule, &tallies[i]) && !report(check, &tallies[i], err)) {
            return false;
        }
    }
    return true;
}
