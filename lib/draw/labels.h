/* Names written on a panel, by greedy label placement: each has one candidate position, and is left
 * out if it would overlap an earlier one. O(n^2) for n labels, of which there are few. */
#pragma once

#include "draw/svg_path.h"

enum {
    MAX_LABELS = 300
};

struct text_label {
    const char *text;
    struct pixel at;
    double drop; /* from `at` down to the baseline, in heights of the font */
    double width;
    bool drawn;
};

struct label_set {
    const struct canvas *canvas;
    struct text_label list[MAX_LABELS];
    size_t count;
};

/* These add a label, whose text must live until labels_draw(). A level's goes at the top of its
 * box, and a shape's inside it where it fits, or else above it. */
void label_level(struct label_set *labels, box2 box, const char *text);
void label_shape(struct label_set *labels, const struct collide_shape *shape, const char *text);

/* Adds a label above or below the shape, which must not be empty. */
void label_outside(struct label_set *labels, const struct collide_shape *shape, bool below,
                   const char *text);

void labels_draw(struct label_set *labels);
