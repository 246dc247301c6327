/* The limits of path finding. Input past one is refused by a count, before the work is done. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "geom/tessellate.h"
#include "nav/crossings.h"
#include "nav/reachability.h"
#include "nav/route/escape_route.h"

#include <cmocka.h>

#define U COLLIDE_UNIT

static struct arena arena;

static struct nav_problem problem_of(const shape_array *walls)
{
    return (struct nav_problem){.walls = shape_group(&arena, walls->items, walls->count),
                                .bounds =
                                    shape_rect(&arena, (box2){{0, 0}, {20000 * U, 20000 * U}})};
}

static void add_line(shape_array *lines, int64_t x1, int64_t y1, int64_t x2, int64_t y2)
{
    assert_true(shapes_add(&arena, lines,
                           shape_line(&arena, (vec2){x1 * U, y1 * U}, (vec2){x2 * U, y2 * U})));
}

static void too_many_edges_are_refused_before_any_is_made(void **state)
{
    (void)state;
    shape_array walls = {0};
    for (int64_t i = 0; i < 7000; i++) {
        assert_true(shapes_add(
            &arena, &walls, shape_ellipse(&arena, (vec2){i * U, 0}, (vec2){50000 * U, 50000 * U})));
    }
    struct nav_problem problem = problem_of(&walls);
    struct escape_search search;
    struct collide_error err;
    assert_false(escape_search_run(&search, &arena, &problem, &err));
    assert_string_equal(err.message, "the walls have more than 17000000 edges");
    assert_true(search.cspace.problem.walls->has_round);
}

/* Each of `count` lines crosses each of as many others. */
static shape_array lattice(int64_t count, bool is_slanted)
{
    shape_array walls = {0};
    for (int64_t i = 0; i < count; i++) {
        if (is_slanted) {
            add_line(&walls, 0, i, 20000, 20000 + i);
            add_line(&walls, 0, 20000 + i, 20000, i);
        } else {
            add_line(&walls, 0, i + 1, count + 1, i + 1);
            add_line(&walls, i + 1, 0, i + 1, count + 1);
        }
    }
    return walls;
}

static void crossings_are_counted_from_below(void **state)
{
    (void)state;
    for (int is_slanted = 0; is_slanted < 2; is_slanted++) {
        shape_array walls = lattice(1000, is_slanted);
        struct nav_problem problem = problem_of(&walls);
        struct free_space cspace;
        struct collide_error err;
        size_t count;
        assert_true(free_space_build(&cspace, &arena, &problem, NULL, &err));
        assert_true(crossings_at_least(&cspace.edges, &count));
        assert_in_range(count, 990000, 1000000);
    }
}

static void too_many_crossings_are_refused(void **state)
{
    (void)state;
    shape_array walls = lattice(10100, false);
    struct nav_problem problem = problem_of(&walls);
    struct escape_search search;
    struct collide_error err;
    assert_false(escape_search_run(&search, &arena, &problem, &err));
    assert_string_equal(err.message, "the edges of the walls cross more than 100000000 times");
}

static void too_many_samples_are_refused_before_most_are_made(void **state)
{
    enum {
        TARGETS = 6000
    };
    (void)state;
    shape_array walls = {0};
    const struct collide_shape **targets = ARENA_NEW(&arena, const struct collide_shape *, TARGETS);
    struct nav_item *items = ARENA_NEW(&arena, struct nav_item, TARGETS);
    for (int64_t i = 0; i < TARGETS; i++) {
        add_line(&walls, i + 2, 1, i + 2, 10000);
        targets[i] = shape_line(&arena, (vec2){U, (i + 2) * U}, (vec2){10000 * U, (i + 2) * U});
        items[i].shape = targets[i];
    }
    struct nav_problem problem = problem_of(&walls);
    problem.items = items;
    problem.item_count = TARGETS;
    struct free_space cspace;
    struct collide_error err;
    assert_true(free_space_build(&cspace, &arena, &problem, &(box_array){0}, &err));
    nav_link_array links = {0};
    size_t *first_link = ARENA_NEW(&arena, size_t, TARGETS + 1);
    assert_false(nav_links_add_all(&cspace, targets, &links, first_link));
    assert_false(free_space_error(&cspace, &err));
    assert_non_null(strstr(err.message, "more than 30000000 points"));
    assert_true(cspace.samples.count < MAX_SAMPLES / 50);
}

static int free_arena(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_many_edges_are_refused_before_any_is_made),
        cmocka_unit_test(crossings_are_counted_from_below),
        cmocka_unit_test(too_many_crossings_are_refused),
        cmocka_unit_test(too_many_samples_are_refused_before_most_are_made),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
