/* Dijkstra's algorithm over portals, from all exits at once, in O(p log p) for p portals. A route
 * follows the resulting tree, and is straightened by greedy line-of-sight string pulling.
 *
 * A trapezoid keeps one waypoint, placed on the portal as it is relaxed, and the string pulling is
 * not the exact funnel algorithm. So a route is short, but not always the shortest. */
#include "nav/route/shortest_path.h"

#define NO_WAYPOINT UINT32_MAX
#define NO_ARC UINT32_MAX

enum {
    MAX_MISSES = 6 /* hidden waypoints in a row that end the search for a short cut */
};

/* A trapezoid has one on the portal by which its route leaves, or one for each of its exits. It is
 * convex, so a waypoint sees the next unless a wall ends between them. */
struct waypoint {
    vec2 at;
    int64_t cost;
    uint32_t trapezoid;
    uint32_t next;              /* toward the exit; NO_WAYPOINT at one */
    uint32_t sibling;           /* another exit of the trapezoid */
    uint32_t shortcut;          /* a far waypoint ahead that it sees, once that is known */
    uint32_t owner;             /* whose edges are passable from here */
    bool is_settled, is_hidden; /* is_hidden: it does not see even the next */
};

struct link_arc {
    uint32_t from, to; /* trapezoids */
    uint32_t next;
    vec2 middle;
};

/* The distance in thousandths of the clearance, capped so that no sum overflows. */
static int64_t cost_between(const struct path_finder *finder, vec2 a, vec2 b)
{
    return (int64_t)fmin(nav_distance(a, b) * 1000 / (double)finder->clearance, 1e9) + 1;
}

static uint32_t add_waypoint(struct path_finder *finder, vec2 at, uint32_t trapezoid)
{
    struct waypoint point = {.at = at,
                             .cost = INT64_MAX,
                             .trapezoid = trapezoid,
                             .next = NO_WAYPOINT,
                             .sibling = NO_WAYPOINT,
                             .shortcut = NO_WAYPOINT};
    return ARRAY_PUSH_IN(finder->cspace->arena, &finder->points, point)
               ? (uint32_t)finder->points.count - 1
               : NO_WAYPOINT;
}

/* The point of a portal nearest to y that keeps the clearance, on a whole step if there is one. */
static vec2 portal_point(const struct path_finder *finder, const struct nav_portal *portal,
                         int64_t y)
{
    int64_t clearance = min64(finder->clearance, (portal->high - portal->low) / 2);
    y = clamp64(y, portal->low + clearance, portal->high - clearance);
    bool rounds_up = y % 2 != 0 && y + 1 < portal->high;
    return (vec2){portal->x, rounds_up ? y + 1 : y};
}

/* Moves a trapezoid's waypoint in `table` to `at`, if the way through `from` is cheaper. */
static bool relax(struct path_finder *finder, uint32_t *table, uint32_t from, uint32_t trapezoid,
                  vec2 at)
{
    if (table[trapezoid] == NO_WAYPOINT) {
        table[trapezoid] = add_waypoint(finder, at, trapezoid);
    }
    if (table[trapezoid] == NO_WAYPOINT) {
        return false;
    }
    const struct waypoint *last = &finder->points.items[from];
    struct waypoint *point = &finder->points.items[table[trapezoid]];
    int64_t cost = last->cost + cost_between(finder, last->at, at);
    if (point->is_settled || cost >= point->cost) {
        return true;
    }
    point->at = at;
    point->cost = cost;
    point->next = from;
    return heap_push(&finder->queue, finder->cspace->arena, cost, table[trapezoid]);
}

static bool relax_portals(struct path_finder *finder, uint32_t *table, uint32_t from)
{
    uint32_t trapezoid = finder->points.items[from].trapezoid;
    int64_t y = finder->points.items[from].at.y;
    for (uint32_t arc = finder->first_portal_arc[trapezoid]; arc != NO_ARC;
         arc = finder->next_portal_arc[arc]) {
        const struct nav_portal *portal = &finder->cspace->map.portals.items[arc / 2];
        if (!relax(finder, table, from, arc % 2 ? portal->left : portal->right,
                   portal_point(finder, portal, y))) {
            return false;
        }
    }
    return true;
}

