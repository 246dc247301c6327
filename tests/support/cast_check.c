/* For straight shapes the oracle lists every time at which a vertex is on the line of an edge, and
 * asks the plain relation at each and between each two, in a frame scaled to make the time whole.
 * For round ones it asks the plain relation of the region swept until just before and just after
 * the library's time. */
#include "cast_check.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "oracle.h"

enum {
    CLEAR = -1 /* in place of a time */
};

static const struct model_frame plain = {"plain", .unit = COLLIDE_UNIT};
static const struct model_frame frames[] = {
    {"tiny", .unit = 1, .transpose = true},
    {"huge", .unit = 9999991 * COLLIDE_UNIT, .mirror = true},
    {"far", .unit = 1000, .origin = {999999999 * COLLIDE_UNIT, -999999999 * COLLIDE_UNIT}},
    {"reversed", .unit = 123456789, .reverse = true, .close = true},
    {"cut up", .unit = 24 * COLLIDE_UNIT, .pieces = 24},
    {"repeated", .unit = COLLIDE_UNIT, .copies = 7},
};

/* The plain relation takes a point or line on a spike of another member for boundary, even within
 * the other shape, and a cast does not. So the polygons of a group are cut down to triangles. */
static void remove_spikes(struct model *model)
{
    for (size_t i = 0; model->part_count > 1 && i < model->part_count; i++) {
        struct model_part *part = &model->parts[i];
        if (part->kind == MODEL_POLYGON) {
            part->rings = 1;
            part->count = part->ring_sizes[0] = 3;
        }
    }
}

void cast_check_draw(struct cast_check *check, struct dice *dice, unsigned kinds,
                     int64_t most_parts)
{
    int64_t size = dice_roll(dice, 1, 5);
    int64_t grown = kinds & MODEL_ROUND ? dice_roll(dice, 1, 3) : 0;
    model_random(&check->a, dice, grown == 1 ? MODEL_ROUND : kinds, most_parts, size);
    model_random(&check->b, dice, grown == 2 ? MODEL_ROUND : kinds, most_parts, size);
    remove_spikes(&check->a);
    remove_spikes(&check->b);
    struct model *round = grown == 1 ? &check->a : &check->b;
    for (size_t i = 0; (grown == 1 || grown == 2) && i < round->part_count; i++) {
        round->parts[i].radius += !round->parts[i].radius;
    }
    check->margin = grown == 3 ? dice_roll(dice, 1, 2) : 0;
    check->relation = dice_roll(dice, 0, 2) ? COLLIDE_OVERLAPS : COLLIDE_HITS;
    struct spot step = {dice_roll(dice, -2, 2), 0};
    step.y = dice_roll(dice, -2, 2);
    int64_t back = dice_roll(dice, 0, grown ? 8 : 4);
    int64_t length = dice_roll(dice, 0, 8);
    model_move(&check->a, (struct spot){-back * step.x, -back * step.y});
    check->by = (struct spot){length * step.x, length * step.y};
}

/* Frees the shapes. */
static bool relate(struct collide_shape *a, struct collide_shape *b, enum collide_relation relation,
                   int64_t margin)
{
    bool result = false;
    struct collide_options options = {.margin = (double)margin};
    if (!a || !b || collide_relate(a, b, relation, &options, &result, NULL) != COLLIDE_OK) {
        abort();
    }
    collide_shape_free(a);
    collide_shape_free(b);
    return result;
}

struct ratio {
    int64_t num, den;
};

typedef ARRAY(struct ratio) ratio_array;

static bool holds_at(const struct cast_check *check, struct ratio t)
{
    struct model_frame still = {.unit = t.den};
    struct model_frame moved = {.unit = t.den,
                                .origin = {check->by.x * t.num, check->by.y * t.num}};
    return relate(frame_shape(&moved, &check->a), frame_shape(&still, &check->b), check->relation,
                  0);
}

static void add_time(ratio_array *times, int64_t num, int64_t den)
{
    struct ratio t = {den < 0 ? -num : num, llabs(den)};
    if (t.den && t.num >= 0 && t.num <= t.den && !ARRAY_PUSH(times, t)) {
        abort();
    }
}

/* Any two points of a part may be an edge. */
static void add_times(ratio_array *times, const struct model *own, struct spot by,
                      const struct model *other)
{
    for (const struct spot *v = own->points; v < own->points + own->point_count; v++) {
        for (size_t i = 0; i < other->part_count; i++) {
            const struct spot *first = other->points + other->parts[i].first;
            for (const struct spot *p = first; p < first + other->parts[i].count; p++) {
                struct spot to = {p->x - v->x, p->y - v->y};
                add_time(times, to.x * by.x + to.y * by.y, by.x * by.x + by.y * by.y);
                for (const struct spot *q = first; q < p; q++) {
                    struct spot edge = {q->x - p->x, q->y - p->y};
                    add_time(times, to.x * edge.y - to.y * edge.x, by.x * edge.y - by.y * edge.x);
                }
            }
        }
    }
}

