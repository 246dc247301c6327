#include "oracle.h"

#include <math.h>
#include <stdlib.h>

#include "oracle_round.h"

/* Under a tolerance the oracle's work grows with the cube of the edges. */
#define MOST_EDGES_WITH_TOLERANCE 150

/* One shape, sorted into the regions that the definitions speak of. */
struct subject {
    struct region all, round, straight, areas; /* `areas` is a part of `straight` */
    struct oracle_piece *exposed;              /* of `areas` */
    size_t exposed_count, parts;
    bool has_spike; /* some outline has area on neither side */
    bool is_murky;  /* a polygon is neither an area nor one line: the manual names no interior */
};

static enum oracle_verdict verdict_of(bool truth)
{
    return truth ? VERDICT_TRUE : VERDICT_FALSE;
}

static int64_t turn(struct spot a, struct spot b, struct spot c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool is_before(struct spot a, struct spot b)
{
    return a.x < b.x || (a.x == b.x && a.y < b.y);
}

/* Gives the line from the least point to the greatest, and tells whether all lie on it. */
static bool is_flat(const struct spot *points, size_t count, struct stroke *line)
{
    line->from = line->to = points[0];
    for (size_t i = 0; i < count; i++) {
        line->from = is_before(points[i], line->from) ? points[i] : line->from;
        line->to = is_before(line->to, points[i]) ? points[i] : line->to;
    }
    bool flat = true;
    for (size_t i = 0; i < count; i++) {
        flat = flat && turn(line->from, line->to, points[i]) == 0;
    }
    return flat;
}

static void add_rings(struct region *out, const struct model_part *part, const struct spot *points,
                      struct stroke stroke)
{
    for (size_t ring = 0; ring < part->rings; points += part->ring_sizes[ring++]) {
        for (size_t i = 0; i < part->ring_sizes[ring]; i++) {
            stroke.from = points[i];
            stroke.to = points[(i + 1) % part->ring_sizes[ring]];
            region_add(out, stroke);
        }
    }
}

/* `stroke` brings the part's number and radius. Gives false for a murky part. */
static bool trace_part(struct region *out, const struct model_part *part, const struct spot *points,
                       struct stroke stroke)
{
    bool is_area = part->kind == MODEL_RECT || part->kind == MODEL_POLYGON;
    bool flat = is_flat(points, part->count, &stroke) && part->rings == 1;
    if (flat && (is_area || !is_before(stroke.from, stroke.to))) {
        stroke.begins = stroke.closes = is_before(stroke.from, stroke.to);
        stroke.role = stroke.begins ? STROKE_LINE : STROKE_DOT;
        region_add(out, stroke);
        return true;
    }
    if (is_area) {
        stroke.role = STROKE_AREA;
        add_rings(out, part, points, stroke);
        struct oracle_survey survey = survey_make(out, NULL, NULL);
        return survey_found(&survey, WHERE_INTERIOR, WHERE_ANYWHERE, WHERE_ANYWHERE);
    }
    stroke.role = STROKE_LINE;
    for (size_t i = 1; i < part->count; i++) {
        stroke.from = points[i - 1];
        stroke.to = points[i];
        stroke.begins = i == 1;
        stroke.closes = i + 1 == part->count;
        region_add(out, stroke);
    }
    return true;
}

static struct subject subject_make(const struct model *model, int64_t margin, bool outline)
{
    struct subject subject = {.parts = model->part_count};
    for (size_t i = 0; i < model->part_count; i++) {
        const struct model_part *part = &model->parts[i];
        struct region traced = {0};
        struct stroke stroke = {.part = i, .radius = part->radius + margin};
        subject.is_murky |= !trace_part(&traced, part, model->points + part->first, stroke);
        for (size_t k = 0; k < traced.count; k++) {
            stroke = traced.strokes[k];
            stroke.role = outline && stroke.role == STROKE_AREA ? STROKE_LINE : stroke.role;
            region_add(&subject.all, stroke);
            region_add(stroke.radius ? &subject.round : &subject.straight, stroke);
            if (!stroke.radius && stroke.role == STROKE_AREA) {
                region_add(&subject.areas, stroke);
            }
        }
        region_free(&traced);
    }
    subject.exposed = region_exposed(&subject.areas, &subject.exposed_count);
    for (size_t i = 0; i < subject.exposed_count; i++) {
        subject.has_spike |= subject.exposed[i].bare;
    }
    return subject;
}

static void subject_free(struct subject *subject)
{
    region_free(&subject->all);
    region_free(&subject->round);
    region_free(&subject->straight);
    region_free(&subject->areas);
    free(subject->exposed);
}

static bool covers(const struct region *outer, const struct region *inner)
{
    struct oracle_survey survey = survey_make(outer, inner, NULL);
    return !survey_found(&survey, WHERE_OUTSIDE, WHERE_COVERED, WHERE_ANYWHERE);
}

/* Adds, as one part, the hull of the squares round two points, by gift wrapping. */
static void add_swept_square(struct region *out, struct spot from, struct spot to, int64_t reach)
{
    struct spot corners[8];
    for (int i = 0; i < 8; i++) {
        struct spot p = i & 4 ? from : to;
        corners[i] = (struct spot){p.x + (i & 1 ? reach : -reach), p.y + (i & 2 ? reach : -reach)};
    }
    struct stroke stroke = {.role = STROKE_AREA, .part = out->count};
    struct spot start = is_before(corners[0], corners[4]) ? corners[0] : corners[4];
    stroke.to = start;
    do {
        stroke.from = stroke.to;
        for (int i = 0; i < 8; i++) {
            int64_t side = turn(stroke.from, stroke.to, corners[i]);
            bool farther =
                llabs(corners[i].x - stroke.from.x) + llabs(corners[i].y - stroke.from.y) >
                llabs(stroke.to.x - stroke.from.x) + llabs(stroke.to.y - stroke.from.y);
            stroke.to = side < 0 || (side == 0 && farther) ? corners[i] : stroke.to;
        }
        region_add(out, stroke);
    } while (is_before(start, stroke.to));
}

static bool whole(struct ratio_point p, struct spot *out)
{
    *out = (struct spot){p.x / p.w, p.y / p.w};
    return p.x % p.w == 0 && p.y % p.w == 0;
}

/* Is a point of b deep in a? Unknown where a's outline has a corner off the whole numbers. */
static enum oracle_verdict reaches_deep(const struct subject *a, const struct subject *b,
                                        int64_t reach)
{
    struct region rim = {0};
    for (size_t i = 0; i < a->exposed_count; i++) {
        struct spot from;
        struct spot to;
        if (!whole(a->exposed[i].from, &from) || !whole(a->exposed[i].to, &to)) {
            region_free(&rim);
            return VERDICT_UNKNOWN;
        }
        add_swept_square(&rim, from, to, reach);
    }
    struct oracle_survey survey = survey_make(&a->areas, &b->all, &rim);
    region_free(&rim);
    return verdict_of(survey_found(&survey, WHERE_COVERED, WHERE_COVERED, WHERE_OUTSIDE));
}

static bool covers_when_grown(const struct region *outer, const struct region *inner, int64_t reach)
{
    struct region rim = {0};
    for (size_t i = 0; i < outer->count; i++) {
        add_swept_square(&rim, outer->strokes[i].from, outer->strokes[i].to, reach);
    }
    struct oracle_survey survey = survey_make(outer, inner, &rim);
    region_free(&rim);
    return !survey_found(&survey, WHERE_OUTSIDE, WHERE_COVERED, WHERE_OUTSIDE);
}

static void judge_tolerance(const struct subject *a, const struct subject *b, int64_t tolerance,
                            struct judgement *out)
{
    enum oracle_verdict in_a = reaches_deep(a, b, tolerance);
    enum oracle_verdict in_b = in_a == VERDICT_TRUE ? in_a : reaches_deep(b, a, tolerance);
    out->overlaps = in_b == VERDICT_FALSE ? in_a : in_b;
    out->contains = verdict_of(covers_when_grown(&a->all, &b->all, tolerance));
    out->inside = verdict_of(covers_when_grown(&b->all, &a->all, tolerance));
}

/* `straight` is the verdict on the parts without a radius. */
static enum oracle_verdict round_overlap(const struct subject *a, const struct subject *b,
                                         bool has_margin, enum oracle_verdict straight)
{
    double gap = fmin(region_gap(&a->round, &b->all), region_gap(&a->all, &b->round));
    if (has_margin) {
        return verdict_of(gap < -TIE);
    }
    if (gap > TIE) {
        return straight;
    }
    if (gap < -TIE) {
        return a->has_spike || b->has_spike ? VERDICT_UNKNOWN : VERDICT_TRUE;
    }
    /* A point on the outline of each of several parts may be interior to their union. */
    return a->parts + b->parts == 2 ? VERDICT_FALSE : VERDICT_UNKNOWN;
}

static enum oracle_verdict round_containment(const struct subject *outer,
                                             const struct subject *inner, bool outer_has_margin)
{
    double clearance;
    if (outer->round.count == 0) {
        if (!covers(&outer->all, &inner->straight) || !covers(&outer->areas, &inner->round)) {
            return VERDICT_FALSE;
        }
        clearance = region_clearance(&inner->round, outer->exposed, outer->exposed_count);
    } else if (outer->parts == 1 && !outer_has_margin) {
        clearance = capsule_clearance(outer->round.strokes, &inner->all);
    } else {
        return search_containment(&outer->all, &inner->all);
    }
    return clearance > -TIE || clearance < -SLACK ? verdict_of(clearance > -TIE) : VERDICT_UNKNOWN;
}

static void judge_plain(const struct subject *a, const struct subject *b, bool has_margin,
                        struct judgement *out)
{
    struct oracle_survey survey = survey_make(&a->straight, &b->straight, NULL);
    out->hits = verdict_of(survey_found(&survey, WHERE_COVERED, WHERE_COVERED, WHERE_ANYWHERE));
    out->overlaps =
        verdict_of(survey_found(&survey, WHERE_INTERIOR, WHERE_INTERIOR, WHERE_ANYWHERE));
    out->contains =
        verdict_of(!survey_found(&survey, WHERE_OUTSIDE, WHERE_COVERED, WHERE_ANYWHERE));
    out->inside = verdict_of(!survey_found(&survey, WHERE_COVERED, WHERE_OUTSIDE, WHERE_ANYWHERE));
    if (a->is_murky || b->is_murky) {
        out->overlaps = VERDICT_UNKNOWN;
    }
    if (a->round.count + b->round.count > 0) {
        out->hits = verdict_of(region_gap(&a->all, &b->all) < TIE);
        out->overlaps = round_overlap(a, b, has_margin, out->overlaps);
        out->contains = round_containment(a, b, has_margin);
        out->inside = round_containment(b, a, false);
        out->approximate = has_margin || a->parts + b->parts > 2;
    }
    if (out->overlaps != VERDICT_UNKNOWN) {
        out->touches = verdict_of(out->hits == VERDICT_TRUE && out->overlaps == VERDICT_FALSE);
    }
}

struct judgement oracle_judge(const struct model *a, const struct model *b,
                              struct oracle_options options)
{
    struct subject first = subject_make(a, 0, options.outline);
    struct subject second = subject_make(b, 0, options.outline);
    bool has_round = first.round.count + second.round.count > 0;
    double gap = (options.outline ? hollow_gap : region_gap)(&first.all, &second.all);
    struct judgement judgement = {.distance = fmax(gap, 0)};

    if (options.tolerance) {
        if (!has_round && first.all.count + second.all.count <= MOST_EDGES_WITH_TOLERANCE) {
            judge_tolerance(&first, &second, options.tolerance, &judgement);
            /* A tolerance only forgives. A spike can reach deep, and yet overlap nothing. */
            if (judgement.overlaps == VERDICT_TRUE && (first.has_spike || second.has_spike)) {
                struct judgement plain = {0};
                judge_plain(&first, &second, false, &plain);
                judgement.overlaps = plain.overlaps;
            }
        }
    } else if (options.outline && has_round) {
        judgement.hits = verdict_of(gap < (double)options.margin + TIE);
    } else {
        if (options.margin) {
            subject_free(&first);
            first = subject_make(a, options.margin, options.outline);
        }
        judge_plain(&first, &second, options.margin > 0, &judgement);
    }
    subject_free(&first);
    subject_free(&second);
    return judgement;
}

double oracle_distance(const struct model *model, struct real_point p)
{
    struct subject subject = subject_make(model, 0, false);
    double distance = region_distance(&subject.all, p);
    subject_free(&subject);
    return distance;
}

struct real_point oracle_push(const struct model *a, const struct model *b)
{
    struct subject first = subject_make(a, 0, false);
    struct subject second = subject_make(b, 0, false);
    struct real_point push = hull_push(&first.all, &second.all);
    subject_free(&first);
    subject_free(&second);
    return push;
}
