/* The five relations. A row lists by initial those that hold: Hits, Overlaps, Touches, Contains
 * and Inside. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "relate/distance.h"
#include "support/parse.h"

#define FRAME "POLYGON((0 0,9 0,9 9,0 9,0 0),(3 3,6 3,6 6,3 6,3 3))"
#define TILES "rect:0,0,4,4 + rect:4,0,4,4"
#define NINE_TILES                                                                \
    "rect:0,0,1,1 + rect:1,0,1,1 + rect:2,0,1,1 + rect:0,1,1,1 + rect:1,1,1,1 + " \
    "rect:2,1,1,1 + rect:0,2,1,1 + rect:1,2,1,1 + rect:2,2,1,1"
#define ELL "polygon:0,0 9,0 9,3 3,3 3,9 0,9"

struct relation_row {
    const char *why, *a, *b, *want;
    const char *length; /* the margin or tolerance */
};

static const char *relations(struct arena *arena, const struct collide_shape *a,
                             const struct collide_shape *b, struct question question, bool swap)
{
    char *found = ARENA_NEW(arena, char, RELATION_COUNT + 1);
    for (int r = 0, count = 0; r < RELATION_COUNT; r++) {
        bool converse = swap && r >= COLLIDE_CONTAINS;
        question.relation =
            (enum collide_relation)(converse ? COLLIDE_CONTAINS + COLLIDE_INSIDE - r : r);
        if (question_check(&question, &(struct collide_error){0}) &&
            shape_relate(swap ? b : a, swap ? a : b, &question, arena)) {
            found[count++] = "HOTCI"[r];
        }
    }
    return found;
}

enum mode {
    PLAIN,
    MARGIN,
    TOLERANCE,
    OUTLINE
};

static void check(struct arena *arena, const struct relation_row *rows, size_t count,
                  enum mode mode)
{
    size_t wrong = 0;
    for (const struct relation_row *row = rows; row < rows + count; row++) {
        struct question question = {.outline = mode == OUTLINE};
        *(mode == TOLERANCE ? &question.tolerance : &question.margin) =
            decimal_to_fixed(row->length);
        for (int swap = 0; swap <= !question.margin; swap++) {
            const char *got = relations(arena, parse_shape(arena, row->a),
                                        parse_shape(arena, row->b), question, swap);
            if (strcmp(got, row->want) != 0) {
                print_error("%s%s: expected '%s', got '%s'\n", row->why, swap ? ", swapped" : "",
                            row->want, got);
                wrong++;
            }
        }
    }
    assert_int_equal(wrong, 0);
}

