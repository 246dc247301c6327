/* Cuts the plane between obstacle edges into trapezoids, and finds their connected components.
 * Points are in half steps. */
#pragma once

#include "base/limits.h"
#include "nav/obstacles.h"

#define NO_TRAPEZOID UINT32_MAX

/* A vertical opening between two trapezoids. An end on a slanted edge is rounded down. */
struct nav_portal {
    int64_t x, low, high;
    uint32_t left, right;
};

struct trapezoid_map {
    ARRAY(uint32_t) component_of; /* by trapezoid; a component is named by one of its trapezoids */
    uint32_t *trapezoid_of;       /* by sample */
    bool has_portals;
    ARRAY(struct nav_portal) portals;

    /* By edge, and only with portals: a union-find forest of the edges that touch. Where edges of
     * several owners meet, none are joined and all are marked. */
    uint32_t *joined;
    bool *meets_other_owner;
};

/* The edges must be normalised. `samples` are the points to locate, none of them on an edge. Fails
 * when memory runs out, or past MAX_CROSSINGS. */
bool trapezoid_map_build(struct trapezoid_map *map, struct arena *arena,
                         const obstacle_edge_array *edges, const vec_array *samples,
                         bool with_portals, struct collide_error *err);

static inline uint32_t sample_component(const struct trapezoid_map *map, uint32_t sample)
{
    return map->component_of.items[map->trapezoid_of[sample]];
}
