#include "cross_check.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define UNIT COLLIDE_UNIT

const struct frame trial_frames[FRAME_COUNT] = {
    {"as written", UNIT, .origin = {0, 0}},
    {"mirrored and moved", UNIT, {-123456789, 7 * UNIT + 1}, .mirror = true, .close = true},
    {"in tenths, transposed", UNIT / 10, {-UNIT / 5, 0}, .transpose = true, .reverse = true},
    {"far away", UNIT, {999999900 * UNIT, -999999900 * UNIT}, .reverse = true, .close = true},
    {"across the range", 66666666 * UNIT, .mirror = true, .transpose = true},
    {"on single grid steps", 1, .origin = {-3, UNIT}},
    {"with edges in 5 pieces", UNIT, .pieces = 5},
    {"with edges in 25 pieces", UNIT, .pieces = 25},
    {"with each part 17 times", UNIT, .copies = 17},
    {"with edges in 400 pieces", UNIT, .pieces = 400, .transpose = true},
};

const struct frame *trial_frame(const struct trial *trial, struct dice *dice)
{
    const struct model *both[] = {&trial->a, &trial->b};
    int64_t last = dice_roll(dice, 0, 9) == 9 ? FRAME_COUNT - 1 : FRAME_COUNT - 2;
    last = trial->options.margin || trial->options.tolerance ? LAST_QUICK_FRAME : last;
    for (size_t m = 0; m < 2; m++) {
        for (size_t i = 0; i < both[m]->point_count; i++) {
            struct spot p = both[m]->points[i];
            last = llabs(p.x) > 9 || llabs(p.y) > 9 ? LAST_WIDE_FRAME : last;
        }
    }
    return &trial_frames[dice_roll(dice, 1, last)];
}

static const char *const relation_words[] = {"hits", "overlaps", "touches", "contains", "inside"};

struct hearing {
    const struct trial *trial;
    const struct frame *frame;
    const struct judgement *judgement;
    struct collide_shape *a, *b;
    struct collide_options options;
    struct tally *tally;
};

