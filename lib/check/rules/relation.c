/* "never" and "always": an item against the union of other items. */
#include "check/message.h"
#include "check/rule_reader.h"
#include "geom/shape_iter.h"
#include "relate/distance.h"

/* The search for an amount looks at ever more of the map. It gives up past these, so that an item
 * deep in a vast wall costs no more than any other. Among slanted or round shapes it takes a
 * hundred times as long as the verdict, so only the first findings get it. */
enum {
    WIDEST_IN_CELLS = 32,
    MOST_PARTS = 4096,
    MOST_SLANTED = 2000,
    VERTICES_TRIED = 64
};

/* What is known of `against` as a whole. */
struct backdrop {
    box2 box;          /* round all of it; exact only for `contains` */
    int64_t cell_size; /* the shortest step between its cells; 0 without cells */
    size_t slanted; /* searches for a tolerance so far, among more than points and upright rects */
};

/* One item on trial. */
struct trial {
    struct check *check;
    struct backdrop *backdrop;
    item_ref ref;
    const struct collide_shape *shape;
    const struct collide_shape *near; /* as much of the union as decides the question */
};

static const struct question *question_of(const struct check *check)
{
    return check->rule->settings;
}

static int64_t longer_side(box2 box)
{
    return max64(box.max.x - box.min.x, box.max.y - box.min.y);
}

static struct backdrop survey(const struct check *check)
{
    const struct selection *against = &check->against;
    struct backdrop backdrop = {.box = against->box};
    for (size_t i = 0; i < against->entries.count; i++) {
        const struct item *entry = &check->space->entries.items[against->entries.items[i]];
        if (!entry->shape) {
            const struct lattice *lattice = &entry->grid->lattice;
            int64_t size = min64(longer_side(box_around((vec2){0, 0}, lattice->column_step)),
                                 longer_side(box_around((vec2){0, 0}, lattice->row_step)));
            backdrop.cell_size = backdrop.cell_size ? min64(backdrop.cell_size, size) : size;
        }
    }
    if (question_of(check)->relation == COLLIDE_CONTAINS) {
        struct selection_cursor cursor = {0};
        backdrop.box = BOX_EMPTY;
        for (item_ref ref; selection_next(against, &cursor, check->scratch, &ref);) {
            backdrop.box = box_join(backdrop.box, space_item_box(check->space, ref));
        }
    }
    if (check->rule->against->bounds) {
        backdrop.box = box_join(backdrop.box, check->space->bounds->box);
    }
    if (check->outside) {
        backdrop.box = box_join(backdrop.box, check->outside->box);
    }
    return backdrop;
}

static void add_parts(shape_array *members, const struct collide_shape *shape, struct probe probe,
                      struct arena *scratch)
{
    struct part_cursor cursor;
    parts_begin(&cursor, shape, probe);
    for (const struct collide_shape *part; (part = parts_next(&cursor));) {
        if (!ARRAY_PUSH_IN(scratch, members, part)) {
            return;
        }
    }
}

/* Is `against` just @bounds, or just a shape from another file? */
static bool is_ready_made(const struct check *check)
{
    const struct rule *rule = check->rule;
    return check->against.entries.count == 0 && rule->against->bounds != (check->outside != NULL);
}

/* The union of all that can come within `reach` of the item. NULL when memory runs out. */
static const struct collide_shape *union_near(const struct trial *trial, int64_t reach)
{
    struct check *check = trial->check;
    const struct rule *rule = check->rule;
    struct probe probe = probe_shape(trial->shape, reach);
    if (is_ready_made(check)) {
        return check->outside ? check->outside : check->space->bounds;
    }
    bool by_box = !probe.narrow || trial->backdrop->cell_size > 0;
    if (by_box && !check->outside) {
        return selection_union(&check->against, probe.box, trial->ref, check->scratch);
    }

    /* The box of a long diagonal holds far more than is near it. A tolerance reaches farther along
     * a diagonal than along an axis. */
    probe = probe_shape(trial->shape, min64(2 * reach, 2 * FIXED_MAX));
    shape_array members = {0};
    ref_array refs = selection_near(&check->against, probe, check->scratch);
    for (size_t i = 0; i < refs.count; i++) {
        struct item item;
        if (refs.items[i] != trial->ref &&
            (!space_item(check->space, refs.items[i], check->scratch, &item) ||
             !ARRAY_PUSH_IN(check->scratch, &members, item.shape))) {
            return NULL;
        }
    }
    if (rule->against->bounds) {
        add_parts(&members, check->space->bounds, probe, check->scratch);
    }
    if (check->outside) {
        add_parts(&members, check->outside, probe, check->scratch);
    }
    return shape_group(check->scratch, members.items, members.count);
}

