/* reachable: a walker from the centre of some item of `from` can come to overlap the item. */
#include "check/rules/nav_common.h"
#include "nav/reachability.h"

struct survey {
    ref_array starts, empty_starts;
    ref_array targets, empty_targets;
    struct reach reach;
};

static bool explore(struct check *check, struct survey *survey, struct collide_error *err)
{
    box_array boxes = {0};
    for (size_t i = 0; i < survey->starts.count; i++) {
        box2 box = space_item_box(check->space, survey->starts.items[i]);
        if (!ARRAY_PUSH_IN(check->scratch, &boxes, box)) {
            return error_memory(err);
        }
    }
    struct maze_plan plan;
    if (!ways_plan(check, &survey->targets, &plan)) {
        return error_memory(err);
    }
    return reach_find(&survey->reach, check->scratch, &plan, &boxes, err);
}

static bool note_starts(struct check *check, const struct survey *survey, struct collide_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < survey->empty_starts.count; i++) {
        ok = ways_note_empty(check, survey->empty_starts.items[i], err);
    }
    for (size_t i = 0; ok && i < survey->starts.count; i++) {
        enum footing footing = survey->reach.footings[i];
        ok = footing == FOOTING_GOOD ||
             ways_note_stuck(check, survey->starts.items[i], footing == FOOTING_IN_WALL, err);
    }
    return ok;
}

static bool report_target(struct check *check, const struct survey *survey, item_ref target,
                          struct collide_error *err)
{
    box2 box = space_item_box(check->space, target);
    struct fault fault = {.items = &target,
                          .item_count = 1,
                          .is_note = survey->reach.usable == 0,
                          .has_point = !box_is_empty(box),
                          .point = box_is_empty(box) ? (vec2){0, 0} : box_centre(box)};
    const char *item = describe_item(check, target);
    const char *from = describe_selector(check, check->rule->from);
    if (fault.is_note) {
        return check_report(check, &fault, err, "%s is not checked: %s gives no usable start here",
                            item, from);
    }
    return check_report(check, &fault, err, "%s cannot be reached by %s from %s", item,
                        describe_walker(check), from);
}

bool check_reachable(struct check *check, struct collide_error *err)
{
    struct survey survey = {0};
    if (!ways_list(check, &check->select, &survey.targets, &survey.empty_targets) ||
        !ways_list(check, &check->from, &survey.starts, &survey.empty_starts)) {
        return error_memory(err);
    }
    if (survey.targets.count + survey.empty_targets.count == 0) {
        return true;
    }
    bool has_starts = survey.starts.count > 0;
    bool ok = (!has_starts || explore(check, &survey, err)) && note_starts(check, &survey, err);
    for (size_t i = 0; ok && i < survey.targets.count; i++) {
        ok = (has_starts && survey.reach.reached[i]) ||
             report_target(check, &survey, survey.targets.items[i], err);
    }
    for (size_t i = 0; ok && i < survey.empty_targets.count; i++) {
        ok = report_target(check, &survey, survey.empty_targets.items[i], err);
    }
    return ok;
}
