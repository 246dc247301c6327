/* A platform's surface is the upper hull of the Minkowski sum of each upper edge with the walker's
 * box. A climb's is its whole sum, cut into trapezoids by cells.c. */
#include "nav/jump/surfaces.h"

#include "geom/shape_iter.h"
#include "nav/jump/coarse_curves.h"
#include "nav/jump/zone.h"

/* `edge` is in whole steps, so the sum of its ends is its middle in half steps. */
static bool faces_up(const struct collide_shape *part, const vec2 edge[2])
{
    if (part->core != CORE_AREA) {
        return true;
    }
    vec2 above = vec_add(vec_add(edge[0], edge[1]), (vec2){0, -1});
    return edge[0].x != edge[1].x && !agent_meets(part, above, (vec2){0, 0});
}

static bool add_upper_hull(obstacle_edge_array *hulls, struct arena *arena, const vec2 edge[2],
                           vec2 half_extents)
{
    size_t upper = edge[0].y <= edge[1].y ? 0 : 1;
    vec2 high = to_half_steps(edge[upper]);
    vec2 low = to_half_steps(edge[1 - upper]);
    vec2 toward = {low.x < high.x ? -half_extents.x : half_extents.x, -half_extents.y};
    vec2 away = {-toward.x, toward.y};
    struct obstacle_edge level = {vec_add(high, away), vec_add(high, toward), NAV_OWNER_NONE};
    struct obstacle_edge slope = {level.b, vec_add(low, toward), NAV_OWNER_NONE};
    return ARRAY_PUSH_IN(arena, hulls, level) &&
           (low.x == high.x || ARRAY_PUSH_IN(arena, hulls, slope));
}

static bool add_upper_hulls(obstacle_edge_array *hulls, struct arena *arena,
                            const struct collide_shape *shape, vec2 half_extents)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        struct edge_cursor edges;
        edges_begin(&edges, part, probe_box(BOX_ALL));
        for (const vec2 *edge; (edge = edges_next(&edges));) {
            if (faces_up(part, edge) && !add_upper_hull(hulls, arena, edge, half_extents)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_platforms(trapezoid_array *surfaces, const struct jump_problem *problem,
                          struct arena *arena, struct collide_error *err)
{
    /* It is level with a floor of the same height, and sticks out of no wall that it ends with. */
    vec2 body = problem->nav.body;
    vec2 half_extents = {half_extents_less(body, ZONE_INSET).x, agent_half_extents(body).y};
    const struct collide_shape *platforms = problem->platforms;
    if (!nav_check_edge_count(obstacle_edges_count(platforms, half_extents), err) ||
        !coarsen_curves(arena, &platforms, problem, err)) {
        return false;
    }
    obstacle_edge_array hulls = {0};
    bool ok = add_upper_hulls(&hulls, arena, platforms, half_extents) &&
              obstacle_edges_normalise(&hulls, arena);
    for (size_t i = 0; ok && i < hulls.count; i++) {
        ok = ARRAY_PUSH(surfaces, trapezoid_of_segment(hulls.items[i].a, hulls.items[i].b));
    }
    return ok || error_memory(err);
}

bool surfaces_add_platforms(trapezoid_array *surfaces, const struct jump_problem *problem,
                            struct collide_error *err)
{
    struct arena arena = {0};
    bool ok = add_platforms(surfaces, problem, &arena, err);
    arena_free(&arena);
    return ok;
}

static bool add_climbs(trapezoid_array *surfaces, const struct jump_problem *problem,
                       struct arena *arena, struct cell_map *map, struct collide_error *err)
{
    const struct collide_shape *climbs = problem->climbs;
    vec2 half_extents = half_extents_less(problem->nav.body, ZONE_INSET);
    if (!nav_check_edge_count(obstacle_edges_count(climbs, half_extents), err) ||
        !nav_tessellate(arena, &climbs, err)) {
        return false;
    }
    obstacle_edge_array edges = {0};
    if (!obstacle_edges_add(&edges, arena, climbs, half_extents, NAV_OWNER_NONE) ||
        !obstacle_edges_normalise(&edges, arena)) {
        return error_memory(err);
    }
    if (!cell_map_build(map, &edges, 2 * FIXED_MAX, NULL, 0, err)) {
        return false;
    }
    for (size_t i = 0; i < map->cells.count; i++) {
        const struct trapezoid *area = &map->cells.items[i].area;
        if (agent_meets(climbs, trapezoid_centre(area), half_extents) &&
            !ARRAY_PUSH(surfaces, *area)) {
            return error_memory(err);
        }
    }
    return true;
}

bool surfaces_add_climbs(trapezoid_array *surfaces, const struct jump_problem *problem,
                         struct collide_error *err)
{
    struct arena arena = {0};
    struct cell_map map = {0};
    bool ok = shape_is_empty(problem->climbs) || add_climbs(surfaces, problem, &arena, &map, err);
    cell_map_free(&map);
    arena_free(&arena);
    return ok;
}
