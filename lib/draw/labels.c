#include "draw/labels.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "relate/relate.h"

#define FONT_SIZE 11.0
#define LINE_HEIGHT 13.0
#define WIDEST 280.0
#define MAX_REPEATS 8 /* a text that stands more often is clutter */

#define ABOVE (-0.55)
#define ACROSS 0.35
#define BELOW 1.35

static void add(struct label_set *labels, struct pixel at, double drop, const char *text)
{
    double width = svg_text_width(text);
    if (*text && width <= WIDEST && labels->count < MAX_LABELS) {
        double inset = width / 2 - LINE_HEIGHT;
        at.x = fmax(fmin(at.x, labels->canvas->width - inset), inset);
        labels->list[labels->count++] = (struct text_label){text, at, drop, width, false};
    }
}

static vec2 top_of_box(box2 box, bool y_up)
{
    return (vec2){box_centre(box).x, y_up ? box.max.y : box.min.y};
}

/* A highest point of the part: the middle, if its top is flat. */
static vec2 top_of_part(const struct collide_shape *part, bool y_up)
{
    vec2 top = top_of_box(part->box, y_up);
    int64_t core_top = top.y + (y_up ? -part->radius : part->radius);
    box2 peak = BOX_EMPTY;
    for (size_t i = 0; i < part->count; i++) {
        vec2 point = part->points[i];
        bool joins = box_is_empty(peak) || part->points[i - 1].y == core_top;
        if (point.y == core_top && joins) {
            peak = box_join(peak, (box2){point, point});
        }
    }
    return (vec2){box_centre(peak).x, top.y};
}

/* A triangle's outline runs through its AABB's centre, so a polygon gives its vertex mean. */
static vec2 middle_of(const struct collide_shape *shape)
{
    if (shape->type != SHAPE_POLYGON) {
        return box_centre(shape->box);
    }
    struct ring ring = part_ring(shape, 0);
    int64_t corners = max64((int64_t)ring.count - 1, 1);
    vec2 mean = {0, 0};
    for (int64_t i = 0; i < corners; i++) {
        mean = vec_add(mean, (vec2){ring.points[i].x / corners, ring.points[i].y / corners});
    }
    return mean;
}

static bool covers(const struct collide_shape *shape, vec2 point)
{
    const vec2 twice[] = {point, point};
    const struct collide_shape dot = {
        .box = {point, point}, .points = twice, .count = 2, .rings = 1, .core = CORE_POINT};
    return shape_hits(shape, &dot, 0);
}

void label_level(struct label_set *labels, box2 box, const char *text)
{
    if (!box_is_empty(box)) {
        add(labels, canvas_pixel(labels->canvas, top_of_box(box, labels->canvas->y_up)), BELOW,
            text);
    }
}

void label_outside(struct label_set *labels, const struct collide_shape *shape, bool below,
                   const char *text)
{
    assert(!shape_is_empty(shape));
    vec2 end = top_of_part(shape_part(shape, 0), labels->canvas->y_up != below);
    add(labels, canvas_pixel(labels->canvas, end), below ? BELOW : ABOVE, text);
}

void label_shape(struct label_set *labels, const struct collide_shape *shape, const char *text)
{
    const struct canvas *canvas = labels->canvas;
    struct pixel a = canvas_pixel(canvas, shape->box.min);
    struct pixel b = canvas_pixel(canvas, shape->box.max);
    bool roomy = b.x - a.x > svg_text_width(text) && fabs(b.y - a.y) > 2 * LINE_HEIGHT;
    vec2 middle = middle_of(shape);
    if (roomy && covers(shape, middle)) {
        add(labels, canvas_pixel(canvas, middle), ACROSS, text);
    } else {
        label_outside(labels, shape, false, text);
    }
}

static bool is_wanted(const struct label_set *labels, const struct text_label *label)
{
    size_t repeats = 0;
    for (size_t i = 0; i < labels->count; i++) {
        const struct text_label *other = &labels->list[i];
        double apart = label->at.y - other->at.y + (label->drop - other->drop) * FONT_SIZE;
        if (other->drawn && fabs(apart) < LINE_HEIGHT &&
            fabs(label->at.x - other->at.x) < (label->width + other->width) / 2) {
            return false;
        }
        repeats += strcmp(label->text, other->text) == 0;
    }
    return repeats <= MAX_REPEATS;
}

void labels_draw(struct label_set *labels)
{
    FILE *out = labels->canvas->out;
    fprintf(out,
            "<g class=\"labels\" font-size=\"%.0f\" text-anchor=\"middle\" fill=\"#1f2937\" "
            "stroke=\"#fff\" stroke-width=\"2.5\" paint-order=\"stroke\" "
            "pointer-events=\"none\">\n",
            FONT_SIZE);
    for (size_t i = 0; i < labels->count; i++) {
        struct text_label *label = &labels->list[i];
        label->drawn = is_wanted(labels, label);
        if (label->drawn) {
            fprintf(out, "<text x=\"%s\" y=\"%s\" dy=\"%sem\"", pixel_text(label->at.x).text,
                    pixel_text(label->at.y).text, pixel_text(label->drop).text);
            xml_put(out, ">", label->text, "</text>\n");
        }
    }
    fputs("</g>\n", out);
}
