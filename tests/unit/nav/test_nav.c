/* Escape routes, reachability, intersection components and the ground test, a case a row. Shapes in
 * one text are split by `;`. */
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include "format/shape_read.h"
#include "nav/reachability.h"
#include "nav/route/escape_route.h"
#include "relate/components.h"
#include "relate/ground.h"
#include "relate/relate.h"

#include <cmocka.h>

#define U COLLIDE_UNIT

/* A pen from 10 to 90, open on the right, and open at the top. */
#define NO_RIGHT "polyline:90,10,10,10,10,90,90,90;"
#define NO_TOP "polyline:10,10,10,90,90,90,90,10;"
#define SQUARE "rect:0,0,100,100"
#define DIAMOND "polygon:50,0,150,50,50,100,-50,50"

static struct arena arena;

static const struct collide_shape *parse_shapes(const char *text)
{
    struct shape_reader reader = {.arena = &arena};
    shape_array members = {0};
    while (*text) {
        size_t length = strcspn(text, ";");
        struct collide_error err;
        const struct collide_shape *shape =
            text_shape(&reader, arena_strndup(&arena, text, length), &err);
        if (!shapes_add(&arena, &members, shape)) {
            fail_msg("%s: %s", text, err.message);
        }
        text += length + (text[length] != '\0');
    }
    shape_reader_free(&reader);
    return shape_group(&arena, members.items, members.count);
}

static vec2 square_body(int64_t side)
{
    return (vec2){side * U, side * U};
}

static void search_escape(struct escape_search *search, const char *walls, const char *bounds,
                          const char *start, int64_t body)
{
    struct nav_item item = {parse_shapes(start), false};
    struct nav_problem problem = {.walls = parse_shapes(walls),
                                  .bounds = parse_shapes(bounds),
                                  .items = &item,
                                  .item_count = 1,
                                  .body = square_body(body)};
    struct collide_error err;
    assert_true(escape_search_run(search, &arena, &problem, &err));
}

