/* Ways and shared pieces on seeded random plans, against a flood fill. A linear map keeps what a
 * point can reach, so the same judge serves for slanted walls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "nav/escape_route.h"
#include "nav/reachability.h"
#include "relate/components.h"
#include "relate/minkowski.h"
#include "relate/relate.h"
#include "support/flood_fill.h"

#include <cmocka.h>

#define U COLLIDE_UNIT
#define TRIALS 800

static const struct view views[] = {
    {"plain", {U, 0}, {0, U}, {0, 0}},
    {"single steps", {1, 0}, {0, 1}, {-6, -5}},
    {"three steps, mirrored", {-3, 0}, {0, 3}, {FIXED_MAX, -FIXED_MAX}},
    {"the whole range", {FIXED_MAX / 6, 0}, {0, FIXED_MAX / 6}, {-FIXED_MAX + 4, -FIXED_MAX + 4}},
    {"isometric", {2 * U, U}, {-2 * U, U}, {0, 0}},
    {"sheared", {U, 0}, {U / 3, U}, {7, 1}},
    {"turned", {798635510, 601815023}, {-601815023, 798635510}, {-5 * U, 3}},
    {"nearly upright", {U, 1}, {-1, U}, {0, 0}},
    {"turned and vast",
     {FIXED_MAX / 17, -FIXED_MAX / 19},
     {FIXED_MAX / 47, FIXED_MAX / 23},
     {0, 0}},
};

enum {
    UPRIGHT_VIEWS = 4
};

struct trial {
    struct floor floor;
    const struct view *view;
    struct maze_item items[FLOOR_ITEMS];
    struct maze_plan plan;
};

static void draw(struct trial *trial, struct dice *dice, bool with_body, struct arena *arena)
{
    const struct floor *floor = &trial->floor;
    floor_random(&trial->floor, dice, with_body);
    const struct view *view =
        &views[dice_roll(dice, 0, (with_body ? UPRIGHT_VIEWS : (int64_t)COUNT_OF(views)) - 1)];
    for (size_t i = 0; i < FLOOR_ITEMS; i++) {
        trial->items[i] = (struct maze_item){view_blocks(view, &floor->items[i], 1, arena),
                                             floor->items[i].is_wall};
    }
    trial->view = view;
    trial->plan = (struct maze_plan){
        view_blocks(view, floor->walls, floor->wall_count, arena),
        view_blocks(view, floor->levels, floor->level_count, arena),
        trial->items,
        FLOOR_ITEMS,
        {floor->body.x * llabs(view->across.x), floor->body.y * llabs(view->down.y)}};
}

static void expect(const struct trial *trial, size_t item, const char *what, size_t got,
                   size_t want)
{
    if (got != want) {
        floor_print(&trial->floor);
        fail_msg("%s, item %zu: %s is %zu, not %zu", trial->view->name, item, what, got, want);
    }
}

/* Does the walker run into the wall on this leg? A body is given the step that rounding may cost.
 */
static bool leg_is_blocked(const vec2 leg[2], vec2 body, const struct collide_shape *wall,
                           struct arena *arena)
{
    vec2 half = {max64(body.x / 2 - 2, 0), max64(body.y / 2 - 2, 0)};
    box2 box = {{-half.x, -half.y}, half};
    const struct collide_shape *swept =
        body.x ? minkowski_segment(arena, leg[0], leg[1], box) : shape_line(arena, leg[0], leg[1]);
    return shape_hits(swept, wall, 0);
}

static bool route_is_good(const struct maze_plan *plan, size_t item, const struct leak *leak,
                          struct arena *arena)
{
    const struct collide_shape *end = shape_point(arena, leak->route[leak->route_count - 1]);
    bool good = vec_equal(leak->route[0], box_centre(plan->items[item].shape->box)) &&
                !shape_hits(end, plan->bounds, 0) &&
                shape_hits(shape_point(arena, leak->exit), plan->bounds, 2);
    for (const vec2 *leg = leak->route; leg + 1 < leak->route + leak->route_count; leg++) {
        good = good && !leg_is_blocked(leg, plan->body, plan->walls, arena);
        for (size_t i = 0; i < plan->item_count; i++) {
            good = good && (i == item || !plan->items[i].is_wall ||
                            !leg_is_blocked(leg, plan->body, plan->items[i].shape, arena));
        }
    }
    return good;
}

