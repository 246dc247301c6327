/* Words the findings of `never` and `always`, and chooses the point that each one marks. */
#include "check/rules/relation.h"
#include "map/describe.h"
#include "relate/distance.h"

enum {
    VERTICES_TRIED = 64,
    WIDEST_IN_CELLS = 96 /* of the window in which a point is chosen */
};

/* Sets the violation's others to what check_items_met() gives, and names them. */
static const char *find_others(struct relation_test *test, int64_t radius, bool prefer_overlaps)
{
    return describe_others(
        test->check, &test->violation,
        check_items_met(test->check, test->ref, test->shape, radius, prefer_overlaps));
}

/* The distance from the item to `other`, which may be NULL, if that is less than `least`. */
static int64_t lesser_distance(const struct relation_test *test, const struct collide_shape *other,
                               int64_t least)
{
    bool present = other && !shape_is_empty(other);
    return present ? min64(shape_distance(test->shape, other, least), least) : least;
}

/* The distance from the item to the nearest other one, if that is less than `least`. A search with
 * no near limit starts at the top of a tile layer's tree, so the cells close by are tried first. */
static int64_t lesser_distance_to_items(struct relation_test *test, int64_t least)
{
    struct arena *scratch = test->check->scratch;
    if (test->cell_size && test->cell_size < least) {
        struct nearest_item close_by =
            selection_nearest(&test->finder, test->shape, test->ref, test->cell_size, scratch);
        if (close_by.ref != NO_ITEM) {
            return close_by.distance;
        }
    }
    return selection_nearest(&test->finder, test->shape, test->ref, least, scratch).distance;
}

/* The union, round the item, in which the nearest point is chosen; NULL if it would span too many
 * cells. Of several points that are equally near, the order of a union's parts picks one. So the
 * size of this window is part of the released results, though any that holds `distance` is right.
 */
static const struct collide_shape *union_for_point(struct relation_test *test, int64_t distance)
{
    int64_t cell = test->cell_size;
    int64_t radius = relation_first_radius(test);
    if (cell && distance > radius && distance / cell > WIDEST_IN_CELLS) {
        return NULL;
    }
    for (;;) {
        const struct collide_shape *near = relation_union_near(test, radius);
        if (!near || radius >= distance) {
            return near;
        }
        bool empty = shape_is_empty(near);
        radius = empty ? min64(2 * radius, FIXED_MAX)
                       : max64(lesser_distance(test, near, FIXED_MAX), distance);
    }
}

/* The items that are as near as the violation's amount. That is rounded, so they may be a step
 * farther. */
static ref_array nearest_items(struct relation_test *test)
{
    int64_t radius = min64(test->violation.amount + 1, FIXED_MAX);
    return selection_within(&test->finder, test->shape, test->ref, radius, test->check->scratch);
}

/* Sets the violation's amount to the distance from the union, and its point to where the item is
 * nearest, unless that distance is more than `limit`. */
static void find_distance(struct relation_test *test, int64_t limit)
{
    struct check *check = test->check;
    struct arena *scratch = check->scratch;
    int64_t distance = lesser_distance(test, check->outside, limit + 1);
    if (check->rule->against.selector->bounds) {
        distance = lesser_distance(test, check->space->bounds, distance);
    }
    distance = lesser_distance_to_items(test, distance);
    if (distance > limit) {
        return;
    }
    test->violation.has_amount = true;
    test->violation.amount = distance;
    const struct collide_shape *near = union_for_point(test, distance);
    if (!near) {
        near = selection_union_of(&check->against, nearest_items(test), NO_ITEM, scratch);
        near = relation_with_outside(check, near, scratch);
    }
    if (near && !shape_is_empty(near)) {
        test->violation.point = shape_closest_points(test->shape, near).on_a;
    }
}

/* Reports "ITEM VERB OTHERS", and then the joint and the amount if there is one. */
static bool report(struct relation_test *test, const char *verb, const char *others,
                   const char *joint, struct collide_error *err)
{
    const struct violation *violation = &test->violation;
    return check_report(test->check, violation, err, "%s %s %s%s%s",
                        describe_item(test->check, test->ref), verb, others,
                        violation->has_amount ? joint : "",
                        violation->has_amount ? describe_length(violation->amount).text : "");
}

