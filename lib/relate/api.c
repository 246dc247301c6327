/* The functions of collide.h: shapes that own their memory, and options in plain units. */
#include "collide.h"

#include "geom/transform.h"
#include "relate/cast.h"
#include "relate/distance.h"

/* The shape comes first, so that a pointer to it is a pointer to this. */
struct owned_shape {
    struct collide_shape shape;
    struct arena arena;
};

static struct collide_shape *hand_over(struct arena *arena, const struct collide_shape *shape,
                                       struct collide_error *err)
{
    struct owned_shape *owned = shape ? ARENA_NEW(arena, struct owned_shape, 1) : NULL;
    if (!owned) {
        if (arena->failed && err) {
            error_memory(err);
        }
        arena_free(arena);
        return NULL;
    }
    *owned = (struct owned_shape){*shape, *arena};
    return &owned->shape;
}

void collide_shape_free(struct collide_shape *shape)
{
    if (shape) {
        struct arena arena = ((struct owned_shape *)shape)->arena;
        arena_free(&arena);
    }
}

static struct collide_shape *make(struct figure figure, struct affine map,
                                  struct collide_error *err)
{
    struct collide_error unwanted;
    struct arena arena = {0};
    return hand_over(&arena, figure_place(&arena, &figure, map, NULL, err ? err : &unwanted), err);
}

static struct collide_shape *make_plain(enum shape_type type, const double *xy, size_t count,
                                        double rx, double ry, struct collide_error *err)
{
    struct figure figure = {.type = type, .xy = xy, .count = count, .rx = rx, .ry = ry};
    return make(figure, affine_move(0, 0), err);
}

enum collide_status collide_vec_make(double x, double y, struct collide_vec *out,
                                     struct collide_error *err)
{
    struct collide_error unwanted;
    err = err ? err : &unwanted;
    return fixed_round(x, &out->x, err) && fixed_round(y, &out->y, err) ? COLLIDE_OK : err->status;
}

struct collide_shape *collide_point(double x, double y, struct collide_error *err)
{
    return make_plain(SHAPE_POINT, (double[]){x, y}, 1, 0, 0, err);
}

struct collide_shape *collide_line(double x1, double y1, double x2, double y2,
                                   struct collide_error *err)
{
    return make_plain(SHAPE_LINE, (double[]){x1, y1, x2, y2}, 2, 0, 0, err);
}

struct collide_shape *collide_polyline(const double *xy, size_t count, struct collide_error *err)
{
    return make_plain(SHAPE_POLYLINE, xy, count, 0, 0, err);
}

struct collide_shape *collide_rect(double x, double y, double w, double h,
                                   struct collide_error *err)
{
    if (w < 0 || h < 0) {
        if (err) {
            error_set(err, "the %s is negative (%.15g)", w < 0 ? "width" : "height", w < 0 ? w : h);
        }
        return NULL;
    }
    struct figure figure = {.type = SHAPE_RECT, .xy = (double[]){0, 0, w, h}, .count = 2};
    return make(figure, affine_move(x, y), err);
}

struct collide_shape *collide_polygon(const double *xy, const size_t *ring_sizes, size_t rings,
                                      struct collide_error *err)
{
    struct figure figure = {
        .type = SHAPE_POLYGON, .xy = xy, .ring_sizes = ring_sizes, .rings = rings};
    for (size_t i = 0; i < rings; i++) {
        figure.count += ring_sizes[i];
    }
    return make(figure, affine_move(0, 0), err);
}

struct collide_shape *collide_circle(double x, double y, double r, struct collide_error *err)
{
    return make_plain(SHAPE_CIRCLE, (double[]){x, y}, 1, r, r, err);
}

struct collide_shape *collide_capsule(double x1, double y1, double x2, double y2, double r,
                                      struct collide_error *err)
{
    return make_plain(SHAPE_CAPSULE, (double[]){x1, y1, x2, y2}, 2, r, r, err);
}

struct collide_shape *collide_ellipse(double x, double y, double rx, double ry,
                                      struct collide_error *err)
{
    return make_plain(SHAPE_ELLIPSE, (double[]){x, y}, 1, rx, ry, err);
}

struct collide_shape *collide_group(const struct collide_shape *const *shapes, size_t count,
                                    struct collide_error *err)
{
    struct arena arena = {0};
    shape_array copies = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = shapes_add(&arena, &copies, shape_moved(&arena, shapes[i], (vec2){0, 0}));
    }
    return hand_over(&arena, ok ? shape_group(&arena, copies.items, copies.count) : NULL, err);
}

bool collide_shape_box(const struct collide_shape *shape, struct collide_box *out)
{
    if (shape_is_empty(shape)) {
        return false;
    }
    *out = shape->box;
    return true;
}

static bool make_question(enum collide_relation relation, const struct collide_options *options,
                          struct question *question, struct collide_error *err)
{
    *question = (struct question){.relation = relation, .outline = options && options->outline};
    if ((unsigned)relation >= RELATION_COUNT) {
        return error_set(err, "unknown relation %d", (int)relation);
    }
    if (!options) {
        return true;
    }
    return fixed_length(options->margin, "the margin", &question->margin, err) &&
           fixed_length(options->tolerance, "the tolerance", &question->tolerance, err) &&
           question_check(question, err);
}

enum collide_status collide_relate(const struct collide_shape *a, const struct collide_shape *b,
                                   enum collide_relation relation,
                                   const struct collide_options *options, bool *result,
                                   struct collide_error *err)
{
    struct collide_error unwanted;
    err = err ? err : &unwanted;
    struct question question;
    if (!make_question(relation, options, &question, err)) {
        return err->status;
    }
    struct arena scratch = {0};
    *result = shape_relate(a, b, &question, &scratch);
    return arena_finish(&scratch, err) ? COLLIDE_OK : err->status;
}

enum collide_status collide_measure(const struct collide_shape *a, const struct collide_shape *b,
                                    const struct collide_options *options,
                                    struct collide_measure *out, struct collide_error *err)
{
    struct collide_error unwanted;
    err = err ? err : &unwanted;
    struct question question;
    if (!make_question(COLLIDE_OVERLAPS, options, &question, err)) {
        return err->status;
    }
    struct arena scratch = {0};
    *out = shape_measure(a, b, &question, &scratch);
    return arena_finish(&scratch, err) ? COLLIDE_OK : err->status;
}

bool collide_closest_points(const struct collide_shape *a, const struct collide_shape *b,
                            struct collide_closest *out)
{
    if (shape_is_empty(a) || shape_is_empty(b)) {
        return false;
    }
    struct closest_points closest = shape_closest_points(a, b);
    *out = (struct collide_closest){closest.distance, closest.on_a, closest.on_b};
    return true;
}

enum collide_status collide_cast(const struct collide_shape *a, struct collide_vec by,
                                 const struct collide_shape *b, enum collide_relation relation,
                                 const struct collide_options *options, struct collide_hit *out,
                                 struct collide_error *err)
{
    struct collide_error unwanted;
    err = err ? err : &unwanted;
    struct question question;
    if (!make_question(relation, options, &question, err) || !cast_check_question(&question, err) ||
        !cast_check_move(a, by, err)) {
        return err->status;
    }
    struct arena scratch = {0};
    struct cast_hit hit = shape_cast(a, by, b, &question, CAST_CONTACT, &scratch);
    *out = (struct collide_hit){hit.found, hit.has_normal, hit.t,     hit.distance,
                                hit.move,  hit.point,      hit.normal};
    return arena_finish(&scratch, err) ? COLLIDE_OK : err->status;
}
