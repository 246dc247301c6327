#include "flood_fill.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef bool lattice[FLOOR_NODES][FLOOR_NODES];

static struct floor_block random_block(struct dice *dice, int64_t widest, int64_t tallest)
{
    int64_t w = dice_roll(dice, 0, widest);
    int64_t h = dice_roll(dice, 0, tallest);
    struct spot min = {dice_roll(dice, 0, FLOOR_SIZE - w), dice_roll(dice, 0, FLOOR_SIZE - h)};
    return (struct floor_block){min, {min.x + w, min.y + h}, w > 2 && h > 2, false};
}

static struct floor_block random_wall(struct dice *dice)
{
    int64_t kind = dice_roll(dice, 0, 9);
    if (kind == 0) {
        return random_block(dice, FLOOR_SIZE, FLOOR_SIZE);
    }
    if (kind < 3) {
        return random_block(dice, 2, 2);
    }
    return kind % 2 ? random_block(dice, FLOOR_SIZE, 1) : random_block(dice, 1, FLOOR_SIZE);
}

/* Four walls round the floor, each of which may fall short. */
static void add_enclosure(struct floor_plan *plan, struct dice *dice)
{
    int64_t low = dice_roll(dice, 0, 2);
    int64_t high = FLOOR_SIZE - dice_roll(dice, 0, 2);
    for (int side = 0; side < 4; side++) {
        int64_t at = side % 2 ? high : low;
        int64_t from = low + (dice_roll(dice, 0, 5) ? 0 : dice_roll(dice, 1, 3));
        plan->walls[plan->wall_count++] = side < 2
                                              ? (struct floor_block){.min = {from, at}, {high, at}}
                                              : (struct floor_block){.min = {at, from}, {at, high}};
    }
}

void floor_plan_random(struct floor_plan *plan, struct dice *dice, bool with_body)
{
    *plan = (struct floor_plan){.start = random_block(dice, 1, 1)};
    if (with_body) {
        plan->body = (struct spot){dice_roll(dice, 1, 3), dice_roll(dice, 1, 3)};
    }
    if (dice_roll(dice, 0, 1)) {
        add_enclosure(plan, dice);
    }
    for (int64_t left = dice_roll(dice, 0, with_body ? 8 : 20); left > 0; left--) {
        plan->walls[plan->wall_count++] = random_wall(dice);
    }
    for (size_t i = 0; i < FLOOR_ITEMS; i++) {
        plan->items[i] = dice_roll(dice, 0, 2) ? random_block(dice, 2, 2) : random_wall(dice);
        plan->items[i].is_wall = dice_roll(dice, 0, 2) == 0;
    }
    plan->level_count = (size_t)dice_roll(dice, 1, FLOOR_LEVELS);
    for (size_t i = 0; i < plan->level_count; i++) {
        int64_t play = plan->level_count == 1 ? 2 : 5;
        struct spot min = {dice_roll(dice, 0, play), dice_roll(dice, 0, play)};
        struct spot max = {FLOOR_SIZE - dice_roll(dice, 0, play),
                           FLOOR_SIZE - dice_roll(dice, 0, play)};
        min.x = i == 2 && plan->levels[0].max.x < max.x ? plan->levels[0].max.x : min.x;
        plan->levels[i] = (struct floor_block){.min = min, .max = max};
    }
}

static void print_blocks(const char *name, const struct floor_block *blocks, size_t count)
{
    for (const struct floor_block *b = blocks; b < blocks + count; b++) {
        fprintf(stderr, "%s %" PRId64 ",%" PRId64 " to %" PRId64 ",%" PRId64 "%s%s\n", name,
                b->min.x, b->min.y, b->max.x, b->max.y, b->is_hollow ? " hollow" : "",
                b->is_wall ? " wall" : "");
    }
}

