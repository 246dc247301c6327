/* Escape routes, reachability and intersection components on seeded random plans, against a flood
 * fill. A linear map keeps what a point can reach, so the same oracle serves for slanted walls. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "nav/reachability.h"
#include "nav/route/escape_route.h"
#include "relate/components.h"
#include "relate/minkowski.h"
#include "relate/relate.h"
#include "support/flood_fill.h"

#include <cmocka.h>

#define U COLLIDE_UNIT
#define TRIALS 800

static const struct floor_view views[] = {
    {"plain", {U, 0}, {0, U}, {0, 0}},
    {"single steps", {1, 0}, {0, 1}, {-6, -5}},
    {"three steps, mirrored", {-3, 0}, {0, 3}, {FIXED_MAX, -FIXED_MAX}},
    {"the whole range", {FIXED_MAX / 6, 0}, {0, FIXED_MAX / 6}, {-FIXED_MAX + 4, -FIXED_MAX + 4}},
    {"isometric", {2 * U, U}, {-2 * U, U}, {0, 0}},
    {"sheared", {U, 0}, {U / 3, U}, {7, 1}},
    {"turned", {798635510, 601815023}, {-601815023, 798635510}, {-5 * U, 3}},
    {"nearly axis-aligned", {U, 1}, {-1, U}, {0, 0}},
    {"turned and vast",
     {FIXED_MAX / 17, -FIXED_MAX / 19},
     {FIXED_MAX / 47, FIXED_MAX / 23},
     {0, 0}},
};

enum {
    AXIS_ALIGNED_VIEWS = 4
};

struct nav_trial {
    struct floor_plan plan;
    const struct floor_view *view;
    struct nav_item items[FLOOR_ITEMS];
    struct nav_problem problem;
};

static void random_trial(struct nav_trial *trial, struct dice *dice, bool with_body,
                         struct arena *arena)
{
    const struct floor_plan *plan = &trial->plan;
    floor_plan_random(&trial->plan, dice, with_body);
    const struct floor_view *view =
        &views[dice_roll(dice, 0, (with_body ? AXIS_ALIGNED_VIEWS : (int64_t)COUNT_OF(views)) - 1)];
    for (size_t i = 0; i < FLOOR_ITEMS; i++) {
        trial->items[i] = (struct nav_item){floor_view_shape(view, &plan->items[i], 1, arena),
                                            plan->items[i].is_wall};
    }
    trial->view = view;
    trial->problem = (struct nav_problem){
        .walls = floor_view_shape(view, plan->walls, plan->wall_count, arena),
        .bounds = floor_view_shape(view, plan->levels, plan->level_count, arena),
        .items = trial->items,
        .item_count = FLOOR_ITEMS,
        .body = {plan->body.x * llabs(view->across.x), plan->body.y * llabs(view->down.y)}};
}

static void expect(const struct nav_trial *trial, size_t item, const char *what, size_t got,
                   size_t want)
{
    if (got != want) {
        floor_plan_print(&trial->plan);
        fail_msg("%s, item %zu: %s is %zu, not %zu", trial->view->name, item, what, got, want);
    }
}

/* Does the agent run into the wall on this leg? A body is given the step that rounding may cost.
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

static bool route_is_valid(const struct nav_problem *problem, size_t item,
                           const struct escape_route *escape, struct arena *arena)
{
    const struct collide_shape *end = shape_point(arena, escape->route[escape->route_count - 1]);
    bool good = vec_equal(escape->route[0], box_centre(problem->items[item].shape->box)) &&
                !shape_hits(end, problem->bounds, 0) &&
                shape_hits(shape_point(arena, escape->exit), problem->bounds, 2);
    for (const vec2 *leg = escape->route; leg + 1 < escape->route + escape->route_count; leg++) {
        good = good && !leg_is_blocked(leg, problem->body, problem->walls, arena);
        for (size_t i = 0; i < problem->item_count; i++) {
            good = good && (i == item || !problem->items[i].is_wall ||
                            !leg_is_blocked(leg, problem->body, problem->items[i].shape, arena));
        }
    }
    return good;
}

static void expect_all_seen(const size_t seen[FLOOD_UNKNOWN])
{
    for (size_t result = 0; result < FLOOD_UNKNOWN; result++) {
        assert_true(seen[result] > TRIALS / 20);
    }
}

static void compare_escapes(bool with_body)
{
    static const enum flood_result results[] = {[ESCAPE_SEALED] = FLOOD_NO,
                                                [ESCAPE_STUCK] = FLOOD_STUCK,
                                                [ESCAPE_OUTSIDE] = FLOOD_OUTSIDE,
                                                [ESCAPE_LEAKS] = FLOOD_YES};
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    size_t seen[FLOOD_UNKNOWN] = {0};
    for (int round = 0; round < TRIALS; round++, arena_reset(&arena)) {
        struct nav_trial trial;
        random_trial(&trial, &dice, with_body, &arena);
        struct escape_search search;
        struct collide_error err;
        assert_true(escape_search_run(&search, &arena, &trial.problem, &err));
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            enum flood_result result = results[search.results[i]];
            expect(&trial, i, "the result", result, flood_escapes(&trial.plan, i));
            seen[result]++;
            struct escape_route escape;
            assert_true(result != FLOOD_YES || escape_search_trace(&search, i, &escape));
            if (result == FLOOD_YES && llabs(trial.view->across.x) > 3) {
                expect(&trial, i, "a good route",
                       route_is_valid(&trial.problem, i, &escape, &arena), 1);
            }
        }
    }
    arena_free(&arena);
    expect_all_seen(seen);
}

static void compare_reachability(bool with_body)
{
    struct dice dice = {.state = 2};
    struct arena arena = {0};
    size_t seen[FLOOD_UNKNOWN + 1] = {0};
    for (int round = 0; round < TRIALS; round++, arena_reset(&arena)) {
        struct nav_trial trial;
        random_trial(&trial, &dice, with_body, &arena);
        box2 start = floor_view_shape(trial.view, &trial.plan.start, 1, &arena)->box;
        struct reachability answer;
        struct collide_error err;
        assert_true(
            reachability_find(&answer, &arena, &trial.problem, &(box_array){&start, 1, 1}, &err));
        bool is_usable = true;
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            enum flood_result want = flood_reaches(&trial.plan, i);
            seen[want]++;
            is_usable = is_usable && want > FLOOD_OUTSIDE;
            if (want != FLOOD_UNKNOWN) {
                expect(&trial, i, "reached", answer.reached[i], want == FLOOD_YES);
            }
        }
        expect(&trial, 0, "usable", answer.usable, is_usable);
    }
    arena_free(&arena);
    expect_all_seen(seen);
}

enum {
    WALK_STARTS = 2,
    WALK_HOPS = 2,
    WALK_ORIGINS = WALK_STARTS + WALK_HOPS,
};

/* A trial with several starts, hops, and perhaps a distance. */
struct walk_trial {
    struct nav_trial base;
    struct spot origins[WALK_ORIGINS];
    box2 starts[WALK_STARTS];
    struct nav_hop hops[WALK_HOPS];
    int64_t within;

