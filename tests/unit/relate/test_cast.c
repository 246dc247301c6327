/* Casts with known answers, where the oracle of test_cast_oracle.c cannot tell. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "relate/cast.h"
#include "support/parse.h"

#include <cmocka.h>

#define U COLLIDE_UNIT
#define FLOOR "rect:0,8,8,8 + rect:8,8,8,8 + rect:16,8,8,8"

static void time_and_normal(void **state)
{
    static const struct {
        const char *why, *a;
        int64_t dx, dy;
        const char *b;
        enum collide_relation relation;
        const char *want; /* t, and the normal if there is one */
    } cases[] = {
        {"onto a seam", "rect:4,0,4,4", 0, 8, FLOOR, COLLIDE_HITS, "0.5 0,-1"},
        {"corner on a seam", "rect:-8,0,4,4", 24, 8, FLOOR, COLLIDE_OVERLAPS, "0.5 0,-1"},
        {"a shallow landing", "rect:-8,3,4,4", 24, 2, FLOOR, COLLIDE_OVERLAPS, "0.5 0,-1"},
        {"a shallow ray", "point:-4,7", 24, 2, FLOOR, COLLIDE_OVERLAPS, "0.5 0,-1"},
        {"a line as wide as a tile", "line:-12,7,-4,7", 24, 2, "rect:0,8,8,8", COLLIDE_HITS,
         "0.5 0,-1"},
        {"leaving the floor", "rect:4,4,4,4", 9, -1, FLOOR, COLLIDE_HITS, "0 0,-1"},
        {"the foot of a ramp", "rect:0,4,4,4", 8, 0, FLOOR " + polygon:8,8,12,5,12,8",
         COLLIDE_OVERLAPS, "0.5 -0.6,-0.8"},
        {"a ramp in an exact fit", "rect:0,4,4,4", 8, 0,
         FLOOR " + polygon:8,8,12,5,12,8 + rect:0,0,24,4", COLLIDE_OVERLAPS, "0.5 -0.6,-0.8"},
        {"the end of an exact fit", "rect:0,4,4,4", 8, 0, FLOOR " + rect:8,4,4,4 + rect:0,0,24,4",
         COLLIDE_OVERLAPS, "0.5 -1,0"},
        {"a notch beside a seam", "point:0,-4", 0, 8,
         "polygon:0,0,-4,-3,-4,0 + polygon:0,0,8,-15,8,0 + rect:-9,0,18,4", COLLIDE_HITS,
         "0.5 0.6,-0.8"},
        {"two points", "point:0,0", 6, 8, "point:3,4", COLLIDE_HITS, "0.5 -0.6,-0.8"},
        {"a line end on", "point:0,0", 8, 0, "line:4,0,9,0", COLLIDE_OVERLAPS, "0.5 -1,0"},
        {"a seam beside a capsule", "point:-4,8", 16, 0, "capsule:4,6,9,6,2 + rect:0,8,16,4",
         COLLIDE_OVERLAPS, "0.5 -1,0"},
        {"along a capsule", "point:-4,8", 16, 0, "capsule:4,6,9,6,2", COLLIDE_OVERLAPS, "clear"},
        {"round before straight", "rect:0,0,2,2", 8, 0, "circle:7,1,2 + rect:6,0,2,2",
         COLLIDE_OVERLAPS, "0.375 -1,0"},
        {"a spike is hit", "point:0,0", 8, 0, "polygon:2,-1,2,4,3,4,2,3", COLLIDE_HITS,
         "0.25 -1,0"},
        {"but not overlapped", "rect:0,0,1,1", 8, 0, "polygon:2,-1,2,4,3,4,2,3", COLLIDE_OVERLAPS,
         "clear"},
        {"a step from a far tangent", "point:-5e8,0.999999999", 1000000000, 0, "circle:0,0,1",
         COLLIDE_OVERLAPS, "0.499999999 -0.000044721,0.999999999"},
        {"starting within", "point:9,9", 1, 0, FLOOR, COLLIDE_HITS, "0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct cast_hit hit =
            shape_cast(parse_shape(*state, cases[i].a), (vec2){cases[i].dx * U, cases[i].dy * U},
                       parse_shape(*state, cases[i].b),
                       &(struct question){.relation = cases[i].relation}, CAST_CONTACT, *state);
        char got[80];
        snprintf(got, sizeof got, hit.has_normal ? "%s %s,%s" : "%s",
                 hit.found ? fixed_text(hit.t).text : "clear", fixed_text(hit.normal.x).text,
                 fixed_text(hit.normal.y).text);
        if (strcmp(got, cases[i].want) != 0) {
            fail_msg("%s: expected %s, got %s", cases[i].why, cases[i].want, got);
        }
    }
}

