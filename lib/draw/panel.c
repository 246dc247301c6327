#include "draw/panel.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/escape.h"
#include "base/path.h"
#include "draw/item_batch.h"
#include "draw/labels.h"
#include "draw/legend.h"
#include "map/describe.h"
#include "map/physics.h"

bool panel_make(struct panel *panel, struct arena *arena, const struct map *map, size_t space,
                const struct selector *selector)
{
    assert(space < map->spaces.count);
    const char *name = map->spaces.count > 1 ? map->spaces.items[space]->name : NULL;
    *panel = (struct panel){.y_up = map->y_up};
    const char *file = space_file(map, map->spaces.items[space]);
    panel->title = name ? arena_printf(arena, "%s: %s", file, name) : file;
    struct panel_items shown = {0};
    return panel->title &&
           selection_make(&shown.items, arena, map->spaces.items[space], selector, NULL) &&
           ARRAY_PUSH_IN(arena, &panel->sources, shown);
}

/* The selection's box, which the half planes of a Godot scene do not widen. */
static box2 finite_box(const struct selection *items)
{
    box2 box = BOX_EMPTY;
    for (size_t i = 0; i < items->entries.count; i++) {
        const struct item *entry = selection_entry(items, i);
        box = box_join(box, entry->shape ? item_finite_shape(entry)->box : entry->grid->box);
    }
    return box;
}

box2 panel_box(const struct panel *panel)
{
    box2 box = BOX_EMPTY;
    for (size_t i = 0; i < panel->sources.count; i++) {
        box = box_join(box, finite_box(&panel->sources.items[i].items));
    }
    const struct space *space = panel->sources.count ? panel->sources.items[0].items.space : NULL;
    for (size_t i = 0; space && i < space->levels.count; i++) {
        const struct collide_shape *area = space->levels.items[i]->area;
        box = area ? box_join(box, area->box) : box;
    }
    for (size_t i = 0; i < panel->overlays.count; i++) {
        const struct overlay *overlay = &panel->overlays.items[i];
        if (!shape_is_empty(overlay->shape)) {
            box = box_join(box, box_grow(overlay->shape->box, overlay->margin));
        }
    }
    return box;
}

/* Draws some items of the space, with cells merged, in the style of the element round them. */
static void draw_items(const struct canvas *canvas, const struct space *space, const item_ref *refs,
                       size_t count, struct arena *scratch)
{
    struct item_batch batch = {.canvas = canvas, .space = space, .scratch = scratch};
    for (size_t i = 0; i < count; i++) {
        item_batch_add(&batch, refs[i]);
    }
    item_batch_end(&batch);
}

/* The stroke goes under the fill, which so hides the edges that remain where tiles overlap. */
static void begin_cells(const struct canvas *canvas, const struct legend_key *key, box2 cell)
{
    double size = fixed_to_double(box_longer_side(cell));
    fprintf(canvas->out,
            "<g class=\"cells\" fill=\"%s\" stroke=\"%s\"%s stroke-width=\"%s\" "
            "paint-order=\"stroke\" opacity=\"0.8\">",
            key->fill, key->stroke, key->dashes,
            pixel_text(fmin(2, fmax(0.5, size * canvas->scale / 4))).text);
    xml_put(canvas->out, "<title>", key->text, "</title>");
}

static void draw_cells(const struct canvas *canvas, const struct selection *items,
                       const struct legend *legend, const struct legend_key *key,
                       struct arena *scratch)
{
    struct item_batch batch = {.canvas = canvas, .space = items->space, .scratch = scratch};
    struct selection_cursor cursor = {0};
    const struct attributes *last = NULL;
    bool wanted = false;
    bool begun = false;
    for (item_ref ref; selection_next(items, &cursor, scratch, &ref);) {
        const struct attributes *attributes = space_item_unshaped(items->space, ref).attributes;
        if (attributes != last) {
            wanted = legend_find(legend, attributes) == key;
            last = attributes;
        }
        if (wanted && !begun) {
            begin_cells(canvas, key, space_item_box(items->space, ref));
            begun = true;
        }
        if (wanted) {
            item_batch_add(&batch, ref);
        }
    }
    item_batch_end(&batch);
    fputs(begun ? "</g>\n" : "", canvas->out);
}