static void an_enclosure_is_sealed_or_leaks(void **state)
{
    static const struct {
        const char *why, *walls;
        int64_t body;
        enum escape_result want;
    } cases[] = {
        {"no walls", "", 0, ESCAPE_LEAKS},
        {"lines", NO_RIGHT "line:90,10,90,90", 0, ESCAPE_SEALED},
        {"lines, for a body", NO_RIGHT "line:90,10,90,90", 8, ESCAPE_SEALED},
        {"a gap of 1e-9", NO_RIGHT "line:90,10,90,50;line:90,50.000000001,90,90", 0, ESCAPE_LEAKS},
        {"the same on top", NO_TOP "line:10,10,30,10;line:30.000000001,10,90,10", 0, ESCAPE_LEAKS},
        {"a diagonal bottleneck", NO_RIGHT "rect:80,10,5,40;rect:85,50,5,40", 0, ESCAPE_SEALED},
        {"an open bottleneck", NO_RIGHT "rect:80,10,5,40;rect:85.000000001,50,5,40", 0,
         ESCAPE_LEAKS},
        {"a seam", NO_RIGHT "rect:80,10,10,40;rect:80,50,10,40", 8, ESCAPE_SEALED},
        {"a gap of its own width", NO_RIGHT "rect:80,10,10,30;rect:80,48,10,42", 8, ESCAPE_LEAKS},
        {"and 1e-9 less", NO_RIGHT "rect:80,10,10,30;rect:80,47.999999999,10,43", 8, ESCAPE_SEALED},
        {"a point in the gap", NO_RIGHT "rect:80,10,10,30;rect:80,48,10,42;point:85,44", 8,
         ESCAPE_SEALED},
        {"a slanted pen", "polyline:50,10,90,50,50,90,10,50,50,10", 0, ESCAPE_SEALED},
        {"a slanted crack", "polyline:50,10,90,50,50,90,10,50,49.99999,10.00001", 0, ESCAPE_LEAKS},
        {"lines that cross off the grid", "line:0,3,100,20;line:97,0,40,100;line:3,0,61,100", 0,
         ESCAPE_SEALED},
        {"a slanted corridor that just fits",
         NO_RIGHT "polyline:90,10,90,30,130,70;polyline:90,90,90,46,130,86", 8, ESCAPE_LEAKS},
        {"and a narrower one",
         NO_RIGHT "polyline:90,10,90,30,130,70;polyline:90,90,90,45.9999,130,85.9999", 8,
         ESCAPE_SEALED},
        {"a hole", "POLYGON((5 5,95 5,95 95,5 95,5 5),(50 20,80 80,20 80,50 20))", 4,
         ESCAPE_SEALED},
        {"the heart of a star", "polygon:50,0,80,90,5,35,95,35,20,90", 0, ESCAPE_SEALED},
        {"circles that touch", NO_RIGHT "circle:90,30,20;circle:90,70,20", 0, ESCAPE_SEALED},
        {"circles that do not", NO_RIGHT "circle:90,30,20;circle:90,70.01,20", 0, ESCAPE_LEAKS},
        {"a body between circles", NO_RIGHT "circle:90,26,20;circle:90,74,20", 8, ESCAPE_LEAKS},
        {"a capsule and an ellipse", NO_RIGHT "capsule:88,10,92,50,3;ellipse:90,70,4,21", 0,
         ESCAPE_SEALED},
        {"walls round the bounds", "polyline:0,0,100,0,100,100,0,100,0,0", 0, ESCAPE_SEALED},
        {"walls beyond them", "polyline:0,0,100.000000001,0,100.000000001,100,0,100,0,0", 0,
         ESCAPE_LEAKS},
        {"a body that pokes out", "polyline:0,0,104,0,104,100,0,100,0,0", 8, ESCAPE_SEALED},
        {"a start in a wall", "rect:40,40,20,20", 0, ESCAPE_STUCK},
        {"a start on a wall", "rect:50,40,20,20", 0, ESCAPE_STUCK},
        {"a body against a wall", "rect:54,40,20,20", 8, ESCAPE_LEAKS},
        {"a body round a point", "point:53,53", 8, ESCAPE_STUCK},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct escape_search search;
        search_escape(&search, cases[i].walls, SQUARE, "point:50,50", cases[i].body);
        if (search.results[0] != cases[i].want) {
            fail_msg("%s: result %d, not %d", cases[i].why, search.results[0], cases[i].want);
        }
    }
}

static void bounds_have_any_shape(void **state)
{
    static const struct {
        const char *why, *walls, *bounds;
        enum escape_result want;
    } cases[] = {
        {"a polyline along a diamond", "polyline:50,0,150,50,50,100,-50,50,50,0", DIAMOND,
         ESCAPE_SEALED},
        {"a polyline round its box", "polyline:-50,0,150,0,150,100,-50,100,-50,0", DIAMOND,
         ESCAPE_LEAKS},
        {"a seam of levels", NO_RIGHT "line:90,10,90,90", "rect:0,0,60,100;rect:60,5,40,90",
         ESCAPE_SEALED},
        {"a short neighbour", NO_RIGHT "line:90,10,90,90", "rect:0,0,60,100;rect:60,5,40,80",
         ESCAPE_LEAKS},
        {"a start outside", "", "rect:0,0,40,40", ESCAPE_OUTSIDE},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct escape_search search;
        search_escape(&search, cases[i].walls, cases[i].bounds, "point:50,50", 0);
        if (search.results[0] != cases[i].want) {
            fail_msg("%s: result %d, not %d", cases[i].why, search.results[0], cases[i].want);
        }
    }
}

