/* Builds the agent's configuration space: its obstacle edges in an R-tree, in O(n log n). A
 * collision check is one search of that tree. Unlike a roadmap or a grid, the samples do not
 * approximate free space: they only name the points whose components the caller wants to know. */
#include "nav/free_space.h"

#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"

const vec2 NAV_NEIGHBOURS[8] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1},
                                {1, 0}, {-1, 0},  {0, 1},  {0, -1}};

bool nav_tessellate(struct arena *arena, const struct collide_shape **shape,
                    struct collide_error *err)
{
    const box2 range = {{-FIXED_MAX, -FIXED_MAX}, {FIXED_MAX, FIXED_MAX}};
    if (!shape_is_empty(*shape) && !box_covers(range, (*shape)->box)) {
        return error_set(err, "a round shape reaches beyond +-1e9, where no way can be traced");
    }
    *shape = shape_tessellated(arena, *shape);
    return *shape || error_memory(err);
}

static bool add_obstacles(struct free_space *cspace, const struct collide_shape *shape,
                          uint32_t owner, struct collide_error *err)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        if (!obstacle_edges_add(&cspace->edges, NULL, shape_part(shape, i), cspace->half_extents,
                                owner)) {
            return error_memory(err);
        }
        if (cspace->edges.count > MAX_OBSTACLE_EDGES) {
            return error_set(err, "the walls have more than %zu edges", MAX_OBSTACLE_EDGES);
        }
    }
    return true;
}

static bool add_items(struct free_space *cspace, struct collide_error *err)
{
    size_t count = cspace->problem.item_count;
    struct nav_item *items = ARENA_NEW(cspace->arena, struct nav_item, count + 1);
    if (!items) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = cspace->problem.items[i];
        assert(!shape_is_empty(items[i].shape));
        if (!items[i].is_wall) {
            continue;
        }
        if (!ARRAY_PUSH_IN(cspace->arena, &cspace->wall_items, (uint32_t)i)) {
            return error_memory(err);
        }
        if (!nav_tessellate(cspace->arena, &items[i].shape, err) ||
            !add_obstacles(cspace, items[i].shape, nav_item_owner(i), err)) {
            return false;
        }
    }
    cspace->problem.items = items;
    return true;
}

/* Adds the pieces of an edge that have the bounds on one side alone. */
static bool add_border_lines(struct edge_walk *walk, const struct collide_shape *bounds,
                             const vec2 edge[2], shape_array *lines)
{
    edge_walk_begin(walk, edge[0], edge[1]);
    edge_walk_add(walk, 0, bounds);
    for (struct walk_interval s; edge_walk_next(walk, &s);) {
        unsigned sides = s.cover[0] & BOTH_SIDES;
        vec2 from = fraction_point(edge[0], edge[1], sides == SIDE_LEFT ? s.from : s.to);
        vec2 to = fraction_point(edge[0], edge[1], sides == SIDE_LEFT ? s.to : s.from);
        if (sides != BOTH_SIDES && !vec_equal(from, to) &&
            !shapes_add(walk->scratch, lines, shape_line(walk->scratch, from, to))) {
            return false;
        }
    }
    return !walk->scratch->failed;
}

static bool add_border(struct free_space *cspace, struct collide_error *err)
{
    const struct collide_shape *bounds = cspace->problem.bounds;
    struct edge_walk walk = {.scratch = cspace->arena};
    shape_array lines = {0};
    struct shape_cursor edges;
    shape_edges_begin(&edges, bounds, ANY_CORE, probe_box(BOX_ALL));
    for (const vec2 *edge; (edge = shape_edges_next(&edges));) {
        if (!vec_equal(edge[0], edge[1]) && !add_border_lines(&walk, bounds, edge, &lines)) {
            return error_memory(err);
        }
    }
    cspace->border = shape_group(cspace->arena, lines.items, lines.count);
    if (!cspace->border) {
        return error_memory(err);
    }
    return !cspace->is_confined || add_obstacles(cspace, cspace->border, NAV_OWNER_BOUNDS, err);
}

static box2 edge_box(const void *context, size_t i)
{
    const struct obstacle_edge *edge = &((const struct free_space *)context)->edges.items[i];
    return box_around(edge->a, edge->b);
}

