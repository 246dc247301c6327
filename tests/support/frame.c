#include "frame.h"

#include <stdio.h>
#include <stdlib.h>

/* The double nearest to the decimal, as a reader of text would give it. */
static double to_units(int64_t steps)
{
    int64_t divisor = COLLIDE_UNIT;
    for (; divisor > 1 && steps % 10 == 0; divisor /= 10) {
        steps /= 10;
    }
    return (double)steps / (double)divisor;
}

struct collide_vec frame_point(const struct model_frame *frame, struct spot p)
{
    int64_t x = (frame->mirror ? -p.x : p.x) * frame->unit;
    int64_t y = p.y * frame->unit;
    return (struct collide_vec){frame->origin.x + (frame->transpose ? y : x),
                                frame->origin.y + (frame->transpose ? x : y)};
}

double frame_length(const struct model_frame *frame, int64_t length)
{
    return to_units(length * frame->unit);
}

/* Writes x and y of each point of a path or ring. Gives the number of points. */
static size_t write_points(const struct model_frame *frame, const struct spot *points, size_t count,
                           bool is_ring, int64_t pieces, double *xy)
{
    size_t written = 0;
    for (size_t i = 0; i < count + (is_ring && frame->close); i++) {
        size_t here = i % count;
        size_t next = (i + 1) % count;
        struct collide_vec p = frame_point(frame, points[frame->reverse ? count - 1 - here : here]);
        struct collide_vec q = frame_point(frame, points[frame->reverse ? count - 1 - next : next]);
        bool is_last = i + 1 == count + is_ring;
        for (int64_t k = 0; k < (is_last ? 1 : pieces); k++, written++) {
            xy[2 * written] = to_units(p.x + (q.x - p.x) / pieces * k);
            xy[2 * written + 1] = to_units(p.y + (q.y - p.y) / pieces * k);
        }
    }
    return written;
}

static struct collide_shape *make_rect(const struct model_frame *frame, const struct spot *corners,
                                       struct collide_error *err)
{
    struct collide_vec p = frame_point(frame, corners[0]);
    struct collide_vec q = frame_point(frame, corners[2]);
    return collide_rect(to_units(p.x < q.x ? p.x : q.x), to_units(p.y < q.y ? p.y : q.y),
                        to_units(llabs(q.x - p.x)), to_units(llabs(q.y - p.y)), err);
}

static struct collide_shape *make_part(const struct model_frame *frame,
                                       const struct model_part *part, const struct spot *points,
                                       struct collide_error *err)
{
    bool is_area = part->kind == MODEL_RECT || part->kind == MODEL_POLYGON;
    int64_t pieces = frame->pieces && (is_area || part->kind == MODEL_POLYLINE) ? frame->pieces : 1;
    if (part->kind == MODEL_RECT && pieces == 1) {
        return make_rect(frame, points, err);
    }
    double *xy = calloc(part->count * (size_t)pieces + MODEL_RINGS, 2 * sizeof *xy);
    if (!xy) {
        abort();
    }
    size_t sizes[MODEL_RINGS];
    size_t total = 0;
    for (size_t i = 0; i < part->rings; points += part->ring_sizes[i++]) {
        sizes[i] =
            write_points(frame, points, part->ring_sizes[i], is_area, pieces, xy + 2 * total);
        total += sizes[i];
    }
    double radius = frame_length(frame, part->radius);
    struct collide_shape *shape;
    switch (part->kind) {
    case MODEL_POINT:
        shape = collide_point(xy[0], xy[1], err);
        break;
    case MODEL_LINE:
        shape = collide_line(xy[0], xy[1], xy[2], xy[3], err);
        break;
    case MODEL_POLYLINE:
        shape = collide_polyline(xy, total, err);
        break;
    case MODEL_CIRCLE:
        shape = collide_circle(xy[0], xy[1], radius, err);
        break;
    case MODEL_CAPSULE:
        shape = collide_capsule(xy[0], xy[1], xy[2], xy[3], radius, err);
        break;
    default:
        shape = collide_polygon(xy, sizes, part->rings, err);
    }
    free(xy);
    return shape;
}

static struct collide_shape *accepted(struct collide_shape *shape, const struct collide_error *err)
{
    if (!shape) {
        fprintf(stderr, "the library refused a shape: %s\n", err->message);
        abort();
    }
    return shape;
}

struct collide_shape *frame_shape(const struct model_frame *frame, const struct model *model)
{
    struct collide_error err;
    size_t count = model->part_count * (frame->copies ? frame->copies : 1);
    struct collide_shape **parts = calloc(count, sizeof *parts);
    if (!parts) {
        abort();
    }
    for (size_t i = 0; i < count; i++) {
        size_t position = (frame->reverse ? count - 1 - i : i) % model->part_count;
        const struct model_part *part = &model->parts[position];
        parts[i] = accepted(make_part(frame, part, model->points + part->first, &err), &err);
    }
    struct collide_shape *shape = parts[0];
    if (count > 1) {
        shape = accepted(collide_group((const struct collide_shape **)parts, count, &err), &err);
        for (size_t i = 0; i < count; i++) {
            collide_shape_free(parts[i]);
        }
    }
    free(parts);
    return shape;
}