    /* What the oracle says of each origin by itself. */
    bool is_usable[WALK_ORIGINS], reaches[WALK_ORIGINS][FLOOR_ITEMS];
};

static void random_walk(struct walk_trial *walk, struct dice *dice, bool with_body,
                        struct arena *arena)
{
    random_trial(&walk->base, dice, with_body, arena);
    struct nav_problem *problem = &walk->base.problem;
    const struct floor_view *view = walk->base.view;
    for (size_t i = 0; i < WALK_ORIGINS; i++) {
        struct spot at = {dice_roll(dice, 2, FLOOR_SIZE - 2), dice_roll(dice, 2, FLOOR_SIZE - 2)};
        box2 box =
            floor_view_shape(view, &(struct floor_block){.min = at, .max = at}, 1, arena)->box;
        walk->origins[i] = at;
        if (i < WALK_STARTS) {
            walk->starts[i] = box;
        } else {
            uint32_t item = (uint32_t)dice_roll(dice, 0, FLOOR_ITEMS - 1);
            walk->hops[i - WALK_STARTS] = (struct nav_hop){item, box.min};
        }
    }

    /* Only a view that keeps angles keeps distances, and a point's are right to one step. */
    int64_t scale = llabs(view->across.x);
    walk->within = dice_roll(dice, 0, 5);
    problem->has_within =
        view < views + AXIS_ALIGNED_VIEWS && (with_body || scale > 3) && dice_roll(dice, 0, 3) > 0;
    problem->within = problem->has_within ? walk->within * scale : 0;
    problem->hops = walk->hops;
    problem->hop_count = (size_t)dice_roll(dice, 0, WALK_HOPS);
    problem->needs_every_start = dice_roll(dice, 0, 1);
    problem->wants_routes = true;
}

/* A point that starts on the corner of a target that is a wall is no usable start, and where the
 * outline of the bounds runs through that corner it is not taken to overlap the target either. */
static bool starts_on_wall_corner(const struct floor_plan *plan, const struct floor_block *item)
{
    struct spot at = plan->start.min;
    return plan->body.x == 0 && item->is_wall && (at.x == item->min.x || at.x == item->max.x) &&
           (at.y == item->min.y || at.y == item->max.y);
}

