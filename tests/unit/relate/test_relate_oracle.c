/* Seeded random questions, through the public interface, against the oracle. Each is also asked
 * with the shapes swapped, and in a second frame: moved, scaled, mirrored, rewound or cut up.
 * COLLIDE_SEED picks other questions, and COLLIDE_ROUNDS asks that many times more. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "support/cross_check.h"

#include <cmocka.h>

#define RECTS MODEL_BIT(MODEL_RECT)
#define AREAS (RECTS | MODEL_BIT(MODEL_POLYGON))
#define THIN (MODEL_BIT(MODEL_POINT) | MODEL_BIT(MODEL_LINE) | MODEL_BIT(MODEL_POLYLINE))

struct family {
    const char *name;
    size_t trials;
    unsigned kinds;
    int64_t most_parts;
    struct oracle_options most; /* a margin or tolerance is drawn from 1 to this */
    int64_t tiles, jagged;      /* if set, the first shape is big and the second lies about on it */
};

static struct family families[] = {
    {"straight shapes", 4000, MODEL_STRAIGHT, .most_parts = 1},
    {"areas with holes and crossings", 1000, AREAS, .most_parts = 1},
    {"groups of points and lines", 1500, THIN, .most_parts = 4},
    {"groups of rects", 500, RECTS, .most_parts = 5},
    {"groups of mixed dimension", 1200, MODEL_STRAIGHT, .most_parts = 4},
    {"circles and capsules", 3000, MODEL_ROUND, .most_parts = 1},
    {"round and straight shapes", 4000, MODEL_ANY, .most_parts = 1},
    {"round parts in groups", 500, MODEL_ANY, .most_parts = 3},
    {"margin", 500, MODEL_ANY, 2, .most = {.margin = 3}},
    {"tolerance", 400, MODEL_STRAIGHT, 2, .most = {.tolerance = 2}},
    {"tolerance with rects", 150, RECTS, 4, .most = {.tolerance = 1}},
    {"outline", 1000, MODEL_STRAIGHT, 2, .most = {.outline = true}},
    {"outline with round parts", 500, MODEL_ANY, 2, .most = {.outline = true}},
    {"outline with a margin", 300, MODEL_STRAIGHT, 2, .most = {.margin = 2, .outline = true}},
    {"many tiles", 60, MODEL_ANY, 1, .tiles = 7},
    {"many tiles with a margin", 60, MODEL_STRAIGHT, 1, {.margin = 2}, .tiles = 5},
    {"many tiles with a tolerance", 10, MODEL_STRAIGHT, 1, {.tolerance = 1}, .tiles = 5},
    {"a hundred edges", 80, MODEL_ANY, 1, .jagged = 100},
    {"over a thousand edges", 3, MODEL_STRAIGHT, 1, .jagged = 1100},
};

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 1;
}

static void draw_big_pair(struct cross_check *check, const struct family *family, struct dice *dice)
{
    if (family->tiles) {
        model_tiles(&check->a, dice, family->tiles);
    } else {
        enum model_kind kind = dice_roll(dice, 0, 3) ? MODEL_POLYGON : MODEL_POLYLINE;
        model_jagged(&check->a, dice, kind, family->jagged);
    }
    int64_t choice = dice_roll(dice, 0, 9);
    if (choice == 0 && !family->most.tolerance && family->jagged < 1000) {
        check->b = check->a;
        model_move(&check->b, (struct spot){dice_roll(dice, 0, 1), 0});
    } else {
        int64_t x = dice_roll(dice, -3, family->tiles * 2 + family->jagged / 4);
        model_random(&check->b, dice, family->kinds, family->most_parts, 4);
        model_move(&check->b, (struct spot){x, dice_roll(dice, -3, 10)});
    }
}

