#include "geom/transform.h"

#include <assert.h>
#include <math.h>

#include "base/limits.h"
#include "geom/tessellate.h"

#define HALF_TURN 3.14159265358979323846

enum {
    FEW_POINTS = 64
};

struct affine affine_turn(double degrees)
{
    /* Whole quarter turns are made by swapping, since cos(pi / 2) is not 0 in floating point. */
    double within = fmod(degrees, 360);
    double quarters = round(within / 90);
    double rest = (within - 90 * quarters) * (HALF_TURN / 180);
    double c = cos(rest);
    double s = sin(rest);
    for (int i = isfinite(quarters) ? ((int)quarters + 4) % 4 : 0; i > 0; i--) {
        double was = c;
        c = -s;
        s = was;
    }
    return (struct affine){c, -s, s, c, 0, 0};
}

struct affine affine_then(struct affine first, struct affine second)
{
    return (struct affine){
        second.xx * first.xx + second.xy * first.yx,
        second.xx * first.xy + second.xy * first.yy,
        second.yx * first.xx + second.yy * first.yx,
        second.yx * first.xy + second.yy * first.yy,
        second.xx * first.dx + second.xy * first.dy + second.dx,
        second.yx * first.dx + second.yy * first.dy + second.dy,
    };
}

static bool keeps_axes(const struct affine *map)
{
    return (map->xy == 0 && map->yx == 0) || (map->xx == 0 && map->yy == 0);
}

/* The singular values of the map: the most by which it scales a length, and the least. */
static double greatest_scale(const struct affine *map, double *least)
{
    double turning = hypot(map->xx + map->yy, map->yx - map->xy) / 2;
    double mirroring = hypot(map->xx - map->yy, map->yx + map->xy) / 2;
    *least = fabs(turning - mirroring);
    return turning + mirroring;
}

static inline bool place_point(const struct affine *map, double x, double y, vec2 *out,
                               struct collide_error *err)
{
    return fixed_sum(map->xx * x, map->xy * y, map->dx, &out->x, err) &&
           fixed_sum(map->yx * x, map->yy * y, map->dy, &out->y, err);
}

static const struct collide_shape *place_points(struct arena *arena, const struct figure *figure,
                                                const struct affine *map, int64_t radius,
                                                struct collide_error *err)
{
    if (figure->count > MAX_VERTICES) {
        error_set(err, "has more than the limit of %zu vertices", MAX_VERTICES);
        return NULL;
    }
    vec2 few[FEW_POINTS];
    few[0] = (vec2){0, 0};
    vec2 *points = figure->count <= FEW_POINTS ? few : malloc(figure->count * sizeof *points);
    bool ok = points != NULL;
    arena->failed |= !ok;
    for (size_t i = 0; ok && i < figure->count; i++) {
        ok = place_point(map, figure->xy[2 * i], figure->xy[2 * i + 1], &points[i], err);
    }
    const struct collide_shape *shape = NULL;
    if (ok && figure->type == SHAPE_POINT) {
        shape = shape_point(arena, points[0]);
    } else if (ok && figure->type == SHAPE_RECT) {
        shape = shape_rect(arena, box_around(points[0], points[figure->count - 1]));
    } else if (ok) {
        shape = shape_make(arena, figure->type, points, figure->count, figure->ring_sizes,
                           figure->rings, radius);
    }
    if (points != few) {
        free(points);
    }
    return shape;
}

static const struct collide_shape *place_polygon(struct arena *arena, const double *xy,
                                                 size_t count, const struct affine *map,
                                                 struct collide_error *err)
{
    struct figure polygon = {.type = SHAPE_POLYGON, .xy = xy, .count = count};
    return place_points(arena, &polygon, map, 0, err);
}

/* A round figure that the map distorts, as a polygon: two half turns, each about its own end. */
static const struct collide_shape *place_distorted(struct arena *arena, const struct figure *figure,
                                                   double ry, const struct affine *map,
                                                   struct collide_error *err)
{
    const double *first = figure->xy;
    const double *last = figure->xy + 2 * (figure->count - 1);
    if (figure->rx == 0 || ry == 0) {
        const double ends[] = {first[0] - figure->rx, first[1] - ry, last[0] + figure->rx,
                               last[1] + ry};
        return place_polygon(arena, ends, 2, map, err);
    }
    double least;
    size_t half = tessellation_sides(fmax(figure->rx, ry) * greatest_scale(map, &least)) / 2;
    double *xy = malloc(4 * (half + 1) * sizeof *xy);
    if (!xy) {
        arena->failed = true;
        return NULL;
    }
    double heading = atan2(last[1] - first[1], last[0] - first[0]) * (180 / HALF_TURN);
    for (size_t k = 0; k <= half; k++) {
        struct affine turn = affine_turn(heading - 90 + 180 * (double)k / (double)half);
        double *ahead = xy + 2 * k;
        double *behind = ahead + 2 * (half + 1);
        ahead[0] = last[0] + figure->rx * turn.xx;
        ahead[1] = last[1] + ry * turn.yx;
        behind[0] = first[0] - figure->rx * turn.xx;
        behind[1] = first[1] - ry * turn.yx;
    }
    const struct collide_shape *shape = place_polygon(arena, xy, 2 * (half + 1), map, err);
    free(xy);
    return shape;
}

