#include "check/rules/nav_common.h"

#include "map/tile_grid.h"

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

/* The fewest obstacle edges that a shape can give. */
static size_t least_edges(const struct collide_shape *shape)
{
    size_t count = 0;
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        count += shape_part(shape, i)->count - shape_part(shape, i)->rings;
    }
    return count;
}

/* Is the cell a rect that selection_union() merges with that of the cell before it? */
static bool extends_row(const struct cell_grid *grid, const struct collide_shape *before,
                        const struct collide_shape *shape)
{
    return before->is_box && shape->is_box &&
           before->box.max.x == shape->box.min.x + grid->lattice.column_step.x &&
           before->box.min.y == shape->box.min.y && before->box.max.y == shape->box.max.y;
}

/* A cell takes 4 bytes in the map and hundreds as a shape, so the walls are counted first. */
static bool check_wall_cells(struct check *check, const struct selection *walls,
                             struct collide_error *err)
{
    size_t count = 0;
    size_t parts = 0;
    item_ref last = NO_ITEM;
    const struct collide_shape *before = NULL;
    struct selection_cursor cursor = {0};
    for (item_ref ref;
         parts <= MAX_WALL_CELLS && selection_next(walls, &cursor, check->scratch, &ref);) {
        const struct item *entry = space_entry(check->space, ref);
        if (entry->shape) {
            continue;
        }
        const struct collide_shape *shape = cell_kind_at(entry->grid, (uint32_t)ref)->shape;
        if (!before || ref != last + 1 || !extends_row(entry->grid, before, shape)) {
            parts += shape_part_count(shape);
            count += count > MAX_OBSTACLE_EDGES ? 0 : least_edges(shape);
        }
        last = ref;
        before = shape;
    }
    if (parts > MAX_WALL_CELLS) {
        return error_set(err, "the cells of the walls have more than %zu separate shapes",
                         MAX_WALL_CELLS);
    }
    return nav_check_edge_count(count, err);
}

/* The walls that are not selected stand for all agents alike, so rows of cells may be merged. */
static bool select_common_walls(struct check *check, struct selection *out)
{
    const struct rule *rule = check->rule;
    const struct selector *from = nav_rule_settings(check)->from;
    struct selector *named = ARENA_NEW(check->scratch, struct selector, 1);
    return named && selector_join(named, rule->select, check->scratch) &&
           (!from || selector_join(named, from, check->scratch)) &&
           selection_make(out, check->scratch, check->space, rule->against.selector, named);
}

static const struct collide_shape *join_walls(struct check *check, const struct selection *common)
{
    const struct collide_shape *merged = selection_union(common, BOX_ALL, NO_ITEM, check->scratch);
    shape_array walls = {0};
    if (!shapes_add(check->scratch, &walls, merged) ||
        (check->rule->except && !add_excepted(check, &walls))) {
        return NULL;
    }
    return walls.count == 1 ? merged : shape_group(check->scratch, walls.items, walls.count);
}

bool nav_rule_problem(struct check *check, const ref_array *refs, struct nav_problem *problem,
                      struct collide_error *err)
{
    struct selection common;
    struct nav_item *items = ARENA_NEW(check->scratch, struct nav_item, refs->count + 1);
    if (!items || !select_common_walls(check, &common)) {
        return error_memory(err);
    }
    if (!check_wall_cells(check, &common, err)) {
        return false;
    }
    for (size_t i = 0; i < refs->count; i++) {
        struct item item;
        if (!space_item(check->space, refs->items[i], check->scratch, &item)) {
            return error_memory(err);
        }
        items[i] = (struct nav_item){item.shape, is_wall(check, &item)};
    }
    const struct nav_settings *settings = nav_rule_settings(check);
    *problem = (struct nav_problem){
        join_walls(check, &common), check->space->bounds, items, refs->count, settings->body,
        settings->settles};
    return (problem->walls && !check->scratch->failed) || error_memory(err);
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
