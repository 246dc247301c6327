/* Builds the agent's configuration space: its obstacle edges in an R-tree, in O(n log n). A
 * collision check is one search of that tree. Unlike a roadmap or a grid, the samples do not
 * approximate free space: they only name the points whose components the caller wants to know. */
#include "nav/free_space.h"

#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"

const vec2 NAV_NEIGHBOURS[8] = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1},
                                {1, 0}, {-1, 0},  {0, 1},  {0, -1}};

static bool check_range(const struct collide_shape *shape, struct collide_error *err)
{
    if (!shape_is_empty(shape) && !box_covers(BOX_RANGE, shape->box)) {
        return error_set(err, "a round shape reaches beyond +-1e9, where no way can be traced");
    }
    return true;
}

bool nav_tessellate(struct arena *arena, const struct collide_shape **shape,
                    struct collide_error *err)
{
    if (!check_range(*shape, err)) {
        return false;
    }
    *shape = shape_tessellated(arena, *shape);
    return *shape || error_memory(err);
}

bool nav_check_edge_count(size_t count, struct collide_error *err)
{
    return count <= MAX_OBSTACLE_EDGES ||
           error_set(err, "the walls have more than %zu edges", MAX_OBSTACLE_EDGES);
}

static size_t count_edges(const struct free_space *cspace)
{
    vec2 half_extents = cspace->half_extents;
    size_t count = obstacle_edges_count(cspace->problem.walls, half_extents);
    for (size_t i = 0; i < cspace->wall_items.count; i++) {
        count += obstacle_edges_count(cspace->problem.items[cspace->wall_items.items[i]].shape,
                                      half_extents);
    }
    return count + (cspace->is_confined ? obstacle_edges_count(cspace->border, half_extents) : 0);
}

static bool list_wall_items(struct free_space *cspace)
{
    for (uint32_t i = 0; i < cspace->problem.item_count; i++) {
        assert(!shape_is_empty(cspace->problem.items[i].shape));
        if (cspace->problem.items[i].is_wall &&
            !ARRAY_PUSH_IN(cspace->arena, &cspace->wall_items, i)) {
            return false;
        }
    }
    return true;
}

/* The walls from beside which an agent may reach the item must keep their shapes. A round landmark
 * counts with all of its box. */
static const struct collide_shape *reach_landmark(const struct free_space *cspace,
                                                  const struct collide_shape *shape)
{
    if (!cspace->problem.has_within) {
        return shape;
    }
    const vec2 diagonal[] = {shape->box.min, shape->box.max};
    return shape_make(cspace->arena, SHAPE_CAPSULE, diagonal, 2, NULL, 1,
                      cspace->problem.within + 1);
}

static bool use_proxies(struct free_space *cspace, const box_array *starts)
{
    struct arena *arena = cspace->arena;
    struct nav_problem *problem = &cspace->problem;
    shape_array marks = {0};
    shapes_add(arena, &marks, cspace->border);
    for (size_t i = 0; i < problem->item_count; i++) {
        const struct nav_item *item = &problem->items[i];
        if (starts || item->is_wall) {
            shapes_add(arena, &marks, starts ? reach_landmark(cspace, item->shape) : item->shape);
        }
        if (!starts) {
            shapes_add(arena, &marks, shape_point(arena, box_centre(item->shape->box)));
        }
    }
    for (size_t i = 0; starts && i < starts->count; i++) {
        shapes_add(arena, &marks, shape_point(arena, box_centre(starts->items[i])));
    }
    for (size_t i = 0; i < problem->hop_count; i++) {
        const struct nav_hop *hop = &problem->hops[i];
        shapes_add(arena, &marks, reach_landmark(cspace, problem->items[hop->item].shape));
        shapes_add(arena, &marks, shape_point(arena, hop->landing));
    }
    const struct collide_shape *landmarks =
        arena->failed ? NULL : shape_group(arena, marks.items, marks.count);
    problem->walls =
        landmarks ? proxies_make(&cspace->proxies, arena, problem->walls, landmarks, problem->body)
                  : NULL;
    return problem->walls != NULL;
}

/* The polygons are counted before they are made, since a few bytes can ask for very many sides. */
static bool tessellate_walls(struct free_space *cspace, struct collide_error *err)
{
    struct nav_problem *problem = &cspace->problem;
    struct nav_item *items = ARENA_NEW(cspace->arena, struct nav_item, problem->item_count + 1);
    if (!items) {
        return error_memory(err);
    }
    bool has_round = problem->walls->has_round;
    for (size_t i = 0; i < problem->item_count; i++) {
        items[i] = problem->items[i];
        has_round = has_round || (items[i].is_wall && items[i].shape->has_round);
    }
    problem->items = items;
    if (has_round && !nav_check_edge_count(count_edges(cspace), err)) {
        return false;
    }
    bool ok = nav_tessellate(cspace->arena, &problem->walls, err);
    for (size_t i = 0; ok && i < cspace->wall_items.count; i++) {
        ok = nav_tessellate(cspace->arena, &items[cspace->wall_items.items[i]].shape, err);
    }
    return ok;
}

