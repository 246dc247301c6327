#include "draw/svg_path.h"

#include <math.h>

#include "base/escape.h"
#include "base/text.h"

enum {
    LONGEST_SIDE = 2048,
    STEPS_A_PIXEL = 1000,
    POINT_WIDTH = 8,
    LINE_WIDTH = 2,
};

/* Quarters of a power of two keep the corners of tiles at short numbers. */
static double round_scale(double scale)
{
    int exponent;
    double fraction = frexp(scale, &exponent);
    return ldexp(floor(fraction * 8) / 8, exponent);
}

struct pen pen_fit(FILE *out, box2 box, bool y_up, double area)
{
    if (box_is_empty(box)) {
        box = (box2){{0, 0}, {0, 0}};
    }
    double width = fixed_to_double(box.max.x - box.min.x);
    double height = fixed_to_double(box.max.y - box.min.y);
    double side = fmax(width, height);
    double scale = 1;
    if (side > 0) {
        double thickness = fmax(fmin(width, height), side / 5);
        scale = round_scale(fmin(sqrt(area / (side * thickness)), LONGEST_SIDE / side));
    }
    vec2 origin = {box.min.x, y_up ? box.max.y : box.min.y};
    return (struct pen){out, origin, scale, y_up, ceil(width * scale), ceil(height * scale)};
}

struct pixel pen_pixel(const struct pen *pen, vec2 point)
{
    vec2 offset = vec_sub(point, pen->origin);
    return (struct pixel){fixed_to_double(offset.x) * pen->scale,
                          fixed_to_double(pen->y_up ? -offset.y : offset.y) * pen->scale};
}

static int64_t steps_of(double pixels)
{
    return llround(fmin(fmax(pixels, -1e9), 1e9) * STEPS_A_PIXEL);
}

static struct fixed_text steps_text(int64_t steps)
{
    return fixed_text(steps * (COLLIDE_UNIT / STEPS_A_PIXEL));
}

struct fixed_text pixel_text(double pixels)
{
    return steps_text(steps_of(pixels));
}

static vec2 steps_at(struct pixel pixel)
{
    return (vec2){steps_of(pixel.x), steps_of(pixel.y)};
}

static void put_pair(FILE *out, const char *command, vec2 steps)
{
    fprintf(out, "%s%s %s", command, steps_text(steps.x).text, steps_text(steps.y).text);
}

void pen_trace(const struct pen *pen, struct ring run, bool closed)
{
    /* Each point is rounded before the difference is taken, so that errors do not add up. */
    vec2 last = steps_at(pen_pixel(pen, run.points[0]));
    put_pair(pen->out, "M", last);
    for (size_t i = 1; i < run.count; i++) {
        vec2 next = steps_at(pen_pixel(pen, run.points[i]));
        vec2 move = vec_sub(next, last);
        if (move.x != 0 && move.y != 0) {
            put_pair(pen->out, "l", move);
        } else {
            putc(move.y == 0 ? 'h' : 'v', pen->out);
            fputs(steps_text(move.x + move.y).text, pen->out);
        }
        last = next;
    }
    fputs(closed ? "z" : "", pen->out);
}

static void put_half_turn(const struct pen *pen, struct pixel radii, struct pixel to)
{
    put_pair(pen->out, "A", steps_at(radii));
    put_pair(pen->out, " 0 0 1 ", steps_at(to));
}

static void trace_ellipse(const struct pen *pen, box2 box)
{
    struct pixel a = pen_pixel(pen, box.min);
    struct pixel b = pen_pixel(pen, box.max);
    struct pixel radii = {(b.x - a.x) / 2, fabs(b.y - a.y) / 2};
    a.y = b.y = (a.y + b.y) / 2;
    put_pair(pen->out, "M", steps_at(a));
    put_half_turn(pen, radii, b);
    put_half_turn(pen, radii, a);
    putc('z', pen->out);
}

static void trace_capsule(const struct pen *pen, const struct collide_shape *part)
{
    struct pixel a = pen_pixel(pen, part->points[0]);
    struct pixel b = pen_pixel(pen, part->points[part->count - 1]);
    double radius = fixed_to_double(part->radius) * pen->scale;
    double angle = atan2(b.y - a.y, b.x - a.x);
    struct pixel radii = {radius, radius};
    struct pixel side = {radius * sin(angle), -radius * cos(angle)};
    put_pair(pen->out, "M", steps_at((struct pixel){b.x + side.x, b.y + side.y}));
    put_half_turn(pen, radii, (struct pixel){b.x - side.x, b.y - side.y});
    put_pair(pen->out, "L", steps_at((struct pixel){a.x - side.x, a.y - side.y}));
    put_half_turn(pen, radii, (struct pixel){a.x + side.x, a.y + side.y});
    putc('z', pen->out);
}

void pen_dot(const struct pen *pen, vec2 at, int width, const char *title)
{
    put_pair(pen->out, "<path d=\"M", steps_at(pen_pixel(pen, at)));
    fprintf(pen->out, "h0\" stroke-width=\"%d\"", width);
    if (title) {
        fputs("><title>", pen->out);
        escape_xml(pen->out, title);
    }
    fputs(title ? "</title></path>" : "/>", pen->out);
}

static bool has_area(const struct collide_shape *part)
{
    return part->core == CORE_AREA || part->radius > 0;
}

static void trace_part(const struct pen *pen, const struct collide_shape *part)
{
    bool is_area = part->core == CORE_AREA;
    if (part->radius > 0 && part->core != CORE_POINT) {
        trace_capsule(pen, part);
    } else if (part->radius > 0 || (is_area && part->type == SHAPE_ELLIPSE)) {
        trace_ellipse(pen, part->box);
    } else {
        for (size_t i = 0; i < part->rings; i++) {
            struct ring ring = part_ring(part, i);
            ring.count -= is_area;
            pen_trace(pen, ring, is_area);
        }
    }
}

void pen_part(const struct pen *pen, const struct collide_shape *part)
{
    if (part->core == CORE_POINT && part->radius == 0) {
        pen_dot(pen, part->points[0], POINT_WIDTH, NULL);
        return;
    }
    fputs("<path d=\"", pen->out);
    trace_part(pen, part);
    if (!has_area(part)) {
        fprintf(pen->out, "\" fill=\"none\" stroke-width=\"%d", LINE_WIDTH);
    }
    fputs("\"/>", pen->out);
}

void pen_reach(const struct pen *pen, const struct collide_shape *shape, int64_t distance)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        fputs("<path d=\"", pen->out);
        trace_part(pen, part);
        fprintf(pen->out, "\"%s stroke-width=\"%s\"/>", has_area(part) ? "" : " fill=\"none\"",
                pixel_text(2 * fixed_to_double(distance) * pen->scale).text);
    }
}

void pen_shape(const struct pen *pen, const struct collide_shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        pen_part(pen, shape_part(shape, i));
    }
}

double text_width(const char *text)
{
    double width = 0;
    for (uint32_t code; *text;) {
        text += utf8_next(text, &code);
        width += code < 0x1100 ? 7 : 12;
    }
    return width;
}
