/* Lays out a picture: the panels in rows, and the legend below them. When one legend would run
 * out of colours, each panel has its own. */
#include "draw/svg.h"

#include <math.h>

#include "base/escape.h"
#include "draw/item_batch.h"
#include "draw/legend.h"

/* Lengths in pixels. */
#define MARGIN 20.0
#define HEADING 52.0 /* above a panel: its title, its extent, and room for labels */
#define KEY_HEIGHT 20.0
#define SWATCH 12.0
#define LEAST_WIDTH 480.0
#define LEAST_ROW 1300.0 /* the width at which several panels wrap */

#define CONTACT_KEY "where they meet"

/* Next-fit shelf packing: places boxes from left to right, in rows. */
struct shelves {
    double limit, gap;
    struct pixel next;
    struct pixel end; /* the far corner of all so far */
};

static struct pixel shelves_place(struct shelves *shelves, double width, double height)
{
    if (shelves->next.x > 0 && shelves->next.x + width > shelves->limit) {
        shelves->next = (struct pixel){0, shelves->end.y};
    }
    struct pixel at = shelves->next;
    shelves->next.x += ceil(width) + shelves->gap;
    shelves->end =
        (struct pixel){fmax(shelves->end.x, at.x + width), fmax(shelves->end.y, at.y + height)};
    return at;
}

struct panel_frame {
    struct canvas canvas;
    const char *extent;
    const struct legend *legend;
    struct pixel at;
    double width;
};

struct svg_layout {
    FILE *out;
    const struct picture *picture;
    struct arena arena;
    struct tile_store tiles;
    struct legend legend;
    bool shares_legend;
    struct panel_frame *frames;
    struct pixel size; /* of the panels, without the margin round the picture */
};

static const char *extent_of(struct arena *arena, box2 box, bool y_up)
{
    if (box_is_empty(box)) {
        return "nothing to draw";
    }
    return arena_printf(arena, "x %s to %s, y %s to %s%s", fixed_text(box.min.x).text,
                        fixed_text(box.max.x).text, fixed_text(box.min.y).text,
                        fixed_text(box.max.y).text, y_up ? ", y up" : "");
}

static void put_text(FILE *out, double x, double y, const char *style, const char *text)
{
    fprintf(out, "<text x=\"%.0f\" y=\"%.0f\" %s", x, y, style);
    xml_put(out, ">", text, "</text>\n");
}

static void put_key(FILE *out, struct pixel at, const struct legend_key *key)
{
    fprintf(out,
            "<rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill=\"%s\" "
            "fill-opacity=\"%s\" stroke=\"%s\"%s stroke-width=\"1.25\"/>",
            at.x, at.y, SWATCH, SWATCH, key->fill, key->cells ? "0.8" : "0.35", key->stroke,
            key->dashes);
    put_text(out, at.x + SWATCH + 6, at.y + SWATCH - 2, "fill=\"#1f2937\"", key->text);
}

/* Gives the height of the keys in rows of that width. Without a stream it only measures. */
static double put_legend(FILE *out, const struct legend *legend, struct pixel at, double width)
{
    struct shelves shelves = {.limit = width, .gap = MARGIN / 2};
    for (const struct legend_key *key = legend->keys; key < legend->keys + legend->count; key++) {
        struct pixel place =
            shelves_place(&shelves, svg_text_width(key->text) + KEY_HEIGHT, KEY_HEIGHT);
        if (out) {
            put_key(out, (struct pixel){at.x + place.x, at.y + place.y}, key);
        }
    }
    return shelves.end.y;
}

static bool place_frame(struct svg_layout *layout, size_t position, double area,
                        struct shelves *shelves)
{
    const struct panel *panel = &layout->picture->panels.items[position];
    struct panel_frame *frame = &layout->frames[position];
    box2 box = panel_box(panel);
    frame->canvas = canvas_fit(layout->out, &layout->tiles, box, panel->y_up, area);
    frame->extent = extent_of(&layout->arena, box, panel->y_up);
    frame->legend = &layout->legend;
    if (!frame->extent) {
        return false;
    }
    double words = fmax(1.2 * svg_text_width(panel->title), svg_text_width(frame->extent));
    double height = HEADING + frame->canvas.height + MARGIN;
    frame->width = fmax(frame->canvas.width, fmin(words, LEAST_ROW));
    if (!layout->shares_legend) {
        struct legend *own = ARENA_NEW(&layout->arena, struct legend, 1);
        if (!own || !legend_make(own, panel, 1, &layout->arena)) {
            return false;
        }
        frame->legend = own;
        height += put_legend(NULL, own, frame->at, frame->width) + MARGIN;
    }
    frame->at = shelves_place(shelves, frame->width, height);
    return true;
}

