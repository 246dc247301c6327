#include "nav/escape_route.h"

#include "base/union_find.h"
#include "nav/bottleneck.h"

/* How many fences the search for gaps may visit: for all leaks, and at least for each. */
#define GAP_EFFORT ((size_t)4000000)
#define LEAST_GAP_EFFORT ((size_t)2000)

static const struct leave NO_LEAVE = {0};

static vec2 scaled(vec2 way, int64_t by)
{
    return (vec2){way.x * by, way.y * by};
}

/* A length, in half steps, that is a round number and small beside the bounds. */
static int64_t choose_berth(box2 bounds)
{
    int64_t size = max64(bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y) / 32;
    int64_t berth = 2 * COLLIDE_UNIT;
    while (berth <= size / 2) {
        berth *= 2;
    }
    while (berth > size && berth > 2) {
        berth /= 10;
    }
    return berth;
}

/* One side of the outline, and a line beside it on which exits lie. */
struct side {
    struct course border, outside;
    vec2 outward;
    bool is_slanted; /* so its points are rounded */
};

static struct side side_of(const struct maze *maze, const struct collide_shape *line)
{
    vec2 a = to_halves(line->points[0]);
    vec2 b = to_halves(line->points[1]);
    struct side side = {.border = course_of(a, b), .is_slanted = a.x != b.x && a.y != b.y};
    bool along_y = side.border.along_y;
    side.outward = along_y ? (vec2){COMPARE(b.y, a.y), 0} : (vec2){0, COMPARE(a.x, b.x)};

    /* The nearest line that no upright fence can lie on; beside a slanted side, one that rounding
     * does not bring back. */
    int64_t reach = along_y ? maze->reach.x : maze->reach.y;
    vec2 lift = scaled(side.outward, side.is_slanted ? 4 : 1 + reach % 2);
    side.outside = course_of(vec_add(a, lift), vec_add(b, lift));
    return side;
}

static bool is_exit(const struct maze *maze, const struct side *side, int64_t place)
{
    vec2 p = course_point(&side->outside, place);
    return maze_is_clear(maze, p, p, NO_LEAVE) && !maze_in_bounds(maze, p);
}

static bool add_exit(struct leaks *leaks, const struct side *side, int64_t place, int64_t hole)
{
    struct maze *maze = &leaks->maze;
    if (!is_exit(maze, side, place)) {
        return true;
    }
    vec2 p = course_point(&side->outside, place);
    vec2 on_border = course_point(&side->border, place);
    vec2 within = vec_sub(on_border, scaled(side->outward, side->is_slanted ? 2 : 0));
    bool is_open = maze_is_clear(maze, within, p, NO_LEAVE);
    vec2 goal = is_open ? on_border : vec_add(p, side->outward);
    struct exit exit = {maze_add_spot(maze, p), on_border, side->outward, goal, is_open,
                        is_open ? hole : 0};
    return exit.spot != NO_SPOT && ARRAY_PUSH_IN(maze->arena, &leaks->exits, exit);
}

/* One exit would decide the question. A long stretch gets more, so that routes are short. */
static bool add_exits_along(struct leaks *leaks, const struct side *side, struct leeway leeway)
{
    int64_t width = leeway.high - leeway.low + 2;
    bool is_hole = leeway.is_cut_twice && width <= (side->border.high - side->border.low) / 4;
    int64_t middle = leeway.low + (leeway.high - leeway.low) / 2;
    if (!is_exit(&leaks->maze, side, middle)) { /* as in a corner between two levels */
        middle = is_exit(&leaks->maze, side, leeway.low) ? leeway.low : leeway.high;
    }
    if (!add_exit(leaks, side, middle, is_hole ? width : 0)) {
        return false;
    }
    int64_t berth = leaks->berth;
    int64_t place = (leeway.low / berth + 2) * berth;
    for (; !is_hole && place < leeway.high - berth; place += berth) {
        if (!add_exit(leaks, side, place, 0)) {
            return false;
        }
    }
    return true;
}

static bool add_exits(struct leaks *leaks)
{
    struct maze *maze = &leaks->maze;
    for (size_t i = 0; i < shape_part_count(maze->border); i++) {
        struct side side = side_of(maze, shape_part(maze->border, i));
        maze->cuts.count = 0;
        if (!maze_cut(maze, &side.border) || !maze_cut(maze, &side.outside)) {
            return false;
        }
        struct leeway leeway;
        for (size_t next = 0; maze_next_leeway(maze, &side.border, &next, &leeway);) {
            if (!add_exits_along(leaks, &side, leeway)) {
                return false;
            }
        }
    }
    return true;
}

static bool place_start(struct leaks *leaks, size_t item)
{
    struct maze *maze = &leaks->maze;
    const struct maze_item *start = &maze->plan.items[item];
    struct leave leave = {.owner = maze_owner(item)};
    vec2 at = leaks->centres[item];
    bool is_inside = maze_in_bounds(maze, at);
    if (!maze_fits(maze, at, leave.owner) || !maze_step_aside(maze, &at, leave)) {
        leaks->fates[item] = FATE_STUCK;
        return true;
    }
    if (!is_inside) {
        leaks->fates[item] = FATE_OUTSIDE;
        return true;
    }
    leaks->start_spots[item] = maze_add_spot(maze, at);
    for (size_t i = 0; start->is_wall && i < shape_part_count(start->shape); i++) {
        if (!maze_add_doors(maze, shape_part(start->shape, i), leave, &leaks->doors)) {
            return false;
        }
    }
    return leaks->start_spots[item] != NO_SPOT;
}

