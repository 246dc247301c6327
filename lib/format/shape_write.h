/* Writes shapes as text that reads back. */
#pragma once

#include <stdio.h>

#include "geom/shape.h"

/* As [x,y] and [minx,miny,maxx,maxy]; an empty box is null. */
void write_vec_json(FILE *out, vec2 p);
void write_box_json(FILE *out, box2 box);

void write_shape_json(FILE *out, const struct collide_shape *shape);

/* These formats have nothing round, so circles and capsules become polygons, made in scratch. */
void write_shape_wkt(FILE *out, const struct collide_shape *shape, struct arena *scratch);
void write_shape_geojson(FILE *out, const struct collide_shape *shape, struct arena *scratch);
