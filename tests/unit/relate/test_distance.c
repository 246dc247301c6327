/* Contact, distance, point, push, and the least tolerance. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "relate/distance.h"
#include "relate/tolerance.h"
#include "support/parse.h"

static const char *vec_text(struct arena *arena, bool present, vec2 p)
{
    return present ? arena_printf(arena, "%s,%s", fixed_text(p.x).text, fixed_text(p.y).text) : "-";
}

static void distance_is_the_gap(void **state)
{
    static const struct {
        const char *a, *b, *want;
    } cases[] = {
        {"point:0,0", "point:3,4", "5"},
        {"point:0,0", "point:1,1", "1.414213562"},
        {"point:0,0", "point:1,2", "2.236067977"},
        {"point:0,0", "point:2,2", "2.828427125"},
        {"point:0,0", "line:7,1,-1,7", "5"},
        {"rect:0,0,1,1", "rect:1.000000001,0,1,1", "0.000000001"},
        {"rect:0,0,9,9", "point:4,4", "0"},
        {"circle:0,0,1", "capsule:5,-9,5,9,1.5", "2.5"},
        {"circle:0,0,1", "circle:1,0,1", "0"},
        {"POLYGON((0 0,9 0,9 9,0 9,0 0),(3 3,6 3,6 6,3 6,3 3))", "point:4,4.5", "1"},
        {"point:9,0 + circle:0,20,18 + point:0,-3", "point:0,0", "2"},
        {"point:-6e8,-8e8", "point:6e8,8e8", "2000000000"},
        {"point:-1e9,-1e9", "point:1e9,1e9", "2828427124.746190098"},
        {"point:0,0.000000003", "line:-1e9,0,1e9,0", "0.000000003"},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct collide_shape *shapes[] = {parse_shape(arena, cases[i].a),
                                                parse_shape(arena, cases[i].b)};
        const struct question questions[] = {
            {0}, {.margin = COLLIDE_UNIT}, {COLLIDE_OVERLAPS, .tolerance = COLLIDE_UNIT}};
        for (size_t k = 0; k < 6; k++) {
            struct collide_measure got =
                shape_measure(shapes[k % 2], shapes[1 - k % 2], &questions[k / 2], arena);
            if (!got.has_distance || got.distance != decimal_to_fixed(cases[i].want)) {
                fail_msg("%s to %s: got %s", cases[i].a, cases[i].b, fixed_text(got.distance).text);
            }
        }
    }
    assert_false(shape_measure(parse_shape(arena, "[]"), parse_shape(arena, "point:0,0"),
                               &(struct question){0}, arena)
                     .has_distance);
}

static void point_is_shared(void **state)
{
    static const struct {
        const char *a, *b, *contact;
        const char *want; /* NULL where several are right */
    } cases[] = {
        {"point:0,0", "point:1,0", "none", "-"},
        {"rect:0,0,1,1", "rect:1,1,1,1", "touches", "1,1"},
        {"line:0,0,4,4", "line:0,4,4,0", "overlaps", "2,2"},
        {"line:0,0,2,1", "line:0,1,1,0", "overlaps", "0.666666667,0.333333333"},
        {"circle:0,0,5", "circle:6,8,5", "touches", "3,4"},
        {"circle:0,0,5", "line:7,1,-1,7", "touches", "3,4"},
        {"rect:0,0,9,9", "point:2,3", "overlaps", "2,3"},
        {"circle:0,0,9", "point:2,3", "overlaps", "2,3"},
        {"line:-1e9,-1e9,1e9,1e9", "line:7,-1e9,7,1e9", "overlaps", "7,7"},
        {"rect:0,2,5,1", "rect:2,0,1,5", "overlaps", NULL},
        {"rect:0,0,9,9", "polygon:1,1 2,1 1,2", "overlaps", NULL},
        {"circle:0,0,9", "circle:1,0,1", "overlaps", NULL},
        {"circle:0,0,3", "capsule:4,-9,4,9,2", "overlaps", NULL},
        {"point:20,20 + rect:0,0,4,4", "point:30,30 + rect:4,1,4,1", "touches", NULL},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const struct collide_shape *a = parse_shape(arena, i % 2 ? cases[i / 2].b : cases[i / 2].a);
        const struct collide_shape *b = parse_shape(arena, i % 2 ? cases[i / 2].a : cases[i / 2].b);
        struct collide_measure got = shape_measure(a, b, &(struct question){0}, arena);
        const struct collide_shape *point = shape_point(arena, got.point);
        const char *text = vec_text(arena, got.has_point, got.point);
        bool right = cases[i / 2].want
                         ? strcmp(text, cases[i / 2].want) == 0
                         : got.has_point && shape_hits(a, point, 0) && shape_hits(b, point, 0);
        if (!right || strcmp(contact_names[got.contact], cases[i / 2].contact) != 0) {
            fail_msg("%s, %s: got %s at %s", cases[i / 2].a, cases[i / 2].b,
                     contact_names[got.contact], text);
        }
    }
}

