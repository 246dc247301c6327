/* The pictures of a page, with their marks and legends. Each stands in a <noscript> element: a
 * browser that runs the script keeps it as text until its map is opened, and any other draws it. */
#include <math.h>

#include "base/escape.h"
#include "check/fingerprint.h"
#include "draw/item_batch.h"
#include "draw/legend.h"
#include "report/html/page.h"

#define VIEW_MARGIN 24.0        /* pixels round a whole map */
#define LEAST_VIEW 200.0        /* units of a level that show round a small mark */
#define LEAST_VIEW_PIXELS 300.0 /* the same, where the whole map has few units */
#define GAPS_IN_A_VIEW 50.0
#define PLAIN_SHAPE 32 /* points of an item that is written out for each of its marks */

static const struct {
    const char *class_name, *meaning;
} roles[ROLE_COUNT] = {
    [ROLE_SUBJECT] = {"subject", NULL},
    [ROLE_PARTNER] = {"counterpart", "also at fault"},
    [ROLE_OBSTACLE] = {"counterpart", "what it ran into"},
    [ROLE_OLD_VERSION] = {"counterpart", "the old version"},
};

struct page_figure {
    const struct page *page;
    struct canvas canvas;
    struct arena *scratch;
    struct hash_table defined; /* the large items that marks have drawn */

    /* What the legend must explain. */
    bool has_kind[PAGE_KINDS], has_role[ROLE_COUNT], has_route, has_footing;
};

/* An attribute with a viewBox round the box, at least `least` pixels a side; for an empty box, the
 * whole map. */
static void put_view(const struct canvas *canvas, const char *attribute, box2 box, double least)
{
    struct pixel a = {0, 0};
    struct pixel b = {canvas->width, canvas->height};
    double margin = VIEW_MARGIN;
    if (!box_is_empty(box)) {
        a = canvas_pixel(canvas, box.min);
        b = canvas_pixel(canvas, box.max);
        double side = fmax(fabs(b.x - a.x), fabs(b.y - a.y));
        margin = fmax(side / 8, (fmax(least, 1) - side) / 2);
    }
    fprintf(canvas->out, " %s=\"%s %s %s %s\"", attribute, pixel_text(a.x - margin).text,
            pixel_text(fmin(a.y, b.y) - margin).text, pixel_text(b.x - a.x + 2 * margin).text,
            pixel_text(fabs(b.y - a.y) + 2 * margin).text);
}

/* The point with the nearest point of the map, so that a place off the map is not shown alone. */
static box2 box_to_map(vec2 point, box2 map)
{
    box2 box = {point, point};
    if (box_is_empty(map)) {
        return box;
    }
    vec2 nearest = {max64(map.min.x, min64(point.x, map.max.x)),
                    max64(map.min.y, min64(point.y, map.max.y))};
    return box_join(box, (box2){nearest, nearest});
}

static void put_focus(const struct canvas *canvas, const struct page_mark *mark, box2 map)
{
    double least = fmin(LEAST_VIEW * canvas->scale, LEAST_VIEW_PIXELS);
    if (mark->gap != 0) {
        double gap = fixed_to_double(mark->gap) * canvas->scale;
        least = fmax(4 * gap, fmin(least, GAPS_IN_A_VIEW * gap));
    }
    bool is_landing = mark->is_far_end && mark->has_point;
    put_view(canvas, "data-view", is_landing ? box_to_map(mark->point, map) : mark->focus, least);
}

static bool is_large(const struct item *entry)
{
    return entry->shape && (entry->shape->count > PLAIN_SHAPE || entry->shape->type == SHAPE_GROUP);
}

/* Many marks may show one large thing, so it is defined once. Gives its id, or 0 without memory. */
static size_t id_of_definition(struct page_figure *figure, const void *thing, bool *is_new)
{
    struct tile_store *tiles = figure->canvas.tiles;
    uintptr_t key = (uintptr_t)thing;
    void **slot = hash_table_slot(&figure->defined, &tiles->arena, &key, sizeof key);
    *is_new = slot && !*slot;
    if (*is_new) {
        size_t id = ++tiles->ids;
        *slot = arena_copy(&tiles->arena, &id, sizeof id);
    }
    return slot && *slot ? *(const size_t *)*slot : 0;
}

static void use_large_item(struct page_figure *figure, const struct canvas *canvas,
                           const struct item *entry)
{
    bool is_new;
    size_t id = id_of_definition(figure, entry, &is_new);
    if (is_new) {
        fprintf(canvas->out, "<defs><g id=\"t%zu\">", id);
        svg_shape(canvas, entry->shape);
        fputs("</g></defs>", canvas->out);
    }
    fprintf(canvas->out, "<use href=\"#t%zu\"/>", id);
}