static int compare_ratios(const void *a, const void *b)
{
    const struct ratio *s = a;
    const struct ratio *t = b;
    return COMPARE(s->num * t->den, t->num * s->den);
}

static int64_t straight_time(const struct cast_check *check)
{
    ratio_array times = {0};
    add_time(&times, 0, 1);
    add_time(&times, 1, 1);
    add_times(&times, &check->a, check->by, &check->b);
    add_times(&times, &check->b, (struct spot){-check->by.x, -check->by.y}, &check->a);
    ARRAY_SORT(&times, compare_ratios);
    int64_t found = CLEAR;
    for (size_t i = 0; i < times.count && found == CLEAR; i++) {
        struct ratio t = times.items[i];
        struct ratio next = times.items[min_size(i + 1, times.count - 1)];
        if (i + 1 < times.count && compare_ratios(&t, &next) == 0) {
            continue;
        }
        /* Two times between, as the relation may lapse for an instant where three lines meet. */
        if (holds_at(check, t) ||
            holds_at(check, (struct ratio){t.num + next.num, t.den + next.den}) ||
            holds_at(check, (struct ratio){96 * t.num + next.num, 96 * t.den + next.den})) {
            found = t.num * COLLIDE_UNIT / t.den;
        }
    }
    free(times.items);
    return found;
}

/* Does the relation hold at some time up to t, which is in steps? */
static bool swept_holds(const struct cast_check *check, enum collide_relation relation, int64_t t)
{
    bool holds = relate(frame_shape(&plain, &check->a), frame_shape(&plain, &check->b), relation,
                        check->margin);
    double dx = (double)(check->by.x * t) / 1e9;
    double dy = (double)(check->by.y * t) / 1e9;
    for (size_t i = 0; i < check->a.part_count; i++) {
        const struct model_part *part = &check->a.parts[i];
        const struct spot *ring = check->a.points + part->first;
        for (size_t r = 0; r < part->rings; ring += part->ring_sizes[r++]) {
            size_t count = part->ring_sizes[r];
            for (size_t k = part->kind == MODEL_POLYLINE; k < count && !holds; k++) {
                double x1 = (double)ring[k].x;
                double y1 = (double)ring[k].y;
                double x2 = (double)ring[(k + count - 1) % count].x;
                double y2 = (double)ring[(k + count - 1) % count].y;
                const double xy[] = {x1, y1, x2, y2, x2 + dx, y2 + dy, x1 + dx, y1 + dy};
                holds =
                    relate(collide_polygon(xy, (size_t[]){4}, 1, NULL),
                           frame_shape(&plain, &check->b), relation, check->margin + part->radius);
            }
        }
    }
    return holds;
}

static bool round_time_is(const struct cast_check *check, int64_t t)
{
    if (t == CLEAR) {
        return !swept_holds(check, check->relation, COLLIDE_UNIT);
    }
    bool too_late = t > 0 && (swept_holds(check, COLLIDE_OVERLAPS, t) ||
                              swept_holds(check, check->relation, t - 1));
    return !too_late && swept_holds(check, check->relation, t + (t < COLLIDE_UNIT));
}

static struct collide_hit ask(const struct cast_check *check, const struct model_frame *frame,
                              bool swapped)
{
    struct collide_shape *a = frame_shape(frame, &check->a);
    struct collide_shape *b = frame_shape(frame, &check->b);
    struct collide_vec from = frame_point(frame, swapped ? check->by : (struct spot){0, 0});
    struct collide_vec to = frame_point(frame, swapped ? (struct spot){0, 0} : check->by);
    struct collide_options options = {.margin = frame_length(frame, check->margin)};
    struct collide_hit hit;
    if (collide_cast(swapped ? b : a, (struct collide_vec){to.x - from.x, to.y - from.y},
                     swapped ? a : b, check->relation, &options, &hit, NULL) != COLLIDE_OK) {
        abort();
    }
    collide_shape_free(a);
    collide_shape_free(b);
    hit.t = hit.result ? hit.t : CLEAR;
    return hit;
}

static struct real_point real(struct collide_vec v)
{
    return (struct real_point){(double)v.x / 1e9, (double)v.y / 1e9};
}

