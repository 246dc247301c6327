#include "cross_check.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define UNIT COLLIDE_UNIT

const struct model_frame cross_check_frames[FRAME_COUNT] = {
    {"as written", UNIT, .origin = {0, 0}},
    {"mirrored and moved", UNIT, {-123456789, 7 * UNIT + 1}, .mirror = true, .close = true},
    {"in tenths, transposed", UNIT / 10, {-UNIT / 5, 0}, .transpose = true, .reverse = true},
    {"far away", UNIT, {999999900 * UNIT, -999999900 * UNIT}, .reverse = true, .close = true},
    {"across the range", 66666666 * UNIT, .mirror = true, .transpose = true},
    {"on single fixed-point steps", 1, .origin = {-3, UNIT}},
    {"with edges in 5 pieces", UNIT, .pieces = 5},
    {"with edges in 25 pieces", UNIT, .pieces = 25},
    {"with each part 17 times", UNIT, .copies = 17},
    {"with edges in 400 pieces", UNIT, .pieces = 400, .transpose = true},
};

const struct model_frame *cross_check_frame(const struct cross_check *check, struct dice *dice)
{
    const struct model *both[] = {&check->a, &check->b};
    int64_t last = dice_roll(dice, 0, 9) == 9 ? FRAME_COUNT - 1 : FRAME_COUNT - 2;
    last = check->options.margin || check->options.tolerance ? LAST_QUICK_FRAME : last;
    for (size_t m = 0; m < 2; m++) {
        for (size_t i = 0; i < both[m]->point_count; i++) {
            struct spot p = both[m]->points[i];
            last = llabs(p.x) > 9 || llabs(p.y) > 9 ? LAST_WIDE_FRAME : last;
        }
    }
    return &cross_check_frames[dice_roll(dice, 1, last)];
}

static const char *const relation_words[] = {"hits", "overlaps", "touches", "contains", "inside"};

struct oracle_comparison {
    const struct cross_check *check;
    const struct model_frame *frame;
    const struct judgement *judgement;
    struct collide_shape *a, *b;
    struct collide_options options;
    struct cross_check_tally *tally;
};

static bool differs(const struct oracle_comparison *comparison, const char *what, double got,
                    double want)
{
    const struct cross_check *check = comparison->check;
    char *a = model_json(&check->a);
    char *b = model_json(&check->b);
    fprintf(stderr, "%s is %.12g, not %.12g, %s: collide test -m %" PRId64 " -t %" PRId64, what,
            got, want, comparison->frame->name, check->options.margin, check->options.tolerance);
    fprintf(stderr, "%s '%s' '%s'\n", check->options.outline ? " --outline" : "", a, b);
    free(a);
    free(b);
    return false;
}

static bool has_radius(const struct model *model)
{
    bool found = false;
    for (size_t i = 0; i < model->part_count; i++) {
        found = found || model->parts[i].radius > 0;
    }
    return found;
}

static enum oracle_verdict expected(const struct oracle_comparison *comparison,
                                    enum collide_relation relation)
{
    const struct judgement *j = comparison->judgement;
    const struct cross_check *check = comparison->check;
    /* The bound on approximations is in units, and holds up to a size of 10,000. */
    bool rescaled = j->approximate && comparison->frame->unit != UNIT;
    bool regrouped = comparison->frame->copies && (has_radius(&check->a) || has_radius(&check->b));
    if (relation >= COLLIDE_CONTAINS && (rescaled || regrouped)) {
        return VERDICT_UNKNOWN;
    }
    return (enum oracle_verdict[]){j->hits, j->overlaps, j->touches, j->contains,
                                   j->inside}[relation];
}

static bool ask(const struct oracle_comparison *comparison, enum collide_relation relation,
                bool swapped)
{
    static const enum collide_relation converse[] = {
        COLLIDE_HITS, COLLIDE_OVERLAPS, COLLIDE_TOUCHES, COLLIDE_INSIDE, COLLIDE_CONTAINS};
    struct collide_error err;
    bool result = false;
    if (collide_relate(swapped ? comparison->b : comparison->a,
                       swapped ? comparison->a : comparison->b,
                       swapped ? converse[relation] : relation, &comparison->options, &result,
                       &err) != COLLIDE_OK) {
        differs(comparison, err.message, 0, 0);
        abort();
    }
    return result;
}

static bool check_relation(const struct oracle_comparison *comparison,
                           enum collide_relation relation)
{
    const struct oracle_options *options = &comparison->check->options;
    if (options->tolerance && (relation == COLLIDE_HITS || relation == COLLIDE_TOUCHES)) {
        return true;
    }
    enum oracle_verdict verdict = expected(comparison, relation);
    bool result = ask(comparison, relation, false);
    comparison->tally->verdicts[relation][verdict]++;
    if (verdict != VERDICT_UNKNOWN && result != (verdict == VERDICT_TRUE)) {
        return differs(comparison, relation_words[relation], result, !result);
    }
    bool symmetric = !options->margin || relation < COLLIDE_CONTAINS;
    if (symmetric && ask(comparison, relation, true) != result) {
        fprintf(stderr, "with the shapes swapped, ");
        return differs(comparison, relation_words[relation], !result, result);
    }
    return true;
}

/* A length in fixed-point steps, in the model's units. */
static double unscaled(const struct oracle_comparison *comparison, int64_t steps)
{
    return (double)steps / (double)comparison->frame->unit;
}