static void textbook_traps(void **state)
{
    static const struct relation_row rows[] = {
        {"a decimal on a line", "point:0.1,0.3", "line:0,0,1,3", "HOI", "0"},
        {"a decimal sum", "rect:0.1,0,0.2,1", "rect:0.3,0,1,1", "HT", "0"},
        {"noise", "point:0.30000000000000004,0", "point:0.3,0", "HOCI", "0"},
        {"thirds", "rect:10.3333333333333,0,10.3333333333333,1", "rect:20.6666666666667,0,1,1",
         "HT", "0"},
        {"a step apart", "rect:0,0,1,1", "rect:1.000000001,0,1,1", "", "0"},
        {"a step over", "rect:0,0,1,1", "rect:0.999999999,0,1,1", "HO", "0"},
        {"corner to corner", "rect:0,0,1,1", "rect:1,1,1,1", "HT", "0"},
        {"wholly inside", "polygon:1,1 2,1 1,2", "rect:0,0,4,4", "HOI", "0"},
        {"equal, wound apart", "polygon:0,0 4,0 0,4", "polygon:0,4 4,0 0,0 0,4", "HOCI", "0"},
        {"a cross with no vertex inside", "rect:0,2,5,1", "rect:2,0,1,5", "HO", "0"},
        {"a point on an outline", "point:2,2", "polygon:0,0 4,0 0,4", "HTI", "0"},
        {"a point on a line's end", "point:1,3", "line:0,0,1,3", "HTI", "0"},
        {"a point on a bend", "point:1,1", "polyline:0,0 1,1 2,0", "HOI", "0"},
        {"a line along a side", "line:1,0,3,0", "rect:0,0,4,4", "HTI", "0"},
        {"a diagonal", "line:0,0,4,4", "rect:0,0,4,4", "HOI", "0"},
        {"lines in a T", "line:0,0,4,0", "line:2,0,2,2", "HT", "0"},
        {"lines in an X", "line:0,0,1,1", "line:0,1,1,0", "HO", "0"},
        {"collinear", "line:0,0,2,2", "line:1,1,3,3", "HO", "0"},
        {"collinear with a gap", "line:0,0,1,1", "line:2,2,3,3", "", "0"},
        {"ends inside, the middle out", "line:8,2,2,8", ELL, "HO", "0"},
        {"across the notch", "line:9,3,3,9", ELL, "HT", "0"},
        {"grazing the inner corner", "line:5,1,1,5", ELL, "HOI", "0"},
        {"in a hole", FRAME, "rect:4,4,1,1", "", "0"},
        {"filling a hole", FRAME, "rect:3,3,3,3", "HT", "0"},
        {"round a hole", FRAME, "rect:2,2,5,5", "HO", "0"},
        {"the same but for a hole", "rect:0,0,8,8",
         "POLYGON((0 0,8 0,8 8,0 8,0 0),(5 4,7 1,8 5,2 6,5 4))", "HOC", "0"},
        {"a fence is no area", "polyline:0,0 4,0 4,4 0,4 0,0", "point:2,2", "", "0"},
        {"a fence has no ends", "polyline:0,0 4,0 4,4 0,0", "point:0,0", "HOC", "0"},
        {"an end on its own line", "polyline:0,0 4,0 4,4 2,0", "point:2,0", "HTC", "0"},
        {"a lobe of a bow tie", "polygon:0,0 4,4 4,0 0,4", "point:1,2", "HOC", "0"},
        {"between its lobes", "polygon:0,0 4,4 4,0 0,4", "point:2,1", "", "0"},
        {"the whole range", "rect:-1e9,-1e9,2e9,2e9", "line:-1e9,-1e9,1e9,1e9", "HOC", "0"},
        {"a step off its diagonal", "point:0,0.000000001", "line:-1e9,-1e9,1e9,1e9", "", "0"},
    };
    check(*state, rows, COUNT_OF(rows), PLAIN);
}

static void round_shapes_are_exact(void **state)
{
    static const struct relation_row rows[] = {
        {"tangent circles", "circle:0,0,0.2", "circle:0.3,0.4,0.3", "HT", "0"},
        {"a step apart", "circle:0,0,0.2", "circle:0.3,0.4,0.299999999", "", "0"},
        {"tangent within", "circle:0,0,7", "circle:3,4,2", "HOC", "0"},
        {"a step out", "circle:0,0,7", "circle:3,4,2.000000001", "HO", "0"},
        {"equal circles", "circle:1,1,3", "circle:1,1,3", "HOCI", "0"},
        {"a point on a circle", "circle:0,0,5", "point:3,4", "HTC", "0"},
        {"a chord", "circle:0,0,5", "line:3,4,-5,0", "HOC", "0"},
        {"a tangent", "circle:0,0,5", "line:7,1,-1,7", "HT", "0"},
        {"an inscribed rect", "circle:0,0,5", "rect:-3,-4,6,8", "HOC", "0"},
        {"an inscribed circle", "circle:1,1,1", "polygon:0,0 4,0 0,3", "HOI", "0"},
        {"filling a hole", "circle:4.5,4.5,1.5", FRAME, "HT", "0"},
        {"round a hole", "circle:4.5,4.5,3", FRAME, "HO", "0"},
        {"capsules side by side", "capsule:0,0,9,0,1", "capsule:3,3,5,3,2", "HT", "0"},
        {"a circle in a capsule", "capsule:0,0,8,6,1", "circle:4,3,1", "HOC", "0"},
        {"a capsule in a circle", "capsule:-3,0,3,0,2", "circle:0,0,5", "HOI", "0"},
        {"great circles", "circle:-6e8,-8e8,1e9", "circle:6e8,8e8,1e9", "HT", "0"},
    };
    check(*state, rows, COUNT_OF(rows), PLAIN);
}

