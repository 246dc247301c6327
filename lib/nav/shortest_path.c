#include "nav/shortest_path.h"

#include <assert.h>
#include <math.h>

#define NO_POINT UINT32_MAX

enum {
    MOST_MISSES = 6 /* hidden waypoints in a row that end the search for a short cut */
};

/* Each cell on a way has one, on the portal by which the way leaves it; a cell with exits has one
 * for each. Cells are convex, so a waypoint sees the next unless a wall ends between them. */
struct waypoint {
    vec2 at;
    int64_t cost;
    uint32_t cell;
    uint32_t next;              /* toward the exit; NO_POINT at one */
    uint32_t sibling;           /* another exit of the cell */
    uint32_t jump;              /* a far waypoint ahead that it sees, once that is known */
    uint32_t owner;             /* whose fences are not in the way from here */
    bool is_settled, is_hidden; /* is_hidden: it does not see even the next */
};

/* A door, one way. */
struct step {
    uint32_t from_cell, to_cell, door;
    vec2 middle;
};

/* In thousandths of the berth, so that no sum overflows. */
static int64_t cost_between(const struct router *router, vec2 a, vec2 b)
{
    double dx = (double)(a.x - b.x);
    double dy = (double)(a.y - b.y);
    return (int64_t)fmin(sqrt(dx * dx + dy * dy) * 1000 / (double)router->berth, 1e9) + 1;
}

static uint32_t add_point(struct router *router, vec2 at, uint32_t cell)
{
    struct waypoint point = {.at = at,
                             .cost = INT64_MAX,
                             .cell = cell,
                             .next = NO_POINT,
                             .sibling = NO_POINT,
                             .jump = NO_POINT};
    return ARRAY_PUSH_IN(router->maze->arena, &router->points, point)
               ? (uint32_t)router->points.count - 1
               : NO_POINT;
}

/* The place on a portal that is nearest to y, in whole steps if it has one. */
static vec2 pass_portal(const struct router *router, const struct portal *portal, int64_t y)
{
    int64_t berth = min64(router->berth, (portal->high - portal->low) / 2);
    y = min64(max64(y, portal->low + berth), portal->high - berth);
    return (vec2){portal->x, y + (y % 2 != 0 && y + 1 < portal->high)};
}

/* Offers a cell a way through the waypoint `from`. */
static bool offer(struct router *router, uint32_t *table, uint32_t from, uint32_t cell, vec2 at)
{
    if (table[cell] == NO_POINT && (table[cell] = add_point(router, at, cell)) == NO_POINT) {
        return false;
    }
    const struct waypoint *last = &router->points.items[from];
    struct waypoint *point = &router->points.items[table[cell]];
    int64_t cost = last->cost + cost_between(router, last->at, at);
    if (point->is_settled || cost >= point->cost) {
        return true;
    }
    point->at = at;
    point->cost = cost;
    point->next = from;
    return heap_push(&router->queue, router->maze->arena, cost, table[cell]);
}

static bool offer_neighbours(struct router *router, uint32_t *table, uint32_t from)
{
    uint32_t cell = router->points.items[from].cell;
    int64_t y = router->points.items[from].at.y;
    for (uint32_t i = router->first_portal[cell]; i < router->first_portal[cell + 1]; i++) {
        const struct portal *portal = &router->maze->rooms.portals.items[router->portals[i]];
        if (!offer(router, table, from, portal->left == cell ? portal->right : portal->left,
                   pass_portal(router, portal, y))) {
            return false;
        }
    }
    return true;
}

/* The cheapest waypoint that is not settled yet, or NO_POINT. */
static uint32_t settle_next(struct router *router)
{
    while (router->queue.count) {
        uint32_t next = (uint32_t)heap_pop(&router->queue).value;
        if (!router->points.items[next].is_settled) {
            router->points.items[next].is_settled = true;
            return next;
        }
    }
    return NO_POINT;
}