static void agrees_with_the_oracle(void **state)
{
    static struct cross_check check;
    const struct family *family = *state;
    bool is_big = family->tiles || family->jagged;
    struct dice dice = {.state = setting("COLLIDE_SEED") * 1000 + (uint64_t)(family - families)};
    struct cross_check_tally tally = {0};
    size_t failures = 0;
    for (size_t i = 0; i < family->trials * setting("COLLIDE_ROUNDS") && failures < 5; i++) {
        if (is_big) {
            draw_big_pair(&check, family, &dice);
        } else {
            int64_t size = dice_roll(&dice, 2, 8);
            model_random(&check.a, &dice, family->kinds, family->most_parts, size);
            model_random(&check.b, &dice, family->kinds, family->most_parts, size);
        }
        check.options = family->most;
        check.options.margin -= family->most.margin ? (int64_t)i % family->most.margin : 0;
        check.options.tolerance -= family->most.tolerance ? (int64_t)i % family->most.tolerance : 0;
        failures += !cross_check_run(&check, cross_check_frame(&check, &dice), &tally);
    }
    assert_int_equal(failures, 0);

    const size_t *judged = tally.verdicts[family->most.tolerance ? COLLIDE_OVERLAPS : COLLIDE_HITS];
    assert_true(judged[VERDICT_TRUE] + judged[VERDICT_FALSE] > judged[VERDICT_UNKNOWN]);
    assert_true(is_big || (judged[VERDICT_TRUE] > 0 && judged[VERDICT_FALSE] > 0));
    assert_true(family->kinds != MODEL_ROUND || tally.pushes > 0);
}

static bool fast_test(const struct cross_check *check, const struct model_frame *frame)
{
    struct collide_vec a[8] = {{0}};
    struct collide_vec b[8] = {{0}};
    for (size_t i = 0; i < check->a.point_count; i++) {
        a[i] = frame_point(frame, check->a.points[i]);
    }
    for (size_t i = 0; i < check->b.point_count; i++) {
        b[i] = frame_point(frame, check->b.points[i]);
    }
    struct collide_box rect = {
        {b[0].x < b[2].x ? b[0].x : b[2].x, b[0].y < b[2].y ? b[0].y : b[2].y},
        {b[0].x < b[2].x ? b[2].x : b[0].x, b[0].y < b[2].y ? b[2].y : b[0].y}};
    bool with_rect = check->b.parts[0].kind == MODEL_RECT;
    if (check->a.parts[0].kind == MODEL_LINE) {
        return with_rect ? collide_linerect(a[0], a[1], rect)
                         : collide_lineline(a[0], a[1], b[0], b[1]);
    }
    return with_rect ? collide_polyrect(a, check->a.point_count, rect)
                     : collide_pointinpoly(b[0], a, check->a.point_count);
}

static void the_named_tests_agree_with_the_oracle(void **state)
{
    static const enum model_kind pairs[4][2] = {{MODEL_POLYGON, MODEL_RECT},
                                                {MODEL_LINE, MODEL_RECT},
                                                {MODEL_LINE, MODEL_LINE},
                                                {MODEL_POLYGON, MODEL_POINT}};
    static struct cross_check check;
    struct dice dice = {.state = setting("COLLIDE_SEED")};
    (void)state;
    for (size_t i = 0; i < 12000 * setting("COLLIDE_ROUNDS"); i++) {
        int64_t size = dice_roll(&dice, 2, 9);
        do {
            model_random(&check.a, &dice, MODEL_BIT(pairs[i % 4][0]), 1, size);
        } while (check.a.parts[0].rings > 1);
        model_random(&check.b, &dice, MODEL_BIT(pairs[i % 4][1]), 1, size);
        bool want = oracle_judge(&check.a, &check.b, check.options).hits == VERDICT_TRUE;
        for (const struct model_frame *frame = cross_check_frames;
             frame < cross_check_frames + FRAME_COUNT; frame++) {
            if (fast_test(&check, frame) != want) {
                fail_msg("expected %s, %s: %s %s", want ? "a hit" : "a miss", frame->name,
                         model_json(&check.a), model_json(&check.b));
            }
        }
    }
}

int main(void)
{
    enum {
        FAMILIES = sizeof families / sizeof families[0]
    };
    struct CMUnitTest tests[FAMILIES + 1] = {
        cmocka_unit_test(the_named_tests_agree_with_the_oracle)};
    for (size_t i = 0; i < FAMILIES; i++) {
        tests[i + 1] = (struct CMUnitTest){.name = families[i].name,
                                           .test_func = agrees_with_the_oracle,
                                           .initial_state = &families[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