static void an_escape_route_names_its_bottleneck(void **state)
{
    static const struct {
        const char *why, *walls;
        int64_t body;
        const char *gap;
        int64_t width;
        size_t most_points;
    } cases[] = {
        {"in a side", NO_RIGHT "line:90,10,90,20;line:90,26,90,90", 0, "point:90,23", 6 * U, 5},
        {"in the top", NO_TOP "line:10,10,70,10;line:74,10,90,10", 0, "point:72,10", 4 * U, 6},
        {"the inner mouth of a passage", NO_RIGHT "rect:85,10,5,10;rect:85,26,5,64", 0,
         "point:85,23", 6 * U, 6},
        {"straight above", NO_TOP "line:10,10,48,10;line:52,10,90,10", 0, "point:50,10", 4 * U, 4},
        {"a hairline", NO_RIGHT "line:90,10,90,20;line:90,20.000000002,90,90", 0,
         "point:90,20.000000001", 2, 5},
        {"a slanted one", "polyline:53,13,90,50,50,90,10,50,50,10,52,12", 0, "point:52.5,12.5",
         1414213563, 6},
        {"on the outline, past a narrower door",
         "polyline:100,20,100,0,0,0,0,100,100,100,100,30;line:70,0,70,80;line:70,82,70,100", 0,
         "point:100,25", 10 * U, 7},
        {"not beside a pillar", NO_TOP "line:10,10,60,10;rect:60,30,20,10", 0, "point:75,10",
         30 * U, 8},
        {"on the outline, in a fence that has an open side",
         "polyline:0,0,100,0,100,45;polyline:100,55,100,100,0,100;line:20,0,20,60;line:10,40,10,"
         "100",
         0, "point:100,50", 10 * U, 3},
        {"for a body", NO_RIGHT "line:90,10,90,20;line:90,30,90,90", 8, "rect:86,25,8,0", 2 * U + 1,
         6},
        {"none in the open", "rect:0,0,3,3", 0, "polyline:0,0,100,0,100,100,0,100,0,0", 0, 3},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct escape_search search;
        struct escape_route escape;
        search_escape(&search, cases[i].walls, SQUARE, "point:50,50", cases[i].body);
        assert_int_equal(search.results[0], ESCAPE_LEAKS);
        assert_true(escape_search_trace(&search, 0, &escape));
        if (!shape_hits(shape_point(&arena, escape.gap), parse_shapes(cases[i].gap), 0) ||
            escape.width != cases[i].width || escape.route_count > cases[i].most_points) {
            fail_msg("%s: a gap of %s at %s,%s, by %zu points", cases[i].why,
                     fixed_text(escape.width).text, fixed_text(escape.gap.x).text,
                     fixed_text(escape.gap.y).text, escape.route_count);
        }
    }
}

