/* One page that needs no other file: the findings, beside a figure for each space. Users' text
 * stands only in the markup, never in the script. */
#include "report/findings.h"

#include <assert.h>
#include <math.h>

#include "base/escape.h"
#include "check/fingerprint.h"
#include "draw/item_batch.h"
#include "draw/legend.h"
#include "report/common.h"
#include "report/related.h"
#include "report/related_marks.h"

/* The build makes these from report.css and report.js. */
extern const char report_css[], report_js[];

#define VIEW_MARGIN 24.0        /* pixels round a whole map */
#define LEAST_VIEW 200.0        /* units of a level that show round a small finding */
#define LEAST_VIEW_PIXELS 300.0 /* the same, where the whole map has few units */
#define GAPS_IN_A_VIEW 50.0

/* A map's findings in one space, by their positions in the map's list. */
typedef ARRAY(size_t) position_array;

static void put_head(FILE *out, const struct outcome *outcome)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<title>collide: ",
          out);
    write_summary(out, outcome);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n", report_css);
}

/* It is a link when the page draws the map in which it lies. */
static void list_related(FILE *out, const struct finding *finding, const struct related_mark *mark)
{
    const char *severity = severity_names[finding->severity];
    struct fingerprint_text fingerprint = fingerprint_text(finding->fingerprint);
    if (!mark) {
        fprintf(out, "<p class=\"related %s\">", severity);
    } else {
        fprintf(out, "<a class=\"related %s\" href=\"#related-%s\" ", severity, fingerprint.text);
        if (mark->has_point) {
            fprintf(out, "data-shows=\"r%s\">", fingerprint.text);
        } else {
            fprintf(out, "data-shows=\"m%zu-%zu\">", mark->map, mark->space);
        }
    }
    xml_put(out, "related place: ", finding->related->file, related_suffix(finding->related).text);
    fputs(mark ? "</a>\n" : "</p>\n", out);
}

static void list_finding(FILE *out, const struct finding *finding, size_t m, size_t i)
{
    const char *severity = severity_names[finding->severity];
    fprintf(out, "<a class=\"%s\" href=\"#finding-%s\" data-shows=\"f%zu-%zu\"><b>%s</b> ",
            severity, fingerprint_text(finding->fingerprint).text, m, i, severity);
    escape_xml(out, finding->rule->name);
    xml_put(out, "<span>", finding->message, "</span>");
    if (finding->rule->help) {
        xml_put(out, "<i>", finding->rule->help, "</i>");
    }
    xml_put(out, "<small>", finding->file, ":");
    fprintf(out, "%zu</small></a>\n", finding->line);
}

static size_t count_spaces(const struct checked_map *map)
{
    return map->map && map->map->spaces.count > 0 ? map->map->spaces.count : 1;
}

/* Sorts the findings by space; a map that was not kept counts as one. NULL without memory. */
static position_array *group_findings(const struct checked_map *map, struct arena *arena)
{
    position_array *groups = ARENA_NEW(arena, position_array, count_spaces(map));
    for (size_t i = 0; groups && i < map->findings.count; i++) {
        size_t space = map->map ? map->findings.items[i].space : 0;
        assert(space < count_spaces(map));
        if (!ARRAY_PUSH_IN(arena, &groups[space], i)) {
            return NULL;
        }
    }
    return groups;
}

static void list_space(FILE *out, const struct checked_map *map, size_t m, size_t s,
                       const position_array *group, const struct related_marks *marks)
{
    fprintf(out, "<a class=\"map\" href=\"#map-%zu-%zu\" data-shows=\"m%zu-%zu\">", m + 1, s + 1, m,
            s);
    escape_xml(out, map->file);
    if (count_spaces(map) > 1 && map->map->spaces.items[s]->name) {
        xml_put(out, ": ", map->map->spaces.items[s]->name, "");
    }
    fputs(group->count > 0 ? "</a>\n" : "<small>no findings</small></a>\n", out);
    for (size_t i = 0; i < group->count; i++) {
        const struct finding *finding = &map->findings.items[group->items[i]];
        list_finding(out, finding, m, group->items[i]);
        if (finding->related) {
            list_related(out, finding, related_mark_of(marks, finding));
        }
    }
}

/* An attribute with a viewBox round the box, at least `least` pixels a side; for an empty box, the
 * whole map. */
static void put_view(FILE *out, const char *attribute, const struct canvas *canvas, box2 box,
                     double least)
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
    fprintf(out, " %s=\"%s %s %s %s\"", attribute, pixel_text(a.x - margin).text,
            pixel_text(fmin(a.y, b.y) - margin).text, pixel_text(b.x - a.x + 2 * margin).text,
            pixel_text(fabs(b.y - a.y) + 2 * margin).text);
}

