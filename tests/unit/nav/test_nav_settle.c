/* Where a start settles: a case a row, and seeded random boxes against a search of every place. */
#include <setjmp.h>
#include <stdarg.h>

#include "format/shape_read.h"
#include "nav/reachability.h"
#include "support/model.h"

#include <cmocka.h>

#define U COLLIDE_UNIT

static struct nav_start settle(struct arena *arena, const struct collide_shape *walls, box2 bounds,
                               vec2 body, box2 start)
{
    struct nav_problem problem = {
        .walls = walls, .bounds = shape_rect(arena, bounds), .body = body, .settles = true};
    struct reachability answer;
    struct collide_error err;
    assert_true(reachability_find(&answer, arena, &problem, &(box_array){&start, 1, 1}, &err));
    return answer.starts[0];
}

static void a_start_settles_beside_slanted_and_round_walls(void **state)
{
    static const struct {
        const char *why, *wall;
        double x, y, within;
    } cases[] = {
        {"a slope", "polygon:0,100,100,0,100,100", 46, 46, 1e-8},
        {"a gentle slope", "polygon:0,62,100,42,100,100,0,100", 50 - 0.56 / 1.04, 50 - 2.8 / 1.04,
         1e-8},
        {"a groove", "polygon:40,16,50,56,60,16,60,90,40,90", 0, 0, -1},
        {"a wide groove", "polygon:30,36,50,56,70,36,70,90,30,90", 50, 48, 1e-8},
        {"the top of a ball", "circle:50,60,9", 50, 47, 1e-3},
        {"a point, with four ways to go", "point:50,50", 50, 46, 0},
    };
    (void)state;
    struct arena arena = {0};
    struct shape_reader reader = {.arena = &arena};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err;
        const struct collide_shape *wall =
            text_shape(&reader, arena_strdup(&arena, cases[i].wall), &err);
        vec2 middle = {50 * U, 50 * U};
        struct nav_start got = settle(&arena, wall, (box2){{0, 0}, {100 * U, 100 * U}},
                                      (vec2){8 * U, 8 * U}, (box2){middle, middle});
        double x = fixed_to_double(got.centre.x) / 2;
        double y = fixed_to_double(got.centre.y) / 2;
        bool has_place = cases[i].within >= 0;
        if ((got.status == NAV_START_USABLE) != has_place ||
            (has_place && hypot(x - cases[i].x, y - cases[i].y) > cases[i].within)) {
            fail_msg("%s: status %d at %.9f,%.9f", cases[i].why, got.status, x, y);
        }
    }
    shape_reader_free(&reader);
    arena_free(&arena);
}

static box2 doubled(box2 box)
{
    return (box2){vec_add(box.min, box.min), vec_add(box.max, box.max)};
}

/* Tries each half step in the order of y and then x. Gives false if the body fits at none. */
static bool settle_slowly(const struct collide_shape *walls, box2 bounds, vec2 body, vec2 origin,
                          vec2 *out)
{
    int64_t least = INT64_MAX;
    for (int64_t dy = -body.y; dy <= body.y; dy++) {
        for (int64_t dx = -body.x; dx <= body.x; dx++) {
            vec2 p = {origin.x + dx, origin.y + dy};
            box2 box = {vec_sub(p, body), vec_add(p, body)};
            bool fits = box_covers(doubled(bounds), box);
            for (size_t i = 0; i < shape_part_count(walls); i++) {
                fits = fits && !box_overlaps(box, doubled(shape_part(walls, i)->box));
            }
            if (fits && dx * dx + dy * dy < least) {
                least = dx * dx + dy * dy;
                *out = p;
            }
        }
    }
    return least < INT64_MAX;
}

static box2 random_box(struct dice *dice, int64_t most)
{
    vec2 min = {dice_roll(dice, 0, 16), dice_roll(dice, 0, 16)};
    return (box2){min, {min.x + dice_roll(dice, 0, most), min.y + dice_roll(dice, 0, most)}};
}

static void settling_is_exact_among_boxes(void **state)
{
    (void)state;
    const box2 bounds = {{0, 0}, {18, 18}};
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    size_t moved = 0;
    size_t stuck = 0;
    for (int round = 0; round < 5000; round++, arena_reset(&arena)) {
        const struct collide_shape *parts[12];
        size_t count = (size_t)dice_roll(&dice, 1, COUNT_OF(parts));
        for (size_t i = 0; i < count; i++) {
            parts[i] = shape_rect(&arena, random_box(&dice, 6));
        }
        const struct collide_shape *walls = shape_group(&arena, parts, count);
        vec2 body = {dice_roll(&dice, 1, 7), dice_roll(&dice, 1, 7)};
        box2 start = random_box(&dice, 1);
        vec2 origin = centre_in_half_steps(start);
        vec2 want = origin;
        bool has_place = settle_slowly(walls, bounds, body, origin, &want);
        struct nav_start got = settle(&arena, walls, bounds, body, start);
        if ((got.status == NAV_START_USABLE) != has_place || !vec_equal(got.centre, want)) {
            fail_msg("round %d: status %d at %d,%d, not %d,%d", round, got.status,
                     (int)got.centre.x, (int)got.centre.y, (int)want.x, (int)want.y);
        }
        moved += !vec_equal(want, origin);
        stuck += !has_place;
    }
    arena_free(&arena);
    assert_true(moved > 500 && stuck > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_start_settles_beside_slanted_and_round_walls),
        cmocka_unit_test(settling_is_exact_among_boxes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