static void a_degenerate_shape_is_the_points_it_covers(void **state)
{
    static const struct relation_row rows[] = {
        {"a line of no length", "line:1,1,1,1", "point:1,1", "HOCI", "0"},
        {"a circle of no radius", "circle:1,1,0", "rect:1,1,0,0", "HOCI", "0"},
        {"a rect of no width", "rect:1,0,0,4", "line:1,4,1,0", "HOCI", "0"},
        {"which has ends", "rect:1,0,0,4", "point:1,4", "HTC", "0"},
        {"a capsule of no radius", "capsule:0,0,4,4,0", "line:0,0,4,4", "HOCI", "0"},
        {"a capsule of no length", "capsule:1,1,1,1,2", "circle:1,1,2", "HOCI", "0"},
        {"a flat ellipse", "ellipse:0,0,3,0", "line:-3,0,3,0", "HOCI", "0"},
        {"a flat polygon", "polygon:1,1 4,4 0,0", "line:0,0,4,4", "HOCI", "0"},
        {"which has two ends", "polygon:1,1 4,4 0,0", "point:0,0", "HTC", "0"},
        {"and no third", "polygon:1,1 4,4 0,0", "point:1,1", "HOC", "0"},
        {"a spike belongs to its polygon", "polygon:0,0 2,0 5,0 2,0 0,2", "point:4,0", "HTC", "0"},
        {"empty", "POLYGON EMPTY", "rect:0,0,1,1", "", "0"},
        {"both empty", "POINT EMPTY", "[]", "", "0"},
    };
    check(*state, rows, COUNT_OF(rows), PLAIN);
}

static void a_group_is_its_union(void **state)
{
    static const struct relation_row rows[] = {
        {"a point on a seam", TILES, "point:4,2", "HOC", "0"},
        {"the end of a seam", TILES, "point:4,4", "HTC", "0"},
        {"a line along a seam", TILES, "line:4,0,4,4", "HOC", "0"},
        {"a crate across a seam", TILES, "rect:3,1,2,2", "HOC", "0"},
        {"a ball across a seam", TILES, "circle:4,2,2", "HOC", "0"},
        {"the same area", TILES, "polygon:0,0 8,0 8,4 + polygon:0,0 8,4 0,4", "HOCI", "0"},
        {"a crack of one step", "rect:0,0,4,4 + rect:4.000000001,0,4,4", "rect:3,1,2,2", "HO", "0"},
        {"where four meet", TILES " + rect:0,4,4,4 + rect:4,4,4,4", "point:4,4", "HOC", "0"},
        {"where three meet", TILES " + rect:0,4,4,4", "point:4,4", "HTC", "0"},
        {"a plugged hole", FRAME " + rect:3,3,3,3", "rect:0,0,9,9", "HOCI", "0"},
        {"a ring of walls", "rect:0,0,3,1 + rect:0,2,3,1 + rect:0,0,1,3 + rect:2,0,1,3",
         "rect:0,0,3,3", "HOI", "0"},
        {"two ends make a middle", "line:0,0,2,0 + line:2,0,4,0", "point:2,0", "HOC", "0"},
        {"three make an end", "line:0,0,2,0 + line:2,0,4,0 + line:2,0,2,2", "point:2,0", "HTC",
         "0"},
        {"an area decides over a line", "rect:0,0,4,4 + line:2,2,9,2", "point:4,2", "HTC", "0"},
        {"an area decides over a point", "rect:0,0,4,4 + point:4,2", "point:4,2", "HTC", "0"},
        {"a line decides over a point", "line:0,0,4,0 + point:4,0", "point:4,0", "HTC", "0"},
        {"a lone point", "rect:0,0,4,4 + point:9,9", "point:9,9", "HOC", "0"},
        {"one member outside", "point:1,1 + point:9,9", "rect:0,0,4,4", "HO", "0"},
        {"an empty member", "POINT EMPTY + point:1,1", "rect:0,0,4,4", "HOI", "0"},
        {"under two circles", "circle:0,0,5 + circle:6,0,5", "rect:-2,-3,10,6", "HOC", "0"},
        {"out at their waist", "circle:0,0,5 + circle:6,0,5", "rect:-1,-4.1,8,8.2", "HO", "0"},
    };
    check(*state, rows, COUNT_OF(rows), PLAIN);
}

