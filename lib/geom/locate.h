/* Where a point stands in a shape. Only cores count: a radius is left out. Nothing allocates. */
#pragma once

#include "geom/shape.h"

enum location {
    EXTERIOR,
    BOUNDARY,
    INTERIOR,
};

/* Seen along a direction, with y up. */
enum {
    SIDE_LEFT = 1,
    SIDE_RIGHT = 2,
    BOTH_SIDES = SIDE_LEFT | SIDE_RIGHT
};

/* BOUNDARY on any edge of the part, else INTERIOR within an area. */
enum location part_locate(const struct collide_shape *part, vec2 p);

/* A point, and whether an area holds the one just beside it, where crosses_ray() starts. */
struct landmark {
    vec2 point;
    bool filled;
};

/* Does the area hold the point just beside p? In a big one a landmark nearby, if one is known,
 * spares a long ray. */
bool part_fills_beside(const struct collide_shape *part, vec2 p, const struct landmark *known);

/* Turn about p, from that point toward +y, until just short of `direction` (its right side) or just
 * past it (its left side). Gives the sides that are reached by crossing the edge once. */
unsigned sides_across_edge(const vec2 edge[2], vec2 p, vec2 direction);

/* In the union of the shape's areas. */
enum location areas_locate(const struct collide_shape *shape, vec2 p);

/* In the whole shape: its areas decide where they cover p, else its lines, else its points. */
enum location shape_locate(const struct collide_shape *shape, vec2 p);