static bool differs(const struct hearing *hearing, const char *what, double got, double want)
{
    const struct trial *trial = hearing->trial;
    char *a = model_json(&trial->a);
    char *b = model_json(&trial->b);
    fprintf(stderr, "%s is %.12g, not %.12g, %s: collide test -m %" PRId64 " -t %" PRId64, what,
            got, want, hearing->frame->name, trial->options.margin, trial->options.tolerance);
    fprintf(stderr, "%s '%s' '%s'\n", trial->options.outline ? " --outline" : "", a, b);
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

static enum verdict expected(const struct hearing *hearing, enum collide_relation relation)
{
    const struct judgement *j = hearing->judgement;
    const struct trial *trial = hearing->trial;
    /* The bound on approximations is in units, and holds up to a size of 10,000. */
    bool rescaled = j->approximate && hearing->frame->unit != UNIT;
    bool regrouped = hearing->frame->copies && (has_radius(&trial->a) || has_radius(&trial->b));
    if (relation >= COLLIDE_CONTAINS && (rescaled || regrouped)) {
        return VERDICT_UNKNOWN;
    }
    return (enum verdict[]){j->hits, j->overlaps, j->touches, j->contains, j->inside}[relation];
}

static bool ask(const struct hearing *hearing, enum collide_relation relation, bool swapped)
{
    static const enum collide_relation converse[] = {
        COLLIDE_HITS, COLLIDE_OVERLAPS, COLLIDE_TOUCHES, COLLIDE_INSIDE, COLLIDE_CONTAINS};
    struct collide_error err;
    bool result = false;
    if (collide_relate(swapped ? hearing->b : hearing->a, swapped ? hearing->a : hearing->b,
                       swapped ? converse[relation] : relation, &hearing->options, &result,
                       &err) != COLLIDE_OK) {
        differs(hearing, err.message, 0, 0);
        abort();
    }
    return result;
}

static bool check_relation(const struct hearing *hearing, enum collide_relation relation)
{
    const struct oracle_options *options = &hearing->trial->options;
    if (options->tolerance && (relation == COLLIDE_HITS || relation == COLLIDE_TOUCHES)) {
        return true;
    }
    enum verdict verdict = expected(hearing, relation);
    bool result = ask(hearing, relation, false);
    hearing->tally->verdicts[relation][verdict]++;
    if (verdict != VERDICT_UNKNOWN && result != (verdict == VERDICT_TRUE)) {
        return differs(hearing, relation_words[relation], result, !result);
    }
    bool symmetric = !options->margin || relation < COLLIDE_CONTAINS;
    if (symmetric && ask(hearing, relation, true) != result) {
        fprintf(stderr, "with the shapes swapped, ");
        return differs(hearing, relation_words[relation], !result, result);
    }
    return true;
}

/* A length in fixed-point steps, in the model's units. */
static double unscaled(const struct hearing *hearing, int64_t steps)
{
    return (double)steps / (double)hearing->frame->unit;
}

/* What rounding to so many fixed-point steps, and the oracle's own doubles, may cost. */
static double leeway(const struct hearing *hearing, int64_t steps)
{
    const struct trial *trial = hearing->trial;
    if (trial->options.outline && (has_radius(&trial->a) || has_radius(&trial->b))) {
        return unscaled(hearing, steps + 4) + 0.002; /* round outlines are measured as polygons */
    }
    return unscaled(hearing, steps) + 1e-11;
}

static bool check_point(const struct hearing *hearing, struct collide_vec point)
{
    const struct frame *frame = hearing->frame;
    double u = unscaled(hearing, point.x - frame->origin.x);
    double v = unscaled(hearing, point.y - frame->origin.y);
    struct real_point p = {(frame->transpose ? v : u) * (frame->mirror ? -1 : 1),
                           frame->transpose ? u : v};
    double to_a = oracle_distance(&hearing->trial->a, p) - (double)hearing->trial->options.margin;
    double off = fmax(to_a, oracle_distance(&hearing->trial->b, p));
    return off <= leeway(hearing, 2) || differs(hearing, "the point's distance", off, 0);
}

static bool is_surely_convex(const struct model *model)
{
    const struct model_part *part = model->parts;
    return model->part_count == 1 && part->kind != MODEL_POLYLINE &&
           (part->kind != MODEL_POLYGON || part->count == 3);
}

static bool check_push(const struct hearing *hearing, const struct collide_measure *measure)
{
    const struct trial *trial = hearing->trial;
    if (trial->options.margin || trial->options.tolerance || trial->options.outline) {
        return true;
    }
    bool is_due = measure->contact == COLLIDE_CONTACT_OVERLAPS && !hearing->frame->copies &&
                  is_surely_convex(&trial->a) && is_surely_convex(&trial->b);
    if (!measure->has_push && !is_due) {
        return true;
    }
    struct real_point want = oracle_push(&trial->a, &trial->b);
    if (!measure->has_push) {
        /* Any move at all parts a point from a line, so none is the shortest. */
        return hypot(want.x, want.y) < leeway(hearing, 0) || differs(hearing, "has_push", 0, 1);
    }
    struct real_point got = {unscaled(hearing, measure->push.x),
                             unscaled(hearing, measure->push.y)};
    hearing->tally->pushes++;
    if (fabs(hypot(got.x, got.y) - hypot(want.x, want.y)) > leeway(hearing, 2)) {
        return differs(hearing, "the push's length", hypot(got.x, got.y), hypot(want.x, want.y));
    }
    /* Ties go to the greater x, so a mirrored frame may choose another of the same length. */
    double off = hypot(got.x - want.x, got.y - want.y);
    return hearing->frame->mirror || hearing->frame->transpose || off <= leeway(hearing, 2) ||
           differs(hearing, "the push's error", off, 0);
}

static bool check_measures(const struct hearing *hearing)
{
    struct collide_measure measure;
    struct collide_error err;
    if (collide_measure(hearing->a, hearing->b, &hearing->options, &measure, &err) != COLLIDE_OK) {
        return differs(hearing, err.message, 0, 0);
    }
    double distance = unscaled(hearing, measure.distance);
    if (!measure.has_distance ||
        fabs(distance - hearing->judgement->distance) > leeway(hearing, 1)) {
        return differs(hearing, "the distance", distance, hearing->judgement->distance);
    }
    bool overlaps = ask(hearing, COLLIDE_OVERLAPS, false);
    if (overlaps != (measure.contact == COLLIDE_CONTACT_OVERLAPS)) {
        return differs(hearing, "contact == overlaps", !overlaps, overlaps);
    }
    enum verdict hits = hearing->judgement->hits;
    bool contact = measure.contact != COLLIDE_CONTACT_NONE;
    if ((hits != VERDICT_UNKNOWN && contact != (hits == VERDICT_TRUE)) ||
        measure.has_point != contact) {
        return differs(hearing, "contact or has_point", contact, !contact);
    }
    return (!contact || check_point(hearing, measure.point)) && check_push(hearing, &measure);
}

static bool hear(const struct trial *trial, const struct frame *frame,
                 const struct judgement *judgement, struct tally *tally)
{
    struct hearing hearing = {
        .trial = trial,
        .frame = frame,
        .judgement = judgement,
        .a = frame_shape(frame, &trial->a),
        .b = frame_shape(frame, &trial->b),
        .options = {frame_length(frame, trial->options.margin),
                    frame_length(frame, trial->options.tolerance), trial->options.outline},
        .tally = tally,
    };
    bool agreed = true;
    for (int relation = COLLIDE_HITS; agreed && relation <= COLLIDE_INSIDE; relation++) {
        agreed = check_relation(&hearing, (enum collide_relation)relation);
    }
    agreed = agreed && check_measures(&hearing);
    collide_shape_free(hearing.a);
    collide_shape_free(hearing.b);
    return agreed;
}

bool trial_run(const struct trial *trial, const struct frame *other, struct tally *tally)
{
    struct judgement judgement = oracle_judge(&trial->a, &trial->b, trial->options);
    return hear(trial, &trial_frames[0], &judgement, tally) &&
           (other == &trial_frames[0] || hear(trial, other, &judgement, tally));
}
