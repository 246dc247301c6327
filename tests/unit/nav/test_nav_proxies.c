/* Proxies for round walls, against the fine polygons. A forest far outside the bounds changes no
 * answer, but makes the round walls so many that they get proxies. */
#include <setjmp.h>
#include <stdarg.h>

#include "geom/tessellate.h"
#include "nav/reachability.h"
#include "nav/route/escape_route.h"
#include "support/model.h"

#include <cmocka.h>

#define U COLLIDE_UNIT

enum {
    SIDE = 200,
    ITEMS = 8,
    FOREST = 600,
};

static void add_forest(struct arena *arena, shape_array *walls)
{
    for (int64_t i = 0; i < FOREST; i++) {
        vec2 centre = {(1000 + 40 * (i % 25)) * U, 40 * (i / 25) * U};
        assert_true(shapes_add(arena, walls, shape_ellipse(arena, centre, (vec2){9 * U, 9 * U})));
    }
}

/* Places are odd enough that no passage is a tie. */
static vec2 random_vec(struct dice *dice, int64_t low, int64_t high)
{
    int64_t x = dice_roll(dice, low * 7, high * 7);
    int64_t y = dice_roll(dice, low * 11, high * 11);
    return (vec2){x * (U / 7), y * (U / 11)};
}

static const struct collide_shape *random_wall(struct arena *arena, struct dice *dice)
{
    vec2 at = random_vec(dice, 0, SIDE);
    vec2 size = random_vec(dice, 4, 12);
    const vec2 ends[] = {at, vec_add(at, random_vec(dice, -20, 20))};
    switch (dice_roll(dice, 0, 5)) {
    case 0:
        return shape_rect(arena, (box2){at, vec_add(at, size)});
    case 1:
        return shape_line(arena, ends[0], ends[1]);
    case 2:
        return shape_make(arena, SHAPE_CAPSULE, ends, 2, NULL, 1, size.x / 2);
    case 3:
        return shape_ellipse(arena, at, size);
    default:
        return shape_ellipse(arena, at, (vec2){size.x, size.x});
    }
}

static void proxies_change_no_answer(void **state)
{
    (void)state;
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    size_t leaks[2] = {0};
    size_t reached[2] = {0};
    for (int round = 0; round < 60; round++, arena_reset(&arena)) {
        vec2 body = round % 2 ? (vec2){4 * U + 3000, 6 * U + 7000} : (vec2){0, 0};
        shape_array walls = {0};
        for (int i = 0; i < (body.x ? 200 : 380); i++) {
            assert_true(shapes_add(&arena, &walls, random_wall(&arena, &dice)));
        }
        struct nav_item items[ITEMS];
        for (size_t i = 0; i < ITEMS; i++) {
            items[i] =
                (struct nav_item){shape_point(&arena, random_vec(&dice, 30, SIDE - 30)), false};
        }
        box2 starts[] = {items[0].shape->box, items[1].shape->box};
        struct escape_search escapes[2];
        struct reachability reaches[2];
        for (size_t far = 0; far < 2; far++) {
            struct nav_problem problem = {
                .walls = shape_group(&arena, walls.items, walls.count),
                .bounds = shape_rect(&arena, (box2){{0, 0}, {SIDE * U, SIDE * U}}),
                .items = items,
                .item_count = ITEMS,
                .body = body,
                .settles = true};
            struct collide_error err;
            assert_true(escape_search_run(&escapes[far], &arena, &problem, &err));
            assert_true(reachability_find(&reaches[far], &arena, &problem,
                                          &(box_array){starts, 2, 2}, &err));
            add_forest(&arena, &walls);
        }
        assert_int_equal(escapes[0].cspace.proxies.list.count, 0);
        assert_true(escapes[1].cspace.proxies.list.count > FOREST + 5);
        for (size_t i = 0; i < ITEMS; i++) {
            assert_int_equal(escapes[1].results[i], escapes[0].results[i]);
            assert_int_equal(reaches[1].reached[i], reaches[0].reached[i]);
            leaks[0] += escapes[0].results[i] == ESCAPE_SEALED;
            leaks[1] += escapes[0].results[i] == ESCAPE_LEAKS;
            reached[reaches[0].reached[i]]++;
        }
    }
    arena_free(&arena);
    assert_true(leaks[0] > 15 && leaks[1] > 15 && reached[0] > 15 && reached[1] > 15);
}

/* A pen whose one hole lies between two circles of radius 5, at 80,40 and further along 3,4. */
static void a_gap_between_proxies_has_its_true_width(void **state)
{
    static const int64_t gaps[] = {-U / 100, U / 100, 5 * U, 15 * U};
    (void)state;
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(gaps); i++, arena_reset(&arena)) {
        vec2 first = {80 * U, 40 * U};
        vec2 second = {first.x + (10 * U + gaps[i]) / 5 * 3, first.y + (10 * U + gaps[i]) / 5 * 4};
        const vec2 fence[] = {
            first, {80 * U, 10 * U}, {10 * U, 10 * U}, {10 * U, 90 * U}, {second.x, 90 * U},
            second};
        shape_array walls = {0};
        add_forest(&arena, &walls);
        assert_true(
            shapes_add(&arena, &walls,
                       shape_make(&arena, SHAPE_POLYLINE, fence, COUNT_OF(fence), NULL, 1, 0)));
        assert_true(shapes_add(&arena, &walls, shape_ellipse(&arena, first, (vec2){5 * U, 5 * U})));
        assert_true(
            shapes_add(&arena, &walls, shape_ellipse(&arena, second, (vec2){5 * U, 5 * U})));
        struct nav_item start = {shape_point(&arena, (vec2){30 * U, 50 * U}), false};
        struct nav_problem problem = {.walls = shape_group(&arena, walls.items, walls.count),
                                      .bounds =
                                          shape_rect(&arena, (box2){{0, 0}, {SIDE * U, SIDE * U}}),
                                      .items = &start,
                                      .item_count = 1};
        struct escape_search search;
        struct collide_error err;
        assert_true(escape_search_run(&search, &arena, &problem, &err));
        assert_int_equal(search.cspace.proxies.list.count, FOREST + 2);
        assert_true(search.cspace.edges.count < 5 * (size_t)FOREST);
        assert_int_equal(search.results[0], gaps[i] > 0 ? ESCAPE_LEAKS : ESCAPE_SEALED);
        struct escape_route leak;
        if (gaps[i] > 0) {
            assert_true(escape_search_trace(&search, 0, &leak));
            assert_in_range(leak.width, gaps[i] - 10, gaps[i] + 10);
        }
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(proxies_change_no_answer),
        cmocka_unit_test(a_gap_between_proxies_has_its_true_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