void floor_plan_print(const struct floor_plan *plan)
{
    print_blocks("level", plan->levels, plan->level_count);
    print_blocks("wall", plan->walls, plan->wall_count);
    print_blocks("item", plan->items, FLOOR_ITEMS);
    print_blocks("start", &plan->start, 1);
    fprintf(stderr, "body %" PRId64 " x %" PRId64 "\n", plan->body.x, plan->body.y);
}

/* From here on, lengths are in quarter units. */
static int64_t node(int64_t units)
{
    return 4 * (units + FLOOR_MARGIN);
}

static struct spot centre_of(const struct floor_block *block)
{
    return (struct spot){(node(block->min.x) + node(block->max.x)) / 2,
                         (node(block->min.y) + node(block->max.y)) / 2};
}

static bool holds(const struct floor_block *b, int64_t x, int64_t y)
{
    bool in_hole = b->is_hollow && x > node(b->min.x + 1) && x < node(b->max.x - 1) &&
                   y > node(b->min.y + 1) && y < node(b->max.y - 1);
    return x >= node(b->min.x) && x <= node(b->max.x) && y >= node(b->min.y) &&
           y <= node(b->max.y) && !in_hole;
}

/* Sets each node at which the agent's interior, or the point that it is, meets the block. */
static void paint(lattice nodes, const struct floor_block *block, struct spot body)
{
    int64_t rx = body.x ? 2 * body.x - 1 : 0;
    int64_t ry = body.y ? 2 * body.y - 1 : 0;
    for (int64_t x = node(block->min.x) - rx; x <= node(block->max.x) + rx; x++) {
        for (int64_t y = node(block->min.y) - ry; y <= node(block->max.y) + ry; y++) {
            nodes[x][y] |= !block->is_hollow || x - rx <= node(block->min.x + 1) ||
                           x + rx >= node(block->max.x - 1) || y - ry <= node(block->min.y + 1) ||
                           y + ry >= node(block->max.y - 1);
        }
    }
}

static void paint_all(lattice nodes, const struct floor_block *blocks, size_t count,
                      struct spot body)
{
    memset(nodes, 0, sizeof(lattice));
    for (size_t i = 0; i < count; i++) {
        paint(nodes, &blocks[i], body);
    }
}

static void paint_walls(lattice nodes, const struct floor_plan *plan, size_t but_item)
{
    paint_all(nodes, plan->walls, plan->wall_count, plan->body);
    for (size_t i = 0; i < FLOOR_ITEMS; i++) {
        if (plan->items[i].is_wall && i != but_item) {
            paint(nodes, &plan->items[i], plan->body);
        }
    }
}

static bool is_set(lattice nodes, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < FLOOR_NODES && y < FLOOR_NODES && nodes[x][y];
}

/* Moves the component of `open` that holds the node to `filled`. */
static void flood(lattice open, lattice filled, struct spot from)
{
    struct spot stack[4 * FLOOR_NODES * FLOOR_NODES + 1];
    size_t count = 0;
    stack[count++] = from;
    while (count) {
        struct spot p = stack[--count];
        if (is_set(open, p.x, p.y)) {
            open[p.x][p.y] = false;
            filled[p.x][p.y] = true;
            stack[count++] = (struct spot){p.x - 1, p.y};
            stack[count++] = (struct spot){p.x + 1, p.y};
            stack[count++] = (struct spot){p.x, p.y - 1};
            stack[count++] = (struct spot){p.x, p.y + 1};
        }
    }
}

/* Steps through the lattice from BEFORE_FIRST. */
#define BEFORE_FIRST ((struct spot){0, -1})
static bool next_node(struct spot *p)
{
    if (++p->y == FLOOR_NODES) {
        *p = (struct spot){p->x + 1, 0};
    }
    return p->x < FLOOR_NODES;
}