/* The cheapest waypoint that is not settled yet, or NO_WAYPOINT. */
static uint32_t settle_next(struct path_finder *finder)
{
    while (finder->queue.count) {
        uint32_t next = (uint32_t)heap_pop(&finder->queue).value;
        if (!finder->points.items[next].is_settled) {
            finder->points.items[next].is_settled = true;
            return next;
        }
    }
    return NO_WAYPOINT;
}

static bool index_portals(struct path_finder *finder)
{
    const struct trapezoid_map *map = &finder->cspace->map;
    struct arena *arena = finder->cspace->arena;
    size_t trapezoids = map->component_of.count;
    finder->first_portal_arc = ARENA_NEW(arena, uint32_t, trapezoids + 1);
    finder->next_portal_arc = ARENA_NEW(arena, uint32_t, 2 * map->portals.count + 1);
    finder->first_link_arc = ARENA_NEW(arena, uint32_t, trapezoids + 1);
    finder->tree_of = ARENA_NEW(arena, uint32_t, trapezoids + 1);
    finder->local_of = ARENA_NEW(arena, uint32_t, trapezoids + 1);
    if (arena->failed) {
        return false;
    }
    for (size_t i = 0; i < trapezoids; i++) {
        finder->first_portal_arc[i] = finder->first_link_arc[i] = NO_ARC;
        finder->tree_of[i] = finder->local_of[i] = NO_WAYPOINT;
    }
    for (uint32_t arc = 0; arc < 2 * map->portals.count; arc++) {
        const struct nav_portal *portal = &map->portals.items[arc / 2];
        uint32_t from = arc % 2 ? portal->right : portal->left;
        finder->next_portal_arc[arc] = finder->first_portal_arc[from];
        finder->first_portal_arc[from] = arc;
    }
    return true;
}

/* Exit i is waypoint i. One behind a wall is the last resort, lest a route creep along the wall. */
static bool add_exits(struct path_finder *finder)
{
    const struct free_space *cspace = finder->cspace;
    for (size_t i = 0; i < finder->exits->count; i++) {
        const struct nav_exit *exit = &finder->exits->items[i];
        uint32_t trapezoid = cspace->map.trapezoid_of[exit->sample];
        uint32_t added = add_waypoint(finder, exit->goal, trapezoid);
        if (added == NO_WAYPOINT) {
            return false;
        }
        struct waypoint *point = &finder->points.items[added];
        point->cost = exit->is_open ? 0 : INT64_MAX / 2;
        point->sibling = finder->tree_of[trapezoid];
        finder->tree_of[trapezoid] = added;
        if (!heap_push(&finder->queue, cspace->arena, point->cost, added)) {
            return false;
        }
    }
    return true;
}

bool path_finder_init(struct path_finder *finder, const struct free_space *cspace,
                      const nav_exit_array *exits, int64_t clearance)
{
    assert(cspace->map.has_portals && clearance > 0);
    *finder = (struct path_finder){.cspace = cspace, .exits = exits, .clearance = clearance};
    size_t most = cspace->map.component_of.count + exits->count + 1;
    if (!ARRAY_ROOM_IN(cspace->arena, &finder->points, most) || !index_portals(finder) ||
        !add_exits(finder)) {
        return false;
    }
    for (uint32_t next; (next = settle_next(finder)) != NO_WAYPOINT;) {
        if (!relax_portals(finder, finder->tree_of, next)) {
            return false;
        }
    }
    return true;
}