/* The whole union, if the item could contain it when grown by `reach`; else NULL. */
static const struct collide_shape *union_within(const struct trial *trial, int64_t reach)
{
    struct check *check = trial->check;
    box2 window = box_grow(trial->shape->box, reach);
    if (box_is_empty(trial->backdrop->box) || !box_covers(window, trial->backdrop->box)) {
        return NULL;
    }
    const struct collide_shape *members[] = {
        selection_union(&check->against, window, trial->ref, check->scratch), check->outside};
    return members[0] && members[1] ? shape_group(check->scratch, members, 2) : members[0];
}

static const struct collide_shape *union_for(const struct trial *trial, int64_t reach)
{
    bool whole = question_of(trial->check)->relation == COLLIDE_CONTAINS;
    return whole ? union_within(trial, reach) : union_near(trial, reach);
}

/* A whole number of thousandths, as an amount that is rounded up to one may be the reach itself. */
static int64_t first_reach(const struct trial *trial)
{
    const int64_t thousandth = COLLIDE_UNIT / 1000;
    int64_t size = longer_side(trial->shape->box);
    int64_t cell = trial->backdrop->cell_size;
    int64_t reach = cell ? cell / 2 : size ? size / 4 : COLLIDE_UNIT;
    reach = max64(reach, 2 * question_radius(question_of(trial->check)) + 1);
    return min64((reach + thousandth - 1) / thousandth * thousandth, FIXED_MAX);
}

/* Twice the reach, or 0 when it is no use to look farther. */
static int64_t next_reach(const struct trial *trial, int64_t reach)
{
    const struct backdrop *backdrop = trial->backdrop;
    bool enough = box_is_empty(backdrop->box) || reach == FIXED_MAX ||
                  reach > longer_side(box_join(backdrop->box, trial->shape->box)) ||
                  (backdrop->cell_size && reach / backdrop->cell_size >= WIDEST_IN_CELLS) ||
                  trial->check->scratch->failed;
    return enough ? 0 : min64(2 * reach, FIXED_MAX);
}

static bool is_upright(const struct collide_shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (!part->is_box && (part->core != CORE_POINT || part->has_round)) {
            return false;
        }
    }
    return true;
}

static bool is_affordable(const struct trial *trial, const struct collide_shape *near,
                          bool *slanted)
{
    if (!near) {
        return true;
    }
    if (shape_part_count(near) > MOST_PARTS && !is_ready_made(trial->check)) {
        return false;
    }
    *slanted = *slanted || !is_upright(trial->shape) || !is_upright(near);
    return !*slanted || trial->backdrop->slanted < MOST_SLANTED;
}

/* Sets the violation's amount to the least tolerance that would forgive it, if one is found. */
static void find_tolerance(const struct trial *trial, struct violation *violation)
{
    struct arena *scratch = trial->check->scratch;
    enum collide_relation relation = question_of(trial->check)->relation;
    bool slanted = false;
    int64_t reach = is_affordable(trial, trial->near, &slanted) ? first_reach(trial) : 0;
    while (reach > 0 && !violation->has_amount) {
        struct arena_mark mark = arena_mark(scratch);
        const struct collide_shape *near = union_for(trial, reach);
        bool affordable = is_affordable(trial, near, &slanted);
        if (affordable && near && !shape_is_empty(near)) {
            int64_t least = shape_least_tolerance(trial->shape, near, relation, reach, scratch);
            violation->has_amount = least >= 0;
            violation->amount = max64(least, 0);
        }
        reach = affordable ? next_reach(trial, reach) : 0;
        arena_rewind(scratch, mark);
    }
    trial->backdrop->slanted += slanted;
}

/* Sets the violation's amount to the distance from the union, if that is found. */
static void find_distance(const struct trial *trial, struct violation *violation)
{
    struct arena *scratch = trial->check->scratch;
    for (int64_t reach = first_reach(trial); reach > 0 && !violation->has_amount;) {
        struct arena_mark mark = arena_mark(scratch);
        const struct collide_shape *near = union_near(trial, reach);
        int64_t next = next_reach(trial, reach);
        if (near && !shape_is_empty(near)) {
            struct closest_points nearest = shape_closest_points(trial->shape, near);
            if (nearest.distance <= reach) {
                violation->has_amount = true;
                violation->amount = nearest.distance;
                violation->point = nearest.on_a;
            } else if (reach < FIXED_MAX) {
                next = min64(nearest.distance, FIXED_MAX); /* nothing nearer lies beyond that */
            }
        }
        reach = next;
        arena_rewind(scratch, mark);
    }
}

