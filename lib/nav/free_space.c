#include "nav/free_space.h"

#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"

/* With their opposites, the ways to the eight neighbours of a point. */
static const vec2 NEIGHBOURS[] = {{1, 1}, {1, -1}, {1, 0}, {0, 1}};

bool maze_straighten(struct arena *arena, const struct collide_shape **shape,
                     struct collide_error *err)
{
    const box2 range = {{-FIXED_MAX, -FIXED_MAX}, {FIXED_MAX, FIXED_MAX}};
    if (!shape_is_empty(*shape) && !box_covers(range, (*shape)->box)) {
        return error_set(err, "a round shape reaches beyond +-1e9, where no way can be traced");
    }
    *shape = shape_tessellated(arena, *shape);
    return *shape || error_memory(err);
}

static bool add_fences(struct maze *maze, const struct collide_shape *shape, uint32_t owner,
                       struct collide_error *err)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        if (!fences_add(&maze->fences, NULL, shape_part(shape, i), maze->reach, owner)) {
            return error_memory(err);
        }
        if (maze->fences.count > MAX_OBSTACLE_EDGES) {
            return error_set(err, "the walls have more than %zu edges", MAX_OBSTACLE_EDGES);
        }
    }
    return true;
}

static bool add_items(struct maze *maze, struct collide_error *err)
{
    size_t count = maze->plan.item_count;
    struct maze_item *items = ARENA_NEW(maze->arena, struct maze_item, count + 1);
    if (!items) {
        return error_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        items[i] = maze->plan.items[i];
        if (!items[i].is_wall) {
            continue;
        }
        if (!ARRAY_PUSH_IN(maze->arena, &maze->wall_items, (uint32_t)i)) {
            return error_memory(err);
        }
        if (!maze_straighten(maze->arena, &items[i].shape, err) ||
            !add_fences(maze, items[i].shape, maze_owner(i), err)) {
            return false;
        }
    }
    maze->plan.items = items;
    return true;
}