/* The waypoint of a trapezoid through which a point in it gets out most cheaply. */
static uint32_t best_waypoint(const struct path_finder *finder, uint32_t trapezoid, vec2 at)
{
    uint32_t best = NO_WAYPOINT;
    int64_t least = INT64_MAX;
    for (uint32_t i = finder->tree_of[trapezoid]; i != NO_WAYPOINT;
         i = finder->points.items[i].sibling) {
        const struct waypoint *point = &finder->points.items[i];
        int64_t cost = point->cost + cost_between(finder, at, point->at);
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    return best;
}

static bool index_links(struct path_finder *finder, const struct nav_link *links, size_t count)
{
    const uint32_t *trapezoid_of = finder->cspace->map.trapezoid_of;
    const vec2 *samples = finder->cspace->samples.items;
    for (size_t i = 2 * count; i-- > 0;) {
        uint32_t from = links[i / 2].samples[i % 2];
        uint32_t to = links[i / 2].samples[1 - i % 2];
        uint32_t *first = &finder->first_link_arc[trapezoid_of[from]];
        struct link_arc arc = {trapezoid_of[from], trapezoid_of[to], *first,
                               box_centre(box_around(samples[from], samples[to]))};
        if (!ARRAY_PUSH_IN(finder->cspace->arena, &finder->link_arcs, arc)) {
            return false;
        }
        *first = (uint32_t)finder->link_arcs.count - 1;
    }
    return true;
}

static bool relax_links(struct path_finder *finder, uint32_t from)
{
    const struct link_arc *arcs = finder->link_arcs.items;
    uint32_t trapezoid = finder->points.items[from].trapezoid;
    for (uint32_t i = finder->first_link_arc[trapezoid]; i != NO_ARC; i = arcs[i].next) {
        if (!relax(finder, finder->local_of, from, arcs[i].to, arcs[i].middle)) {
            return false;
        }
    }
    return true;
}

/* A start may be shut in by its own edges, which the shared tree does not cross. A second Dijkstra
 * search, over portals and links, runs from `start` to a trapezoid of the tree. Its path is then
 * reversed to lead there. */
static bool join_tree(struct path_finder *finder, uint32_t start, uint32_t owner)
{
    uint32_t at = start;
    while (finder->tree_of[finder->points.items[at].trapezoid] == NO_WAYPOINT) {
        if (!relax_portals(finder, finder->local_of, at) || !relax_links(finder, at)) {
            return false;
        }
        at = settle_next(finder);
        assert(at != NO_WAYPOINT); /* there is a way out */
    }
    struct waypoint *points = finder->points.items;
    uint32_t ahead = best_waypoint(finder, points[at].trapezoid, points[at].at);
    while (at != NO_WAYPOINT) {
        uint32_t behind = points[at].next;
        points[at].next = ahead;
        points[at].owner = owner;
        ahead = at;
        at = behind;
    }
    return true;
}

/* A point must keep off the walls after rounding to whole steps. A body may touch them. */
static bool sees(const struct free_space *cspace, vec2 a, vec2 b, uint32_t owner)
{
    if (free_space_is_for_point(cspace)) {
        a = to_half_steps(from_half_steps(a));
        b = to_half_steps(from_half_steps(b));
    }
    return free_space_is_clear(cspace, a, b, (struct nav_passable){.owner = owner});
}

/* String pulling: tests waypoints ahead at strides that grow, and takes the last that is visible.
 * Routes soon run together, so the answer is kept. */
static void find_shortcut(const struct path_finder *finder, struct waypoint *from)
{
    const struct waypoint *points = finder->points.items;
    from->shortcut = from->next;
    from->is_hidden = true;
    size_t due = 0;
    unsigned misses = 0;
    uint32_t at = from->next;
    for (size_t passed = 0; at != NO_WAYPOINT && misses < MAX_MISSES; passed++) {
        if (passed == due || points[at].next == NO_WAYPOINT) {
            due += 1 + passed / 4;
            misses++;
            if (sees(finder->cspace, from->at, points[at].at, from->owner)) {
                from->shortcut = at;
                from->is_hidden = false;
                misses = 0;
            }
        }
        at = points[at].next;
    }
}

/* Two portals on one side of a trapezoid have a wall between them, so the route steps inward. */
static bool add_detour(const struct path_finder *finder, const struct waypoint *from, vec2 to,
                       vec_array *route)
{
    const struct free_space *cspace = finder->cspace;
    for (int64_t depth = finder->clearance; depth > 0; depth /= 2) {
        for (int64_t side = -1; side <= 1; side += 2) {
            vec2 p = {from->at.x + side * depth, from->at.y};
            vec2 q = {to.x + side * depth, to.y};
            if (sees(cspace, p, q, from->owner) && sees(cspace, from->at, p, from->owner) &&
                sees(cspace, q, to, from->owner)) {
                return ARRAY_PUSH_IN(cspace->arena, route, p) &&
                       ARRAY_PUSH_IN(cspace->arena, route, q);
            }
        }
    }
    return true; /* the trapezoid is too thin to hold a point of the grid */
}

static bool follow(struct path_finder *finder, uint32_t at, vec_array *route,
                   const struct nav_exit **out)
{
    struct waypoint *points = finder->points.items;
    route->count = 0;
    for (; points[at].next != NO_WAYPOINT; at = points[at].shortcut) {
        struct waypoint *point = &points[at];
        if (point->shortcut == NO_WAYPOINT) {
            find_shortcut(finder, point);
        }
        if (!ARRAY_PUSH_IN(finder->cspace->arena, route, point->at) ||
            (point->is_hidden && !add_detour(finder, point, points[point->shortcut].at, route))) {
            return false;
        }
    }
    *out = &finder->exits->items[at];
    return ARRAY_PUSH_IN(finder->cspace->arena, route, points[at].at);
}

bool path_finder_trace(struct path_finder *finder, vec2 from, uint32_t sample, uint32_t owner,
                       const struct nav_link *links, size_t link_count, vec_array *route,
                       const struct nav_exit **out)
{
    const struct free_space *cspace = finder->cspace;
    uint32_t trapezoid = cspace->map.trapezoid_of[sample];
    uint32_t start = add_waypoint(finder, from, trapezoid);
    if (start == NO_WAYPOINT || !index_links(finder, links, link_count)) {
        return false;
    }
    finder->points.items[start].cost = 0;
    finder->points.items[start].is_settled = true;
    finder->local_of[trapezoid] = start;
    bool ok = join_tree(finder, start, owner) && follow(finder, start, route, out);
    while (finder->points.count > start) {
        finder->points.count--;
        finder->local_of[finder->points.items[finder->points.count].trapezoid] = NO_WAYPOINT;
    }
    for (size_t i = 0; i < finder->link_arcs.count; i++) {
        finder->first_link_arc[finder->link_arcs.items[i].from] = NO_ARC;
    }
    finder->link_arcs.count = 0;
    finder->queue.count = 0;
    return ok;
}

int64_t path_finder_cost(const struct path_finder *finder, uint32_t sample)
{
    vec2 at = finder->cspace->samples.items[sample];
    uint32_t best = best_waypoint(finder, finder->cspace->map.trapezoid_of[sample], at);
    assert(best != NO_WAYPOINT);
    const struct waypoint *point = &finder->points.items[best];
    return point->cost + cost_between(finder, at, point->at);
}

int64_t path_choose_clearance(box2 bounds)
{
    int64_t size = box_longer_side(bounds) / 32;
    int64_t clearance = 2 * COLLIDE_UNIT;
    while (clearance <= size / 2) {
        clearance *= 2;
    }
    while (clearance > size && clearance > 2) {
        clearance /= 10;
    }
    return clearance;
}

void path_reverse(vec_array *route)
{
    for (size_t i = 0; i < route->count / 2; i++) {
        vec2 early = route->items[i];
        route->items[i] = route->items[route->count - 1 - i];
        route->items[route->count - 1 - i] = early;
    }
}

void path_drop_repeats(vec_array *route)
{
    size_t kept = 0;
    for (size_t i = 0; i < route->count; i++) {
        if (kept == 0 || !vec_equal(route->items[i], route->items[kept - 1])) {
            route->items[kept++] = route->items[i];
        }
    }
    route->count = kept;
}

void path_round(vec_array *route)
{
    for (size_t i = 0; i < route->count; i++) {
        route->items[i] = from_half_steps(route->items[i]);
    }
    path_drop_repeats(route);
}