static bool lay_out(struct svg_layout *layout)
{
    size_t count = layout->picture->panels.count;
    layout->frames = ARENA_NEW(&layout->arena, struct panel_frame, count);
    if (!layout->frames ||
        !legend_make(&layout->legend, layout->picture->panels.items, count, &layout->arena)) {
        return false;
    }
    layout->shares_legend = count == 1 || !layout->legend.repeats;
    double area = count ? legend_area(&layout->legend, count) : 0;
    const char *caption = layout->picture->caption;
    double words =
        caption ? svg_text_width(caption) + svg_text_width(CONTACT_KEY) + 3 * KEY_HEIGHT : 0;
    struct shelves shelves = {.limit = fmax(LEAST_ROW, 1.5 * sqrt(area * (double)count)),
                              .gap = 2 * MARGIN,
                              .end = {fmax(LEAST_WIDTH, words), 0}};
    for (size_t i = 0; i < count; i++) {
        if (!place_frame(layout, i, area, &shelves)) {
            return false;
        }
    }
    layout->size = shelves.end;
    return true;
}

static void put_frame(struct svg_layout *layout, const struct panel *panel,
                      const struct panel_frame *frame)
{
    FILE *out = layout->out;
    fprintf(out, "<g class=\"panel\" transform=\"translate(%.0f %.0f)\">\n", MARGIN + frame->at.x,
            MARGIN / 2 + frame->at.y + HEADING);
    put_text(out, 0, 14 - HEADING, "font-size=\"13\" font-weight=\"bold\" fill=\"#111827\"",
             panel->title);
    put_text(out, 0, 30 - HEADING, "font-size=\"11\" fill=\"#6b7280\"", frame->extent);
    panel_draw(panel, frame->legend, &frame->canvas, &layout->arena);
    if (!layout->shares_legend) {
        put_legend(out, frame->legend, (struct pixel){0, frame->canvas.height + MARGIN},
                   frame->width);
    }
    fputs("</g>\n", out);
}

/* Says what the colour of the answer means, and the dots if there are any. */
static void put_caption(FILE *out, const struct picture *picture, struct pixel at)
{
    const char *color = picture->holds ? COLOR_HOLDS : COLOR_FAILS;
    put_key(out, at,
            &(struct legend_key){
                .text = picture->caption, .fill = color, .stroke = color, .dashes = ""});
    bool dotted = false;
    for (size_t i = 0; i < picture->panels.count; i++) {
        dotted |= picture->panels.items[i].contacts.count > 0;
    }
    if (dotted) {
        double x = at.x + svg_text_width(picture->caption) + KEY_HEIGHT + MARGIN / 2;
        fprintf(out, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"3\" fill=\"" COLOR_CONTACT "\"/>",
                x + SWATCH / 2, at.y + SWATCH / 2);
        put_text(out, x + SWATCH + 6, at.y + SWATCH - 2, "fill=\"#1f2937\"", CONTACT_KEY);
    }
}

static void put_picture(struct svg_layout *layout)
{
    FILE *out = layout->out;
    const struct picture *picture = layout->picture;
    struct pixel caption = {MARGIN, MARGIN / 2 + layout->size.y};
    struct pixel keys = {MARGIN, caption.y + (picture->caption ? KEY_HEIGHT : 0)};
    double width = layout->size.x + 2 * MARGIN;
    double height = keys.y + MARGIN / 2;
    height += layout->shares_legend ? put_legend(NULL, &layout->legend, keys, layout->size.x) : 0;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" " PANEL_STYLE ">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height);
    for (size_t i = 0; i < picture->panels.count; i++) {
        put_frame(layout, &picture->panels.items[i], &layout->frames[i]);
    }
    fputs("<g class=\"legend\">\n", out);
    if (picture->caption) {
        put_caption(out, picture, caption);
    }
    if (layout->shares_legend) {
        put_legend(out, &layout->legend, keys, layout->size.x);
    }
    fputs("</g>\n</svg>\n", out);
}

bool report_svg(FILE *out, const struct picture *picture, struct collide_error *err)
{
    struct svg_layout layout = {.out = out, .picture = picture};
    if (lay_out(&layout)) {
        put_picture(&layout);
    }
    arena_free(&layout.tiles.arena);
    return arena_finish(&layout.arena, err);
}
