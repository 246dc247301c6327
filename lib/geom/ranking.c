#include "geom/ranking.h"

void ranking_by_distance(struct ranking *out, const struct probe *probe)
{
    struct probe box = probe_box(probe->box);
    float_probe_make(&out->box, &box, (vec2){0, 0});
    out->start = probe->box;
    out->moving = false;
    out->narrow = probe->narrow;
    if (probe->narrow) {
        float_probe_make(&out->capsule, probe, (vec2){0, 0});
    }
}

void ranking_by_travel(struct ranking *out, box2 box, vec2 move)
{
    struct probe probe = probe_box(box);
    ranking_by_distance(out, &probe);
    out->moving = true;
    out->length = hypot((double)move.x, (double)move.y);
    out->heading_x = out->length > 0 ? (double)move.x / out->length : 0;
    out->heading_y = out->length > 0 ? (double)move.y / out->length : 0;
}

box2 ranking_window(const struct ranking *ranking, int64_t limit)
{
    if (!ranking->moving) {
        return limit <= 2 * FIXED_MAX ? box_grow(ranking->start, limit) : BOX_ALL;
    }
    double travel = min_double((double)limit, ranking->length);
    vec2 move = {(int64_t)(ranking->heading_x * travel), (int64_t)(ranking->heading_y * travel)};
    box2 swept = box_swept(ranking->start, move);
    return box_grow(swept, (int64_t)float_slack(travel) + 1);
}

struct travel_span {
    double enter, leave;
};

/* The slab test: keeps that part of the span in which the mover is within `half` of `offset`. */
static void clip_to_slab(struct travel_span *span, double heading, double offset, double half)
{
    if (heading != 0) {
        double reach = copysign(half, heading);
        span->enter = max_double(span->enter, (offset - reach) / heading);
        span->leave = min_double(span->leave, (offset + reach) / heading);
    } else if (fabs(offset) > half) {
        span->enter = INFINITY;
    }
}

/* The gap along one separating axis, between the probe and the parallelogram with the centre (x, y)
 * and the half sides u and v. Any axis gives a lower bound. The way from the probe's nearest point
 * to the centre gives one whose error shrinks with the square of the parallelogram's size. */
static double gap_on_axis(const struct ranking *ranking, double x, double y, const double u[2],
                          const double v[2])
{
    const struct float_probe *probe = ranking->narrow ? &ranking->capsule : &ranking->box;
    double slack = probe->radius + float_slack(fabs(x) + fabs(y) + fabs(u[0]) + fabs(u[1]) +
                                               fabs(v[0]) + fabs(v[1]));
    x -= probe->middle_x;
    y -= probe->middle_y;
    double half_x = probe->half_x;
    double half_y = probe->half_y;
    double axis_x;
    double axis_y;
    double own;
    if (ranking->narrow) {
        double along = (x * half_x + y * half_y) / (half_x * half_x + half_y * half_y + 1);
        along = max_double(-1, min_double(along, 1));
        axis_x = x - along * half_x;
        axis_y = y - along * half_y;
        own = fabs(axis_x * half_x + axis_y * half_y);
    } else {
        axis_x = x - max_double(-half_x, min_double(x, half_x));
        axis_y = y - max_double(-half_y, min_double(y, half_y));
        own = fabs(axis_x * half_x) + fabs(axis_y * half_y);
    }
    double other = fabs(axis_x * u[0] + axis_y * u[1]) + fabs(axis_x * v[0] + axis_y * v[1]);
    double gap = axis_x * x + axis_y * y - own - other;
    return gap > 0 ? max_double(gap / sqrt(axis_x * axis_x + axis_y * axis_y) - slack, 0) : 0;
}

double ranking_of_extents(const struct ranking *ranking, double x, double y, double half_x,
                          double half_y)
{
    const struct float_probe *box = &ranking->box;
    double slack = box->radius + float_slack(fabs(x) + fabs(y) + half_x + half_y);
    double reach_x = half_x + box->half_x + slack;
    double reach_y = half_y + box->half_y + slack;
    if (ranking->moving) {
        struct travel_span span = {0, ranking->length};
        clip_to_slab(&span, ranking->heading_x, x - box->middle_x, reach_x);
        clip_to_slab(&span, ranking->heading_y, y - box->middle_y, reach_y);
        return span.enter <= span.leave ? span.enter : INFINITY;
    }
    double gap_x = max_double(fabs(x - box->middle_x) - reach_x, 0);
    double gap_y = max_double(fabs(y - box->middle_y) - reach_y, 0);
    double gap = sqrt(gap_x * gap_x + gap_y * gap_y);
    if (!ranking->narrow) {
        return gap;
    }
    return max_double(gap,
                      gap_on_axis(ranking, x, y, (double[]){half_x, 0}, (double[]){0, half_y}));
}

double ranking_of_box(const struct ranking *ranking, box2 box)
{
    if (box_is_empty(box)) {
        return INFINITY;
    }
    double half_x = (double)(box.max.x - box.min.x) / 2;
    double half_y = (double)(box.max.y - box.min.y) / 2;
    return ranking_of_extents(ranking, (double)box.min.x + half_x, (double)box.min.y + half_y,
                              half_x, half_y);
}

double ranking_of_oriented_box(const struct ranking *ranking, const struct oriented_box *box)
{
    const double along[] = {box->axis_x * box->half_length, box->axis_y * box->half_length};
    const double across[] = {-box->axis_y * box->half_width, box->axis_x * box->half_width};
    return ranking->moving ? 0 : gap_on_axis(ranking, box->x, box->y, along, across);
}

double ranking_of_edge(const struct ranking *ranking, const vec2 edge[2])
{
    if (ranking->moving) {
        return ranking_of_box(ranking, box_around(edge[0], edge[1]));
    }
    const double half[] = {(double)(edge[1].x - edge[0].x) / 2,
                           (double)(edge[1].y - edge[0].y) / 2};
    return gap_on_axis(ranking, (double)edge[0].x + half[0], (double)edge[0].y + half[1], half,
                       (double[]){0, 0});
}
