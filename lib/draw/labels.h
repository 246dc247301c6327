/* Names written on a panel, as far as there is room. */
#pragma once

#include "draw/svg_path.h"

enum {
    MOST_LABELS = 300
};

struct name_label {
    const char *text;
    struct pixel at;
    double drop; /* from `at` down to the baseline, in heights of the font */
    double width;
    bool drawn;
};

struct labels {
    const struct pen *pen;
    struct name_label list[MOST_LABELS];
    size_t count;
};

/* Earlier labels win the room. The text must live until labels_draw(). */
void label_level(struct labels *labels, box2 box, const char *text);
void label_shape(struct labels *labels, const struct collide_shape *shape, const char *text);

/* Above or below the shape, which may not be empty. */
void label_outside(struct labels *labels, const struct collide_shape *shape, bool below,
                   const char *text);

void labels_draw(struct labels *labels);