static double least_view(const struct canvas *canvas)
{
    return fmin(LEAST_VIEW * canvas->scale, LEAST_VIEW_PIXELS);
}

/* What a click shows. For a gap between two items that is the gap, however long they are. */
static void put_focus(const struct canvas *canvas, const struct finding *finding)
{
    double least = least_view(canvas);
    box2 box = finding->has_point ? (box2){finding->point, finding->point} : BOX_EMPTY;
    if (finding->has_point && finding->has_amount && finding->item_count == 2) {
        double gap = fixed_to_double(finding->amount) * canvas->scale;
        least = fmax(4 * gap, fmin(least, GAPS_IN_A_VIEW * gap));
    } else {
        for (size_t i = 0; i < finding->item_count; i++) {
            box = box_join(box, finding->items[i].box);
        }
    }
    for (size_t i = 0; i < finding->route_count; i++) {
        box = box_join(box, (box2){finding->route[i], finding->route[i]});
    }
    put_view(canvas->out, "data-view", canvas, box, least);
}

static void draw_items_at_fault(const struct canvas *canvas, const struct space *space,
                                const struct finding *finding, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    ref_array refs = {0};
    for (size_t i = 0; i < finding->item_count; i++) {
        if (finding->items[i].ref != NO_ITEM) {
            (void)ARRAY_PUSH_IN(scratch, &refs, finding->items[i].ref);
        }
    }
    panel_draw_items(canvas, space, refs.items, refs.count, scratch);
    arena_rewind(scratch, mark);
}

