/* Writes shapes as SVG paths. Their numbers are pixels of the picture, to three places, because
 * renderers work in floats that could hold neither a far origin nor a tiny map. */
#pragma once

#include <stdio.h>

#include "geom/shape.h"

/* A stream, and the transform from the units of a map to its pixels. */
struct canvas {
    FILE *out;
    struct tile_store *tiles; /* of the document; see item_batch.h */
    vec2 origin;              /* the point at the top left */
    double scale;             /* pixels a unit */
    bool y_up;
    double width, height; /* in pixels */
};

/* A canvas on which the box, which may be empty, takes up about `area` square pixels. */
struct canvas canvas_fit(FILE *out, struct tile_store *tiles, box2 box, bool y_up, double area);

struct pixel {
    double x, y;
};

struct pixel canvas_pixel(const struct canvas *canvas, vec2 point);

/* The short decimal of a number of pixels. */
struct fixed_text pixel_text(double pixels);

/* Writes the value of a "d" attribute for a polyline of at least one point. */
void svg_path_data(const struct canvas *canvas, struct ring polyline, bool closed);

/* A dot, `width` pixels across, in the colour of the stroke. `title` may be NULL. */
void svg_dot(const struct canvas *canvas, vec2 at, int width, const char *title);

/* Write a path for one part, or for each part of a shape, in the style of the parent element. */
void svg_part(const struct canvas *canvas, const struct collide_shape *part);
void svg_shape(const struct canvas *canvas, const struct collide_shape *shape);

/* Strokes the shape so widely that it covers all within `distance`, in the parent's colours. */
void svg_margin(const struct canvas *canvas, const struct collide_shape *shape, int64_t distance);

/* Guesses how wide the text is in the picture's font. */
double svg_text_width(const char *text);
