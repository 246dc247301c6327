/* Writes shapes as SVG paths. Their numbers are pixels of the picture, to three places, because
 * renderers work in floats that could hold neither a far origin nor a tiny map. */
#pragma once

#include <stdio.h>

#include "geom/shape.h"

struct pen {
    FILE *out;
    vec2 origin;  /* the point at the top left */
    double scale; /* pixels a unit */
    bool y_up;
    double width, height; /* in pixels */
};

/* A pen for what lies in the box, which may be empty. The box takes up about `area` square pixels.
 */
struct pen pen_fit(FILE *out, box2 box, bool y_up, double area);

struct pixel {
    double x, y;
};

struct pixel pen_pixel(const struct pen *pen, vec2 point);

/* The short decimal of a number of pixels. */
struct fixed_text pixel_text(double pixels);

/* Path data for a run of points. */
void pen_trace(const struct pen *pen, struct ring run, bool closed);

/* A dot, `width` pixels across, in the colour of the stroke. `title` may be NULL. */
void pen_dot(const struct pen *pen, vec2 at, int width, const char *title);

/* An element for each part of the shape, in the style of the element round it. */
void pen_part(const struct pen *pen, const struct collide_shape *part);
void pen_shape(const struct pen *pen, const struct collide_shape *shape);

/* Covers what lies within that distance of the shape, in the colours of the element round it. */
void pen_reach(const struct pen *pen, const struct collide_shape *shape, int64_t distance);

/* Guesses how wide the text is in the picture's font. */
double text_width(const char *text);
