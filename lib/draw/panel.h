/* A panel: one space as it is to be drawn, for an SVG picture or an HTML page. When memory runs
 * out, these functions set `failed` in the arena that they are given. */
#pragma once

#include "draw/svg_path.h"
#include "map/selection.h"

#define COLOR_HOLDS "rgb(255,150,0)"
#define COLOR_FAILS "rgb(0,150,255)"
#define COLOR_CONTACT "#d0021b"

/* What an element round panels must set for them. */
#define PANEL_STYLE                                                      \
    "font-family=\"sans-serif\" font-size=\"12\" fill-rule=\"evenodd\" " \
    "stroke-linecap=\"round\" stroke-linejoin=\"round\""

/* The items that one file gives to a panel. */
struct panel_items {
    struct selection items;
    ref_array marked; /* those that collide, in file order */
};

/* A shape drawn over the items, in the colour of an answer. */
struct overlay {
    const struct collide_shape *shape;
    const char *name;
    const char *letter; /* written beside it; may be NULL */
    int64_t margin;     /* drawn round it */
    bool hollow;        /* only its outline counts */
    bool holds;
};

/* A place where two things meet. */
struct contact_dot {
    vec2 at;
    const char *text;
};

struct panel {
    const char *title;
    bool y_up;
    ARRAY(struct panel_items) sources; /* the space's own items, and then those of other files */
    ARRAY(struct overlay) overlays;
    ARRAY(struct contact_dot) contacts;
};

struct legend;

/* Starts a panel with the space's items that the selector (NULL: any) matches. */
bool panel_make(struct panel *panel, struct arena *arena, const struct map *map, size_t space,
                const struct selector *selector);

/* The AABB of all that is drawn. */
box2 panel_box(const struct panel *panel);

/* Writes the panel's elements. The canvas must have been fitted to panel_box(). */
void panel_draw(const struct panel *panel, const struct legend *legend, const struct canvas *canvas,
                struct arena *scratch);