/* Joins rooms by the item's doors for a moment. `joined` has each room by itself, and so it ends.
 */
static bool gets_out(const struct leaks *leaks, size_t item, const bool *has_exit, uint32_t *joined)
{
    const struct rooms *rooms = &leaks->maze.rooms;
    size_t first = leaks->first_door[item];
    size_t end = leaks->first_door[item + 1];
    for (size_t i = first; i < end; i++) {
        const uint32_t *spots = leaks->doors.items[i].spots;
        union_find_merge(joined, room_of_spot(rooms, spots[0]), room_of_spot(rooms, spots[1]));
    }
    uint32_t home = room_of_spot(rooms, leaks->start_spots[item]);
    bool out = has_exit[home];
    for (size_t i = 2 * first; i < 2 * end; i++) {
        uint32_t room = room_of_spot(rooms, leaks->doors.items[i / 2].spots[i % 2]);
        out |= has_exit[room] && union_find_root(joined, room) == union_find_root(joined, home);
    }
    for (size_t i = 2 * first; i < 2 * end; i++) {
        uint32_t room = room_of_spot(rooms, leaks->doors.items[i / 2].spots[i % 2]);
        joined[room] = room;
    }
    return out;
}

static bool decide(struct leaks *leaks)
{
    const struct maze *maze = &leaks->maze;
    size_t cells = maze->rooms.room_of.count;
    bool *has_exit = ARENA_NEW(maze->arena, bool, cells + 1);
    uint32_t *joined = ARENA_NEW(maze->arena, uint32_t, cells + 1);
    if (!has_exit || !joined) {
        return false;
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        joined[cell] = cell;
    }
    for (size_t i = 0; i < leaks->exits.count; i++) {
        has_exit[room_of_spot(&maze->rooms, leaks->exits.items[i].spot)] = true;
    }
    for (size_t item = 0; item < maze->plan.item_count; item++) {
        if (leaks->fates[item] == FATE_SEALED && gets_out(leaks, item, has_exit, joined)) {
            leaks->fates[item] = FATE_LEAKS;
            leaks->count++;
        }
    }
    return leaks->count == 0 || router_make(&leaks->router, maze, &leaks->exits, leaks->berth);
}

bool leaks_find(struct leaks *leaks, struct arena *arena, const struct maze_plan *plan,
                struct collide_error *err)
{
    size_t count = plan->item_count;
    *leaks = (struct leaks){.fates = ARENA_NEW(arena, enum fate, count + 1),
                            .centres = ARENA_NEW(arena, vec2, count + 1),
                            .start_spots = ARENA_NEW(arena, uint32_t, count + 1),
                            .first_door = ARENA_NEW(arena, size_t, count + 1),
                            .berth = choose_berth(plan->bounds->box)};
    if (!leaks->fates || !leaks->centres || !leaks->start_spots || !leaks->first_door) {
        return error_memory(err);
    }
    if (!maze_build(&leaks->maze, arena, plan, false, err)) {
        return false;
    }
    for (size_t item = 0; item < count; item++) {
        box2 box = plan->items[item].shape->box;
        leaks->centres[item] = vec_add(box.min, box.max);
        if (!place_start(leaks, item)) {
            return maze_failure(&leaks->maze, err);
        }
        leaks->first_door[item + 1] = leaks->doors.count;
    }
    if (!add_exits(leaks)) {
        return maze_failure(&leaks->maze, err);
    }
    return maze_solve(&leaks->maze, true, err) && (decide(leaks) || error_memory(err));
}

/* Carries the route far enough beyond the outline to be seen. */
static bool finish_route(struct leaks *leaks, const struct exit *exit, struct leave leave)
{
    const struct maze *maze = &leaks->maze;
    for (int64_t far = leaks->berth; far >= 2; far /= 2) {
        vec2 beyond = vec_add(exit->on_border, scaled(exit->outward, far));
        if (maze_is_clear(maze, exit->goal, beyond, leave) && !maze_in_bounds(maze, beyond)) {
            return ARRAY_PUSH_IN(maze->arena, &leaks->route, beyond);
        }
    }
    return true;
}

/* To whole steps, without points that repeat. */
static void round_route(vec_array *route)
{
    size_t kept = 0;
    for (size_t i = 0; i < route->count; i++) {
        route->items[kept] = from_halves(route->items[i]);
        kept += kept == 0 || !vec_equal(route->items[kept], route->items[kept - 1]);
    }
    route->count = kept;
}

bool leaks_trace(struct leaks *leaks, size_t item, struct leak *out)
{
    size_t first = leaks->first_door[item];
    size_t doors = leaks->first_door[item + 1] - first;
    uint32_t owner = maze_owner(item);
    const struct exit *exit;
    if (!router_trace(&leaks->router, leaks->centres[item], leaks->start_spots[item], owner,
                      doors ? &leaks->doors.items[first] : NULL, doors, &leaks->route, &exit) ||
        !finish_route(leaks, exit, (struct leave){.owner = owner})) {
        return false;
    }
    struct pinch gap = {exit->on_border, exit->hole};
    if (gap.width == 0) {
        struct pinch pinch = pinch_find(&leaks->maze, &leaks->route, owner,
                                        LEAST_GAP_EFFORT + GAP_EFFORT / leaks->count);
        gap = pinch.width ? pinch : gap;
    }
    round_route(&leaks->route);
    *out = (struct leak){from_halves(exit->on_border), from_halves(gap.middle), (gap.width + 1) / 2,
                         leaks->route.items, leaks->route.count};
    return true;
}
