/* Finds a vertex that a polygon states twice in a row. A shape drops the second when it is made, so
 * this looks at the figure. */
#pragma once

#include "geom/transform.h"

enum ring_closure {
    RING_CLOSES_ITSELF,  /* so a last vertex that equals the first is a repeat */
    RING_STATES_CLOSURE, /* by repeating its first vertex, as in WKT and GeoJSON */
};

/* Is the figure a polygon with such a vertex? If so, *at is where the map takes the first one. */
bool figure_repeats_vertex(const struct figure *figure, enum ring_closure closure,
                           struct affine map, vec2 *at);
