/* Words the findings of `never` and `always`, and chooses the point that each one marks. */
#include "check/rules/relation.h"
#include "map/describe.h"
#include "relate/distance.h"

enum {
    VERTICES_TRIED = 64
};

/* Sets the violation's others to what check_items_met() gives, and names them. */
static const char *find_others(struct relation_test *test, int64_t radius, bool prefer_overlaps)
{
    struct check *check = test->check;
    ref_array refs = check_items_met(check, test->ref, test->shape, radius, prefer_overlaps);
    test->violation.others = refs.items;
    test->violation.other_count = refs.count;
    return refs.count ? describe_items(check, refs.items, refs.count)
                      : describe_against(check->rule, check->scratch);
}

/* Reports "ITEM VERB OTHERS", and then the joint and the amount if there is one. */
static bool report(struct relation_test *test, const char *verb, const char *others,
                   const char *joint, struct collide_error *err)
{
    const struct violation *violation = &test->violation;
    return check_report(test->check, violation, err, "%s %s %s%s%s",
                        describe_item(test->check, test->ref), verb, others,
                        violation->has_amount ? joint : "",
                        violation->has_amount ? fixed_text(violation->amount).text : "");
}

static bool is_nesting(enum collide_relation relation)
{
    return relation == COLLIDE_CONTAINS || relation == COLLIDE_INSIDE;
}

static void find_contact(struct relation_test *test)
{
    struct collide_measure contact =
        shape_contact(test->shape, test->near, test->question, test->check->scratch);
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
        relation_find_distance(test);
        return check_report(check, &test->violation, err, "%s is within %s of %s: the gap is %s",
                            describe_item(check, test->ref), fixed_text(question->margin).text,
                            others, fixed_text(test->violation.amount).text);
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
        int64_t distance = vertex ? shape_closest_points(vertex, test->near).distance : 0;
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
    relation_find_distance(test);
    if (!test->violation.has_amount) {
        return check_report(check, &test->violation, err, "%s does not %s %s, and is nowhere near",
                            item, verb, against);
    }
    /* The distance is rounded, so the nearest item may be a step farther. */
    const char *nearest = find_others(test, min64(test->violation.amount + 1, FIXED_MAX), false);
    if (test->violation.amount == 0) {
        return check_report(check, &test->violation, err,
                            "%s meets %s, but not deeply enough to %s", item, nearest, verb);
    }
    return check_report(check, &test->violation, err, "%s does not %s %s: it is %s away from %s",
                        item, verb, against, fixed_text(test->violation.amount).text, nearest);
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
