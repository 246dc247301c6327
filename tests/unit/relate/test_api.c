/* The public header. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "collide.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum {
    CONSTRUCTORS = 8
};

/* Each shape holds the point (x, 0). Those from 4 on have a size. */
static struct collide_shape *make(int which, double x, double size, struct collide_error *err)
{
    const double xy[] = {x, 0, 4, 4, 0, 4};
    switch (which) {
    case 0:
        return collide_point(x, 0, err);
    case 1:
        return collide_line(4, 4, x, 0, err);
    case 2:
        return collide_polyline(xy, 3, err);
    case 3:
        return collide_polygon(xy, (size_t[]){3}, 1, err);
    case 4:
        return collide_rect(x, 0, 1, size, err);
    case 5:
        return collide_circle(x, 0, size, err);
    case 6:
        return collide_capsule(4, 4, x, 0, size, err);
    default:
        return collide_ellipse(x, 0, 1, size, err);
    }
}

static void constructors_refuse_bad_numbers(void **state)
{
    static const struct {
        double x, size;
        int first;
        const char *cause;
    } cases[] = {
        {NAN, 2, 0, "not finite"},      {-INFINITY, 2, 0, "not finite"},
        {1.5e9, 2, 0, "out of range"},  {1e300, 2, 0, "out of range"},
        {0, -1, 4, "negative"},         {0, NAN, 4, "not finite"},
        {0, INFINITY, 4, "not finite"}, {0, 3e9, 4, "out of range"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int which = cases[i].first; which < CONSTRUCTORS; which++) {
            struct collide_error err = {0};
            if (make(which, cases[i].x, cases[i].size, &err) ||
                make(which, cases[i].x, cases[i].size, NULL) || err.status != COLLIDE_BAD_INPUT ||
                !strstr(err.message, cases[i].cause)) {
                fail_msg("constructor %d, %g, %g: '%s'", which, cases[i].x, cases[i].size,
                         err.message);
            }
        }
    }
    struct collide_vec vec;
    assert_int_equal(collide_vec_make(0, NAN, &vec, NULL), COLLIDE_BAD_INPUT);
    assert_int_equal(collide_vec_make(0.1, -1e9, &vec, NULL), COLLIDE_OK);
    assert_true(vec.x == COLLIDE_UNIT / 10 && vec.y == -COLLIDE_UNIT * COLLIDE_UNIT);
}

static bool holds(const struct collide_shape *a, const struct collide_shape *b,
                  enum collide_relation relation)
{
    bool result = false;
    assert_int_equal(collide_relate(a, b, relation, NULL, &result, NULL), COLLIDE_OK);
    return result;
}

static void a_group_outlives_its_members(void **state)
{
    struct collide_error err = {COLLIDE_OK, "untouched"};
    struct collide_shape *point = collide_point(-7, 0, &err);
    (void)state;
    for (int which = 0; which < CONSTRUCTORS; which++) {
        struct collide_shape *member = make(which, -7, 2, &err);
        struct collide_shape *inner =
            collide_group((const struct collide_shape *[]){member, member}, 2, &err);
        collide_shape_free(member);
        struct collide_shape *outer =
            collide_group((const struct collide_shape *[]){inner}, 1, &err);
        collide_shape_free(inner);
        if (!holds(outer, point, COLLIDE_CONTAINS)) {
            fail_msg("constructor %d", which);
        }
        collide_shape_free(outer);
    }
    assert_string_equal(err.message, "untouched");
    collide_shape_free(point);
    collide_shape_free(NULL);
}

static void shapes_without_points_are_empty(void **state)
{
    struct collide_shape *shapes[] = {collide_group(NULL, 0, NULL), collide_polyline(NULL, 0, NULL),
                                      collide_polygon(NULL, NULL, 0, NULL),
                                      collide_polygon(NULL, (size_t[]){0}, 1, NULL)};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        struct collide_measure measure;
        assert_non_null(shapes[i]);
        assert_false(collide_shape_box(shapes[i], &(struct collide_box){0}));
        assert_false(holds(shapes[i], shapes[i], COLLIDE_INSIDE));
        assert_int_equal(collide_measure(shapes[i], shapes[i], NULL, &measure, NULL), COLLIDE_OK);
        assert_false(measure.has_distance || measure.has_point || measure.has_push);
        collide_shape_free(shapes[i]);
    }
}

static void options_are_checked(void **state)
{
    static const struct {
        enum collide_relation relation;
        struct collide_options options;
        const char *cause;
    } cases[] = {
        {COLLIDE_HITS, {.margin = -1}, "margin is negative"},
        {COLLIDE_HITS, {.margin = NAN}, "not finite"},
        {COLLIDE_HITS, {.margin = 2e9}, "out of range"},
        {COLLIDE_INSIDE, {.tolerance = -1}, "tolerance is negative"},
        {COLLIDE_HITS, {.tolerance = 1}, "not with hits"},
        {COLLIDE_TOUCHES, {.tolerance = 1}, "not with touches"},
        {COLLIDE_OVERLAPS, {.margin = 1, .tolerance = 1}, "margin"},
        {COLLIDE_INSIDE + 1, {.margin = 0}, "unknown relation"},
    };
    struct collide_shape *a = collide_point(0, 0, NULL);
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err = {0};
        bool result;
        if (collide_relate(a, a, cases[i].relation, &cases[i].options, &result, &err) !=
                COLLIDE_BAD_INPUT ||
            collide_relate(a, a, cases[i].relation, &cases[i].options, &result, NULL) !=
                COLLIDE_BAD_INPUT ||
            !strstr(err.message, cases[i].cause)) {
            fail_msg("%s: got '%s'", cases[i].cause, err.message);
        }
    }
    assert_int_equal(collide_measure(a, a, &cases[0].options, &(struct collide_measure){0}, NULL),
                     COLLIDE_BAD_INPUT);
    collide_shape_free(a);
}

static void contact_follows_the_options(void **state)
{
    static const struct {
        struct collide_options options;
        enum collide_contact want;
    } cases[] = {
        {{.margin = 0}, COLLIDE_CONTACT_OVERLAPS},
        {{.tolerance = 3}, COLLIDE_CONTACT_TOUCHES},
        {{.outline = true}, COLLIDE_CONTACT_NONE},
        {{.outline = true, .margin = 2}, COLLIDE_CONTACT_TOUCHES},
    };
    struct collide_shape *a = collide_point(2, 5, NULL);
    struct collide_shape *b = collide_rect(0, 0, 10, 10, NULL);
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_measure got;
        if (collide_measure(a, b, &cases[i].options, &got, NULL) != COLLIDE_OK ||
            got.contact != cases[i].want) {
            fail_msg("row %zu", i);
        }
    }
    collide_shape_free(a);
    collide_shape_free(b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constructors_refuse_bad_numbers),
        cmocka_unit_test(a_group_outlives_its_members),
        cmocka_unit_test(shapes_without_points_are_empty),
        cmocka_unit_test(options_are_checked),
        cmocka_unit_test(contact_follows_the_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