/* Does a line through p with that normal have all of the part, with the margin, behind it? */
static bool lies_behind(const struct model *model, double margin, struct real_point p,
                        struct real_point normal)
{
    bool behind = true;
    for (const struct spot *v = model->points; v < model->points + model->point_count; v++) {
        double height = ((double)v->x - p.x) * normal.x + ((double)v->y - p.y) * normal.y;
        behind &= height + margin + (double)model->parts[0].radius < 1e-6;
    }
    return behind;
}

static bool is_convex(const struct model *model)
{
    return model->part_count == 1 && model->parts[0].kind != MODEL_POLYLINE &&
           model->parts[0].kind != MODEL_POLYGON;
}

/* Is there open space in front of the face, to one side of p or the other? A seam has none. */
static bool faces_open_space(const struct model *model, struct real_point p, struct real_point n)
{
    bool open = false;
    for (int side = -1; side <= 1; side++) {
        struct real_point front = {p.x + 1e-6 * n.x + 1e-3 * side * n.y,
                                   p.y + 1e-6 * n.y - 1e-3 * side * n.x};
        open |= oracle_distance(model, front) > 0;
    }
    return open;
}

static const char *contact_fault(const struct cast_check *check, const struct collide_hit *hit)
{
    struct real_point p = real(hit->point);
    struct real_point move = real(hit->move);
    struct real_point n = real(hit->normal);
    struct real_point on_a = {p.x - move.x, p.y - move.y};
    double margin = (double)check->margin;
    if (oracle_distance(&check->b, p) > 1e-7 || oracle_distance(&check->a, on_a) > margin + 1e-7) {
        return "the point is not shared";
    }
    bool inside = relate(frame_shape(&plain, &check->a), frame_shape(&plain, &check->b),
                         COLLIDE_OVERLAPS, check->margin);
    bool moves = check->by.x || check->by.y;
    if (inside || !hit->has_normal) {
        return hit->has_normal || (!inside && moves) ? "only an overlap lacks a normal" : NULL;
    }
    if (fabs(hypot(n.x, n.y) - 1) > 1e-8) {
        return "the normal is no unit vector";
    }
    if (hit->t > 0 && n.x * (double)check->by.x + n.y * (double)check->by.y > 1e-7) {
        return "the normal points along the move";
    }
    if (is_convex(&check->a) && is_convex(&check->b) && hit->t > 0 &&
        !(lies_behind(&check->b, 0, p, n) &&
          lies_behind(&check->a, margin, on_a, (struct real_point){-n.x, -n.y}))) {
        return "the normal does not separate the shapes";
    }
    /* A line or a spike may be pinched between two areas, with one of them in front of it. After
     * the start it then has no face, and the normal is straight back. */
    bool straight_back = fabs(n.x * (double)check->by.y - n.y * (double)check->by.x) < 1e-7;
    bool may_be_pinched = check->a.point_count > 1 && (hit->t == 0 || straight_back);
    return may_be_pinched || faces_open_space(&check->b, p, n) ? NULL
                                                               : "the normal is that of a seam";
}

static const char *fault_of(const struct cast_check *check, const struct model_frame *frame,
                            const struct collide_hit *hit)
{
    bool round = check->margin || check->a.parts[0].radius || check->b.parts[0].radius;
    if (round ? !round_time_is(check, hit->t) : straight_time(check) != hit->t) {
        return "the time is wrong";
    }
    if (ask(check, &plain, true).t != hit->t) {
        return "the time changes when the shapes are swapped";
    }
    /* The plain relation may take a circle for a polygon, which is too rough at one step. */
    if (!(round && frame->unit == 1) && ask(check, frame, false).t != hit->t) {
        return frame->name;
    }
    return hit->result ? contact_fault(check, hit) : NULL;
}

bool cast_check_run(const struct cast_check *check, struct dice *dice, size_t *later_hits)
{
    /* The last two frames multiply the work, and are for small targets. */
    int64_t last = (int64_t)COUNT_OF(frames) - (check->b.point_count > 12 ? 3 : 1);
    struct collide_hit hit = ask(check, &plain, false);
    const char *fault = fault_of(check, &frames[dice_roll(dice, 0, last)], &hit);
    *later_hits += hit.t > 0;
    if (fault) {
        char *a = model_json(&check->a);
        char *b = model_json(&check->b);
        fprintf(stderr,
                "%s: collide cast --json -r %s --margin %" PRId64 " --by %" PRId64 ",%" PRId64
                " '%s' '%s'\n",
                fault, check->relation == COLLIDE_HITS ? "hits" : "overlaps", check->margin,
                check->by.x, check->by.y, a, b);
        free(a);
        free(b);
    }
    return !fault;
}