static bool add_obstacles(struct free_space *cspace, const struct collide_shape *shape,
                          uint32_t owner)
{
    return obstacle_edges_add(&cspace->edges, cspace->arena, shape, cspace->half_extents, owner);
}

static bool make_edges(struct free_space *cspace, size_t count)
{
    bool ok = ARRAY_ROOM_IN(cspace->arena, &cspace->edges, count + 1) &&
              add_obstacles(cspace, cspace->problem.walls, NAV_OWNER_WALL) &&
              (!cspace->is_confined || add_obstacles(cspace, cspace->border, NAV_OWNER_BOUNDS));
    for (size_t i = 0; ok && i < cspace->wall_items.count; i++) {
        uint32_t item = cspace->wall_items.items[i];
        ok = add_obstacles(cspace, cspace->problem.items[item].shape, nav_item_owner(item));
    }
    return ok && obstacle_edges_normalise(&cspace->edges, cspace->arena);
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

static bool find_border(struct free_space *cspace)
{
    const struct collide_shape *bounds = cspace->problem.bounds;
    struct edge_walk walk = {.scratch = cspace->arena};
    shape_array lines = {0};
    struct shape_cursor edges;
    shape_edges_begin(&edges, bounds, ANY_CORE, probe_box(BOX_ALL));
    for (const vec2 *edge; (edge = shape_edges_next(&edges));) {
        if (!vec_equal(edge[0], edge[1]) && !add_border_lines(&walk, bounds, edge, &lines)) {
            return false;
        }
    }
    cspace->border = shape_group(cspace->arena, lines.items, lines.count);
    return cspace->border != NULL;
}

static box2 edge_box(const void *context, size_t i)
{
    const struct obstacle_edge *edge = (const struct obstacle_edge *)context + i;
    return box_around(edge->a, edge->b);
}

static box2 wall_item_box(const void *context, size_t i)
{
    const struct free_space *cspace = context;
    return cspace->problem.items[cspace->wall_items.items[i]].shape->box;
}

static bool build_trees(struct free_space *cspace)
{
    for (size_t first = 0; first <= cspace->edges.count; first += EDGES_PER_TREE) {
        size_t count = min_size(cspace->edges.count - first, EDGES_PER_TREE);
        cspace->edge_trees[first / EDGES_PER_TREE] =
            rtree_build(cspace->arena, count, edge_box, cspace->edges.items + first);
    }
    cspace->wall_item_tree =
        rtree_build(cspace->arena, cspace->wall_items.count, wall_item_box, cspace);
    return !cspace->arena->failed;
}

bool free_space_build(struct free_space *cspace, struct arena *arena,
                      const struct nav_problem *problem, const box_array *starts,
                      struct collide_error *err)
{
    *cspace = (struct free_space){.arena = arena,
                                  .problem = *problem,
                                  .is_confined = starts != NULL,
                                  .half_extents = agent_half_extents(problem->body)};
    if (!check_range(problem->walls, err)) {
        return false;
    }
    bool has_proxies = !problem->keeps_round_walls && proxies_are_needed(problem->walls);
    if (!find_border(cspace) || !list_wall_items(cspace) ||
        (has_proxies && !use_proxies(cspace, starts))) {
        return error_memory(err);
    }
    if (!tessellate_walls(cspace, err)) {
        return false;
    }
    size_t count = count_edges(cspace);
    if (!nav_check_edge_count(count, err)) {
        return false;
    }
    return (make_edges(cspace, count) && build_trees(cspace)) || error_memory(err);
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
    cursor->probe = probe;
    cursor->first = 0;
    rtree_search(&cursor->tree, cspace->edge_trees[0], &probe);
}

const struct obstacle_edge *obstacles_next(struct obstacle_cursor *cursor)
{
    uint32_t i;
    while (!rtree_next(&cursor->tree, &i)) {
        if (cursor->first + EDGES_PER_TREE >= cursor->cspace->edges.count) {
            return NULL;
        }
        cursor->first += EDGES_PER_TREE;
        rtree_search(&cursor->tree, cursor->cspace->edge_trees[cursor->first / EDGES_PER_TREE],
                     &cursor->probe);
    }
    return &cursor->cspace->edges.items[cursor->first + i];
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
