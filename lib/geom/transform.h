/* Affine maps, and the step from a shape as it is written, in doubles, to one in fixed point. */
#pragma once

#include "geom/shape.h"

/* Maps (x, y) to (xx x + xy y + dx, yx x + yy y + dy). */
struct affine {
    double xx, xy, yx, yy, dx, dy;
};

static inline struct affine affine_move(double dx, double dy)
{
    return (struct affine){1, 0, 0, 1, dx, dy};
}

static inline struct affine affine_scale(double sx, double sy)
{
    return (struct affine){sx, 0, 0, sy, 0, 0};
}

/* About the origin, turning +x toward +y. Quarter turns are exact. */
struct affine affine_turn(double degrees);

/* The map that applies `first`, and then `second`. */
struct affine affine_then(struct affine first, struct affine second);

/* A shape before it is placed. xy holds x and y of each of `count` points:
 *   point, circle, ellipse   one, the centre
 *   line, capsule            two
 *   rect                     two opposite corners
 *   polyline, polygon        any number; with none the shape is empty */
struct figure {
    enum shape_type type; /* not a group */
    const double *xy;
    size_t count;
    const size_t *ring_sizes; /* of a polygon with holes; else NULL */
    size_t rings;
    double rx, ry; /* the radii of an ellipse; rx is the radius of a circle or capsule */
};

/* Maps the figure, and rounds each coordinate once. Fails on a negative radius, a number out of
 * range, too many vertices, or no memory. Sets *collapsed, if it is given, when the figure has a
 * size that rounding loses, and leaves it alone otherwise. */
const struct collide_shape *figure_place(struct arena *arena, const struct figure *figure,
                                         struct affine map, bool *collapsed,
                                         struct collide_error *err);

/* The warning for a figure that figure_place() reports as collapsed. */
#define COLLAPSED_WARNING "the shape has a size, but collapses on the grid of 1e-9"