static bool index_portals(struct router *router)
{
    const struct rooms *rooms = &router->maze->rooms;
    struct arena *arena = router->maze->arena;
    size_t cells = rooms->room_of.count;
    uint32_t *first = router->first_portal = ARENA_NEW(arena, uint32_t, cells + 1);
    router->portals = ARENA_NEW(arena, uint32_t, 2 * rooms->portals.count + 1);
    router->point_of = ARENA_NEW(arena, uint32_t, cells + 1);
    router->trial_of = ARENA_NEW(arena, uint32_t, cells + 1);
    if (!first || !router->portals || !router->point_of || !router->trial_of) {
        return false;
    }
    for (size_t i = 0; i < rooms->portals.count; i++) {
        first[rooms->portals.items[i].left]++;
        first[rooms->portals.items[i].right]++;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        first[cell + 1] += first[cell];
        router->point_of[cell] = router->trial_of[cell] = NO_POINT;
    }
    for (uint32_t i = 0; i < rooms->portals.count; i++) {
        router->portals[--first[rooms->portals.items[i].left]] = i;
        router->portals[--first[rooms->portals.items[i].right]] = i;
    }
    return true;
}

/* Exit i is waypoint i. One behind a wall is the last resort, lest a way creep along the wall. */
static bool add_exits(struct router *router)
{
    const struct maze *maze = router->maze;
    for (size_t i = 0; i < router->exits->count; i++) {
        const struct exit *exit = &router->exits->items[i];
        uint32_t cell = maze->rooms.cell_of[exit->spot];
        uint32_t added = add_point(router, exit->goal, cell);
        if (added == NO_POINT) {
            return false;
        }
        struct waypoint *point = &router->points.items[added];
        point->cost = exit->is_open ? 0 : INT64_MAX / 2;
        point->sibling = router->point_of[cell];
        router->point_of[cell] = added;
        if (!heap_push(&router->queue, maze->arena, point->cost, added)) {
            return false;
        }
    }
    return true;
}

bool router_make(struct router *router, const struct maze *maze, const exit_array *exits,
                 int64_t berth)
{
    *router = (struct router){.maze = maze, .exits = exits, .berth = berth};
    size_t most = maze->rooms.room_of.count + exits->count + 1;
    if (!ARRAY_ROOM_IN(maze->arena, &router->points, most) || !index_portals(router) ||
        !add_exits(router)) {
        return false;
    }
    for (uint32_t next; (next = settle_next(router)) != NO_POINT;) {
        if (!offer_neighbours(router, router->point_of, next)) {
            return false;
        }
    }
    return true;
}

/* The waypoint of its cell from which a place goes on best. */
static uint32_t best_way_on(const struct router *router, uint32_t cell, vec2 at)
{
    uint32_t best = NO_POINT;
    int64_t least = INT64_MAX;
    for (uint32_t i = router->point_of[cell]; i != NO_POINT; i = router->points.items[i].sibling) {
        const struct waypoint *point = &router->points.items[i];
        int64_t cost = point->cost + cost_between(router, at, point->at);
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    return best;
}

static int by_cell(const void *a, const void *b)
{
    const struct step *s = a;
    const struct step *t = b;
    return s->from_cell != t->from_cell ? COMPARE(s->from_cell, t->from_cell)
                                        : COMPARE(s->door, t->door);
}

static bool index_doors(struct router *router, const struct door *doors, size_t count)
{
    const uint32_t *cell_of = router->maze->rooms.cell_of;
    const vec2 *places = router->maze->spots.items;
    router->steps.count = 0;
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t from = doors[i / 2].spots[i % 2];
        uint32_t to = doors[i / 2].spots[1 - i % 2];
        struct step step = {cell_of[from], cell_of[to], i,
                            box_centre(box_around(places[from], places[to]))};
        if (!ARRAY_PUSH_IN(router->maze->arena, &router->steps, step)) {
            return false;
        }
    }
    ARRAY_SORT(&router->steps, by_cell);
    return true;
}