/* What rounding to so many fixed-point steps, and the oracle's own doubles, may cost. */
static double rounding_slack(const struct oracle_comparison *comparison, int64_t steps)
{
    const struct cross_check *check = comparison->check;
    if (check->options.outline && (has_radius(&check->a) || has_radius(&check->b))) {
        return unscaled(comparison, steps + 4) +
               0.002; /* round outlines are measured as polygons */
    }
    return unscaled(comparison, steps) + 1e-11;
}

static bool check_point(const struct oracle_comparison *comparison, struct collide_vec point)
{
    const struct model_frame *frame = comparison->frame;
    double u = unscaled(comparison, point.x - frame->origin.x);
    double v = unscaled(comparison, point.y - frame->origin.y);
    struct real_point p = {(frame->transpose ? v : u) * (frame->mirror ? -1 : 1),
                           frame->transpose ? u : v};
    double to_a =
        oracle_distance(&comparison->check->a, p) - (double)comparison->check->options.margin;
    double off = fmax(to_a, oracle_distance(&comparison->check->b, p));
    return off <= rounding_slack(comparison, 2) ||
           differs(comparison, "the point's distance", off, 0);
}

static bool is_surely_convex(const struct model *model)
{
    const struct model_part *part = model->parts;
    return model->part_count == 1 && part->kind != MODEL_POLYLINE &&
           (part->kind != MODEL_POLYGON || part->count == 3);
}

static bool check_push(const struct oracle_comparison *comparison,
                       const struct collide_measure *measure)
{
    const struct cross_check *check = comparison->check;
    if (check->options.margin || check->options.tolerance || check->options.outline) {
        return true;
    }
    bool is_due = measure->contact == COLLIDE_CONTACT_OVERLAPS && !comparison->frame->copies &&
                  is_surely_convex(&check->a) && is_surely_convex(&check->b);
    if (!measure->has_push && !is_due) {
        return true;
    }
    struct real_point want = oracle_push(&check->a, &check->b);
    if (!measure->has_push) {
        /* Any move at all parts a point from a line, so none is the shortest. */
        return hypot(want.x, want.y) < rounding_slack(comparison, 0) ||
               differs(comparison, "has_push", 0, 1);
    }
    struct real_point got = {unscaled(comparison, measure->push.x),
                             unscaled(comparison, measure->push.y)};
    comparison->tally->pushes++;
    if (fabs(hypot(got.x, got.y) - hypot(want.x, want.y)) > rounding_slack(comparison, 2)) {
        return differs(comparison, "the push's length", hypot(got.x, got.y), hypot(want.x, want.y));
    }
    /* Ties go to the greater x, so a mirrored frame may choose another of the same length. */
    double off = hypot(got.x - want.x, got.y - want.y);
    return comparison->frame->mirror || comparison->frame->transpose ||
           off <= rounding_slack(comparison, 2) || differs(comparison, "the push's error", off, 0);
}

static bool check_measures(const struct oracle_comparison *comparison)
{
    struct collide_measure measure;
    struct collide_error err;
    if (collide_measure(comparison->a, comparison->b, &comparison->options, &measure, &err) !=
        COLLIDE_OK) {
        return differs(comparison, err.message, 0, 0);
    }
    double distance = unscaled(comparison, measure.distance);
    if (!measure.has_distance ||
        fabs(distance - comparison->judgement->distance) > rounding_slack(comparison, 1)) {
        return differs(comparison, "the distance", distance, comparison->judgement->distance);
    }
    bool overlaps = ask(comparison, COLLIDE_OVERLAPS, false);
    if (overlaps != (measure.contact == COLLIDE_CONTACT_OVERLAPS)) {
        return differs(comparison, "contact == overlaps", !overlaps, overlaps);
    }
    enum oracle_verdict hits = comparison->judgement->hits;
    bool contact = measure.contact != COLLIDE_CONTACT_NONE;
    if ((hits != VERDICT_UNKNOWN && contact != (hits == VERDICT_TRUE)) ||
        measure.has_point != contact) {
        return differs(comparison, "contact or has_point", contact, !contact);
    }
    return (!contact || check_point(comparison, measure.point)) && check_push(comparison, &measure);
}

static bool compare_in_frame(const struct cross_check *check, const struct model_frame *frame,
                             const struct judgement *judgement, struct cross_check_tally *tally)
{
    struct oracle_comparison comparison = {
        .check = check,
        .frame = frame,
        .judgement = judgement,
        .a = frame_shape(frame, &check->a),
        .b = frame_shape(frame, &check->b),
        .options = {frame_length(frame, check->options.margin),
                    frame_length(frame, check->options.tolerance), check->options.outline},
        .tally = tally,
    };
    bool agreed = true;
    for (int relation = COLLIDE_HITS; agreed && relation <= COLLIDE_INSIDE; relation++) {
        agreed = check_relation(&comparison, (enum collide_relation)relation);
    }
    agreed = agreed && check_measures(&comparison);
    collide_shape_free(comparison.a);
    collide_shape_free(comparison.b);
    return agreed;
}

bool cross_check_run(const struct cross_check *check, const struct model_frame *other,
                     struct cross_check_tally *tally)
{
    struct judgement judgement = oracle_judge(&check->a, &check->b, check->options);
    return compare_in_frame(check, &cross_check_frames[0], &judgement, tally) &&
           (other == &cross_check_frames[0] || compare_in_frame(check, other, &judgement, tally));
}
