/* The gap that a leak is blamed on, in seeded random rooms with clutter inside and outside. */
#include <setjmp.h>
#include <stdarg.h>

#include "geom/tessellate.h"
#include "nav/route/escape_route.h"
#include "support/model.h"

#include <cmocka.h>

#define U COLLIDE_UNIT

enum {
    TILE = 16,
    MOST_TILES = 16, /* along a side of a room */
    MOST_HOLES = 3,
    ROOMS = 240,
};

enum room_style {
    ROOM_PLAIN,
    ROOM_THICK,
    ROOM_CORRIDOR, /* a long one leads away from the first hole */
    ROOM_CORNER,   /* the first hole is in a corner */
    ROOM_SLANTED,
    ROOM_ROUND_CLUTTER,
    ROOM_STYLES,
};

/* Its floor runs from 0,0 to `size`. Lengths are in units until they are placed. */
struct room {
    struct arena *arena;
    struct dice *dice;
    enum room_style style;
    vec2 size;
    int64_t thickness;
    box2 holes[MOST_HOLES];
    size_t hole_count;
    shape_array walls;
    struct nav_item start;
    vec2 body;
};

/* A slanted room is turned by the angle whose tangent is 3/4. */
static vec2 placed(const struct room *room, vec2 p)
{
    if (room->style != ROOM_SLANTED) {
        return (vec2){p.x * U, p.y * U};
    }
    return (vec2){(4 * p.x - 3 * p.y) * (U / 5), (3 * p.x + 4 * p.y) * (U / 5)};
}

static const struct collide_shape *placed_box(const struct room *room, box2 box)
{
    const vec2 ring[] = {placed(room, box.min), placed(room, (vec2){box.max.x, box.min.y}),
                         placed(room, box.max), placed(room, (vec2){box.min.x, box.max.y})};
    return shape_polygon(room->arena, ring, COUNT_OF(ring));
}

static void add_wall(struct room *room, const struct collide_shape *wall)
{
    assert_true(shapes_add(room->arena, &room->walls, wall));
}

static bool meets_hole(const struct room *room, box2 box)
{
    bool meets = false;
    for (size_t i = 0; i < room->hole_count; i++) {
        meets = meets || box_overlaps(box, room->holes[i]);
    }
    return meets;
}

/* The first hole is in the top wall, and any other may be in any. */
static void add_hole(struct room *room)
{
    int64_t side = room->hole_count ? dice_roll(room->dice, 0, 3) : 0;
    int64_t length = side % 2 ? room->size.y : room->size.x;
    int64_t width = TILE * dice_roll(room->dice, 1, 3);
    int64_t from = TILE * dice_roll(room->dice, 0, (length - width) / TILE);
    int64_t depth = side < 2 ? -room->thickness : side == 2 ? room->size.y : room->size.x;
    box2 hole = {{from, depth}, {from + width, depth + room->thickness}};
    if (side % 2) {
        hole = (box2){{hole.min.y, hole.min.x}, {hole.max.y, hole.max.x}};
    } else if (room->style == ROOM_CORNER && room->hole_count == 0) {
        hole = (box2){{-TILE, -TILE}, {width, TILE * dice_roll(room->dice, 0, 2)}};
    }
    room->holes[room->hole_count++] = hole;
}

static void add_tiles(struct room *room)
{
    for (int64_t y = -room->thickness; y < room->size.y + room->thickness; y += TILE) {
        for (int64_t x = -room->thickness; x < room->size.x + room->thickness; x += TILE) {
            box2 tile = {{x, y}, {x + TILE, y + TILE}};
            if (!box_covers((box2){{0, 0}, room->size}, tile) && !meets_hole(room, tile)) {
                add_wall(room, placed_box(room, tile));
            }
        }
    }
    if (room->style == ROOM_CORRIDOR) {
        box2 *hole = &room->holes[0];
        hole->min.y -= 6 * (int64_t)TILE;
        add_wall(room,
                 placed_box(room, (box2){{hole->min.x - TILE, hole->min.y}, {hole->min.x, 0}}));
        add_wall(room,
                 placed_box(room, (box2){{hole->max.x, hole->min.y}, {hole->max.x + TILE, 0}}));
    }
}