static bool offer_doors(struct router *router, uint32_t from)
{
    const struct step *steps = router->steps.items;
    uint32_t cell = router->points.items[from].cell;
    size_t i = 0;
    for (size_t end = router->steps.count; i < end;) {
        size_t middle = i + (end - i) / 2;
        if (steps[middle].from_cell < cell) {
            i = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; i < router->steps.count && steps[i].from_cell == cell; i++) {
        if (!offer(router, router->trial_of, from, steps[i].to_cell, steps[i].middle)) {
            return false;
        }
    }
    return true;
}

/* Searches outward from the waypoint `start` for a cell with a way out, and turns what it finds
 * round to lead there. */
static bool join_way_out(struct router *router, uint32_t start, uint32_t owner)
{
    uint32_t at = start;
    while (router->point_of[router->points.items[at].cell] == NO_POINT) {
        if (!offer_neighbours(router, router->trial_of, at) || !offer_doors(router, at)) {
            return false;
        }
        at = settle_next(router);
        assert(at != NO_POINT);
    }
    struct waypoint *points = router->points.items;
    uint32_t ahead = best_way_on(router, points[at].cell, points[at].at);
    while (at != NO_POINT) {
        uint32_t behind = points[at].next;
        points[at].next = ahead;
        points[at].owner = owner;
        ahead = at;
        at = behind;
    }
    return true;
}

/* A point must keep off the walls once its route is rounded to whole steps. A body may touch them.
 */
static bool sees(const struct maze *maze, vec2 a, vec2 b, uint32_t owner)
{
    if (maze->plan.body.x == 0) {
        a = to_halves(from_halves(a));
        b = to_halves(from_halves(b));
    }
    return maze_is_clear(maze, a, b, (struct leave){.owner = owner});
}

/* Looks ever further ahead. Ways soon run together, so the answer is kept. */
static void find_jump(const struct router *router, struct waypoint *from)
{
    const struct waypoint *points = router->points.items;
    from->jump = from->next;
    from->is_hidden = true;
    size_t due = 0;
    unsigned misses = 0;
    uint32_t at = from->next;
    for (size_t passed = 0; at != NO_POINT && misses < MOST_MISSES; passed++) {
        if (passed == due || points[at].next == NO_POINT) {
            due += 1 + passed / 4;
            misses++;
            if (sees(router->maze, from->at, points[at].at, from->owner)) {
                from->jump = at;
                from->is_hidden = false;
                misses = 0;
            }
        }
        at = points[at].next;
    }
}

/* Two portals on one side of a cell have a wall between them: the way steps into the cell. */
static bool add_detour(const struct router *router, const struct waypoint *from, vec2 to,
                       vec_array *route)
{
    const struct maze *maze = router->maze;
    for (int64_t depth = router->berth; depth > 0; depth /= 2) {
        for (int64_t side = -1; side <= 1; side += 2) {
            vec2 p = {from->at.x + side * depth, from->at.y};
            vec2 q = {to.x + side * depth, to.y};
            if (sees(maze, p, q, from->owner) && sees(maze, from->at, p, from->owner) &&
                sees(maze, q, to, from->owner)) {
                return ARRAY_PUSH_IN(maze->arena, route, p) && ARRAY_PUSH_IN(maze->arena, route, q);
            }
        }
    }
    return true; /* the cell is too thin to hold a point of the grid */
}

static bool follow(struct router *router, uint32_t at, vec_array *route, const struct exit **out)
{
    struct waypoint *points = router->points.items;
    route->count = 0;
    for (; points[at].next != NO_POINT; at = points[at].jump) {
        struct waypoint *point = &points[at];
        if (point->jump == NO_POINT) {
            find_jump(router, point);
        }
        if (!ARRAY_PUSH_IN(router->maze->arena, route, point->at) ||
            (point->is_hidden && !add_detour(router, point, points[point->jump].at, route))) {
            return false;
        }
    }
    *out = &router->exits->items[at];
    return ARRAY_PUSH_IN(router->maze->arena, route, points[at].at);
}

bool router_trace(struct router *router, vec2 from, uint32_t spot, uint32_t owner,
                  const struct door *doors, size_t door_count, vec_array *route,
                  const struct exit **out)
{
    const struct maze *maze = router->maze;
    uint32_t cell = maze->rooms.cell_of[spot];
    uint32_t start = add_point(router, from, cell);
    if (start == NO_POINT || !index_doors(router, doors, door_count)) {
        return false;
    }
    router->points.items[start].cost = 0;
    router->points.items[start].is_settled = true;
    router->trial_of[cell] = start;
    bool ok = join_way_out(router, start, owner) && follow(router, start, route, out);
    while (router->points.count > start) {
        router->trial_of[router->points.items[--router->points.count].cell] = NO_POINT;
    }
    router->queue.count = 0;
    return ok;
}
