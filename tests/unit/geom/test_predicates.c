/* The exact predicates and fractions, at the ends of the fixed-point range. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "geom/predicates.h"
#include "geom/shape.h"

#define M FIXED_MAX

static void orientation_sees_one_step_across_the_range(void **state)
{
    static const struct {
        const char *why;
        vec2 a, b, p;
        int want;
    } cases[] = {
        {"on the diagonal", {-M, -M}, {M, M}, {M - 1, M - 1}, 0},
        {"a step left", {-M, -M}, {M, M}, {M - 1, M}, 1},
        {"a step right", {-M, -M}, {M, M}, {M, M - 1}, -1},
        {"a cross product of -1", {0, 0}, {M, M - 1}, {M - 1, M - 2}, -1},
        {"the greatest triangle", {-3 * M, -3 * M}, {3 * M, -3 * M}, {-3 * M, 3 * M}, 1},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (orient(cases[i].a, cases[i].b, cases[i].p) != cases[i].want ||
            orient(cases[i].b, cases[i].a, cases[i].p) != -cases[i].want) {
            fail_msg("%s: expected %d", cases[i].why, cases[i].want);
        }
    }
}

static void products_compare_in_256_bits(void **state)
{
    (void)state;
    for (int bits = 1; bits <= 126; bits++) {
        for (int less = 0; less < 2; less++) {
            int128 n = ((int128)1 << bits) - less; /* n * n is one more than (n - 1) * (n + 1) */
            if (compare_products(n, n, n - 1, n + 1) != 1 ||
                compare_products(n + 1, n - 1, n, n) != -1 ||
                compare_products(-n, n, 1 - n, n + 1) != -1 ||
                compare_products(-n, -n, n, n) != 0 || compare_products(n, 0, 0, -n) != 0 ||
                compare_products(0, n, -n, n) != 1) {
                fail_msg("2^%d - %d", bits, less);
            }
        }
    }
}

static void distances_compare_exactly(void **state)
{
    const int64_t k = M / 5;
    const struct {
        const char *why;
        vec2 p, a, b;
        int64_t distance;
    } cases[] = {
        {"to the middle", {-3 * k, 4 * k}, {-4 * k, -3 * k}, {4 * k, 3 * k}, M},
        {"to an end", {3 * k, 4 * k}, {-M, -M}, {0, 0}, M},
        {"to a point", {3, 4}, {0, 0}, {0, 0}, 5},
        {"a step from a long edge", {7, 1}, {-M, 0}, {M, 0}, 1},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int off = -1; off <= 1; off++) {
            int64_t radius = cases[i].distance + off;
            if (compare_point_distance(cases[i].p, cases[i].a, cases[i].b, radius) != -off) {
                fail_msg("%s, with %d steps more", cases[i].why, off);
            }
        }
    }
}

static void crossings_are_ordered_and_placed(void **state)
{
    vec2 a = {-M, -M};
    vec2 b = {M, M};
    struct fraction half = fraction_of_crossing(a, b, (vec2){-M, M}, (vec2){M, -M});
    struct fraction later = fraction_of_crossing(a, b, (vec2){M, -M}, (vec2){1 - M, M});
    (void)state;
    assert_int_equal(fraction_compare(half, (struct fraction){1, 2}), 0);
    assert_true(fraction_compare(half, later) < 0);
    assert_int_equal(fraction_floor(half, UINT64_MAX), UINT64_MAX / 2);
    assert_true(vec_equal(fraction_point(a, b, half), (vec2){0, 0}));
    assert_true(vec_equal(fraction_point((vec2){0, 0}, (vec2){M, -M}, (struct fraction){2, 3}),
                          (vec2){666666666666666667, -666666666666666667}));
    assert_int_equal(gcd64(-M, 6), 2);
    assert_int_equal(gcd64(0, -7), 7);
}

static void convex_rings_tell_their_turn(void **state)
{
    static const struct {
        const char *why;
        vec2 points[6];
        size_t count;
        int want;
    } cases[] = {
        {"turning left", {{0, 0}, {4, 0}, {0, 4}, {0, 0}}, 4, 1},
        {"turning right", {{0, 0}, {0, 4}, {4, 0}, {0, 0}}, 4, -1},
        {"a collinear vertex", {{0, 0}, {2, 0}, {4, 0}, {0, 4}, {0, 0}}, 5, 1},
        {"a dent", {{0, 0}, {4, 0}, {1, 1}, {0, 4}, {0, 0}}, 5, 0},
        {"doubling back", {{0, 0}, {4, 0}, {0, 0}}, 3, 0},
        {"a pentagram", {{0, 5}, {-3, -4}, {5, 2}, {-5, 2}, {3, -4}, {0, 5}}, 6, 0},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (ring_convex_turn((struct ring){cases[i].points, cases[i].count}) != cases[i].want) {
            fail_msg("%s: expected %d", cases[i].why, cases[i].want);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orientation_sees_one_step_across_the_range),
        cmocka_unit_test(products_compare_in_256_bits),
        cmocka_unit_test(distances_compare_exactly),
        cmocka_unit_test(crossings_are_ordered_and_placed),
        cmocka_unit_test(convex_rings_tell_their_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
