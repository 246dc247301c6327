#include "oracle_round.h"

#include <math.h>

struct oracle_span {
    struct real_point from, to;
};

static struct real_point real(struct spot p)
{
    return (struct real_point){(double)p.x, (double)p.y};
}

static struct real_point divided(struct ratio_point p)
{
    return (struct real_point){(double)p.x / (double)p.w, (double)p.y / (double)p.w};
}

static struct oracle_span span_of(const struct stroke *stroke)
{
    return (struct oracle_span){real(stroke->from), real(stroke->to)};
}

static double span_distance(struct oracle_span span, struct real_point p)
{
    double dx = span.to.x - span.from.x;
    double dy = span.to.y - span.from.y;
    double x = p.x - span.from.x;
    double y = p.y - span.from.y;
    double t = x * dx + y * dy <= 0 ? 0 : fmin(1, (x * dx + y * dy) / (dx * dx + dy * dy));
    return sqrt((x - t * dx) * (x - t * dx) + (y - t * dy) * (y - t * dy));
}

static double side(struct oracle_span span, struct real_point p)
{
    return (span.to.x - span.from.x) * (p.y - span.from.y) -
           (span.to.y - span.from.y) * (p.x - span.from.x);
}

static double span_gap(struct oracle_span a, struct oracle_span b)
{
    if (side(a, b.from) * side(a, b.to) < -TIE && side(b, a.from) * side(b, a.to) < -TIE) {
        return 0;
    }
    return fmin(fmin(span_distance(a, b.from), span_distance(a, b.to)),
                fmin(span_distance(b, a.from), span_distance(b, a.to)));
}

double region_distance(const struct region *region, struct real_point p)
{
    double least = INFINITY;
    double to_part = INFINITY;
    bool odd = false;
    for (size_t i = 0; i < region->count; i++) {
        const struct stroke *stroke = &region->strokes[i];
        struct oracle_span span = span_of(stroke);
        to_part = fmin(to_part, span_distance(span, p));
        if (stroke->role == STROKE_AREA && (span.from.x < p.x) != (span.to.x < p.x)) {
            odd ^= (side(span, p) < 0) == (span.from.x < p.x);
        }
        if (i + 1 == region->count || stroke[1].part != stroke->part) {
            least = fmin(least, (odd ? -to_part : to_part) - (double)stroke->radius);
            to_part = INFINITY;
            odd = false;
        }
    }
    return least;
}

static double stroke_gap(const struct stroke *a, const struct stroke *b)
{
    return span_gap(span_of(a), span_of(b)) - (double)(a->radius + b->radius);
}

double region_gap(const struct region *a, const struct region *b)
{
    double least = INFINITY;
    for (const struct stroke *s = a->strokes; s && s < a->strokes + a->count; s++) {
        least = fmin(least, region_distance(b, real(s->from)) - (double)s->radius);
        for (size_t i = 0; i < b->count; i++) {
            least = fmin(least, stroke_gap(s, &b->strokes[i]));
        }
    }
    for (const struct stroke *s = b->strokes; s && s < b->strokes + b->count; s++) {
        least = fmin(least, region_distance(a, real(s->from)) - (double)s->radius);
    }
    return least;
}

/* A capsule is convex, so the farthest point of a stroke is one of its ends. */
static double depth_within(const struct stroke *capsule, const struct stroke *stroke)
{
    return (double)(capsule->radius - stroke->radius) -
           fmax(span_distance(span_of(capsule), real(stroke->from)),
                span_distance(span_of(capsule), real(stroke->to)));
}

double hollow_gap(const struct region *a, const struct region *b)
{
    double least = INFINITY;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t k = 0; k < b->count; k++) {
            const struct stroke *s = &a->strokes[i];
            const struct stroke *t = &b->strokes[k];
            double within = fmax(depth_within(s, t), depth_within(t, s));
            least = fmin(least, fmax(stroke_gap(s, t), within));
        }
    }
    return least;
}