/* An item that is no cell. */
struct drawn_item {
    struct item item;
    double size;
    size_t position;
};

typedef ARRAY(struct drawn_item) object_array;

/* Small ones go on top, where they can be seen and pointed at. */
static int compare_objects(const void *a, const void *b)
{
    const struct drawn_item *first = a;
    const struct drawn_item *second = b;
    int order = COMPARE(second->size, first->size);
    return order ? order : COMPARE(first->position, second->position);
}

static void list_objects(const struct selection *items, object_array *objects,
                         struct arena *scratch)
{
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(items, &cursor, scratch, &ref);) {
        struct item item = space_item_unshaped(items->space, ref);
        if (item.attributes->kind == KIND_CELL || shape_is_empty(item.shape)) {
            continue;
        }
        vec2 sides = vec_sub(item.shape->box.max, item.shape->box.min);
        struct drawn_item object = {item, (double)sides.x * (double)sides.y, objects->count};
        if (!ARRAY_PUSH(objects, object)) {
            scratch->failed = true;
        }
    }
}

/* A half plane reaches far beyond the canvas, and an inner <svg> cuts it off there. */
static void draw_within_canvas(const struct canvas *canvas, const struct item *item)
{
    bool is_unbounded = item->attributes->physics && item->attributes->physics->finite;
    if (is_unbounded) {
        fprintf(canvas->out, "<svg width=\"%s\" height=\"%s\">", pixel_text(canvas->width).text,
                pixel_text(canvas->height).text);
    }
    svg_shape(canvas, item->shape);
    fputs(is_unbounded ? "</svg>" : "", canvas->out);
}

static void draw_objects(const struct canvas *canvas, const object_array *objects,
                         const struct legend *legend, struct arena *scratch)
{
    fputs("<g class=\"objects\" fill-opacity=\"0.3\" stroke-width=\"1.25\">\n", canvas->out);
    for (size_t i = 0; i < objects->count; i++) {
        const struct item *item = &objects->items[i].item;
        const struct legend_key *key = legend_find(legend, item->attributes);
        struct arena_mark mark = arena_mark(scratch);
        bool is_dot = item->shape->type == SHAPE_POINT; /* which dashes could erase */
        /* Tile objects are mostly scenery, stacked deep. */
        fprintf(canvas->out, "<g fill=\"%s\" stroke=\"%s\"%s%s>", key->fill, key->stroke,
                is_dot ? "" : key->dashes,
                item->attributes->kind == KIND_TILE ? " fill-opacity=\"0.15\"" : "");
        xml_put(canvas->out, "<title>", item_describe(item, false, scratch), "</title>");
        draw_within_canvas(canvas, item);
        fputs("</g>\n", canvas->out);
        arena_rewind(scratch, mark);
    }
    fputs("</g>\n", canvas->out);
}

static void draw_levels(const struct canvas *canvas, const struct space *space)
{
    fputs("<g class=\"levels\" fill=\"#fafaf8\" stroke=\"#9ca3af\">", canvas->out);
    for (size_t i = 0; i < space->levels.count; i++) {
        if (space->levels.items[i]->area) {
            svg_shape(canvas, space->levels.items[i]->area);
        }
    }
    fputs("</g>\n", canvas->out);
}

static void draw_overlay(const struct canvas *canvas, const struct overlay *overlay)
{
    const char *color = overlay->holds ? COLOR_HOLDS : COLOR_FAILS;
    const char *fill = overlay->hollow ? "none" : color;
    if (overlay->margin > 0) {
        fprintf(canvas->out,
                "<g class=\"margin\" fill=\"%s\" stroke=\"%s\" opacity=\"0.2\" "
                "pointer-events=\"none\">",
                fill, color);
        svg_margin(canvas, overlay->shape, overlay->margin);
        fputs("</g>\n", canvas->out);
    }
    fprintf(canvas->out, "<g fill=\"%s\" stroke=\"%s\" fill-opacity=\"0.45\" stroke-width=\"3\">",
            fill, color);
    xml_put(canvas->out, "<title>", overlay->name ? overlay->name : "", "</title>");
    svg_shape(canvas, overlay->shape);
    fputs("</g>\n", canvas->out);
}

