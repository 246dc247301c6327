#include "nav/reachability.h"

struct search {
    struct maze maze;
    struct reach *reach;
    const box_array *starts;
    uint32_t *start_spots; /* NO_SPOT where the footing is bad */
    const struct rtree *start_tree;
    door_array doors;
    size_t *door_ends; /* by item */
};

static bool is_point(const struct maze *maze)
{
    return maze->plan.body.x == 0;
}

static bool sticks_out(const struct maze *maze, vec2 centre)
{
    if (!maze_in_bounds(maze, centre)) {
        return true;
    }
    return !is_point(maze) && walker_meets(maze->border, centre, maze->reach);
}

/* Sets *at to where the walker stands, were the item of that owner gone. */
static enum footing find_footing(const struct maze *maze, box2 start, uint32_t owner, vec2 *at)
{
    *at = vec_add(start.min, start.max);
    if (!maze_fits(maze, *at, owner)) {
        return FOOTING_IN_WALL;
    }
    if (sticks_out(maze, *at)) {
        return FOOTING_OUT_OF_BOUNDS;
    }
    return maze_step_aside(maze, at, (struct leave){owner, true}) ? FOOTING_GOOD : FOOTING_IN_WALL;
}

static box2 start_box(const void *context, size_t i)
{
    const struct search *search = context;
    box2 start = search->starts->items[i];
    return walker_box(vec_add(start.min, start.max), search->maze.reach);
}

static bool place_starts(struct search *search)
{
    struct maze *maze = &search->maze;
    for (size_t i = 0; i < search->starts->count; i++) {
        vec2 at;
        enum footing footing = find_footing(maze, search->starts->items[i], OWNER_NONE, &at);
        search->reach->footings[i] = footing;
        search->reach->usable += footing == FOOTING_GOOD;
        search->start_spots[i] = footing == FOOTING_GOOD ? maze_add_spot(maze, at) : NO_SPOT;
    }
    search->start_tree = rtree_build(maze->arena, search->starts->count, start_box, search);
    return !maze->arena->failed && maze->marks <= MAX_SAMPLES;
}

/* A target may cover a whole room, which its outline then never enters. */
static bool covers_a_start(const struct search *search, size_t item,
                           const struct collide_shape *shape)
{
    const struct maze *maze = &search->maze;
    struct probe probe = probe_box(shape->box);
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->start_tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        box2 start = search->starts->items[i];
        vec2 centre = vec_add(start.min, start.max);
        vec2 at;
        if (search->start_spots[i] != NO_SPOT) {
            at = maze->spots.items[search->start_spots[i]];
        } else if (!maze->plan.items[item].is_wall ||
                   find_footing(maze, start, maze_owner(item), &at) != FOOTING_GOOD) {
            continue;
        } else if (shape->core != CORE_AREA || !walker_meets(maze->border, centre, maze->reach)) {
            at = centre; /* a step aside may have left the target's outline for the outside */
        }
        if (walker_meets(shape, at, maze->reach)) {
            return true;
        }
    }
    return false;
}

static bool place_target(struct search *search, size_t item, struct collide_error *err)
{
    struct maze *maze = &search->maze;
    const struct collide_shape *shape = maze->plan.items[item].shape;
    if (!maze_straighten(maze->arena, &shape, err)) {
        return false;
    }
    search->reach->reached[item] = covers_a_start(search, item, shape);
    for (size_t i = 0; !search->reach->reached[item] && i < shape_part_count(shape); i++) {
        /* On the outline of the bounds a point can overlap a line or a point, but no area. */
        const struct collide_shape *part = shape_part(shape, i);
        struct leave leave = {maze_owner(item), is_point(maze) && part->core != CORE_AREA};
        if (!maze_add_doors(maze, part, leave, &search->doors)) {
            return maze_failure(maze, err);
        }
    }
    search->door_ends[item] = search->doors.count;
    return true;
}

static bool mark_reached(struct search *search)
{
    const struct rooms *rooms = &search->maze.rooms;
    bool *entered = ARENA_NEW(search->maze.arena, bool, rooms->room_of.count + 1);
    if (!entered) {
        return false;
    }
    for (size_t i = 0; i < search->starts->count; i++) {
        if (search->start_spots[i] != NO_SPOT) {
            entered[room_of_spot(rooms, search->start_spots[i])] = true;
        }
    }
    size_t item = 0;
    for (size_t i = 0; i < search->doors.count; i++) {
        while (i >= search->door_ends[item]) {
            item++;
        }
        const uint32_t *spots = search->doors.items[i].spots;
        search->reach->reached[item] |=
            entered[room_of_spot(rooms, spots[0])] || entered[room_of_spot(rooms, spots[1])];
    }
    return true;
}

bool reach_find(struct reach *reach, struct arena *arena, const struct maze_plan *plan,
                const box_array *starts, struct collide_error *err)
{
    *reach = (struct reach){.footings = ARENA_NEW(arena, enum footing, starts->count + 1),
                            .reached = ARENA_NEW(arena, bool, plan->item_count + 1)};
    struct search search = {.reach = reach,
                            .starts = starts,
                            .start_spots = ARENA_NEW(arena, uint32_t, starts->count + 1),
                            .door_ends = ARENA_NEW(arena, size_t, plan->item_count + 1)};
    if (!reach->footings || !reach->reached || !search.start_spots || !search.door_ends) {
        return error_memory(err);
    }
    if (!maze_build(&search.maze, arena, plan, true, err)) {
        return false;
    }
    if (!place_starts(&search)) {
        return maze_failure(&search.maze, err);
    }
    for (size_t i = 0; i < plan->item_count; i++) {
        if (!place_target(&search, i, err)) {
            return false;
        }
    }
    return maze_solve(&search.maze, false, err) && (mark_reached(&search) || error_memory(err));
}