static void expect_all_seen(const size_t seen[FLOOR_UNKNOWN])
{
    for (size_t fate = 0; fate < FLOOR_UNKNOWN; fate++) {
        assert_true(seen[fate] > TRIALS / 20);
    }
}

static void try_leaks(bool with_body)
{
    static const enum floor_fate fates[] = {[FATE_SEALED] = FLOOR_NO,
                                            [FATE_STUCK] = FLOOR_STUCK,
                                            [FATE_OUTSIDE] = FLOOR_OUTSIDE,
                                            [FATE_LEAKS] = FLOOR_YES};
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    size_t seen[FLOOR_UNKNOWN] = {0};
    for (int round = 0; round < TRIALS; round++, arena_reset(&arena)) {
        struct trial trial;
        draw(&trial, &dice, with_body, &arena);
        struct leaks leaks;
        struct collide_error err;
        assert_true(leaks_find(&leaks, &arena, &trial.plan, &err));
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            enum floor_fate fate = fates[leaks.fates[i]];
            expect(&trial, i, "the fate", fate, floor_leaks(&trial.floor, i));
            seen[fate]++;
            struct leak leak;
            assert_true(fate != FLOOR_YES || leaks_trace(&leaks, i, &leak));
            if (fate == FLOOR_YES && llabs(trial.view->across.x) > 3) {
                expect(&trial, i, "a good route", route_is_good(&trial.plan, i, &leak, &arena), 1);
            }
        }
    }
    arena_free(&arena);
    expect_all_seen(seen);
}

static void try_reach(bool with_body)
{
    struct dice dice = {.state = 2};
    struct arena arena = {0};
    size_t seen[FLOOR_UNKNOWN + 1] = {0};
    for (int round = 0; round < TRIALS; round++, arena_reset(&arena)) {
        struct trial trial;
        draw(&trial, &dice, with_body, &arena);
        box2 start = view_blocks(trial.view, &trial.floor.start, 1, &arena)->box;
        struct reach reach;
        struct collide_error err;
        assert_true(reach_find(&reach, &arena, &trial.plan, &(box_array){&start, 1, 1}, &err));
        bool is_usable = true;
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            enum floor_fate want = floor_reaches(&trial.floor, i);
            seen[want]++;
            is_usable = is_usable && want > FLOOR_OUTSIDE;
            if (want != FLOOR_UNKNOWN) {
                expect(&trial, i, "reached", reach.reached[i], want == FLOOR_YES);
            }
        }
        expect(&trial, 0, "usable", reach.usable, is_usable);
    }
    arena_free(&arena);
    expect_all_seen(seen);
}

static void a_point_leaks_as_a_flood_does(void **state)
{
    (void)state;
    try_leaks(false);
}

static void a_body_leaks_as_a_flood_does(void **state)
{
    (void)state;
    try_leaks(true);
}

static void a_point_reaches_what_a_flood_does(void **state)
{
    (void)state;
    try_reach(false);
}

static void a_body_reaches_what_a_flood_does(void **state)
{
    (void)state;
    try_reach(true);
}