static void draw_answers(const struct canvas *canvas, const struct panel *panel,
                         struct arena *scratch)
{
    for (size_t i = 0; i < panel->sources.count; i++) {
        const struct panel_items *shown = &panel->sources.items[i];
        if (shown->marked.count > 0) {
            fputs("<g class=\"marked\" fill=\"" COLOR_HOLDS "\" stroke=\"" COLOR_HOLDS "\" "
                  "fill-opacity=\"0.3\" stroke-width=\"2.5\" pointer-events=\"none\">",
                  canvas->out);
            draw_items(canvas, shown->items.space, shown->marked.items, shown->marked.count,
                       scratch);
            fputs("</g>\n", canvas->out);
        }
    }
    for (size_t i = 0; i < panel->overlays.count; i++) {
        draw_overlay(canvas, &panel->overlays.items[i]);
    }
    if (panel->contacts.count > 0) {
        fputs("<g class=\"spots\" stroke=\"" COLOR_CONTACT "\">\n", canvas->out);
        for (size_t i = 0; i < panel->contacts.count; i++) {
            svg_dot(canvas, panel->contacts.items[i].at, 6, panel->contacts.items[i].text);
            putc('\n', canvas->out);
        }
        fputs("</g>\n", canvas->out);
    }
}

static void draw_labels(const struct canvas *canvas, const struct panel *panel,
                        const object_array *objects, const struct legend *legend)
{
    struct label_set labels = {.canvas = canvas};
    const struct space *space = panel->sources.count ? panel->sources.items[0].items.space : NULL;
    for (size_t i = 0; i < panel->overlays.count; i++) {
        const struct overlay *overlay = &panel->overlays.items[i];
        if (overlay->letter && !shape_is_empty(overlay->shape)) {
            label_outside(&labels, overlay->shape, i % 2 == 1, overlay->letter);
        }
    }
    for (size_t i = 0; space && space->levels.count > 1 && i < space->levels.count; i++) {
        const struct level *level = space->levels.items[i];
        if (level->area) {
            label_level(&labels, level->area->box,
                        level->name ? level->name : path_base(level->file));
        }
    }
    for (size_t i = 0; objects->count <= MAX_LABELS && i < objects->count; i++) {
        const struct item *item = &objects->items[i].item;
        const struct legend_key *key = legend_find(legend, item->attributes);
        const char *text =
            *item->attributes->name ? item->attributes->name : item->attributes->class_name;
        if (key->count == 1 || strcmp(text, key->detail) != 0) {
            label_shape(&labels, item->shape, text);
        }
    }
    labels_draw(&labels);
}

void panel_draw(const struct panel *panel, const struct legend *legend, const struct canvas *canvas,
                struct arena *scratch)
{
    tile_store_begin_panel(canvas->tiles);
    if (panel->sources.count > 0) {
        draw_levels(canvas, panel->sources.items[0].items.space);
    }
    object_array objects = {0};
    for (size_t i = 0; i < panel->sources.count; i++) {
        for (size_t k = 0; k < legend->count && legend->keys[k].cells; k++) {
            draw_cells(canvas, &panel->sources.items[i].items, legend, &legend->keys[k], scratch);
        }
        list_objects(&panel->sources.items[i].items, &objects, scratch);
    }
    ARRAY_SORT(&objects, compare_objects);
    if (!scratch->failed) {
        draw_objects(canvas, &objects, legend, scratch);
        draw_answers(canvas, panel, scratch);
        draw_labels(canvas, panel, &objects, legend);
    }
    free(objects.items);
}
