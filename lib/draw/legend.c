#include "draw/legend.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "map/physics.h"

/* Orange, bright blue and red are kept for answers. Cells are paler, as they lie underneath. */
static const char *const item_colors[LEGEND_COLORS] = {
    "#7c3aed", "#15803d", "#e857b0", "#0e7490", "#854d0e",
    "#1e3a8a", "#84a10b", "#c026d3", "#14b8a6", "#374151",
};
static const char *const cell_colors[LEGEND_COLORS][2] = {
    {"#cbd2dc", "#64748b"}, {"#c5dfb4", "#5f8a48"}, {"#e3cfa8", "#967634"}, {"#cfc3ea", "#7560ab"},
    {"#a9dbd8", "#3d8a86"}, {"#eebfcd", "#a85a72"}, {"#e6e49c", "#8b8927"}, {"#aec6ee", "#4c6ea8"},
    {"#c9aa9b", "#7d5644"}, {"#9aa59b", "#4a554b"},
};

/* For each round of the colours. */
static const char *const dashes[LEGEND_KEYS / LEGEND_COLORS] = {
    "",
    " stroke-dasharray=\"3 3\"",
    " stroke-dasharray=\"0.5 2.5\"",
    " stroke-dasharray=\"6 2.5 0.5 2.5\"",
};

/* Stands for all layers that come after the keys have run out. */
static const char other_layers[] = "other layers";

/* The layer of a Godot node is its parent, which says less than its class. */
static bool is_node(const struct attributes *attributes)
{
    return attributes->physics && attributes->kind != KIND_CELL;
}

static const char *layer_of(const struct attributes *attributes)
{
    return is_node(attributes) ? "" : attributes->layer->name;
}

static const char *detail_of(const struct legend *legend, const struct attributes *attributes)
{
    if (is_node(attributes) && legend->item_detail != DETAIL_CLASS_OR_NAME) {
        return attributes->class_name;
    }
    enum legend_detail detail =
        attributes->kind == KIND_CELL ? legend->cell_detail : legend->item_detail;
    if (detail == DETAIL_NONE) {
        return "";
    }
    /* One layer of a Godot scene holds both walls and scenery. */
    if (attributes->kind == KIND_CELL && attributes->physics && !attributes->physics->solid) {
        return attributes->physics->one_way ? "one-way" : "not solid";
    }
    bool by_class =
        detail == DETAIL_CLASS || (detail == DETAIL_CLASS_OR_NAME && *attributes->class_name);
    return by_class ? attributes->class_name : attributes->name;
}

const struct legend_key *legend_find(const struct legend *legend,
                                     const struct attributes *attributes)
{
    const char *detail = detail_of(legend, attributes);
    const struct legend_key *rest = NULL;
    for (const struct legend_key *key = legend->keys; key < legend->keys + legend->count; key++) {
        if (key->cells != (attributes->kind == KIND_CELL)) {
            continue;
        }
        if (key->layer == other_layers) {
            rest = key;
        } else if (text_equal(key->layer, layer_of(attributes)) &&
                   text_equal(key->detail, detail)) {
            return key;
        }
    }
    return rest;
}

static size_t count_keys(const struct legend *legend, bool cells)
{
    size_t count = 0;
    for (size_t i = 0; i < legend->count; i++) {
        count += legend->keys[i].cells == cells;
    }
    return count;
}

/* Counts the item. When colours run out it settles for less detail, and gives false. */
static bool count_item(struct legend *legend, const struct attributes *attributes)
{
    const struct legend_key *key = legend_find(legend, attributes);
    if (!key) {
        bool cells = attributes->kind == KIND_CELL;
        enum legend_detail *detail = cells ? &legend->cell_detail : &legend->item_detail;
        size_t keys = count_keys(legend, cells) + 1;
        if (keys > LEGEND_COLORS && *detail != DETAIL_NONE) {
            (*detail)--;
            return false;
        }
        bool is_last = keys == LEGEND_KEYS;
        key = &legend->keys[legend->count];
        legend->keys[legend->count++] =
            (struct legend_key){.layer = is_last ? other_layers : layer_of(attributes),
                                .detail = is_last ? "" : detail_of(legend, attributes),
                                .cells = cells};
    }
    legend->keys[key - legend->keys].count++;
    legend->items++;
    return true;
}

static bool count_panels(struct legend *legend, const struct panel *panels, size_t count,
                         struct arena *scratch)
{
    legend->count = 0;
    legend->items = 0;
    for (const struct panel *panel = panels; panel < panels + count; panel++) {
        for (size_t i = 0; i < panel->sources.count; i++) {
            const struct selection *items = &panel->sources.items[i].items;
            struct selection_cursor cursor = {0};
            for (item_ref ref; selection_next(items, &cursor, scratch, &ref);) {
                if (!count_item(legend, space_item_unshaped(items->space, ref).attributes)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Drawn in this order, a layer cannot hide a sparser one. */
static int compare_keys(const void *a, const void *b)
{
    const struct legend_key *first = a;
    const struct legend_key *second = b;
    int order = COMPARE(second->cells, first->cells);
    if (order == 0 && first->cells) {
        order = COMPARE(second->count, first->count);
    }
    order = order ? order : strcmp(first->layer, second->layer);
    return order ? order : strcmp(first->detail, second->detail);
}

bool legend_make(struct legend *legend, const struct panel *panels, size_t count,
                 struct arena *arena)
{
    *legend = (struct legend){.cell_detail = DETAIL_CLASS, .item_detail = DETAIL_CLASS_OR_NAME};
    while (!count_panels(legend, panels, count, arena)) {
        /* Each failure has lowered the detail, so this ends. */
    }
    qsort(legend->keys, legend->count, sizeof *legend->keys, compare_keys);
    size_t rank = 0; /* among the keys of cells, or among the others */
    for (size_t i = 0; i < legend->count; i++) {
        struct legend_key *key = &legend->keys[i];
        rank = i > 0 && legend->keys[i - 1].cells == key->cells ? rank + 1 : 0;
        size_t round = rank / LEGEND_COLORS;
        size_t color = rank % LEGEND_COLORS;
        /* The outline of cells is too thin for dashes alone to tell them apart. */
        key->fill = key->cells ? cell_colors[color][round % 2] : item_colors[color];
        key->dashes = dashes[round];
        legend->repeats |= round > 0;
        key->stroke = key->cells ? cell_colors[color][1] : item_colors[color];
        const char *joint = *key->layer && *key->detail ? ": " : "";
        key->text = arena_printf(arena, "%s%s%s (%zu)", key->layer, joint,
                                 *key->layer || *key->detail ? key->detail : "items", key->count);
    }
    return !arena->failed;
}

double legend_area(const struct legend *legend, size_t panels)
{
    assert(panels > 0);
    double whole = legend->items <= 10 ? 300e3 : 700e3;
    double dense = 16.0 * (double)legend->items / (double)panels; /* 4 x 4 pixels an item */
    return fmax(whole / fmin(4, (double)panels), dense);
}