/* Gives false if the oracle cannot tell. */
static bool ask_oracle(struct walk_trial *walk)
{
    const struct nav_problem *problem = &walk->base.problem;
    struct floor_plan plan = walk->base.plan;
    for (size_t origin = 0; origin < WALK_STARTS + problem->hop_count; origin++) {
        plan.start = (struct floor_block){.min = walk->origins[origin], walk->origins[origin]};
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            enum flood_result overlaps = flood_reaches(&plan, i);
            enum flood_result nears = flood_nears(&plan, i, walk->within);
            if (overlaps == FLOOD_UNKNOWN || nears == FLOOD_UNKNOWN ||
                starts_on_wall_corner(&plan, &plan.items[i])) {
                return false;
            }
            bool is_usable = nears > FLOOD_OUTSIDE;
            bool counts = is_usable || (origin < WALK_STARTS && !problem->needs_every_start);
            walk->is_usable[origin] = is_usable;
            walk->reaches[origin][i] =
                counts && (overlaps == FLOOD_YES || (problem->has_within && nears == FLOOD_YES));
        }
    }
    return true;
}

/* Adds to each start what the landings that it gets to reach. */
static void follow_hops(struct walk_trial *walk)
{
    size_t count = walk->base.problem.hop_count;
    for (size_t start = 0; start < WALK_STARTS; start++) {
        bool *reaches = walk->reaches[start];
        for (size_t turn = 0; turn < count * count; turn++) {
            size_t hop = turn % count;
            for (size_t i = 0; reaches[walk->hops[hop].item] && i < FLOOR_ITEMS; i++) {
                reaches[i] |= walk->reaches[WALK_STARTS + hop][i];
            }
        }
    }
}

static bool way_is_valid(const struct walk_trial *walk, size_t item, const struct reach_route *way,
                         struct arena *arena)
{
    const struct nav_problem *problem = &walk->base.problem;
    vec2 from = way->hop == NO_HOP ? walk->starts[way->start].min : walk->hops[way->hop].landing;
    vec2 half = {problem->body.x / 2, problem->body.y / 2};
    box2 agent = {vec_sub(way->end, half), vec_add(way->end, half)};
    bool good =
        walk->reaches[way->start][item] &&
        shape_hits(shape_rect(arena, agent), problem->items[item].shape, problem->within + 4);
    if (way->route_count == 0) {
        return good && vec_equal(from, way->end);
    }
    good = good && vec_equal(way->route[0], from) &&
           vec_equal(way->route[way->route_count - 1], way->end);

    /* The last legs of a point's route may run along a wall. */
    size_t skipped = problem->body.x ? 1 : 3;
    for (size_t leg = 0; leg + skipped < way->route_count; leg++) {
        good = good && !leg_is_blocked(&way->route[leg], problem->body, problem->walls, arena);
    }
    return good;
}

/* Gives whether the item is reached. */
static bool compare_item(const struct walk_trial *walk, struct reachability *answer, size_t item,
                         struct arena *arena)
{
    bool from_any = false;
    uint32_t failing = NO_START;
    for (uint32_t start = WALK_STARTS; start-- > 0;) {
        from_any = from_any || walk->reaches[start][item];
        if (walk->base.problem.needs_every_start && walk->is_usable[start] &&
            !walk->reaches[start][item]) {
            failing = start;
        }
    }
    bool want = from_any && failing == NO_START;
    for (size_t i = 0; answer->reached[item] != want && i < WALK_ORIGINS; i++) {
        print_error("origin %d,%d\n", (int)walk->origins[i].x, (int)walk->origins[i].y);
    }
    expect(&walk->base, item, "reached", answer->reached[item], want);
    expect(&walk->base, item, "the failing start", answer->failing_start[item], failing);
    struct reach_route way;
    assert_true(!want || reachability_trace(answer, item, &way));
    if (want && llabs(walk->base.view->across.x) > 3) {
        expect(&walk->base, item, "a good way", way_is_valid(walk, item, &way, arena), 1);
    }
    return want;
}

static void compare_walks(bool with_body)
{
    struct dice dice = {.state = 5};
    struct arena arena = {0};
    size_t reached = 0;
    size_t missed = 0;
    for (int round = 0; round < TRIALS; round++, arena_reset(&arena)) {
        struct walk_trial walk = {0};
        random_walk(&walk, &dice, with_body, &arena);
        if (!ask_oracle(&walk)) {
            continue;
        }
        follow_hops(&walk);
        struct reachability answer;
        struct collide_error err;
        const box_array starts = {walk.starts, WALK_STARTS, WALK_STARTS};
        assert_true(reachability_find(&answer, &arena, &walk.base.problem, &starts, &err));
        for (size_t i = 0; i < FLOOR_ITEMS; i++) {
            bool is_reached = compare_item(&walk, &answer, i, &arena);
            reached += is_reached;
            missed += !is_reached && answer.usable > 0;
        }
    }
    arena_free(&arena);
    assert_true(reached > TRIALS / 4 && missed > TRIALS / 4);
}