/* Sets the violation's others to the items within `reach`, and names them. With `deeply`, those
 * that only touch are left out, unless all do. */
static const char *find_others(const struct trial *trial, struct violation *violation,
                               int64_t reach, bool deeply)
{
    struct check *check = trial->check;
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS, .margin = reach};
    ref_array refs =
        selection_near(&check->against, probe_shape(trial->shape, reach), check->scratch);
    size_t count = 0;
    bool deep_only = false;
    for (size_t i = 0; i < refs.count; i++) {
        struct arena_mark mark = arena_mark(check->scratch);
        struct item other;
        if (refs.items[i] != trial->ref &&
            space_item(check->space, refs.items[i], check->scratch, &other)) {
            bool deep =
                deeply && shape_relate(trial->shape, other.shape, &overlaps, check->scratch);
            count = deep && !deep_only ? 0 : count;
            deep_only = deep_only || deep;
            if (deep || (!deep_only && shape_hits(trial->shape, other.shape, reach))) {
                refs.items[count++] = refs.items[i];
            }
        }
        arena_rewind(check->scratch, mark);
    }
    violation->others = refs.items;
    violation->other_count = count;
    return count ? describe_items(check, refs.items, count)
                 : describe_against(check->rule, check->scratch);
}

static void find_contact(const struct trial *trial, struct violation *violation)
{
    struct collide_measure contact =
        shape_contact(trial->shape, trial->near, question_of(trial->check), trial->check->scratch);
    violation->point = contact.has_point ? contact.point : violation->point;
}

static bool report_never(const struct trial *trial, struct violation *violation,
                         struct collide_error *err)
{
    static const char *const verbs[RELATION_COUNT] = {"hits", "overlaps", "touches", "contains",
                                                      "is inside"};
    struct check *check = trial->check;
    const struct question *question = question_of(check);
    const char *item = describe_item(check, trial->ref);
    bool deeply = question->relation != COLLIDE_HITS && question->relation != COLLIDE_TOUCHES;
    int64_t reach =
        question->relation == COLLIDE_OVERLAPS ? question->margin : question_radius(question);
    const char *others = find_others(trial, violation, reach, deeply);
    bool nests = question->relation == COLLIDE_CONTAINS || question->relation == COLLIDE_INSIDE;
    if (!nests && question->margin > 0) {
        find_distance(trial, violation);
        return check_report(check, violation, err, "%s is within %s of %s: the gap is %s", item,
                            fixed_text(question->margin).text, others,
                            fixed_text(violation->amount).text);
    }
    if (!nests) {
        find_contact(trial, violation);
    }
    if (question->relation == COLLIDE_OVERLAPS) {
        find_tolerance(trial, violation);
    }
    return check_report(check, violation, err, "%s %s %s%s%s", item, verbs[question->relation],
                        others, violation->has_amount ? " by " : "",
                        violation->has_amount ? fixed_text(violation->amount).text : "");
}

/* Puts the violation's point on a vertex of the item that lies outside the union, if one is found.
 */
static void find_stray_vertex(const struct trial *trial, struct violation *violation)
{
    struct arena *scratch = trial->check->scratch;
    const struct collide_shape *part = shape_part(trial->shape, 0);
    int64_t farthest = 0;
    size_t stride = part->count / VERTICES_TRIED + 1;
    for (size_t i = 0; i < part->count && !shape_is_empty(trial->near); i += stride) {
        const struct collide_shape *vertex = shape_point(scratch, part->points[i]);
        int64_t distance = vertex ? shape_closest_points(vertex, trial->near).distance : 0;
        if (distance > farthest) {
            farthest = distance;
            violation->point = part->points[i];
        }
    }
}

static bool report_not_nested(const struct trial *trial, struct violation *violation,
                              struct collide_error *err)
{
    struct check *check = trial->check;
    const struct question *question = question_of(check);
    bool inside = question->relation == COLLIDE_INSIDE;
    if (inside && trial->near) {
        find_stray_vertex(trial, violation);
        find_others(trial, violation, question->margin, true);
    }
    if (question->margin == 0) {
        find_tolerance(trial, violation);
    }
    const char *excess = inside ? ": it sticks out by " : ", which sticks out by ";
    return check_report(check, violation, err, "%s %s %s%s%s", describe_item(check, trial->ref),
                        inside ? "is not inside" : "does not contain all of",
                        describe_against(check->rule, check->scratch),
                        violation->has_amount ? excess : "",
                        violation->has_amount ? fixed_text(violation->amount).text : "");
}

