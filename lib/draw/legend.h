/* Gives each layer of a picture a colour. While the colours last, the classes or names within a
 * layer get their own. */
#pragma once

#include "draw/panel.h"

enum {
    LEGEND_COLORS = 10, /* for cells, and as many again for other items */
    LEGEND_KEYS = 40
};

struct legend_key {
    const char *layer, *detail; /* either may be empty */
    bool cells;
    size_t count;
    const char *text; /* for the reader */
    const char *fill, *stroke;
    const char *dashes; /* an attribute, with a space before it; empty for a plain outline */
};

/* Tried from the last to the first. */
enum legend_detail {
    DETAIL_NONE,
    DETAIL_NAME,
    DETAIL_CLASS,
    DETAIL_CLASS_OR_NAME,
};

struct legend {
    struct legend_key keys[2 * LEGEND_KEYS];
    size_t count; /* the keys of cells come first, the fullest first */
    enum legend_detail cell_detail, item_detail;
    size_t items;
    bool repeats; /* some keys share a colour, and differ by their dashes */
};

/* Makes the keys for the items of `count` panels. Fails when memory runs out. */
bool legend_make(struct legend *legend, const struct panel *panels, size_t count,
                 struct arena *arena);

/* The key of an item on a panel that the legend was made for. */
const struct legend_key *legend_find(const struct legend *legend,
                                     const struct attributes *attributes);

/* How many square pixels a panel gets when the picture has `panels` of them, at least one. */
double legend_area(const struct legend *legend, size_t panels);
