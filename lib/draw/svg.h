/* A picture of shapes and maps as one SVG document. */
#pragma once

#include "draw/panel.h"

struct picture {
    ARRAY(struct panel) panels;
    const char *caption; /* what the orange and the blue mean; NULL when nothing was asked */
    bool holds;          /* the caption's colour */
};

/* Fails only when memory runs out. The caller looks for write errors on the stream. */
bool report_svg(FILE *out, const struct picture *picture, struct collide_error *err);