static bool report_not_meeting(const struct trial *trial, struct violation *violation,
                               struct collide_error *err)
{
    static const char *const verbs[] = {"hit", "overlap", "touch"};
    struct check *check = trial->check;
    const struct question *question = question_of(check);
    const char *item = describe_item(check, trial->ref);
    const char *verb = verbs[question->relation];
    if (question->relation == COLLIDE_TOUCHES && trial->near &&
        shape_hits(trial->shape, trial->near, question->margin)) {
        find_contact(trial, violation);
        const char *others = find_others(trial, violation, question->margin, true);
        return check_report(check, violation, err, "%s overlaps %s, which it should only touch",
                            item, others);
    }
    find_distance(trial, violation);
    if (!violation->has_amount) {
        return check_report(check, violation, err, "%s does not %s %s, and is nowhere near", item,
                            verb, describe_against(check->rule, check->scratch));
    }
    /* The distance is rounded, so the nearest item may be a step farther. */
    const char *nearest =
        find_others(trial, violation, min64(violation->amount + 1, FIXED_MAX), false);
    if (violation->amount == 0) {
        return check_report(check, violation, err, "%s meets %s, but not deeply enough to %s", item,
                            nearest, verb);
    }
    return check_report(check, violation, err, "%s does not %s %s: it is %s away from %s", item,
                        verb, describe_against(check->rule, check->scratch),
                        fixed_text(violation->amount).text, nearest);
}

static bool test_item(struct check *check, item_ref ref, const struct item *item,
                      struct collide_error *err)
{
    const struct rule *rule = check->rule;
    struct backdrop *backdrop = check->state;
    struct trial trial = {check, backdrop, ref, item->shape, NULL};
    struct violation violation = {.items = &ref, .item_count = 1};
    if (shape_is_empty(item->shape)) {
        return rule->kind == &rule_kind_never ||
               check_report(check, &violation, err, "%s has an empty shape",
                            describe_item(check, ref));
    }
    trial.near = union_for(&trial, question_radius(question_of(check)));
    size_t neighbours = trial.near && !is_ready_made(check) ? shape_part_count(trial.near) : 0;
    if (!check_crowding(check, ref, neighbours, err)) {
        return false;
    }
    bool holds = trial.near && !shape_is_empty(trial.near) &&
                 shape_relate(item->shape, trial.near, question_of(check), check->scratch);
    if (check->scratch->failed) {
        return error_memory(err);
    }
    if (holds == (rule->kind == &rule_kind_always)) {
        return true;
    }
    violation.has_point = true;
    violation.point = box_centre(item->shape->box);
    if (holds) {
        return report_never(&trial, &violation, err);
    }
    enum collide_relation relation = question_of(check)->relation;
    return relation == COLLIDE_CONTAINS || relation == COLLIDE_INSIDE
               ? report_not_nested(&trial, &violation, err)
               : report_not_meeting(&trial, &violation, err);
}

static bool run(struct check *check, struct collide_error *err)
{
    struct backdrop backdrop = survey(check);
    check->state = &backdrop;
    return check_each(check, test_item, err);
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
    static const char *const verbs[RELATION_COUNT] = {"hit", "overlap", "touch", "contain",
                                                      "be inside"};
    const struct question *question = rule->settings;
    return arena_printf(arena, "%s %s %s", rule->kind->name, verbs[question->relation],
                        describe_against(rule, arena));
}

static const char *default_name(const struct rule *rule, struct arena *arena)
{
    const struct question *question = rule->settings;
    return arena_printf(arena, "%s-%s", rule->kind->name, relation_names[question->relation]);
}

const struct rule_kind rule_kind_never = {
    .name = "never",
    .spelling = SPELT_AS_KEY,
    .needs = RULE_KEYS("never", "against"),
    .takes = RULE_KEYS("margin", "tolerance"),
    .describe_demand = describe_demand,
    .default_name = default_name,
    .settings_size = sizeof(struct question),
    .parse = parse,
    .run_space = run,
};

const struct rule_kind rule_kind_always = {
    .name = "always",
    .spelling = SPELT_AS_KEY,
    .needs = RULE_KEYS("always", "against"),
    .takes = RULE_KEYS("margin", "tolerance"),
    .describe_demand = describe_demand,
    .default_name = default_name,
    .settings_size = sizeof(struct question),
    .parse = parse,
    .run_space = run,
};