static void pieces_are_those_of_a_flood(void **state)
{
    (void)state;
    struct dice dice = {.state = 3};
    struct arena arena = {0};
    size_t most = 0;
    for (int round = 0; round < 2 * TRIALS; round++, arena_reset(&arena)) {
        struct trial trial;
        draw(&trial, &dice, false, &arena);
        if (round % 3 == 0) {
            trial.floor.items[0] = trial.floor.levels[0];
            trial.floor.walls[0] = trial.floor.levels[round % 2 ? 0 : trial.floor.level_count - 1];
        }
        const struct floor *floor = &trial.floor;
        const struct collide_shape *a = view_blocks(trial.view, floor->items, FLOOR_ITEMS, &arena);
        const struct collide_shape *b =
            view_blocks(trial.view, floor->walls, floor->wall_count, &arena);
        size_t want = floor_pieces(floor);
        expect(&trial, 0, "pieces", intersection_components(a, b, &arena), want);
        expect(&trial, 0, "pieces, swapped", intersection_components(b, a, &arena), want);
        most = want > most ? want : most;
    }
    arena_free(&arena);
    assert_true(most > 5);
}

/* Polygons and polylines that cross themselves and each other, in and round a square of 12. */
static const struct collide_shape *random_tangle(struct dice *dice, struct arena *arena)
{
    const struct collide_shape *shapes[10];
    size_t count = (size_t)dice_roll(dice, 3, COUNT_OF(shapes));
    for (size_t i = 0; i < count; i++) {
        vec2 points[7];
        size_t corners = (size_t)dice_roll(dice, 1, COUNT_OF(points));
        vec2 at = {dice_roll(dice, 0, 12) * U, dice_roll(dice, 0, 12) * U};
        for (size_t k = 0; k < corners; k++) {
            points[k] = vec_add(at, (vec2){dice_roll(dice, -4, 4) * U, dice_roll(dice, -4, 4) * U});
        }
        enum shape_type type = dice_roll(dice, 0, 2) ? SHAPE_POLYLINE : SHAPE_POLYGON;
        shapes[i] = shape_make(arena, type, points, corners, NULL, 1, 0);
    }
    return shape_group(arena, shapes, count);
}

/* The size and the starts are odd enough that no passage is a tie. */
static void a_body_goes_where_a_point_goes_among_grown_walls(void **state)
{
    (void)state;
    const box2 box = {{-212345678, -156789123}, {212345678, 156789123}};
    struct dice dice = {.state = 4};
    struct arena arena = {0};
    size_t seen[FATE_LEAKS + 1] = {0};
    for (int round = 0; round < TRIALS / 2; round++, arena_reset(&arena)) {
        struct maze_item items[40];
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            vec2 at = {dice_roll(&dice, 0, 120) * (U / 10) + 7,
                       dice_roll(&dice, 0, 120) * (U / 10) + 3};
            items[i] = (struct maze_item){shape_point(&arena, at), false};
        }
        struct maze_plan with_body = {random_tangle(&dice, &arena),
                                      shape_rect(&arena, (box2){{0, 0}, {13 * U, 13 * U}}), items,
                                      COUNT_OF(items), vec_sub(box.max, box.min)};
        struct maze_plan grown = with_body;
        grown.walls = minkowski_shape(&arena, with_body.walls, box, BOX_ALL);
        grown.body = (vec2){0, 0};
        struct leaks got;
        struct leaks want;
        struct collide_error err;
        assert_true(leaks_find(&got, &arena, &with_body, &err));
        assert_true(leaks_find(&want, &arena, &grown, &err));
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            assert_int_equal(got.fates[i], want.fates[i]);
            seen[got.fates[i]]++;
            struct leak leak;
            if (got.fates[i] == FATE_LEAKS) {
                assert_true(leaks_trace(&got, i, &leak));
                assert_true(route_is_good(&with_body, i, &leak, &arena));
            }
        }
    }
    arena_free(&arena);
    assert_true(seen[FATE_SEALED] > 100 && seen[FATE_LEAKS] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_leaks_as_a_flood_does),
        cmocka_unit_test(a_body_leaks_as_a_flood_does),
        cmocka_unit_test(a_point_reaches_what_a_flood_does),
        cmocka_unit_test(a_body_reaches_what_a_flood_does),
        cmocka_unit_test(pieces_are_those_of_a_flood),
        cmocka_unit_test(a_body_goes_where_a_point_goes_among_grown_walls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