static void a_margin_grows_the_first_shape(void **state)
{
    static const struct relation_row rows[] = {
        {"a gap of just the margin", "rect:0,0,1,1", "rect:1.3,1.4,1,1", "HT", "0.5"},
        {"a step more", "rect:0,0,1,1", "rect:1.3,1.4,1,1", "", "0.499999999"},
        {"a step less", "rect:0,0,1,1", "rect:1.3,1.4,1,1", "HO", "0.500000001"},
        {"touching becomes overlapping", "point:0,0", "line:0,0,9,0", "HO", "0.000000001"},
        {"radii add", "circle:0,0,0.1", "circle:0.6,0,0.2", "HT", "0.3"},
        {"a point becomes a circle", "point:0,0", "circle:0,0,5", "HOCI", "5"},
        {"a line becomes a capsule", "line:0,0,4,0", "capsule:0,0,4,0,1", "HOCI", "1"},
        {"clear of the walls", "rect:1,1,6,2", TILES, "HOI", "1"},
        {"not clear of them", "rect:1,1,6,2", TILES, "HO", "1.000000001"},
        {"a container grows", "rect:0,0,4,4", "rect:-1,0,6,4", "HOC", "1"},
        {"with round corners", "rect:0,0,4,4", "rect:-1,-1,6,6", "HOI", "1"},
        {"a floor of tiles grows", NINE_TILES, "rect:-1,0,5,3", "HOC", "1"},
        {"by no step more", NINE_TILES, "rect:-1,0,5.000000001,3", "HO", "1"},
        {"a hole closes", FRAME, "rect:3,3,3,3", "HOC", "1.6"},
        {"a hole stays open", FRAME, "rect:3,3,3,3", "HO", "1.4"},
        {"an empty shape stays empty", "POINT EMPTY", "point:0,0", "", "1000000000"},
        {"the greatest", "circle:-1e9,0,5e8", "circle:1e9,0,5e8", "HT", "1000000000"},
    };
    check(*state, rows, COUNT_OF(rows), MARGIN);
}