/* Clutter keeps far enough from a hole that it does not make two of it. */
static void add_clutter(struct room *room)
{
    for (int64_t left = dice_roll(room->dice, 10, 40); left > 0; left--) {
        vec2 min = {dice_roll(room->dice, -80, room->size.x + 60),
                    dice_roll(room->dice, -80, room->size.y + 60)};
        vec2 size = {dice_roll(room->dice, 4, 24), dice_roll(room->dice, 4, 24)};
        box2 box = {min, vec_add(min, size)};
        if (meets_hole(room, box_grow(box, 14))) {
            continue;
        }
        bool is_round = room->style == ROOM_ROUND_CLUTTER && left % 4 == 0;
        int64_t radius = min64(size.x, size.y) * U / 2;
        add_wall(room, is_round ? shape_ellipse(room->arena, placed(room, box_centre(box)),
                                                (vec2){radius, radius})
                                : placed_box(room, box));
    }
}

static struct room random_room(struct arena *arena, struct dice *dice, int round, size_t holes)
{
    struct room room = {
        .arena = arena, .dice = dice, .style = (enum room_style)(round % ROOM_STYLES)};
    room.size.x = TILE * dice_roll(dice, 8, MOST_TILES);
    room.size.y = TILE * dice_roll(dice, 8, MOST_TILES);
    room.thickness = room.style == ROOM_THICK ? 3 * TILE : TILE;
    room.body = round / ROOM_STYLES % 2 ? (vec2){6 * U, 8 * U} : (vec2){0, 0};
    while (room.hole_count < holes) {
        add_hole(&room);
    }
    add_tiles(&room);
    add_clutter(&room);
    vec2 start = {dice_roll(dice, 40, room.size.x - 6), dice_roll(dice, 40, room.size.y - 6)};
    room.start.shape = shape_point(arena, vec_add(placed(&room, start), (vec2){U / 3, U / 7}));
    return room;
}

/* Clutter outside the room may straddle the bounds. */
static enum escape_result escape(const struct room *room, struct escape_route *out)
{
    box2 bounds = box_grow((box2){{0, 0}, room->size}, room->thickness + 40);
    struct nav_problem problem = {
        .walls = shape_group(room->arena, room->walls.items, room->walls.count),
        .bounds = shape_rect(room->arena, placed_box(room, bounds)->box),
        .items = &room->start,
        .item_count = 1,
        .body = room->body};
    struct escape_search search;
    struct collide_error err;
    assert_true(escape_search_run(&search, room->arena, &problem, &err));
    assert_true(search.results[0] != ESCAPE_LEAKS || escape_search_trace(&search, 0, out));
    return search.results[0];
}

/* The plug reaches a little into the walls, since the lips are rounded. */
static void plug(struct room *room, const struct escape_route *leak)
{
    vec2 span = vec_sub(leak->lips[1], leak->lips[0]);
    vec2 extra = {span.x / 1000, span.y / 1000};
    add_wall(room,
             shape_line(room->arena, vec_sub(leak->lips[0], extra), vec_add(leak->lips[1], extra)));
}

static void plugging_the_gap_seals_a_room_with_one_hole(void **state)
{
    (void)state;
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    int leaks = 0;
    for (int round = 0; round < ROOMS; round++, arena_reset(&arena)) {
        struct room room = random_room(&arena, &dice, round, 1);
        struct escape_route leak;
        if (escape(&room, &leak) != ESCAPE_LEAKS) {
            continue;
        }
        leaks++;
        vec2 gap = leak.gap;
        plug(&room, &leak);
        if (escape(&room, &leak) == ESCAPE_LEAKS) {
            fail_msg("room %d still leaks with a plug at %s,%s", round, fixed_text(gap.x).text,
                     fixed_text(gap.y).text);
        }
    }
    arena_free(&arena);
    assert_true(leaks >= 150);
}

static void as_many_plugs_as_holes_seal_nearly_every_room(void **state)
{
    (void)state;
    struct dice dice = {.state = 2};
    struct arena arena = {0};
    int leaks = 0;
    int sealed = 0;
    for (int round = 0; round < ROOMS; round++, arena_reset(&arena)) {
        size_t holes = (size_t)dice_roll(&dice, 2, MOST_HOLES);
        struct room room = random_room(&arena, &dice, round, holes);
        struct escape_route leak;
        size_t plugs = 0;
        for (; plugs <= holes && escape(&room, &leak) == ESCAPE_LEAKS; plugs++) {
            assert_true(leak.width > 0);
            plug(&room, &leak);
        }
        leaks += plugs > 0;
        sealed += plugs > 0 && plugs <= holes;
    }
    arena_free(&arena);
    assert_true(leaks >= 150);
    assert_true(100 * sealed >= 95 * leaks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plugging_the_gap_seals_a_room_with_one_hole),
        cmocka_unit_test(as_many_plugs_as_holes_seal_nearly_every_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
