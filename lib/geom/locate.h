/* Point location: is a point in the interior, on the boundary or in the exterior of a shape, as
 * OGC Simple Features defines them? Only cores count: a radius is left out. Nothing allocates.
 *
 * Areas use even-odd ray casting, O(n) in a small part; in an indexed one the ray visits only
 * edges near it, and may end at any point whose side is known. Degenerate cases go by symbolic
 * perturbation: "the point beside p" is p moved as crosses_ray() says, and lies on no edge.
 * Unlike in an OGC collection, a seam between two areas is interior. */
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
struct reference_point {
    vec2 point;
    bool filled;
};

/* Does the area hold the point just beside p? In a big one a reference point nearby, if one is
 * known, spares a long ray. */
bool part_fills_beside(const struct collide_shape *part, vec2 p,
                       const struct reference_point *known);

/* Turn about p, from that point toward +y, until just short of `direction` (its right side) or just
 * past it (its left side). Gives the sides that are reached by crossing the edge once. */
unsigned sides_across_edge(const vec2 edge[2], vec2 p, vec2 direction);

/* The sides of the direction from p that the shape's areas cover, just beside p. */
unsigned areas_cover_sides(const struct collide_shape *shape, vec2 p, vec2 direction);

/* Locates p in the union of the shape's areas, leaving out its lines and points. */
enum location areas_locate(const struct collide_shape *shape, vec2 p);

/* Locates p in the whole shape: areas decide where they cover it, else lines, else points. */
enum location shape_locate(const struct collide_shape *shape, vec2 p);