static void a_tolerance_forgives_along_x_and_y(void **state)
{
    static const struct relation_row rows[] = {
        {"an overlap of just T", "rect:0,0,9,9", "rect:8,0,9,9", "", "1"},
        {"a step more", "rect:0,0,9,9", "rect:7.999999999,0,9,9", "O", "1"},
        {"in a room's corner", ELL, "rect:2,2,5,5", "", "1"},
        {"a step into that corner", ELL, "rect:2,1.999999999,5,5", "O", "1"},
        {"2T on a diagonal edge", "polygon:0,0 20,0 0,20", "polygon:18,0 30,30 0,18", "", "1"},
        {"a step more on it", "polygon:0,0 20,0 0,20", "point:9,8.999999999", "OC", "1"},
        {"two shapes 2T thick", "rect:0,0,9,2", "rect:0,0,9,2", "CI", "1"},
        {"deep in only one", "line:-5,4,15,4", "rect:0,0,9,9", "O", "1"},
        {"a spike only touches", "rect:2,1,4,6", "polygon:5,5 1,5 0,0 0,5", "", "1"},
        {"a seam is deep", TILES, "point:4,2", "OC", "1"},
        {"thin parts add up", "rect:0,0,9,1.5 + rect:0,1.5,9,1.5", "point:4,1.5", "OC", "1"},
        {"out by T at a corner", "rect:0,0,9,9", "rect:5,5,5,5", "OC", "1"},
        {"out by a step more", "rect:0,0,9,9", "rect:5,5,5.000000001,5", "O", "1"},
        {"a crack of 2T closes", "rect:0,0,4,9 + rect:6,0,4,9", "line:2,4,8,4", "OC", "1"},
        {"a line as a container", "line:0,0,9,0", "point:10,1", "C", "1"},
        {"a ball sunk by less than T", "circle:5,11.01,3", "rect:0,0,9,9", "", "1"},
        {"a ball sunk by more", "circle:5,10.99,3", "rect:0,0,9,9", "O", "1"},
        {"a ball out by less than T", "circle:4.5,6.99,3", "rect:0,0,9,9", "OI", "1"},
        {"a ball out by more", "circle:4.5,7.01,3", "rect:0,0,9,9", "O", "1"},
        {"a square just within a circle", "circle:0,0,5", "point:1.99,2.99", "OC", "1"},
        {"a square just out of it", "circle:0,0,5", "point:2.01,3.01", "C", "1"},
        {"a line past an ellipse's deep part", "ellipse:0,0,9,4", "line:-20,0.78,20,0.78", "", "3"},
        {"a line through it", "ellipse:0,0,9,4", "line:-20,0.76,20,0.76", "O", "3"},
        {"an ellipse grows by just T", "ellipse:0,0,9,4", "rect:-12,-3,24,6", "OCI", "3"},
        {"and not a step more", "ellipse:0,0,9,4", "rect:-12.000000001,-3,24,6", "OI", "3"},
        {"the greatest", "point:-1e9,-1e9", "point:0,0", "CI", "1000000000"},
    };
    check(*state, rows, COUNT_OF(rows), TOLERANCE);
}

static void an_outline_has_no_inside(void **state)
{
    static const struct relation_row rows[] = {
        {"nested", "rect:0,0,9,9", "rect:1,1,1,1", "", "0"},
        {"crossing", "rect:0,0,2,2", "rect:1,1,2,2", "HO", "0"},
        {"equal", "rect:0,0,2,2", "polyline:0,0 2,0 2,2 0,2 0,0", "HOCI", "0"},
        {"a line that ends on it", "rect:0,0,4,4", "line:2,2,4,2", "HT", "0"},
        {"a hole's outline", FRAME, "line:3,3,6,3", "HOC", "0"},
        {"a point in a circle", "circle:0,0,5", "point:3,3.999999999", "", "0"},
        {"a point on a circle", "circle:0,0,5", "point:3,4", "HOC", "0"},
        {"a radius", "circle:0,0,5", "line:0,0,3,4", "HT", "0"},
        {"a line out of a circle", "circle:0,0,5", "line:0,0,6,8", "HO", "0"},
        {"nested circles", "circle:0,0,7", "circle:3,4,1.999999999", "", "0"},
        {"circles tangent within", "circle:0,0,7", "circle:3,4,2", "HO", "0"},
        {"equal circles", "circle:0,0,7", "circle:0,0,7", "HOCI", "0"},
        {"a circle in a rect", "circle:2,2,1.999999999", "rect:0,0,4,4", "", "0"},
        {"a rect in a capsule", "capsule:0,0,9,0,2", "rect:0,-1,9,2", "", "0"},
        {"a capsule's side", "capsule:0,0,9,0,2", "line:1,2,8,2", "HOC", "0"},
        {"an ellipse's middle", "ellipse:0,0,9,4", "point:0,0", "", "0"},
        {"a margin from within", "point:2,4", "rect:0,0,9,9", "HT", "2"},
        {"a margin within a circle", "point:3,0", "circle:0,0,5", "HT", "2"},
        {"too little within a circle", "point:3,0", "circle:0,0,5", "", "1.999999999"},
    };
    check(*state, rows, COUNT_OF(rows), OUTLINE);
}