static const struct collide_shape *place_round(struct arena *arena, const struct figure *figure,
                                               const struct affine *map, struct collide_error *err)
{
    double rx = figure->rx;
    double ry = figure->type == SHAPE_ELLIPSE ? figure->ry : rx;
    vec2 radii;
    if (!fixed_length(rx, "the radius", &radii.x, err) ||
        !fixed_length(ry, "the radius", &radii.y, err)) {
        return NULL;
    }
    double least;
    double most = greatest_scale(map, &least);
    if (rx == ry && most - least <= 1e-14 * most) {
        bool ok = fabs(most - 1) <= 1e-15 || fixed_length(rx * most, "the radius", &radii.x, err);
        return ok ? place_points(arena, figure, map, radii.x, err) : NULL;
    }
    if (figure->type == SHAPE_CAPSULE || !keeps_axes(map)) {
        return place_distorted(arena, figure, ry, map, err);
    }
    vec2 centre;
    if (!place_point(map, figure->xy[0], figure->xy[1], &centre, err) ||
        !fixed_length(fabs(map->xx * rx + map->xy * ry), "the radius", &radii.x, err) ||
        !fixed_length(fabs(map->yx * rx + map->yy * ry), "the radius", &radii.y, err)) {
        return NULL;
    }
    return shape_ellipse(arena, centre, radii);
}

/* What the figure covers as it is written. What floating point cannot tell from 0 is no size. */
static enum core core_as_written(const struct figure *figure)
{
    const double *xy = figure->xy;
    if (figure->type == SHAPE_ELLIPSE) {
        return (enum core)((figure->rx > 0) + (figure->ry > 0));
    }
    if (figure->type == SHAPE_RECT) {
        return (enum core)((xy[0] != xy[2]) + (xy[1] != xy[3]));
    }
    if (figure->rx > 0) {
        return CORE_AREA;
    }
    double noise = 0;
    double dx = 0;
    double dy = 0;
    for (size_t i = 0; i < 2 * figure->count; i += 2) {
        noise = fmax(noise, 4e-15 * (fabs(xy[i]) + fabs(xy[i + 1])));
        if (hypot(xy[i] - xy[0], xy[i + 1] - xy[1]) > hypot(dx, dy)) {
            dx = xy[i] - xy[0];
            dy = xy[i + 1] - xy[1];
        }
    }
    double length = hypot(dx, dy);
    double area = 0;
    for (size_t i = 2; figure->type == SHAPE_POLYGON && i < 2 * figure->count; i += 2) {
        area += (xy[i - 2] - xy[0]) * (xy[i + 1] - xy[1]) - (xy[i - 1] - xy[1]) * (xy[i] - xy[0]);
    }
    /* Rings that cancel each other have an area as written, but lose it by the even-odd rule. */
    bool thin = fabs(area) < 4e-9 * length * (double)figure->count;
    if (thin && fabs(area) > noise * length * (double)figure->count) {
        return CORE_AREA;
    }
    return length > noise ? CORE_PATH : CORE_POINT;
}

const struct collide_shape *figure_place(struct arena *arena, const struct figure *figure,
                                         struct affine map, bool *collapsed,
                                         struct collide_error *err)
{
    assert(figure->type != SHAPE_GROUP);
    const double *xy = figure->xy;
    const struct collide_shape *shape;
    if (figure->type == SHAPE_CIRCLE || figure->type == SHAPE_CAPSULE ||
        figure->type == SHAPE_ELLIPSE) {
        shape = place_round(arena, figure, &map, err);
    } else if (figure->type == SHAPE_RECT && !keeps_axes(&map)) {
        const double corners[] = {xy[0], xy[1], xy[2], xy[1], xy[2], xy[3], xy[0], xy[3]};
        shape = place_polygon(arena, corners, 4, &map, err);
    } else {
        shape = place_points(arena, figure, &map, 0, err);
    }
    if (!shape && arena->failed) {
        error_memory(err);
    }
    if (shape && collapsed && shape->core != CORE_AREA && !shape->has_round &&
        figure->type != SHAPE_POINT && shape->core < core_as_written(figure)) {
        *collapsed = true;
    }
    return shape;
}
