/* What can stop a rect in a region of a shape: whole rects, the edges of other areas, lines and
 * points. Under the even-odd rule an edge that is traced twice bounds nothing, so the edges of each
 * area are sorted by line and cancelled in pairs, in O(k log k) for k edges in the region.
 * A line or point always counts, even on such an edge, where `overlaps` takes it for boundary. */
#pragma once

#include "geom/shape_iter.h"

struct wall {
    vec2 a, b;   /* the ends of an edge or the corners of a rect, the lesser first */
    bool is_box; /* it fills the box round those: a rect, an axis-aligned edge or a point */
};

struct walls {
    ARRAY(struct wall) list;
    const struct rtree *tree;
};

/* Gives the walls of the parts that have no radius, in the arena. They are right within the probe.
 * Fails when memory runs out. */
bool walls_collect(struct arena *arena, const struct collide_shape *shape, struct probe probe,
                   struct walls *out);