static void push_is_the_shortest_way_out(void **state)
{
    static const struct {
        const char *why, *a, *b, *want;
    } cases[] = {
        {"left", "rect:0,0,4,4", "rect:3,0,4,4", "-1,0"},
        {"toward +y", "rect:0,3,4,4", "rect:0,0,4,4", "0,1"},
        {"from wholly inside", "rect:1,4,1,1", "rect:0,0,9,9", "-2,0"},
        {"off a slope", "point:1,2", "polygon:7,1 -1,7 -20,-20", "1.68,2.24"},
        {"circles", "circle:3,4,5", "circle:0,0,5", "3,4"},
        {"a circle off a corner", "circle:3,4,10", "rect:-9,-9,9,9", "3,4"},
        {"a circle from inside", "circle:2,5,1", "rect:0,0,10,10", "-3,0"},
        {"a capsule", "capsule:0,1,9,1,1", "capsule:0,0,9,0,1", "0,1"},
        {"crossing lines", "line:0,0,9,0", "line:4,-1,4,9", "0,-1"},
        {"the parallelogram", "polygon:100,100 400,100 500,300 200,300", "rect:90,90,30,30",
         "20,0"},
        {"a tie of four goes to the greater x", "rect:0,0,2,2", "rect:0,0,2,2", "2,0"},
        {"a tie of -x and -y", "rect:0,0,2,2", "rect:1,1,2,2", "0,-1"},
        {"a tie in x goes to the greater y", "rect:0,0,9,2", "rect:0,0,9,2", "0,2"},
        {"a tie on slopes", "point:0,0", "polygon:2,0 0,2 -2,0 0,-2", "1,1"},
        {"a tie all round", "circle:0,0,1", "circle:0,0,2", "3,0"},
        {"a tie on a capsule's axis", "point:4,0", "capsule:0,0,9,0,1", "0,1"},
        {"a vertex on an edge is still convex", "polygon:0,0 2,0 4,0 4,4 0,4", "rect:3,0,4,4",
         "-1,0"},
        {"too long for floating point", "rect:0,0,861611460,131622747",
         "rect:0,0,861611460,131622747", "0,131622747"},
        {"a hair over a whole number of steps", "capsule:-306.342,1.986,9349.769,-3.901,2.705",
         "point:4895.177,1.391", "-0.000078533,-0.128812557"},
        {"touching", "rect:0,0,1,1", "rect:1,0,1,1", "-"},
        {"concave", "polygon:0,0 9,0 2,2 0,9", "rect:0,0,1,1", "-"},
        {"a star turns one way but is not convex", "polygon:0,10 6,-8 -10,3 10,3 -6,-8",
         "rect:0,0,9,9", "-"},
        {"a hole", "POLYGON((0 0,9 0,9 9,0 0),(5 1,8 1,8 4,5 1))", "rect:0,0,2,2", "-"},
        {"a group", "rect:0,0,2,2 + rect:5,5,2,2", "rect:1,1,2,2", "-"},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_measure got =
            shape_measure(parse_shape(arena, cases[i].a), parse_shape(arena, cases[i].b),
                          &(struct question){0}, arena);
        const char *text = vec_text(arena, got.has_push, got.push);
        if (strcmp(text, cases[i].want) != 0) {
            fail_msg("%s: expected %s, got %s", cases[i].why, cases[i].want, text);
        }
    }
}

