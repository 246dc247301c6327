/* The five orientations: where cells and objects lie on the screen. */
#pragma once

#include "format/document.h"
#include "geom/transform.h"
#include "load/tiled/model.h"

#define MAX_OUTLINE 8

/* Reads it from a map's root. */
bool layout_read(const struct json *doc, struct layout *out, struct collide_error *err);

/* From the coordinates that objects are stored in to the screen. */
struct affine layout_projection(const struct layout *layout);

/* Fails, without saying where, when the cells have no size or lie on one line. */
bool layout_lattice(const struct layout *layout, struct lattice *out, struct collide_error *err);

/* The move to the bottom left of the cell at the lattice's origin. */
struct affine layout_cell_corner(const struct layout *layout);

/* Moves to the centre of cell (0, 0). */
struct affine layout_cell_centre(const struct layout *layout);

/* These give a figure whose points are in xy, which holds MAX_OUTLINE. The first is a cell's
 * diamond or hexagon, from its bottom left; the second the whole map on the screen. Each gives
 * false where there is no such thing. */
bool layout_cell_outline(const struct layout *layout, double *xy, struct figure *out);
bool layout_area(const struct layout *layout, double *xy, struct figure *out);
