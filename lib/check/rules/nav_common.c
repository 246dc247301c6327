#include "check/rules/nav_common.h"

bool ways_list(struct check *check, const struct selection *selection, ref_array *refs,
               ref_array *empty)
{
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(selection, &cursor, check->scratch, &ref);) {
        ref_array *list = box_is_empty(space_item_box(check->space, ref)) ? empty : refs;
        if (!ARRAY_PUSH_IN(check->scratch, list, ref)) {
            return false;
        }
    }
    return !check->scratch->failed;
}

static bool matches(struct check *check, const struct selector *selector, const struct item *item)
{
    return selector && selector_matches(selector, item, check->scratch);
}

static bool is_wall(struct check *check, const struct item *item)
{
    return matches(check, check->rule->against, item) && !matches(check, check->rule->from, item);
}

/* The walls that `select` matches but `except` takes back. */
static bool add_excepted(struct check *check, shape_array *walls)
{
    struct selection selected;
    if (!selection_make(&selected, check->scratch, check->space, check->rule->select, NULL)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&selected, &cursor, check->scratch, &ref);) {
        struct item item = space_item_unshaped(check->space, ref);
        if (matches(check, check->rule->except, &item) && is_wall(check, &item) &&
            !(space_item(check->space, ref, check->scratch, &item) &&
              ARRAY_PUSH_IN(check->scratch, walls, item.shape))) {
            return false;
        }
    }
    return true;
}

/* The walls that are not selected stand for all walkers alike, so rows of cells may be merged. */
static const struct collide_shape *common_walls(struct check *check)
{
    const struct rule *rule = check->rule;
    struct selector named = {0};
    struct selection others;
    if (!selector_join(&named, rule->select, check->scratch) ||
        (rule->from && !selector_join(&named, rule->from, check->scratch)) ||
        !selection_make(&others, check->scratch, check->space, rule->against, &named)) {
        return NULL;
    }
    const struct collide_shape *merged = selection_union(&others, BOX_ALL, NO_ITEM, check->scratch);
    shape_array walls = {0};
    if (!merged || !ARRAY_PUSH_IN(check->scratch, &walls, merged) ||
        (rule->except && !add_excepted(check, &walls))) {
        return NULL;
    }
    return walls.count == 1 ? merged : shape_group(check->scratch, walls.items, walls.count);
}

bool ways_plan(struct check *check, const ref_array *refs, struct maze_plan *plan)
{
    struct maze_item *items = ARENA_NEW(check->scratch, struct maze_item, refs->count + 1);
    for (size_t i = 0; items && i < refs->count; i++) {
        struct item item;
        if (!space_item(check->space, refs->items[i], check->scratch, &item)) {
            return false;
        }
        items[i] = (struct maze_item){item.shape, is_wall(check, &item)};
    }
    *plan = (struct maze_plan){common_walls(check), check->space->bounds, items, refs->count,
                               check->rule->has_body ? check->rule->body : (vec2){0, 0}};
    return items && plan->walls && !check->scratch->failed;
}

const char *describe_walker(struct check *check)
{
    if (!check->rule->has_body) {
        return "a walker";
    }
    vec2 body = check->rule->body;
    const char *text = arena_printf(check->scratch, "a body of %s x %s", fixed_text(body.x).text,
                                    fixed_text(body.y).text);
    return text ? text : "";
}

bool ways_note_empty(struct check *check, item_ref start, struct collide_error *err)
{
    struct fault note = {.items = &start, .item_count = 1, .is_note = true};
    return check_report(check, &note, err, "%s is not used as a start: its shape is empty",
                        describe_item(check, start));
}

bool ways_note_stuck(struct check *check, item_ref start, bool in_wall, struct collide_error *err)
{
    struct fault note = {.items = &start,
                         .item_count = 1,
                         .is_note = true,
                         .has_point = true,
                         .point = box_centre(space_item_box(check->space, start))};
    return check_report(check, &note, err, "%s is not used as a start: %s at its centre %s %s",
                        describe_item(check, start), describe_walker(check),
                        in_wall ? "runs into" : "is not within",
                        in_wall ? describe_selector(check, check->rule->against) : "@bounds");
}