enum flood_result flood_escapes(const struct floor_plan *plan, size_t item)
{
    lattice open;
    lattice bounds;
    lattice filled = {0};
    paint_walls(open, plan, item);
    paint_all(bounds, plan->levels, plan->level_count, (struct spot){0, 0});
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        open[p.x][p.y] = !open[p.x][p.y];
    }
    struct spot start = centre_of(&plan->items[item]);
    if (!open[start.x][start.y] || !bounds[start.x][start.y]) {
        return open[start.x][start.y] ? FLOOD_OUTSIDE : FLOOD_STUCK;
    }
    flood(open, filled, start);
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        if (filled[p.x][p.y] && !bounds[p.x][p.y]) {
            return FLOOD_YES;
        }
    }
    return FLOOD_NO;
}

/* How many nodes are set in the box that reaches so far from p. */
static int64_t count_around(lattice nodes, struct spot p, int64_t rx, int64_t ry)
{
    int64_t count = 0;
    for (int64_t x = p.x - rx; x <= p.x + rx; x++) {
        for (int64_t y = p.y - ry; y <= p.y + ry; y++) {
            count += is_set(nodes, x, y);
        }
    }
    return count;
}

static bool is_interior(const struct floor_block *b, struct spot p)
{
    int64_t dx = b->min.x < b->max.x;
    int64_t dy = b->min.y < b->max.y;
    return holds(b, p.x - dx, p.y - dy) && holds(b, p.x + dx, p.y + dy) &&
           holds(b, p.x - dx, p.y + dy) && holds(b, p.x + dx, p.y - dy);
}

/* A point walks in the interior of the bounds, and may step from there to their outline. */
static enum flood_result point_reaches(lattice walls, lattice bounds, struct spot start,
                                       const struct floor_block *target)
{
    lattice open;
    lattice filled = {0};
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        open[p.x][p.y] = !walls[p.x][p.y] && bounds[p.x][p.y] && count_around(bounds, p, 1, 1) == 9;
    }
    if (count_around(open, start, 1, 1) == 2) {
        return FLOOD_UNKNOWN;
    }
    for (int64_t i = 0; i < 9; i++) {
        flood(open, filled, (struct spot){start.x + i / 3 - 1, start.y + i % 3 - 1});
    }
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        if (is_interior(target, p) && !walls[p.x][p.y] && bounds[p.x][p.y] &&
            count_around(filled, p, 1, 1)) {
            return FLOOD_YES;
        }
    }
    return FLOOD_NO;
}

static bool body_is_within(lattice bounds, struct spot p, struct spot body)
{
    return bounds[p.x][p.y] &&
           count_around(bounds, p, 2 * body.x, 2 * body.y) == (4 * body.x + 1) * (4 * body.y + 1);
}

enum flood_result flood_reaches(const struct floor_plan *plan, size_t item)
{
    lattice walls;
    lattice bounds;
    paint_walls(walls, plan, item);
    paint_all(bounds, plan->levels, plan->level_count, (struct spot){0, 0});
    struct spot start = centre_of(&plan->start);
    if (walls[start.x][start.y] || !body_is_within(bounds, start, plan->body)) {
        return walls[start.x][start.y] ? FLOOD_STUCK : FLOOD_OUTSIDE;
    }
    if (plan->body.x == 0) {
        return point_reaches(walls, bounds, start, &plan->items[item]);
    }
    lattice open;
    lattice target;
    lattice filled = {0};
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        open[p.x][p.y] = !walls[p.x][p.y] && body_is_within(bounds, p, plan->body);
    }
    flood(open, filled, start);
    paint_all(target, &plan->items[item], 1, plan->body);
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        if (filled[p.x][p.y] && target[p.x][p.y]) {
            return FLOOD_YES;
        }
    }
    return FLOOD_NO;
}

/* The square of the distance from the agent at a node to the block. */
static int64_t squared_distance(const struct floor_block *b, struct spot p, struct spot body)
{
    int64_t left = p.x - 2 * body.x;
    int64_t right = p.x + 2 * body.x;
    int64_t top = p.y - 2 * body.y;
    int64_t bottom = p.y + 2 * body.y;
    int64_t to_hole_edge = min64(min64(left - node(b->min.x + 1), node(b->max.x - 1) - right),
                                 min64(top - node(b->min.y + 1), node(b->max.y - 1) - bottom));
    if (b->is_hollow && to_hole_edge > 0) {
        return to_hole_edge * to_hole_edge;
    }
    int64_t dx = max64(0, max64(node(b->min.x) - right, left - node(b->max.x)));
    int64_t dy = max64(0, max64(node(b->min.y) - bottom, top - node(b->max.y)));
    return dx * dx + dy * dy;
}