double region_clearance(const struct region *region, const struct oracle_piece *pieces,
                        size_t count)
{
    double least = INFINITY;
    for (size_t i = 0; i < region->count; i++) {
        const struct stroke *stroke = &region->strokes[i];
        for (size_t k = 0; k < count; k++) {
            struct oracle_span piece = {divided(pieces[k].from), divided(pieces[k].to)};
            least = fmin(least, span_gap(span_of(stroke), piece) - (double)stroke->radius);
        }
    }
    return least;
}

double capsule_clearance(const struct stroke *capsule, const struct region *region)
{
    double least = INFINITY;
    for (size_t i = 0; i < region->count; i++) {
        least = fmin(least, depth_within(capsule, &region->strokes[i]));
    }
    return least;
}

/* A distance changes no faster than the point moves, so the centre speaks for the whole square. */
static enum oracle_verdict search_square(const struct region *outer, const struct region *inner,
                                         struct real_point centre, double half)
{
    double reach = half * sqrt(2);
    double to_inner = region_distance(inner, centre);
    double to_outer = region_distance(outer, centre);
    if (to_inner > reach + TIE || to_outer < -reach - SLACK) {
        return VERDICT_TRUE;
    }
    if (to_outer > fmax(to_inner, 0) + 2 * SLACK) {
        return VERDICT_FALSE;
    }
    if (half < 0.1) {
        return VERDICT_UNKNOWN;
    }
    enum oracle_verdict verdict = VERDICT_TRUE;
    for (int i = 0; i < 4 && verdict != VERDICT_FALSE; i++) {
        struct real_point next = {centre.x + (i & 1 ? half : -half) / 2,
                                  centre.y + (i & 2 ? half : -half) / 2};
        enum oracle_verdict quarter = search_square(outer, inner, next, half / 2);
        verdict = quarter == VERDICT_TRUE ? verdict : quarter;
    }
    return verdict;
}

enum oracle_verdict search_containment(const struct region *outer, const struct region *inner)
{
    return search_square(outer, inner, (struct real_point){0, 0}, 4096);
}

static double extent(const struct region *region, double x, double y)
{
    double most = -INFINITY;
    for (const struct stroke *s = region->strokes; s < region->strokes + region->count; s++) {
        struct oracle_span span = span_of(s);
        double ends = fmax(span.from.x * x + span.from.y * y, span.to.x * x + span.to.y * y);
        most = fmax(most, ends + (double)s->radius);
    }
    return most;
}

/* Keeps the shortest move along (x, y) turned by each quarter; ties go to greater x, then y. */
static void try_direction(const struct region *a, const struct region *b, double x, double y,
                          struct real_point *best)
{
    double norm = hypot(x, y);
    for (int turn = 0; turn < 4 && norm > 0; turn++) {
        double length = extent(b, x / norm, y / norm) + extent(a, -x / norm, -y / norm);
        struct real_point move = {length * x / norm, length * y / norm};
        double gain = hypot(best->x, best->y) - length;
        if (fabs(gain) < TIE) {
            gain = fabs(move.x - best->x) < TIE ? move.y - best->y : move.x - best->x;
        }
        *best = gain > 0 ? move : *best;
        double old_x = x;
        x = -y;
        y = old_x;
    }
}

static struct real_point nth_end(const struct region *a, const struct region *b, size_t n)
{
    const struct stroke *s = n / 2 < a->count ? &a->strokes[n / 2] : &b->strokes[n / 2 - a->count];
    return real(n % 2 ? s->to : s->from);
}

/* The best direction is along or across the line through some two vertices. */
struct real_point hull_push(const struct region *a, const struct region *b)
{
    struct real_point best = {INFINITY, 0};
    try_direction(a, b, 1, 0, &best);
    for (size_t i = 0; i < 2 * (a->count + b->count); i++) {
        for (size_t k = 0; k < i; k++) {
            struct real_point p = nth_end(a, b, i);
            struct real_point q = nth_end(a, b, k);
            try_direction(a, b, p.x - q.x, p.y - q.y, &best);
        }
    }
    return best;
}
