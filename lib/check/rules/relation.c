/* "never" and "always": an item against the union of other items. The settings are a question. */
#include "check/rules/relation.h"

#include "check/rule_reader.h"
#include "map/describe.h"

static void measure_against(struct relation_test *test)
{
    const struct check *check = test->check;
    const struct selection *against = &check->against;
    test->against_box = against->box;
    for (size_t i = 0; i < against->entries.count; i++) {
        const struct item *entry = &check->space->entries.items[against->entries.items[i]];
        if (!entry->shape) {
            const struct lattice *lattice = &entry->grid->lattice;
            int64_t size = min64(chebyshev_distance(lattice->column_step, (vec2){0, 0}),
                                 chebyshev_distance(lattice->row_step, (vec2){0, 0}));
            test->cell_size = test->cell_size ? min64(test->cell_size, size) : size;
        }
    }
    if (test->question->relation == COLLIDE_CONTAINS) {
        struct selection_cursor cursor = {0};
        test->against_box = BOX_EMPTY;
        for (item_ref ref; selection_next(against, &cursor, check->scratch, &ref);) {
            test->against_box = box_join(test->against_box, space_item_box(check->space, ref));
        }
    }
    if (check->rule->against.selector->bounds) {
        test->against_box = box_join(test->against_box, check->space->bounds->box);
    }
    if (check->outside) {
        test->against_box = box_join(test->against_box, check->outside->box);
    }
}

/* Is `against` just @bounds, or just a shape from another file? */
static bool is_one_shape(const struct check *check)
{
    return check->against.entries.count == 0 &&
           check->rule->against.selector->bounds != (check->outside != NULL);
}

const struct collide_shape *relation_union_near(struct relation_test *test, int64_t radius)
{
    struct check *check = test->check;
    struct probe probe = probe_shape(test->shape, radius);
    if (is_one_shape(check)) {
        return check->outside ? check->outside : check->space->bounds;
    }
    bool by_box = !probe.narrow || test->cell_size > 0;
    if (by_box && !check->outside) {
        return selection_union(&check->against, probe.box, test->ref, check->scratch);
    }

    /* The box of a long diagonal holds far more than is near it. A tolerance reaches farther along
     * a diagonal than along an axis. */
    probe = probe_shape(test->shape, min64(2 * radius, 2 * FIXED_MAX));
    shape_array members = {0};
    ref_array refs = selection_near(&check->against, probe, check->scratch);
    for (size_t i = 0; i < refs.count; i++) {
        struct item item;
        if (refs.items[i] != test->ref &&
            (!space_item(check->space, refs.items[i], check->scratch, &item) ||
             !ARRAY_PUSH_IN(check->scratch, &members, item.shape))) {
            return NULL;
        }
    }
    if (check->rule->against.selector->bounds) {
        parts_collect(check->scratch, check->space->bounds, probe, &members);
    }
    if (check->outside) {
        parts_collect(check->scratch, check->outside, probe, &members);
    }
    return shape_group(check->scratch, members.items, members.count);
}

const struct collide_shape *relation_with_outside(const struct check *check,
                                                  const struct collide_shape *items,
                                                  struct arena *arena)
{
    const struct collide_shape *members[] = {items, check->outside};
    return items && check->outside ? shape_group(arena, members, 2) : items;
}

/* The whole union, if the item could contain it when grown by `radius`; else NULL. */
static const struct collide_shape *union_within(struct relation_test *test, int64_t radius)
{
    struct check *check = test->check;
    box2 window = box_grow(test->shape->box, radius);
    if (box_is_empty(test->against_box) || !box_covers(window, test->against_box)) {
        return NULL;
    }
    const struct collide_shape *items =
        selection_union(&check->against, window, test->ref, check->scratch);
    return relation_with_outside(check, items, check->scratch);
}

const struct collide_shape *relation_union(struct relation_test *test, int64_t radius)
{
    bool whole = test->question->relation == COLLIDE_CONTAINS;
    return whole ? union_within(test, radius) : relation_union_near(test, radius);
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    bool must_hold = check->rule->kind == &rule_kind_always;
    if (shape_is_empty(item->shape)) {
        struct violation violation = {.items = &ref, .item_count = 1};
        return !must_hold || check_report(check, &violation, err, "%s has an empty shape",
                                          describe_item(check, ref));
    }
    struct relation_test *test = check->state;
    test->ref = ref;
    test->shape = item->shape;
    test->near = relation_union(test, question_radius(test->question));
    size_t neighbours = test->near && !is_one_shape(check) ? shape_part_count(test->near) : 0;
    if (!check_crowding(check, ref, neighbours, err)) {
        return false;
    }
    bool holds = false;
    if (test->near && !shape_is_empty(test->near)) {
        holds = test->question->tolerance
                    ? relation_holds_with_tolerance(test)
                    : shape_relate(item->shape, test->near, test->question, check->scratch);
    }
    if (check->scratch->failed) {
        return error_memory(err);
    }
    return holds == must_hold || relation_report(test, holds, err);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct relation_test test = {.check = check, .question = check->rule->settings};
    if (!item_finder_make(&test.finder, &check->against, check->scratch)) {
        return error_memory(err);
    }
    measure_against(&test);
    check->state = &test;
    bool ok = check_each(check, test_item, err);
    arena_free(&test.tree_arena);
    return ok;
}

static bool parse(struct rule_reader *reader, void *settings)
{
    struct question *question = settings;
    int relation;
    if (!rule_read_choice(reader, rule_member(reader, reader->rule->kind->name), "relation",
                          relation_names, RELATION_COUNT, &relation) ||
        !rule_read_length(reader, rule_member(reader, "margin"), false, &question->margin) ||
        !rule_read_length(reader, rule_member(reader, "tolerance"), false, &question->tolerance)) {
        return false;
    }
    question->relation = (enum collide_relation)relation;
    return question_check(question, reader->err) || rule_error_at(reader, reader->object);
}

static const char *describe_demand(const struct rule *rule, struct arena *arena)
{
    const struct question *question = rule->settings;
    return arena_printf(arena, "%s %s %s", rule->kind->name,
                        relation_verbs[question->relation].infinitive,
                        describe_against(rule, arena));
}

static const char *default_name(const struct rule *rule, struct arena *arena)
{
    const struct question *question = rule->settings;
    return arena_printf(arena, "%s-%s", rule->kind->name, relation_names[question->relation]);
}

#define RELATION_KIND(word)                                                                     \
    {                                                                                           \
        .name = (word), .syntax = RULE_AS_KEY, .needs = RULE_KEYS(word, "against"),             \
        .takes = RULE_KEYS("margin", "tolerance"), .describe_demand = describe_demand,          \
        .default_name = default_name, .settings_size = sizeof(struct question), .parse = parse, \
        .run_space = run                                                                        \
    }

const struct rule_kind rule_kind_never = RELATION_KIND("never");
const struct rule_kind rule_kind_always = RELATION_KIND("always");