static void point_with_hops_and_a_distance_matches_flood_fill(void **state)
{
    (void)state;
    compare_walks(false);
}

static void body_with_hops_and_a_distance_matches_flood_fill(void **state)
{
    (void)state;
    compare_walks(true);
}

static void point_escape_matches_flood_fill(void **state)
{
    (void)state;
    compare_escapes(false);
}

static void body_escape_matches_flood_fill(void **state)
{
    (void)state;
    compare_escapes(true);
}

static void point_reachability_matches_flood_fill(void **state)
{
    (void)state;
    compare_reachability(false);
}

static void body_reachability_matches_flood_fill(void **state)
{
    (void)state;
    compare_reachability(true);
}

static void intersection_components_match_flood_fill(void **state)
{
    (void)state;
    struct dice dice = {.state = 3};
    struct arena arena = {0};
    size_t most = 0;
    for (int round = 0; round < 2 * TRIALS; round++, arena_reset(&arena)) {
        struct nav_trial trial;
        random_trial(&trial, &dice, false, &arena);
        if (round % 3 == 0) {
            trial.plan.items[0] = trial.plan.levels[0];
            trial.plan.walls[0] = trial.plan.levels[round % 2 ? 0 : trial.plan.level_count - 1];
        }
        const struct floor_plan *plan = &trial.plan;
        const struct collide_shape *a =
            floor_view_shape(trial.view, plan->items, FLOOR_ITEMS, &arena);
        const struct collide_shape *b =
            floor_view_shape(trial.view, plan->walls, plan->wall_count, &arena);
        size_t want = flood_components(plan);
        expect(&trial, 0, "components", intersection_components(a, b, &arena), want);
        expect(&trial, 0, "components, swapped", intersection_components(b, a, &arena), want);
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
static void a_body_matches_a_point_among_minkowski_sums(void **state)
{
    (void)state;
    const box2 box = {{-212345678, -156789123}, {212345678, 156789123}};
    struct dice dice = {.state = 4};
    struct arena arena = {0};
    size_t seen[ESCAPE_LEAKS + 1] = {0};
    for (int round = 0; round < TRIALS / 2; round++, arena_reset(&arena)) {
        struct nav_item items[40];
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            vec2 at = {dice_roll(&dice, 0, 120) * (U / 10) + 7,
                       dice_roll(&dice, 0, 120) * (U / 10) + 3};
            items[i] = (struct nav_item){shape_point(&arena, at), false};
        }
        struct nav_problem with_body = {.walls = random_tangle(&dice, &arena),
                                        .bounds =
                                            shape_rect(&arena, (box2){{0, 0}, {13 * U, 13 * U}}),
                                        .items = items,
                                        .item_count = COUNT_OF(items),
                                        .body = vec_sub(box.max, box.min)};
        struct nav_problem grown = with_body;
        grown.walls = minkowski_shape(&arena, with_body.walls, box, BOX_ALL);
        grown.body = (vec2){0, 0};
        struct escape_search got;
        struct escape_search want;
        struct collide_error err;
        assert_true(escape_search_run(&got, &arena, &with_body, &err));
        assert_true(escape_search_run(&want, &arena, &grown, &err));
        for (size_t i = 0; i < COUNT_OF(items); i++) {
            assert_int_equal(got.results[i], want.results[i]);
            seen[got.results[i]]++;
            struct escape_route escape;
            if (got.results[i] == ESCAPE_LEAKS) {
                assert_true(escape_search_trace(&got, i, &escape));
                assert_true(route_is_valid(&with_body, i, &escape, &arena));
            }
        }
    }
    arena_free(&arena);
    assert_true(seen[ESCAPE_SEALED] > 100 && seen[ESCAPE_LEAKS] > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(point_escape_matches_flood_fill),
        cmocka_unit_test(body_escape_matches_flood_fill),
        cmocka_unit_test(point_reachability_matches_flood_fill),
        cmocka_unit_test(body_reachability_matches_flood_fill),
        cmocka_unit_test(point_with_hops_and_a_distance_matches_flood_fill),
        cmocka_unit_test(body_with_hops_and_a_distance_matches_flood_fill),
        cmocka_unit_test(intersection_components_match_flood_fill),
        cmocka_unit_test(a_body_matches_a_point_among_minkowski_sums),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