static void roots_are_compared_exactly(void **state)
{
    (void)state;
    const int128 big = (int128)1 << 120;
    const struct cast_time root = time_root(big, big, big / 2, big / 4, 0); /* 1 - sqrt(1/8) */
    const struct cast_time same = time_root(4, 4, 3, 1, 1);
    const struct cast_time later = time_root(big, big, big / 2, big / 4, 1);
    assert_int_equal(time_compare(&root, &same), 0);
    assert_int_equal(time_compare(&same, &later), -1);
    assert_int_equal(time_compare(&later, &root), 1);
    assert_int_equal(time_floor(&root, FIXED_MAX), 646446609406726237);
}

/* The cheaper goals take shorter ways, and cast_offer_box() another. */
static void every_goal_and_form_agrees(void **state)
{
    const char *const movers[] = {"rect:0,4,4,4", "point:0,8", "circle:2,6,2", "line:0,8,4,8"};
    const box2 tiles[] = {{{0, 8 * U}, {8 * U, 16 * U}},
                          {{8 * U, 8 * U}, {16 * U, 16 * U}},
                          {{8 * U, 0}, {16 * U, 8 * U}}};
    const struct collide_shape *whole =
        parse_shape(*state, "rect:0,8,8,8 + rect:8,8,8,8 + rect:8,0,8,8");
    for (int64_t i = 0; i < 4 * 2 * 3 * 9; i++) {
        const struct collide_shape *mover = parse_shape(*state, movers[i % 4]);
        struct question question = {.relation = i / 4 % 2 ? COLLIDE_OVERLAPS : COLLIDE_HITS};
        enum cast_goal goal = (enum cast_goal)(i / 8 % 3);
        vec2 by = {(i / 24 % 3) * 5 * U, (i / 72 - 1) * U};
        struct cast_hit want = shape_cast(mover, by, whole, &question, CAST_CONTACT, *state);
        struct cast cast;
        cast_begin(&cast, mover, by, &question, goal, *state);
        for (size_t k = COUNT_OF(tiles); k-- > 0 && !cast_is_done(&cast);) {
            cast_offer_box(&cast, tiles[k], k);
        }
        struct cast_hit got = cast_finish(&cast);
        assert_int_equal(got.found, want.found);
        assert_true(goal == CAST_ANY || got.t == want.t);
        assert_true(goal != CAST_CONTACT || vec_equal(got.normal, want.normal));
    }
}

static void the_interface_refuses_what_is_no_cast(void **state)
{
    const struct collide_shape *a = parse_shape(*state, "point:1,0");
    struct collide_hit hit;
    struct collide_error err;
    const vec2 by = {U, 0};
    assert_int_equal(collide_cast(a, by, a, COLLIDE_TOUCHES, NULL, &hit, NULL), COLLIDE_BAD_INPUT);
    assert_int_equal(collide_cast(a, by, a, COLLIDE_HITS,
                                  &(struct collide_options){.outline = true}, &hit, NULL),
                     COLLIDE_BAD_INPUT);
    assert_int_equal(
        collide_cast(a, (vec2){INT64_MAX, INT64_MIN}, a, COLLIDE_HITS, NULL, &hit, &err),
        COLLIDE_BAD_INPUT);
    assert_non_null(strstr(err.message, "out of the range"));
}

/* To offer each item of a heap all the others would take time by the square of their number. */
static void neighbours_are_needed_only_for_a_seam_or_a_line(void **state)
{
    static const struct {
        const char *why, *mover, *piece;
        bool want;
    } cases[] = {
        {"straight into an area", "point:0,2", "rect:4,0,4,4", false},
        {"a line into an area", "line:0,1,1,2", "rect:4,0,4,4", false},
        {"along a side", "point:0,0", "rect:4,0,4,4", true},
        {"along a side, and then in", "point:0,0", "poly:4,0,6,0,6,-2,8,-2,8,4,4,4", true},
        {"from the outline", "point:4,2", "rect:4,0,4,4", true},
        {"across a line", "point:0,2", "line:4,0,4,4", true},
    };
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct cast cast;
        cast_begin(&cast, parse_shape(*state, cases[i].mover), (vec2){20 * COLLIDE_UNIT, 0},
                   &overlaps, CAST_CONTACT, *state);
        cast_offer(&cast, parse_shape(*state, cases[i].piece), 0);
        if (cast_needs_neighbours(&cast) != cases[i].want) {
            fail_msg("%s: expected %s", cases[i].why, cases[i].want ? "true" : "false");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_and_normal),
        cmocka_unit_test(roots_are_compared_exactly),
        cmocka_unit_test(every_goal_and_form_agrees),
        cmocka_unit_test(neighbours_are_needed_only_for_a_seam_or_a_line),
        cmocka_unit_test(the_interface_refuses_what_is_no_cast),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