static void draw_part(struct page_figure *figure, const struct mark_part *part)
{
    struct canvas canvas = figure->canvas;
    canvas.origin = vec_sub(canvas.origin, part->shift);
    figure->has_role[part->role] = true;
    fprintf(canvas.out, "<g class=\"%s\"", roles[part->role].class_name);
    if (part->label) {
        xml_put(canvas.out, " data-label=\"", part->label, "\"");
    }
    putc('>', canvas.out);
    if (part->shape) {
        svg_shape(&canvas, part->shape);
    }
    struct item_batch batch = {.canvas = &canvas, .space = part->space, .scratch = figure->scratch};
    for (size_t i = 0; i < part->refs.count; i++) {
        const struct item *entry = space_entry(part->space, part->refs.items[i]);
        if (is_large(entry)) {
            use_large_item(figure, &canvas, entry);
        } else {
            item_batch_add(&batch, part->refs.items[i]);
        }
    }
    item_batch_end(&batch);
    fputs("</g>", canvas.out);
}

static void use_footing(struct page_figure *figure, const struct footing *footing)
{
    FILE *out = figure->canvas.out;
    bool is_new;
    size_t id = id_of_definition(figure, footing, &is_new);
    if (is_new) {
        fprintf(out, "<defs><path id=\"t%zu\" d=\"", id);
        for (size_t i = 0; i < footing->count; i++) {
            svg_path_data(&figure->canvas, (struct ring){footing->corners[i], 4}, true);
        }
        fputs("\"/></defs>", out);
    }
    figure->has_footing = true;
    fprintf(out, "<use class=\"footing\" href=\"#t%zu\"/>", id);
}

static void draw_mark(struct page_figure *figure, const struct page_mark *mark, box2 map)
{
    const struct canvas *canvas = &figure->canvas;
    const struct page_entry *entry = mark->entry;
    FILE *out = canvas->out;
    figure->has_kind[entry->kind] = true;
    fprintf(out, "<g id=\"%s-%s\" class=\"mark %s%s\"",
            mark->is_far_end ? "related" : figure->page->noun,
            fingerprint_text(entry->fingerprint).text, figure->page->kind_names[entry->kind],
            mark->is_far_end ? " far" : "");
    put_focus(canvas, mark, map);
    xml_put(out, "><title>", entry->message, "</title>");
    if (mark->footing) {
        use_footing(figure, mark->footing);
    }
    for (size_t i = 0; i < mark->parts.count; i++) {
        draw_part(figure, &mark->parts.items[i]);
    }
    if (mark->route.count > 0) {
        figure->has_route = true;
        fputs("<path class=\"route\" d=\"", out);
        svg_path_data(canvas, mark->route, false);
        fputs("\"/>", out);
    }
    if (mark->has_point) {
        fprintf(out, "<g class=\"spot\"%s>", mark->is_far_end ? " data-label=\"lands here\"" : "");
        svg_dot(canvas, mark->point, 30, NULL);
        svg_dot(canvas, mark->point, 6, NULL);
        fputs("</g>", out);
    }
    fputs("</g>\n", out);
}

static void draw_section_target(const struct canvas *canvas, const struct page_section *section)
{
    fprintf(canvas->out, "<g id=\"map-%s\"", fingerprint_text(section->anchor).text);
    put_view(canvas, "data-view", section->box, 0);
    putc('>', canvas->out);
    svg_dot(canvas, box_is_empty(section->box) ? canvas->origin : section->box.min, 0, NULL);
    fputs("</g>\n", canvas->out);
}

#define SWATCH "<svg viewBox=\"0 0 14 14\" aria-hidden=\"true\" class=\""
#define SQUARE "<path d=\"M1 1h12v12h-12z\"/>"

static void put_mark_keys(const struct page_figure *figure, FILE *out)
{
    const struct page *page = figure->page;
    for (size_t place = 0; place < page->kind_count; place++) {
        size_t kind = page_kind_at(page, place);
        if (figure->has_kind[kind]) {
            fprintf(out,
                    "<span>" SWATCH "key %s\"><g class=\"subject\">" SQUARE "</g></svg>%s</span>",
                    page->kind_names[kind], page->kind_names[kind]);
        }
    }
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (figure->has_role[role] && roles[role].meaning) {
            fprintf(out, "<span>" SWATCH "key\"><g class=\"%s\">" SQUARE "</g></svg>%s</span>",
                    roles[role].class_name, roles[role].meaning);
        }
    }
    if (figure->has_footing) {
        fputs("<span>" SWATCH "key\"><path class=\"footing\" d=\"M0 7h14\"/></svg>"
              "where the player can stand</span>",
              out);
    }
    if (figure->has_route) {
        fprintf(out, "<span>" SWATCH "key\"><path class=\"route\" d=\"M0 7h14\"/></svg>%s</span>",
                figure->has_role[ROLE_OLD_VERSION] ? "how far it moved" : "path");
    }
}

