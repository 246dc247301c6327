#include "draw/svg_path.h"

#include <assert.h>
#include <math.h>

#include "base/escape.h"
#include "base/text.h"

#define LONGEST_SIDE 2048
#define STEPS_A_PIXEL 1000
#define POINT_WIDTH 8
#define LINE_WIDTH 2

/* Quarters of a power of two keep the corners of tiles at short numbers. */
static double round_scale(double scale)
{
    int exponent;
    double fraction = frexp(scale, &exponent);
    return ldexp(floor(fraction * 8) / 8, exponent);
}

struct canvas canvas_fit(FILE *out, struct tile_store *tiles, box2 box, bool y_up, double area)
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
    return (struct canvas){
        out, tiles, origin, scale, y_up, ceil(width * scale), ceil(height * scale)};
}

struct pixel canvas_pixel(const struct canvas *canvas, vec2 point)
{
    vec2 offset = vec_sub(point, canvas->origin);
    return (struct pixel){fixed_to_double(offset.x) * canvas->scale,
                          fixed_to_double(canvas->y_up ? -offset.y : offset.y) * canvas->scale};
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

void svg_path_data(const struct canvas *canvas, struct ring polyline, bool closed)
{
    assert(polyline.count > 0);
    /* Each point is rounded before the difference is taken, so that errors do not add up. */
    vec2 last = steps_at(canvas_pixel(canvas, polyline.points[0]));
    put_pair(canvas->out, "M", last);
    for (size_t i = 1; i < polyline.count; i++) {
        vec2 next = steps_at(canvas_pixel(canvas, polyline.points[i]));
        vec2 move = vec_sub(next, last);
        if (move.x != 0 && move.y != 0) {
            put_pair(canvas->out, "l", move);
        } else {
            putc(move.y == 0 ? 'h' : 'v', canvas->out);
            fputs(steps_text(move.y == 0 ? move.x : move.y).text, canvas->out);
        }
        last = next;
    }
    fputs(closed ? "z" : "", canvas->out);
}

static void put_half_turn(const struct canvas *canvas, struct pixel radii, struct pixel to)
{
    put_pair(canvas->out, "A", steps_at(radii));
    put_pair(canvas->out, " 0 0 1 ", steps_at(to));
}

static void trace_ellipse(const struct canvas *canvas, box2 box)
{
    struct pixel a = canvas_pixel(canvas, box.min);
    struct pixel b = canvas_pixel(canvas, box.max);
    struct pixel radii = {(b.x - a.x) / 2, fabs(b.y - a.y) / 2};
    a.y = (a.y + b.y) / 2;
    b.y = a.y;
    put_pair(canvas->out, "M", steps_at(a));
    put_half_turn(canvas, radii, b);
    put_half_turn(canvas, radii, a);
    putc('z', canvas->out);
}

static void trace_capsule(const struct canvas *canvas, const struct collide_shape *part)
{
    struct pixel a = canvas_pixel(canvas, part->points[0]);
    struct pixel b = canvas_pixel(canvas, part->points[part->count - 1]);
    double radius = fixed_to_double(part->radius) * canvas->scale;
    double angle = atan2(b.y - a.y, b.x - a.x);
    struct pixel radii = {radius, radius};
    struct pixel side = {radius * sin(angle), -radius * cos(angle)};
    put_pair(canvas->out, "M", steps_at((struct pixel){b.x + side.x, b.y + side.y}));
    put_half_turn(canvas, radii, (struct pixel){b.x - side.x, b.y - side.y});
    put_pair(canvas->out, "L", steps_at((struct pixel){a.x - side.x, a.y - side.y}));
    put_half_turn(canvas, radii, (struct pixel){a.x + side.x, a.y + side.y});
    putc('z', canvas->out);
}

void svg_dot(const struct canvas *canvas, vec2 at, int width, const char *title)
{
    put_pair(canvas->out, "<path d=\"M", steps_at(canvas_pixel(canvas, at)));
    fprintf(canvas->out, "h0\" stroke-width=\"%d\"", width);
    if (title) {
        xml_put(canvas->out, "><title>", title, "</title></path>");
    } else {
        fputs("/>", canvas->out);
    }
}

static void trace_part(const struct canvas *canvas, const struct collide_shape *part)
{
    bool is_area = part->core == CORE_AREA;
    if (part->radius > 0 && part->core != CORE_POINT) {
        trace_capsule(canvas, part);
    } else if (part->radius > 0 || (is_area && part->type == SHAPE_ELLIPSE)) {
        trace_ellipse(canvas, part->box);
    } else {
        for (size_t i = 0; i < part->rings; i++) {
            struct ring ring = part_ring(part, i);
            size_t count = is_area ? ring.count - 1 : ring.count;
            svg_path_data(canvas, (struct ring){ring.points, count}, is_area);
        }
    }
}

void svg_part(const struct canvas *canvas, const struct collide_shape *part)
{
    if (part->core == CORE_POINT && part->radius == 0) {
        svg_dot(canvas, part->points[0], POINT_WIDTH, NULL);
        return;
    }
    fputs("<path d=\"", canvas->out);
    trace_part(canvas, part);
    if (!part_has_area(part)) {
        fprintf(canvas->out, "\" fill=\"none\" stroke-width=\"%d", LINE_WIDTH);
    }
    fputs("\"/>", canvas->out);
}

void svg_margin(const struct canvas *canvas, const struct collide_shape *shape, int64_t distance)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        fputs("<path d=\"", canvas->out);
        trace_part(canvas, part);
        fprintf(canvas->out, "\"%s stroke-width=\"%s\"/>",
                part_has_area(part) ? "" : " fill=\"none\"",
                pixel_text(2 * fixed_to_double(distance) * canvas->scale).text);
    }
}

void svg_shape(const struct canvas *canvas, const struct collide_shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        svg_part(canvas, shape_part(shape, i));
    }
}

double svg_text_width(const char *text)
{
    double width = 0;
    for (uint32_t code; *text;) {
        text += utf8_next(text, &code);
        width += code < 0x1100 ? 7 : 12;
    }
    return width;
}