static void draw_point(const struct canvas *canvas, vec2 point)
{
    fputs("<g class=\"halo\">", canvas->out);
    svg_dot(canvas, point, 36, NULL);
    fputs("</g><g class=\"dot\">", canvas->out);
    svg_dot(canvas, point, 7, NULL);
    fputs("</g>", canvas->out);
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

/* The style sheet hides each until it is chosen, as it is no fault of the map that it lies in. */
static void draw_related(const struct canvas *canvas, box2 map, related_mark_array marks)
{
    for (size_t i = 0; i < marks.count; i++) {
        const struct related_mark *mark = &marks.items[i];
        if (!mark->has_point) {
            continue;
        }
        fprintf(canvas->out, "<g id=\"r%s\" class=\"related %s\"",
                fingerprint_text(mark->finding->fingerprint).text,
                severity_names[mark->finding->severity]);
        put_view(canvas->out, "data-view", canvas, box_to_map(mark->point, map),
                 least_view(canvas));
        xml_put(canvas->out, "><title>", mark->finding->message, "</title>");
        draw_point(canvas, mark->point);
        fputs("</g>\n", canvas->out);
    }
}

static void draw_finding(const struct canvas *canvas, const struct space *space,
                         const struct finding *finding, size_t m, size_t i, struct arena *scratch)
{
    FILE *out = canvas->out;
    fprintf(out, "<g id=\"f%zu-%zu\" class=\"finding %s\"", m, i,
            severity_names[finding->severity]);
    put_focus(canvas, finding);
    xml_put(out, "><title>", finding->message, "</title>");
    fputs("<g class=\"others\" pointer-events=\"none\">", out);
    panel_draw_items(canvas, space, finding->others, finding->other_count, scratch);
    fputs("</g>", out);
    draw_items_at_fault(canvas, space, finding, scratch);
    if (finding->route_count > 0) {
        fputs("<path class=\"route\" d=\"", out);
        svg_path_data(canvas, (struct ring){finding->route, finding->route_count}, false);
        fputs("\"/>", out);
    }
    if (finding->has_point) {
        draw_point(canvas, finding->point);
    }
    fputs("</g>\n", out);
}

static void put_legend(FILE *out, const struct legend *legend)
{
    fputs("<div class=\"legend\">", out);
    for (const struct legend_key *key = legend->keys; key < legend->keys + legend->count; key++) {
        fprintf(out, "<span><i style=\"background:%s%s;color:%s%s\"", key->fill,
                key->cells ? "cc" : "59", key->stroke, *key->dashes ? ";border-style:dashed" : "");
        xml_put(out, "></i>", key->text, "</span>");
    }
    fputs("</div>", out);
}

/* Where the rules name some cells, the other cells are scenery, and would be mistaken for walls.
 * Gives NULL for everything. */
static const struct selector *choose_shown(const struct selector *subjects,
                                           const struct space *space, struct arena *scratch)
{
    struct selection named;
    struct selection_cursor cursor = {0};
    item_ref ref;
    bool ok = selection_make(&named, scratch, space, subjects, NULL);
    while (ok && selection_next(&named, &cursor, scratch, &ref)) {
        if (space_item_unshaped(space, ref).attributes->kind == KIND_CELL) {
            return subjects;
        }
    }
    return NULL;
}

static void draw_space(FILE *out, const struct outcome *outcome, size_t m, size_t s,
                       const position_array *group, const struct related_marks *marks,
                       struct tile_store *tiles, struct arena *scratch)
{
    const struct checked_map *map = &outcome->maps[m];
    const struct space *space = map->map->spaces.items[s];
    const struct selector *shown = choose_shown(&outcome->subjects, space, scratch);
    struct panel panel;
    struct legend legend;
    if (!panel_make(&panel, scratch, map->map, s, shown) ||
        !legend_make(&legend, &panel, 1, scratch)) {
        return;
    }
    struct canvas canvas =
        canvas_fit(out, tiles, panel_box(&panel), panel.y_up, legend_area(&legend, 1));
    fprintf(out, "<figure id=\"m%zu-%zu\" data-place=\"%s %s %.17g %.17g\"", m, s,
            fixed_text(canvas.origin.x).text, fixed_text(canvas.origin.y).text, canvas.scale,
            canvas.y_up ? -canvas.scale : canvas.scale);
    put_view(out, "data-view", &canvas, BOX_EMPTY, 0);
    xml_put(out, "><figcaption><b>", panel.title, "</b>");
    fputs("<output></output><button>Whole map</button></figcaption>\n<svg " PANEL_STYLE, out);
    put_view(out, "viewBox", &canvas, BOX_EMPTY, 0);
    fputs(">\n", out);
    panel_draw(&panel, &legend, &canvas, scratch);
    for (size_t i = 0; i < group->count; i++) {
        draw_finding(&canvas, space, &map->findings.items[group->items[i]], m, group->items[i],
                     scratch);
    }
    draw_related(&canvas, panel_box(&panel), related_marks_in(marks, m, s));
    fputs("</svg>\n", out);
    put_legend(out, &legend);
    fputs("</figure>\n", out);
}

/* Lists or draws each space: first all with findings, and then the rest. */
static void put_spaces(FILE *out, const struct outcome *outcome, const struct related_marks *marks,
                       bool draw, struct arena *scratch)
{
    struct tile_store tiles = {0};
    for (int clean = 0; clean < 2; clean++) {
        for (size_t m = 0; m < outcome->map_count && !scratch->failed; m++) {
            const struct checked_map *map = &outcome->maps[m];
            struct arena_mark mark = arena_mark(scratch);
            const position_array *groups = group_findings(map, scratch);
            for (size_t s = 0; groups && s < count_spaces(map); s++) {
                if ((groups[s].count == 0) != clean || (clean && map->error)) {
                    continue;
                }
                if (!draw) {
                    list_space(out, map, m, s, &groups[s], marks);
                } else if (map->map && s < map->map->spaces.count) {
                    draw_space(out, outcome, m, s, &groups[s], marks, &tiles, scratch);
                }
            }
            arena_rewind(scratch, mark);
        }
    }
    arena_free(&tiles.arena);
}

bool report_html(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct related_marks marks = {0};
    if (!related_marks_find(&marks, outcome)) {
        return arena_finish(&marks.arena, err);
    }
    struct arena scratch = {0};
    const char *passing = outcome->counts[SEVERITY_WARNING] > 0 ? "warning" : "clean";
    put_head(out, outcome);
    fprintf(out, "<body>\n<nav>\n<header class=\"%s\"><h1>collide check</h1><p>",
            outcome_passes(outcome) ? passing : "error");
    write_summary(out, outcome);
    fputs("</p></header>\n"
          "<p id=\"gone\" role=\"alert\" hidden><b>The finding that this link names is gone.</b> "
          "It has been fixed or put in the baseline, or this run did not check for it.</p>\n",
          out);
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        xml_put(out, "<p class=\"failure error\"><b>", failure.title, "</b>");
        xml_put(out, "<span>", failure.message, "</span></p>\n");
    }
    put_spaces(out, outcome, &marks, false, &scratch);
    fputs("</nav>\n<main>\n", out);
    put_spaces(out, outcome, &marks, true, &scratch);
    arena_free(&marks.arena);
    fprintf(out, "</main>\n<script>\n%s</script>\n</body>\n</html>\n", report_js);
    return arena_finish(&scratch, err);
}