enum flood_result flood_nears(const struct floor_plan *plan, size_t item, int64_t within)
{
    lattice walls;
    lattice bounds;
    paint_walls(walls, plan, FLOOR_ITEMS);
    paint_all(bounds, plan->levels, plan->level_count, (struct spot){0, 0});
    struct spot start = centre_of(&plan->start);
    if (walls[start.x][start.y] || !body_is_within(bounds, start, plan->body)) {
        return walls[start.x][start.y] ? FLOOD_STUCK : FLOOD_OUTSIDE;
    }
    bool is_point = plan->body.x == 0;
    lattice open;
    lattice filled = {0};
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        open[p.x][p.y] = !walls[p.x][p.y] && (is_point ? count_around(bounds, p, 1, 1) == 9
                                                       : body_is_within(bounds, p, plan->body));
    }
    if (is_point && count_around(open, start, 1, 1) == 2) {
        return FLOOD_UNKNOWN;
    }
    flood(open, filled, start);
    for (int64_t i = 0; is_point && i < 9; i++) {
        flood(open, filled, (struct spot){start.x + i / 3 - 1, start.y + i % 3 - 1});
    }

    /* A point gets as near as it likes to the nodes round its component, but not onto a wall. */
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        int64_t spare = 16 * within * within - squared_distance(&plan->items[item], p, plan->body);
        if (spare >= (walls[p.x][p.y] ? 1 : 0) && count_around(filled, p, is_point, is_point)) {
            return FLOOD_YES;
        }
    }
    return FLOOD_NO;
}

size_t flood_components(const struct floor_plan *plan)
{
    lattice shared;
    lattice walls;
    paint_all(shared, plan->items, FLOOR_ITEMS, (struct spot){0, 0});
    paint_all(walls, plan->walls, plan->wall_count, (struct spot){0, 0});
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        shared[p.x][p.y] &= walls[p.x][p.y];
    }
    size_t components = 0;
    for (struct spot p = BEFORE_FIRST; next_node(&p);) {
        if (shared[p.x][p.y]) {
            components++;
            flood(shared, walls, p);
        }
    }
    return components;
}

static vec2 view_point(const struct floor_view *view, struct spot p)
{
    return (vec2){view->origin.x + p.x * view->across.x + p.y * view->down.x,
                  view->origin.y + p.x * view->across.y + p.y * view->down.y};
}

static const struct collide_shape *block_shape(const struct floor_view *view,
                                               const struct floor_block *block, struct arena *arena)
{
    vec2 points[8];
    for (int64_t i = 0; i < 8; i++) {
        int64_t inset = i / 4;
        bool right = i % 4 == 1 || i % 4 == 2;
        points[i] = view_point(
            view, (struct spot){right ? block->max.x - inset : block->min.x + inset,
                                i % 4 >= 2 ? block->max.y - inset : block->min.y + inset});
    }
    if (block->min.x == block->max.x || block->min.y == block->max.y) {
        return shape_line(arena, points[0], points[2]);
    }
    size_t rings = block->is_hollow ? 2 : 1;
    return shape_make(arena, SHAPE_POLYGON, points, 4 * rings, (const size_t[]){4, 4}, rings, 0);
}

const struct collide_shape *floor_view_shape(const struct floor_view *view,
                                             const struct floor_block *blocks, size_t count,
                                             struct arena *arena)
{
    const struct collide_shape *shapes[FLOOR_WALLS];
    for (size_t i = 0; i < count; i++) {
        shapes[i] = block_shape(view, &blocks[i], arena);
    }
    return count == 1 ? shapes[0] : shape_group(arena, shapes, count);
}