static void a_rounded_push_still_ends_the_overlap(void **state)
{
    static const char *const shapes[] = {"polygon:0,0 7,1 2,5", "circle:1,1,2",
                                         "capsule:0,1,3,2,0.7", "polygon:1,-1 4,3 -2,2",
                                         "rect:0.5,0.3,3,2",    "ellipse:2,1,3,1"};
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(shapes) * COUNT_OF(shapes); i++) {
        const char *first = shapes[i / COUNT_OF(shapes)];
        const char *second = shapes[i % COUNT_OF(shapes)];
        const struct collide_shape *a = parse_shape(arena, first);
        const struct collide_shape *b = parse_shape(arena, second);
        struct question overlaps = {.relation = COLLIDE_OVERLAPS};
        struct collide_measure got = shape_measure(a, b, &overlaps, arena);
        const struct collide_shape *moved = shape_moved(arena, a, got.push);
        if (!got.has_push || shape_relate(moved, b, &overlaps, arena) || !shape_hits(moved, b, 3)) {
            fail_msg("%s from %s by %s", first, second, vec_text(arena, got.has_push, got.push));
        }
    }
}

static void least_tolerance_just_forgives(void **state)
{
    static const struct {
        enum collide_relation relation;
        const char *a, *b, *want;
    } cases[] = {
        {COLLIDE_OVERLAPS, "rect:0,0,9,9", "rect:9,0,9,9", "0"},
        {COLLIDE_OVERLAPS, "rect:0,0,9,9", "rect:8.765432109,0,9,9", "0.234567891"},
        {COLLIDE_OVERLAPS, "rect:0,0,8,8", "rect:0,0,8,8", "4"},
        {COLLIDE_OVERLAPS, "point:4,1.5", "rect:0,0,4,4 + rect:4,0,4,4", "1.5"},
        {COLLIDE_OVERLAPS, "point:9,8", "polygon:0,0 20,0 0,20", "1.5"},
        {COLLIDE_OVERLAPS, "point:9,8.9999", "polygon:0,0 20,0 0,20", "1.001"},
        {COLLIDE_OVERLAPS, "point:0,0", "rect:-50,-50,100,100", "-0.000000001"},
        {COLLIDE_INSIDE, "rect:1,1,1,1", "rect:0,0,9,9", "0"},
        {COLLIDE_INSIDE, "rect:7,7,2.25,2.5", "rect:0,0,9,9", "0.5"},
        {COLLIDE_CONTAINS, "rect:0,0,4,9 + rect:7,0,4,9", "rect:1,1,8,1", "1.5"},
        {COLLIDE_CONTAINS, "rect:0,0,1,1", "point:11,0", "10"},
        {COLLIDE_CONTAINS, "rect:0,0,1,1", "point:11.000000001,0", "-0.000000001"},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t got =
            shape_least_tolerance(parse_shape(arena, cases[i].a), parse_shape(arena, cases[i].b),
                                  cases[i].relation, 10 * COLLIDE_UNIT, arena);
        if (got != decimal_to_fixed(cases[i].want)) {
            fail_msg("%s %s %s: got %s", cases[i].a, relation_names[cases[i].relation], cases[i].b,
                     fixed_text(got).text);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_is_the_gap),
        cmocka_unit_test(point_is_shared),
        cmocka_unit_test(push_is_the_shortest_way_out),
        cmocka_unit_test(a_rounded_push_still_ends_the_overlap),
        cmocka_unit_test(least_tolerance_just_forgives),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