static box2 wall_item_box(const void *context, size_t i)
{
    const struct free_space *cspace = context;
    return cspace->problem.items[cspace->wall_items.items[i]].shape->box;
}

bool free_space_build(struct free_space *cspace, struct arena *arena,
                      const struct nav_problem *problem, bool confined, struct collide_error *err)
{
    *cspace = (struct free_space){.arena = arena,
                                  .problem = *problem,
                                  .is_confined = confined,
                                  .half_extents = agent_half_extents(problem->body)};
    bool ok = nav_tessellate(arena, &cspace->problem.walls, err) &&
              add_obstacles(cspace, cspace->problem.walls, NAV_OWNER_WALL, err) &&
              add_items(cspace, err) && add_border(cspace, err);
    obstacle_edge_array raw = cspace->edges;
    if (ok && !obstacle_edges_normalise(&raw, arena, &cspace->edges)) {
        ok = error_memory(err);
    }
    free(raw.items);
    if (!ok) {
        return false;
    }
    cspace->edge_tree = rtree_build(arena, cspace->edges.count, edge_box, cspace);
    cspace->wall_item_tree = rtree_build(arena, cspace->wall_items.count, wall_item_box, cspace);
    return (cspace->edge_tree && cspace->wall_item_tree) || error_memory(err);
}

bool free_space_error(const struct free_space *cspace, struct collide_error *err)
{
    if (cspace->budget_used <= MAX_SAMPLES) {
        return error_memory(err);
    }
    return error_set(err,
                     "the items and the walls meet in too many places: more than %zu points "
                     "would have to be tried",
                     MAX_SAMPLES);
}

bool free_space_decompose(struct free_space *cspace, bool with_portals, struct collide_error *err)
{
    return trapezoid_map_build(&cspace->map, cspace->arena, &cspace->edges, &cspace->samples,
                               with_portals, err);
}

void obstacles_begin(struct obstacle_cursor *cursor, const struct free_space *cspace,
                     struct probe probe)
{
    cursor->cspace = cspace;
    rtree_search(&cursor->tree, cspace->edge_tree, &probe);
}

const struct obstacle_edge *obstacles_next(struct obstacle_cursor *cursor)
{
    uint32_t i;
    return rtree_next(&cursor->tree, &i) ? &cursor->cspace->edges.items[i] : NULL;
}

bool free_space_is_clear(const struct free_space *cspace, vec2 a, vec2 b,
                         struct nav_passable passable)
{
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_segment(a, b, 0));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        bool passed =
            edge->owner == passable.owner || (passable.bounds && edge->owner == NAV_OWNER_BOUNDS);
        if (!passed && obstacle_edge_meets(edge, a, b)) {
            return false;
        }
    }
    return true;
}

bool free_space_fits(const struct free_space *cspace, vec2 centre, uint32_t owner)
{
    struct probe probe = probe_box(agent_aabb(centre, cspace->half_extents));
    struct rtree_cursor cursor;
    rtree_search(&cursor, cspace->wall_item_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        uint32_t item = cspace->wall_items.items[i];
        if (nav_item_owner(item) != owner &&
            agent_meets(cspace->problem.items[item].shape, centre, cspace->half_extents)) {
            return false;
        }
    }
    return !agent_meets(cspace->problem.walls, centre, cspace->half_extents);
}

bool free_space_nudge(const struct free_space *cspace, vec2 *p, struct nav_passable passable)
{
    if (free_space_is_off_edges(cspace, *p)) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(NAV_NEIGHBOURS); i++) {
        vec2 q = vec_add(*p, NAV_NEIGHBOURS[i]);
        if (free_space_is_off_edges(cspace, q) && free_space_is_clear(cspace, *p, q, passable) &&
            (!passable.bounds || free_space_in_bounds(cspace, q))) {
            *p = q;
            return true;
        }
    }
    return false;
}

uint32_t free_space_add_sample(struct free_space *cspace, vec2 p)
{
    assert(!cspace->map.trapezoid_of); /* the sweep has yet to run */
    cspace->budget_used++;
    if (cspace->budget_used > MAX_SAMPLES || !ARRAY_PUSH_IN(cspace->arena, &cspace->samples, p)) {
        return NO_SAMPLE;
    }
    return (uint32_t)cspace->samples.count - 1;
}