/* Adds the pieces of an edge that have the bounds on one side alone. */
static bool add_border_lines(struct edge_walk *walk, const struct collide_shape *bounds,
                             const vec2 edge[2], shape_array *lines)
{
    edge_walk_begin(walk, edge[0], edge[1]);
    edge_walk_add(walk, 0, bounds);
    for (struct stretch s; edge_walk_next(walk, &s);) {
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

static bool add_border(struct maze *maze, bool confined, struct collide_error *err)
{
    const struct collide_shape *bounds = maze->plan.bounds;
    struct edge_walk walk = {.scratch = maze->arena};
    shape_array lines = {0};
    struct shape_cursor edges;
    shape_edges_begin(&edges, bounds, ANY_CORE, probe_box(BOX_ALL));
    for (const vec2 *edge; (edge = shape_edges_next(&edges));) {
        if (!vec_equal(edge[0], edge[1]) && !add_border_lines(&walk, bounds, edge, &lines)) {
            return error_memory(err);
        }
    }
    maze->border = shape_group(maze->arena, lines.items, lines.count);
    if (!maze->border) {
        return error_memory(err);
    }
    return !confined || add_fences(maze, maze->border, OWNER_BOUNDS, err);
}

static box2 fence_box(const void *context, size_t i)
{
    const struct fence *fence = &((const struct maze *)context)->fences.items[i];
    return box_around(fence->a, fence->b);
}

static box2 wall_item_box(const void *context, size_t i)
{
    const struct maze *maze = context;
    return maze->plan.items[maze->wall_items.items[i]].shape->box;
}

bool maze_build(struct maze *maze, struct arena *arena, const struct maze_plan *plan, bool confined,
                struct collide_error *err)
{
    *maze = (struct maze){.arena = arena, .plan = *plan, .reach = body_reach(plan->body)};
    bool ok = maze_straighten(arena, &maze->plan.walls, err) &&
              add_fences(maze, maze->plan.walls, OWNER_WALL, err) && add_items(maze, err) &&
              add_border(maze, confined, err);
    fence_array untidy = maze->fences;
    ok = ok && (fences_tidy(&untidy, arena, &maze->fences) || error_memory(err));
    free(untidy.items);
    if (!ok) {
        return false;
    }
    maze->fence_tree = rtree_build(arena, maze->fences.count, fence_box, maze);
    maze->wall_item_tree = rtree_build(arena, maze->wall_items.count, wall_item_box, maze);
    return (maze->fence_tree && maze->wall_item_tree) || error_memory(err);
}

bool maze_failure(const struct maze *maze, struct collide_error *err)
{
    if (maze->marks <= MAX_SAMPLES) {
        return error_memory(err);
    }
    return error_set(err,
                     "the items and the walls meet in too many places: more than %zu points "
                     "would have to be tried",
                     MAX_SAMPLES);
}

bool maze_solve(struct maze *maze, bool with_portals, struct collide_error *err)
{
    return rooms_find(&maze->rooms, maze->arena, &maze->fences, &maze->spots, with_portals, err);
}

bool maze_is_clear(const struct maze *maze, vec2 a, vec2 b, struct leave leave)
{
    struct probe probe = probe_segment(a, b, 0);
    struct rtree_cursor cursor;
    rtree_search(&cursor, maze->fence_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        const struct fence *fence = &maze->fences.items[i];
        bool passed = fence->owner == leave.owner || (leave.bounds && fence->owner == OWNER_BOUNDS);
        if (!passed && fence_meets(fence, a, b)) {
            return false;
        }
    }
    return true;
}

static bool is_off_fences(const struct maze *maze, vec2 p)
{
    return maze_is_clear(maze, p, p, (struct leave){0});
}

bool maze_fits(const struct maze *maze, vec2 centre, uint32_t owner)
{
    struct probe probe = probe_box(walker_box(centre, maze->reach));
    struct rtree_cursor cursor;
    rtree_search(&cursor, maze->wall_item_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        uint32_t item = maze->wall_items.items[i];
        if (maze_owner(item) != owner &&
            walker_meets(maze->plan.items[item].shape, centre, maze->reach)) {
            return false;
        }
    }
    return !walker_meets(maze->plan.walls, centre, maze->reach);
}

bool maze_step_aside(const struct maze *maze, vec2 *p, struct leave leave)
{
    if (is_off_fences(maze, *p)) {
        return true;
    }
    for (size_t i = 0; i < 2 * COUNT_OF(NEIGHBOURS); i++) {
        vec2 q = i % 2 ? vec_sub(*p, NEIGHBOURS[i / 2]) : vec_add(*p, NEIGHBOURS[i / 2]);
        if (is_off_fences(maze, q) && maze_is_clear(maze, *p, q, leave) &&
            (!leave.bounds || maze_in_bounds(maze, q))) {
            *p = q;
            return true;
        }
    }
    return false;
}

uint32_t maze_add_spot(struct maze *maze, vec2 p)
{
    uint32_t spot = (uint32_t)maze->spots.count;
    return ++maze->marks <= MAX_SAMPLES && ARRAY_PUSH_IN(maze->arena, &maze->spots, p) ? spot
                                                                                       : NO_SPOT;
}

static int64_t place_of(const struct course *course, vec2 p)
{
    return course->along_y ? p.y : p.x;
}

static struct course course_along(vec2 a, vec2 b, bool along_y)
{
    struct course course = {a, b, along_y, 0, 0};
    course.low = min64(place_of(&course, a), place_of(&course, b));
    course.high = max64(place_of(&course, a), place_of(&course, b));
    return course;
}

struct course course_of(vec2 a, vec2 b)
{
    return course_along(a, b, llabs(b.y - a.y) > llabs(b.x - a.x));
}

vec2 course_point(const struct course *course, int64_t place)
{
    vec2 a = course->a;
    vec2 b = course->b;
    if (course->along_y) {
        return (vec2){line_floor((vec2){a.y, a.x}, (vec2){b.y, b.x}, place), place};
    }
    return (vec2){place, line_floor(a, b, place)};
}

static bool cut_at(struct maze *maze, const struct course *course, vec2 p)
{
    int64_t place = min64(max64(place_of(course, p), course->low), course->high);
    return ++maze->marks <= MAX_SAMPLES && ARRAY_PUSH_IN(maze->arena, &maze->cuts, place);
}

static bool cut_by(struct maze *maze, const struct course *course, const struct fence *fence)
{
    vec2 a = course->a;
    vec2 b = course->b;
    if (cross(vec_sub(b, a), vec_sub(fence->b, fence->a)) == 0) {
        return cut_at(maze, course, fence->a) && cut_at(maze, course, fence->b);
    }
    struct fraction t = fraction_of_crossing(a, b, fence->a, fence->b);
    return cut_at(maze, course, fraction_point(a, b, t));
}

bool maze_cut(struct maze *maze, const struct course *course)
{
    struct probe probe = probe_segment(course->a, course->b, 0);
    struct rtree_cursor cursor;
    rtree_search(&cursor, maze->fence_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        const struct fence *fence = &maze->fences.items[i];
        if (fence_meets(fence, course->a, course->b) && !cut_by(maze, course, fence)) {
            return false;
        }
    }
    return true;
}

static int by_value(const void *a, const void *b)
{
    return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

bool maze_next_leeway(struct maze *maze, const struct course *course, size_t *next,
                      struct leeway *out)
{
    if (*next == 0) {
        ARRAY_SORT(&maze->cuts, by_value);
    }
    while (*next <= maze->cuts.count) {
        size_t i = (*next)++;
        out->low = i > 0 ? maze->cuts.items[i - 1] + 1 : course->low;
        out->high = i < maze->cuts.count ? maze->cuts.items[i] - 1 : course->high;
        out->is_cut_twice = i > 0 && i < maze->cuts.count;
        if (out->low <= out->high) {
            return true;
        }
    }
    return false;
}

/* Adds the door from p to q, if there is one. */
static bool try_door(struct maze *maze, vec2 p, vec2 q, struct leave leave, door_array *doors)
{
    if (!maze_is_clear(maze, p, q, leave)) {
        return true;
    }
    bool has_p = is_off_fences(maze, p);
    bool has_q = is_off_fences(maze, q);
    if (!has_p && !has_q) {
        return true;
    }
    struct door door = {{maze_add_spot(maze, has_p ? p : q), maze_add_spot(maze, has_q ? q : p)}};
    return door.spots[0] != NO_SPOT && door.spots[1] != NO_SPOT &&
           ARRAY_PUSH_IN(maze->arena, doors, door);
}

static bool add_doors_round(struct maze *maze, vec2 p, struct leave leave, door_array *doors)
{
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        if (!try_door(maze, vec_sub(p, NEIGHBOURS[i]), vec_add(p, NEIGHBOURS[i]), leave, doors)) {
            return false;
        }
    }
    return true;
}

/* A door stands astride the course, so it is never clear where a wall runs along the course. */
static bool add_doors_across(struct maze *maze, const struct course *course, struct leave leave,
                             door_array *doors)
{
    vec2 across = {course->along_y, !course->along_y};
    struct leeway leeway;
    for (size_t next = 0; maze_next_leeway(maze, course, &next, &leeway);) {
        vec2 p = course_point(course, leeway.low + (leeway.high - leeway.low) / 2);
        vec2 before = orient(course->a, course->b, p) ? p : vec_sub(p, across);
        if (!try_door(maze, before, vec_add(p, across), leave, doors)) {
            return false;
        }
    }
    return true;
}

/* In a corridor of the body's own width its centre has just one line to move on, and only a door
 * along that line is clear. So a slanted course that meets fences gets doors on both axes. */
static bool add_turned_doors(struct maze *maze, const struct course *course, struct leave leave,
                             door_array *doors)
{
    if (course->a.x == course->b.x || course->a.y == course->b.y) {
        return true;
    }
    struct course turned = course_along(course->a, course->b, !course->along_y);
    maze->cuts.count = 0;
    return maze_cut(maze, &turned) && add_doors_across(maze, &turned, leave, doors);
}

bool maze_add_doors(struct maze *maze, const struct collide_shape *part, struct leave leave,
                    door_array *doors)
{
    maze->swept.count = 0;
    if (!fences_add(&maze->swept, maze->arena, part, maze->reach, OWNER_NONE)) {
        return false;
    }
    const vec2 *known = NULL; /* an end of the last edge, if its room has a spot */
    for (size_t i = 0; i < maze->swept.count; i++) {
        const struct fence *edge = &maze->swept.items[i];
        struct course course = course_of(edge->a, edge->b);
        size_t had = doors->count;
        maze->cuts.count = 0;
        if (!maze_cut(maze, &course)) {
            return false;
        }
        bool is_cut = maze->cuts.count > 0;
        bool goes_on = !is_cut && known && vec_equal(*known, edge->a);
        if (!goes_on &&
            !(course.low == course.high ? add_doors_round(maze, edge->a, leave, doors)
                                        : add_doors_across(maze, &course, leave, doors))) {
            return false;
        }
        if (is_cut && !add_turned_doors(maze, &course, leave, doors)) {
            return false;
        }
        known = goes_on || (!is_cut && doors->count > had) ? &edge->b : NULL;
    }
    return true;
}
