/* Lays out a picture: the panels in rows, and the legend below them. */
#include "report/svg.h"

#include <math.h>

#include "base/escape.h"
#include "report/legend.h"

enum {
    MARGIN = 20,
    HEADING = 52, /* above a panel: its title, its extent, and room for labels */
    KEY_HEIGHT = 20,
    SWATCH = 12,
    LEAST_WIDTH = 480,
    LEAST_ROW = 1300, /* the width at which several panels wrap */
};

/* Places boxes from left to right, in rows. */
struct flow {
    double limit, gap;
    struct pixel next;
    struct pixel end; /* the far corner of all so far */
};

static struct pixel flow_place(struct flow *flow, double width, double height)
{
    if (flow->next.x > MARGIN && flow->next.x + width > flow->limit) {
        flow->next = (struct pixel){MARGIN, flow->end.y};
    }
    struct pixel at = flow->next;
    flow->next.x += ceil(width) + flow->gap;
    flow->end = (struct pixel){fmax(flow->end.x, at.x + width), fmax(flow->end.y, at.y + height)};
    return at;
}

struct frame {
    struct pen pen;
    const char *extent;
    struct pixel at;
};

struct sheet {
    struct legend legend;
    struct frame *frames;
    struct pixel caption, keys[2 * LEGEND_KEYS];
    struct pixel size;
};

static const char *extent_of(struct arena *arena, box2 box, bool y_up)
{
    if (box_is_empty(box)) {
        return "nothing to draw";
    }
    return arena_printf(arena, "x %s to %s, y %s to %s%s", grid_text(box.min.x).text,
                        grid_text(box.max.x).text, grid_text(box.min.y).text,
                        grid_text(box.max.y).text, y_up ? ", y up" : "");
}

static bool lay_out(struct sheet *sheet, FILE *out, const struct picture *picture,
                    struct arena *arena)
{
    size_t count = picture->panels.count;
    double area = count ? legend_area(&sheet->legend, count) : 0;
    struct flow flow = {fmax(LEAST_ROW, 1.5 * sqrt(area * (double)count)),
                        2 * MARGIN,
                        {MARGIN, MARGIN / 2.0},
                        {LEAST_WIDTH, MARGIN}};
    for (size_t i = 0; i < count; i++) {
        const struct panel *panel = &picture->panels.items[i];
        struct frame *frame = &sheet->frames[i];
        box2 box = panel_box(panel);
        frame->pen = pen_fit(out, box, panel->y_up, area);
        frame->extent = extent_of(arena, box, panel->y_up);
        if (!frame->extent) {
            return false;
        }
        double words = fmax(1.25 * text_width(panel->title), text_width(frame->extent));
        frame->at = flow_place(&flow, fmax(frame->pen.width, fmin(words, LEAST_ROW)),
                               HEADING + frame->pen.height + MARGIN);
    }
    flow = (struct flow){flow.end.x, MARGIN / 2.0, {MARGIN, flow.end.y}, flow.end};
    if (picture->caption) {
        sheet->caption = flow_place(&flow, text_width(picture->caption) + KEY_HEIGHT, KEY_HEIGHT);
        flow.next.x = flow.limit;
    }
    for (size_t i = 0; i < sheet->legend.count; i++) {
        double width = fmin(text_width(sheet->legend.keys[i].text), LEAST_ROW) + KEY_HEIGHT;
        sheet->keys[i] = flow_place(&flow, width, KEY_HEIGHT);
    }
    sheet->size = (struct pixel){ceil(flow.end.x) + MARGIN, ceil(flow.end.y) + MARGIN / 2.0};
    return true;
}

static void put_text(FILE *out, double x, double y, const char *style, const char *text)
{
    fprintf(out, "<text x=\"%.0f\" y=\"%.0f\" %s>", x, y, style);
    escape_xml(out, text);
    fputs("</text>\n", out);
}

static void put_key(FILE *out, struct pixel at, const struct legend_key *key)
{
    fprintf(out,
            "<rect x=\"%.0f\" y=\"%.0f\" width=\"%d\" height=\"%d\" fill=\"%s\" "
            "fill-opacity=\"%s\" stroke=\"%s\" stroke-width=\"1.25\"/>",
            at.x, at.y, SWATCH, SWATCH, key->fill, key->cells ? "0.8" : "0.35", key->stroke);
    put_text(out, at.x + SWATCH + 6, at.y + SWATCH - 2, "fill=\"#1f2937\"", key->text);
}

static void put_sheet(FILE *out, const struct sheet *sheet, const struct picture *picture,
                      struct arena *scratch)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" " PANEL_STYLE ">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            sheet->size.x, sheet->size.y, sheet->size.x, sheet->size.y);
    for (size_t i = 0; i < picture->panels.count; i++) {
        const struct panel *panel = &picture->panels.items[i];
        const struct frame *frame = &sheet->frames[i];
        struct pixel at = frame->at;
        put_text(out, at.x, at.y + 14, "font-size=\"13\" font-weight=\"bold\" fill=\"#111827\"",
                 panel->title);
        put_text(out, at.x, at.y + 30, "font-size=\"11\" fill=\"#6b7280\"", frame->extent);
        fprintf(out, "<g class=\"panel\" transform=\"translate(%.0f %.0f)\">\n", at.x,
                at.y + HEADING);
        panel_draw(panel, &sheet->legend, &frame->pen, scratch);
        fputs("</g>\n", out);
    }
    fputs("<g class=\"legend\">\n", out);
    if (picture->caption) {
        const char *color = picture->holds ? COLOR_HOLDS : COLOR_FAILS;
        put_key(out, sheet->caption,
                &(struct legend_key){.text = picture->caption, .fill = color, .stroke = color});
    }
    for (size_t i = 0; i < sheet->legend.count; i++) {
        put_key(out, sheet->keys[i], &sheet->legend.keys[i]);
    }
    fputs("</g>\n</svg>\n", out);
}

bool report_svg(FILE *out, const struct picture *picture, struct collide_error *err)
{
    struct arena arena = {0};
    struct sheet sheet = {.frames = ARENA_NEW(&arena, struct frame, picture->panels.count + 1)};
    if (sheet.frames &&
        legend_make(&sheet.legend, picture->panels.items, picture->panels.count, &arena) &&
        lay_out(&sheet, out, picture, &arena)) {
        put_sheet(out, &sheet, picture, &arena);
    }
    bool failed = arena.failed;
    arena_free(&arena);
    return !failed || error_memory(err);
}