/* Points 0.001 to either side of the true outline, along its normal, must fall on that side. */
static void approximations_keep_their_bound(void **state)
{
    static const struct {
        const char *shape;
        double rx, ry, degrees;
        struct question question;
    } cases[] = {
        {"ellipse:0,0,8,3", 8, 3, 0, {0}},
        {"ellipse:0,0,0.05,0.02", 0.05, 0.02, 0, {0}},
        {"ellipse:0,0,10000,9000", 10000, 9000, 0, {0}},
        {"ellipse:0,0,50,10000", 50, 10000, 0, {0}},
        {"{'x':0,'y':0,'rx':5000,'ry':700,'rotation':33}", 5000, 700, 33, {0}},
        {"circle:0,0,10000", 10000, 10000, 0, {COLLIDE_CONTAINS, .tolerance = 1}},
        {"circle:0,0,900 + circle:0,1,899", 900, 900, 0, {.relation = COLLIDE_CONTAINS}},
        {"rect:0,0,1e-6,1e-6", 10000, 10000, 0, {COLLIDE_CONTAINS, .margin = 10000 * COLLIDE_UNIT}},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct collide_shape *shape = parse_shape(arena, cases[i].shape);
        double turn = cases[i].degrees * M_PI / 180;
        for (int k = 0; k < 60; k++) {
            double angle = (k >> 1) * 0.83;
            double nx = cases[i].ry * cos(angle);
            double ny = cases[i].rx * sin(angle);
            double off = (k % 2 ? 0.00101 : -0.00101) / hypot(nx, ny);
            double x = cases[i].rx * cos(angle) + off * nx;
            double y = cases[i].ry * sin(angle) + off * ny;
            vec2 at = {llround((x * cos(turn) - y * sin(turn)) * 1e9),
                       llround((x * sin(turn) + y * cos(turn)) * 1e9)};
            if (shape_relate(shape, shape_point(arena, at), &cases[i].question, arena) !=
                (off < 0)) {
                fail_msg("%s at the angle %g, %s", cases[i].shape, angle, off < 0 ? "in" : "out");
            }
        }
    }
}

/* A ring of 100,000 vertices whose radius swings between `radius` and 1 more. */
static const struct collide_shape *gear(struct arena *arena, double x, double radius)
{
    enum {
        VERTICES = 100000
    };
    vec2 *ring = ARENA_NEW(arena, vec2, VERTICES);
    for (int i = 0; i < VERTICES; i++) {
        double angle = 2 * M_PI * i / VERTICES;
        ring[i] = (vec2){llround((radius + i % 2) * cos(angle) * 1e9) + llround(x * 1e9),
                         llround((radius + i % 2) * sin(angle) * 1e9)};
    }
    return shape_polygon(arena, ring, VERTICES);
}

static void polygons_of_100000_vertices(void **state)
{
    static const struct {
        const char *why;
        double x, radius;
        const char *want;
    } cases[] = {
        {"identical", 0, 10000, "HOCI"},
        {"crossing", 5000, 10000, "HO"},
        {"nested", 0, 5000, "HOC"},
        {"nested tooth in tooth", 0, 9999.999, "HOC"},
        {"a near miss", 20002.001, 10000, ""},
    };
    struct arena *arena = *state;
    const struct collide_shape *a = gear(arena, 0, 10000);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena_mark mark = arena_mark(arena);
        const char *got = relations(arena, a, gear(arena, cases[i].x, cases[i].radius),
                                    (struct question){0}, false);
        if (strcmp(got, cases[i].want) != 0) {
            fail_msg("%s: expected '%s', got '%s'", cases[i].why, cases[i].want, got);
        }
        arena_rewind(arena, mark);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textbook_traps),
        cmocka_unit_test(round_shapes_are_exact),
        cmocka_unit_test(a_degenerate_shape_is_the_points_it_covers),
        cmocka_unit_test(a_group_is_its_union),
        cmocka_unit_test(a_margin_grows_the_first_shape),
        cmocka_unit_test(a_tolerance_forgives_along_x_and_y),
        cmocka_unit_test(an_outline_has_no_inside),
        cmocka_unit_test(approximations_keep_their_bound),
        cmocka_unit_test(polygons_of_100000_vertices),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