/* A style sheet cannot read a colour from an attribute, and the dark theme needs them. */
static void put_colors(FILE *out, const struct legend *legend)
{
    fputs("<style>", out);
    for (const struct legend_key *key = legend->keys; key < legend->keys + legend->count; key++) {
        fprintf(out, "[fill=\"%s\"]{--fill:%s;--stroke:%s}", key->fill, key->fill, key->stroke);
    }
    fputs("</style>\n", out);
}

static void put_legend(const struct page_figure *figure, const struct legend *legend)
{
    FILE *out = figure->canvas.out;
    fputs("<details class=\"legend\"><summary>Legend</summary><div>", out);
    put_mark_keys(figure, out);
    for (const struct legend_key *key = legend->keys; key < legend->keys + legend->count; key++) {
        fprintf(out, "<span>" SWATCH "%s\"><g class=\"%s\" fill=\"%s\"%s>" SQUARE "</g></svg>",
                key->cells ? "" : "objects", key->cells ? "cells" : "", key->fill, key->dashes);
        xml_put(out, "", key->text, "</span>");
    }
    fputs("</div></details>\n", out);
    put_colors(out, legend);
}

static void put_caption(FILE *out, const char *title, const char *remark)
{
    xml_put(out, "<figcaption><b>", title, "");
    if (remark) {
        xml_put(out, " (", remark, ")");
    }
    fputs("</b><span class=\"position\"></span>"
          "<button name=\"in\" aria-label=\"Zoom in\">+</button>"
          "<button name=\"out\" aria-label=\"Zoom out\">&minus;</button>"
          "<button name=\"whole\">Whole map</button></figcaption>\n",
          out);
}

static void put_figure(const struct page *page, const struct page_picture *picture, FILE *out,
                       struct tile_store *tiles, struct arena *scratch)
{
    struct panel panel;
    struct legend legend;
    if (!panel_make(&panel, scratch, picture->map, picture->space, picture->shown) ||
        !legend_make(&legend, &panel, 1, scratch)) {
        return;
    }
    box2 box = panel_box(&panel);
    for (size_t i = 0; i < picture->marks.count; i++) {
        const struct page_mark *mark = &picture->marks.items[i];
        box = mark->is_far_end ? box : box_join(box, mark->focus);
    }
    struct page_figure figure = {
        page, canvas_fit(out, tiles, box, panel.y_up, legend_area(&legend, 1)), .scratch = scratch};
    const struct canvas *canvas = &figure.canvas;
    fprintf(out, "<noscript id=\"picture-%zu\"><figure data-place=\"%s %s %.17g %.17g\">",
            picture->number, fixed_text(canvas->origin.x).text, fixed_text(canvas->origin.y).text,
            canvas->scale, canvas->y_up ? -canvas->scale : canvas->scale);
    put_caption(out, panel.title, picture->remark);
    xml_put(out, "<div class=\"stage\"><svg tabindex=\"0\" role=\"img\" aria-label=\"", panel.title,
            "\" " PANEL_STYLE);
    put_view(canvas, "viewBox", BOX_EMPTY, 0);
    fputs(">\n<g class=\"base\">\n", out);
    panel_draw(&panel, &legend, canvas, scratch);
    for (size_t i = 0; i < picture->sections.count; i++) {
        draw_section_target(canvas, picture->sections.items[i]);
    }
    fputs("</g>\n<g class=\"marks\">\n", out);
    for (size_t i = 0; i < picture->marks.count; i++) {
        draw_mark(&figure, &picture->marks.items[i], box);
    }
    fputs("</g>\n</svg></div>\n", out);
    put_legend(&figure, &legend);
    fputs("</figure></noscript>\n", out);
}

void page_write_figures(const struct page *page, FILE *out, struct arena *scratch)
{
    struct tile_store tiles = {0};
    for (size_t i = 0; i < page->pictures.count && !scratch->failed; i++) {
        struct arena_mark mark = arena_mark(scratch);
        put_figure(page, page->pictures.items[i], out, &tiles, scratch);
        arena_rewind(scratch, mark);
    }
    arena_free(&tiles.arena);
}