static void a_target_is_reached_by_overlap(void **state)
{
    static const struct {
        const char *why, *walls, *target;
        int64_t body;
        bool is_wall, want;
    } cases[] = {
        {"in the open", "", "point:90,90", 0, false, true},
        {"behind a line", "line:70,0,70,100", "rect:70,40,9,9", 0, false, false},
        {"astride it by 1e-9", "line:70,0,70,100", "rect:69.999999999,40,9,9", 8, false, true},
        {"flush in a wall", "rect:70,0,20,100", "rect:70,40,9,9", 8, false, false},
        {"flush in a slanted one", "polygon:60,0,90,0,100,100,70,100", "polygon:63,30,70,31,64,40",
         0, false, false},
        {"on a wall's face", "rect:70,0,20,100", "point:70,40", 0, false, false},
        {"round the whole room", NO_RIGHT "line:90,10,90,90", "rect:10,10,80,80", 0, false, true},
        {"no way round the outside", "rect:70,0,5,100", "point:90,50", 0, false, false},
        {"a body stays in the bounds", "rect:70,7,5,93", "point:90,50", 8, false, false},
        {"and fits along them", "rect:70,8,5,92", "point:90,50", 8, false, true},
        {"a line on their outline", "", "line:100,20,100,30", 0, false, true},
        {"an area beyond it", "", "rect:100,20,10,10", 0, false, false},
        {"in a niche too narrow", "rect:70,0,30,47;rect:70,53,30,47", "circle:80,50,2", 8, false,
         false},
        {"round, in the side of a tight corridor", "rect:0,0,46,100;rect:54,0,46,100",
         "circle:63,15,10", 8, false, true},
        {"slanted, beside a horizontal one", "rect:0,0,100,46;rect:0,54,100,46",
         "line:60,44,99,45.9", 8, false, false},
        {"and into it", "rect:0,0,100,46;rect:0,54,100,46", "line:60,44,99,47", 8, false, true},
        {"its own wall", "", "circle:80,50,5", 8, true, true},
        {"its own wall, in another", "rect:70,0,20,100", "rect:70,40,9,9", 0, true, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct nav_item item = {parse_shapes(cases[i].target), cases[i].is_wall};
        struct nav_problem problem = {.walls = parse_shapes(cases[i].walls),
                                      .bounds = parse_shapes(SQUARE),
                                      .items = &item,
                                      .item_count = 1,
                                      .body = square_body(cases[i].body)};
        box2 start = {{49 * U, 49 * U}, {51 * U, 51 * U}};
        struct reachability answer;
        struct collide_error err;
        assert_true(reachability_find(&answer, &arena, &problem, &(box_array){&start, 1, 1}, &err));
        if (answer.usable != 1 || answer.reached[0] != cases[i].want) {
            fail_msg("%s: expected %s", cases[i].why, cases[i].want ? "a way" : "no way");
        }
    }
}

static void a_round_wall_out_of_range_is_refused(void **state)
{
    (void)state;
    struct nav_problem problem = {.walls = parse_shapes("circle:1e9,0,5"),
                                  .bounds = parse_shapes(SQUARE),
                                  .items = NULL,
                                  .item_count = 0,
                                  .body = {0, 0}};
    struct escape_search search;
    struct collide_error err;
    assert_false(escape_search_run(&search, &arena, &problem, &err));
    assert_non_null(strstr(err.message, "beyond +-1e9"));
}

static void intersection_components_are_counted(void **state)
{
    static const struct {
        const char *why, *a, *b;
        size_t want;
    } cases[] = {
        {"apart", "rect:0,0,1,1", "rect:1.000000001,0,1,1", 0},
        {"a corner", "rect:0,0,1,1", "rect:1,1,1,1", 1},
        {"a door in its frame", "rect:0,0,1,4", "rect:0,-1,1,1;rect:0,4,1,1", 2},
        {"two tiles of one wall", "rect:0,0,1,4", "rect:1,0,1,2;rect:1,2,1,2", 1},
        {"a crack between them", "rect:0,0,1,4", "rect:1,0,1,2;rect:1,2.000000001,1,2", 2},
        {"walls that join elsewhere", "rect:0,0,1,4", "polyline:0.5,0,0.5,-1,3,2,0.5,5,0.5,4", 2},
        {"buried", "rect:1,1,1,1", "rect:0,0,4,4", 1},
        {"a ring", "rect:0,0,9,9", "POLYGON((1 1,8 1,8 8,1 8,1 1),(3 3,6 3,5 6,3 3))", 1},
        {"an island in it", "rect:0,0,9,9",
         "POLYGON((1 1,8 1,8 8,1 8,1 1),(3 3,6 3,5 6,3 3));point:5,4", 2},
        {"a point in a wall", "rect:0,0,9,9", "rect:1,1,5,5;point:3,3;line:4,2,4,5", 1},
        {"a comb", "line:0,1,9,2", "polygon:0,5,1,0,2,4,4,0,5,4,7,0,8,5", 3},
        {"three lines through a point off the grid", "line:0,0,1,1", "line:0,1,1,-1;line:1,0,-1,1",
         1},
        {"a bow tie", "rect:0,0,4,4", "polygon:0,0,4,4,4,0,0,4", 1},
        {"a circle between walls", "circle:0,0,5", "rect:5,-9,1,18;rect:-6,-9,1,18", 2},
        {"a corner on a circle", "circle:0,0,5", "rect:3,4,1,1;rect:3,4,2,2;rect:-4,-5,1,1", 2},
        {"circles that touch", "circle:0,0,2", "circle:3,4,3", 1},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct collide_shape *a = parse_shapes(cases[i].a);
        const struct collide_shape *b = parse_shapes(cases[i].b);
        if (intersection_components(a, b, &arena) != cases[i].want ||
            intersection_components(b, a, &arena) != cases[i].want) {
            fail_msg("%s: expected %zu", cases[i].why, cases[i].want);
        }
    }
}

static void ground_lies_under_a_box(void **state)
{
    static const struct {
        const char *why, *item, *ground;
        int64_t drop;
        bool want;
    } cases[] = {
        {"flush", "rect:0,0,4,4", "rect:0,4,4,4", 0, true},
        {"1e-9 lower", "rect:0,0,4,4", "rect:0,4.000000001,4,4", 0, false},
        {"at the end of the drop", "rect:0,0,4,4", "line:1,6,2,6", 2, true},
        {"above", "rect:0,0,4,4", "rect:0,0,4,3.9", 9, false},
        {"buried", "rect:0,0,4,4", "rect:-9,-9,20,20", 0, true},
        {"a ledge that only meets a corner", "rect:0,0,4,4", "rect:4,4,4,4", 9, false},
        {"1e-9 of a ledge", "rect:0,0,4,4", "rect:3.999999999,4,4,4", 0, true},
        {"the thinnest item", "rect:0,0,0.000000001,4", "rect:-1,0,2,9", 0, true},
        {"a point on a corner", "point:4,4", "rect:4,4,4,4", 0, true},
        {"a slope through a corner", "rect:0,0,4,4", "polygon:0,8,8,0,8,8", 0, false},
        {"the same, with a drop", "rect:0,0,4,4", "polygon:0,8,8,0,8,8", 1, true},
        {"a slope through the far corner", "rect:0,0,4,4", "line:0,9,8,1", 1, false},
        {"a line across the edge", "rect:0,0,4,4", "line:1,3,2,5", 0, true},
        {"a peak", "rect:0,0,4,4", "polygon:2,4,3,9,1,9", 0, true},
        {"a diagonal of the shadow", "rect:0,0,4,4", "line:0,4,4,6", 2, true},
        {"on top of a ball", "rect:0,0,4,4", "circle:2,7,3", 0, true},
        {"its top under a corner", "rect:0,0,4,4", "circle:4,7,3", 0, false},
        {"its flank on a corner", "rect:0,0,4,4", "circle:7,8,5", 0, false},
        {"its flank just past it", "rect:0,0,4,4", "circle:7,8,5.000000001", 0, true},
        {"a capsule along a side", "rect:0,0,4,4", "capsule:5,0,5,9,1", 3, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        box2 shadow = ground_probe(parse_shapes(cases[i].item)->box, cases[i].drop * U);
        if (ground_meets(shadow, parse_shapes(cases[i].ground), &arena) != cases[i].want) {
            fail_msg("%s: expected %s", cases[i].why, cases[i].want ? "ground" : "none");
        }
    }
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
        cmocka_unit_test(an_enclosure_is_sealed_or_leaks),
        cmocka_unit_test(bounds_have_any_shape),
        cmocka_unit_test(an_escape_route_names_its_bottleneck),
        cmocka_unit_test(a_target_is_reached_by_overlap),
        cmocka_unit_test(a_round_wall_out_of_range_is_refused),
        cmocka_unit_test(intersection_components_are_counted),
        cmocka_unit_test(ground_lies_under_a_box),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
