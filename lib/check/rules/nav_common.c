#include "check/rules/nav_common.h"

bool nav_rule_parse(struct rule_reader *reader, void *out)
{
    struct nav_settings *settings = out;
    struct rule *rule = reader->rule;
    if (!rule_get_selector(reader, "from", &settings->from)) {
        return false;
    }
    if (settings->from &&
        !ARRAY_PUSH_IN(&reader->set->arena, &rule->own_selectors, settings->from)) {
        return error_memory(reader->err);
    }
    /* As a wall @bounds would hold every start, and the rule would give only notes. */
    if (rule->against.selector->bounds) {
        return rule_fail(reader, rule_member(reader, "against"),
                         "@bounds is the whole area of the map, so it cannot be a wall; "
                         "a \"%s\" rule knows the edge of the map by itself",
                         rule->kind->name);
    }
    const cJSON *settle = rule_member(reader, "settle");
    if (settle && !cJSON_IsBool(settle)) {
        return rule_fail(reader, settle, "expected true or false");
    }
    settings->settles = cJSON_IsTrue(settle);
    const cJSON *body = rule_member(reader, "body");
    if (!body) {
        return true;
    }
    if (!cJSON_IsArray(body) || cJSON_GetArraySize(body) != 2) {
        return rule_fail(reader, body, "expected [width, height]");
    }
    return rule_read_length(reader, body->child, true, &settings->body.x) &&
           rule_read_length(reader, body->child->next, true, &settings->body.y);
}

bool nav_rule_list(struct check *check, const struct selection *selection, struct nav_refs *out)
{
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(selection, &cursor, check->scratch, &ref);) {
        ref_array *list =
            box_is_empty(space_item_box(check->space, ref)) ? &out->empty : &out->shaped;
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
    return matches(check, check->rule->against.selector, item) &&
           !matches(check, nav_rule_settings(check)->from, item);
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
        if (!matches(check, check->rule->except, &item) || !is_wall(check, &item)) {
            continue;
        }
        if (!space_item(check->space, ref, check->scratch, &item) ||
            !ARRAY_PUSH_IN(check->scratch, walls, item.shape)) {
            return false;
        }
    }
    return true;
}

/* The walls that are not selected stand for all agents alike, so rows of cells may be merged. */
static const struct collide_shape *common_walls(struct check *check)
{
    const struct rule *rule = check->rule;
    const struct selector *from = nav_rule_settings(check)->from;
    struct selector named = {0};
    struct selection others;
    if (!selector_join(&named, rule->select, check->scratch) ||
        (from && !selector_join(&named, from, check->scratch)) ||
        !selection_make(&others, check->scratch, check->space, rule->against.selector, &named)) {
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

bool nav_rule_problem(struct check *check, const ref_array *refs, struct nav_problem *problem)
{
    struct nav_item *items = ARENA_NEW(check->scratch, struct nav_item, refs->count + 1);
    for (size_t i = 0; items && i < refs->count; i++) {
        struct item item;
        if (!space_item(check->space, refs->items[i], check->scratch, &item)) {
            return false;
        }
        items[i] = (struct nav_item){item.shape, is_wall(check, &item)};
    }
    *problem = (struct nav_problem){
        common_walls(check), check->space->bounds,           items,
        refs->count,         nav_rule_settings(check)->body, nav_rule_settings(check)->settles};
    return items && problem->walls && !check->scratch->failed;
}

const char *nav_rule_describe_agent(struct check *check)
{
    vec2 body = nav_rule_settings(check)->body;
    if (body.x == 0) {
        return "a walker";
    }
    const char *text = arena_printf(check->scratch, "a body of %s x %s", fixed_text(body.x).text,
                                    fixed_text(body.y).text);
    return text ? text : "";
}

void nav_rule_count_start(struct check *check, bool usable)
{
    if (nav_rule_settings(check)->settles) {
        check_count_start(check, usable);
    }
}

bool nav_rule_note_empty(struct check *check, const ref_array *starts, struct collide_error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < starts->count; i++) {
        nav_rule_count_start(check, false);
        struct violation note = {.items = &starts->items[i], .item_count = 1, .is_note = true};
        ok = check_report(check, &note, err, "%s is not used as a start: its shape is empty",
                          describe_item(check, starts->items[i]));
    }
    return ok;
}

bool nav_rule_note_stuck(struct check *check, item_ref ref, const struct nav_start *start,
                         struct collide_error *err)
{
    const struct nav_settings *settings = nav_rule_settings(check);
    const char *ending = "";
    if (start->could_settle) {
        ending = "; \"settle\": true would move it to where it fits";
    } else if (settings->settles && settings->body.x > 0) {
        ending = ", and fits nowhere that covers that point";
    }
    bool in_wall = start->status == NAV_START_IN_WALL;
    struct violation note = violation_at_centre(check, &ref, 1);
    note.is_note = true;
    return check_report(check, &note, err, "%s is not used as a start: %s at its centre %s %s%s",
                        describe_item(check, ref), nav_rule_describe_agent(check),
                        in_wall ? "runs into" : "is not within",
                        in_wall ? describe_selector(check->rule->against.selector, check->scratch)
                                : "@bounds",
                        ending);
}