static bool is_nesting(enum collide_relation relation)
{
    return relation == COLLIDE_CONTAINS || relation == COLLIDE_INSIDE;
}

static void find_contact(struct relation_test *test)
{
    /* A tolerance has been applied already, and does not move the point. */
    const struct question plain = {.margin = test->question->margin};
    struct collide_measure contact =
        shape_contact(test->shape, test->near, &plain, test->check->scratch);
    test->violation.point = contact.has_point ? contact.point : test->violation.point;
}

static bool report_never(struct relation_test *test, struct collide_error *err)
{
    struct check *check = test->check;
    const struct question *question = test->question;
    bool deeply = question->relation != COLLIDE_HITS && question->relation != COLLIDE_TOUCHES;
    int64_t radius =
        question->relation == COLLIDE_OVERLAPS ? question->margin : question_radius(question);
    const char *others = find_others(test, radius, deeply);
    bool nests = is_nesting(question->relation);
    if (!nests && question->margin > 0) {
        find_distance(test, question->margin);
        return check_report(check, &test->violation, err, "%s is within %s of %s: the gap is %s",
                            describe_item(check, test->ref), fixed_text(question->margin).text,
                            others, describe_length(test->violation.amount).text);
    }
    if (!nests) {
        find_contact(test);
    }
    if (question->relation == COLLIDE_OVERLAPS) {
        relation_find_tolerance(test);
    }
    return report(test, relation_verbs[question->relation].present, others, " by ", err);
}

/* Moves the violation's point to a vertex of the item outside the union, if one is found. */
static void find_outside_vertex(struct relation_test *test)
{
    struct arena *scratch = test->check->scratch;
    const struct collide_shape *part = shape_part(test->shape, 0);
    int64_t farthest = 0;
    size_t stride = part->count / VERTICES_TRIED + 1;
    for (size_t i = 0; i < part->count && !shape_is_empty(test->near); i += stride) {
        const struct collide_shape *vertex = shape_point(scratch, part->points[i]);
        int64_t distance = vertex ? shape_distance(vertex, test->near, DISTANCE_UNLIMITED) : 0;
        if (distance > farthest) {
            farthest = distance;
            test->violation.point = part->points[i];
        }
    }
}

static bool report_not_nested(struct relation_test *test, struct collide_error *err)
{
    const struct question *question = test->question;
    bool inside = question->relation == COLLIDE_INSIDE;
    if (inside && test->near) {
        find_outside_vertex(test);
        find_others(test, question->margin, true);
    }
    if (question->margin == 0) {
        relation_find_tolerance(test);
    }
    const char *against = describe_against(test->check->rule, test->check->scratch);
    return inside ? report(test, "is not inside", against, ": it sticks out by ", err)
                  : report(test, "does not contain all of", against, ", which sticks out by ", err);
}

static bool report_not_meeting(struct relation_test *test, struct collide_error *err)
{
    struct check *check = test->check;
    const struct question *question = test->question;
    const char *item = describe_item(check, test->ref);
    const char *verb = relation_verbs[question->relation].infinitive;
    const char *against = describe_against(check->rule, check->scratch);
    if (question->relation == COLLIDE_TOUCHES && test->near &&
        shape_hits(test->shape, test->near, question->margin)) {
        find_contact(test);
        const char *others = find_others(test, question->margin, true);
        return check_report(check, &test->violation, err,
                            "%s overlaps %s, which it should only touch", item, others);
    }
    find_distance(test, FIXED_MAX);
    if (!test->violation.has_amount) {
        return check_report(check, &test->violation, err, "%s does not %s %s, and is nowhere near",
                            item, verb, against);
    }
    const char *nearest = describe_others(test->check, &test->violation, nearest_items(test));
    if (test->violation.amount == 0) {
        return check_report(check, &test->violation, err,
                            "%s meets %s, but not deeply enough to %s", item, nearest, verb);
    }
    return check_report(check, &test->violation, err, "%s does not %s %s: it is %s away from %s",
                        item, verb, against, describe_length(test->violation.amount).text, nearest);
}

bool relation_report(struct relation_test *test, bool holds, struct collide_error *err)
{
    test->violation = violation_at_centre(test->check, &test->ref, 1);
    if (holds) {
        return report_never(test, err);
    }
    return is_nesting(test->question->relation) ? report_not_nested(test, err)
                                                : report_not_meeting(test, err);
}
