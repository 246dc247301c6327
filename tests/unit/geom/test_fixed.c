/* Reading numbers, rounding them to fixed point, and printing them. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/array.h"
#include "format/number.h"
#include "geom/fixed.h"
#include "support/parse.h"

#define M FIXED_MAX

static void rounds_to_9_places_or_15_digits(void **state)
{
    static const struct {
        double value;
        const char *want;
    } cases[] = {
        {0.1, "0.1"},
        {0.30000000000000004, "0.3"},
        {0.29999999999999993, "0.3"},
        {4e-10, "0"},
        {6e-10, "0.000000001"},
        {5e-324, "0"},
        {2.0 / 3, "0.666666667"},
        {32.0 / 3, "10.666666667"},
        {999999.999999999, "999999.999999999"},
        {999999.9999999999, "1000000"},
        {1234567.123456789, "1234567.12345679"},
        {12345678.123456789, "12345678.1234568"},
        {123456789.123456789, "123456789.123457"},
        {100000000.1, "100000000.1"},
        {999999999.999999, "999999999.999999"},
        {1e9, "1000000000"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            struct collide_error err;
            int64_t steps = 0;
            if (!fixed_round(sign * cases[i].value, &steps, &err) ||
                steps != sign * decimal_to_fixed(cases[i].want)) {
                fail_msg("%d * %s: got %s", sign, cases[i].want, fixed_text(steps).text);
            }
        }
    }
}

static void refuses_numbers_out_of_range(void **state)
{
    static const double values[] = {NAN,         INFINITY, -INFINITY, 1000000000.001,
                                    -1000000001, 1e19,     1e308};
    struct collide_error err;
    int64_t steps;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (fixed_round(values[i], &steps, &err) || fixed_sum(0, values[i], 0, &steps, &err) ||
            fixed_length(values[i], "it", &steps, &err)) {
            fail_msg("%g was accepted", values[i]);
        }
    }
    assert_false(fixed_sum(1e9, 1e-9, 0, &steps, &err));
    assert_false(fixed_sum(1e300, -1e300, 0, &steps, &err));
    assert_false(fixed_length(-1e-12, "it", &steps, &err));
}

static void sums_round_once(void **state)
{
    static const struct {
        const char *why;
        double a, b, c;
        const char *want;
    } cases[] = {
        {"tenths", 0.1, 0.2, 0, "0.3"},
        {"thirds stay flush", 1.0 / 3, 1.0 / 3, 0, "0.666666667"},
        {"three thirds", 1.0 / 3, 1.0 / 3, 1.0 / 3, "1"},
        {"terms below the grid add up", 4e-10, 4e-10, 0, "0.000000001"},
        {"a great term keeps a small one", 999999999, 1e-9, 0, "999999999.000000001"},
        {"great terms cancel exactly", 100000000.1, -100000000, 0, "0.1"},
        {"from 1e5 each term is rounded", 1e5, 4e-10, 4e-10, "100000"},
        {"a side spans the range", -1e9, 2e9, 0, "1000000000"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err;
        int64_t steps = 0;
        if (!fixed_sum(cases[i].a, cases[i].b, cases[i].c, &steps, &err) ||
            steps != decimal_to_fixed(cases[i].want)) {
            fail_msg("%s: got %s", cases[i].why, fixed_text(steps).text);
        }
    }
}

static void prints_the_shortest_decimal(void **state)
{
    static const struct {
        int64_t steps;
        const char *want;
    } cases[] = {
        {0, "0"},
        {1, "0.000000001"},
        {-1, "-0.000000001"},
        {-500000000, "-0.5"},
        {100000000000, "100"},
        {1020000000, "1.02"},
        {M - 1, "999999999.999999999"},
        {-M, "-1000000000"},
        {INT64_MIN, "-9223372036.854775808"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(fixed_text(cases[i].steps).text, cases[i].want);
    }
}

static void reads_decimal_numbers_only(void **state)
{
    static const char *const good[] = {"0",
                                       "-7",
                                       "+7",
                                       ".5",
                                       "-.5",
                                       "5.",
                                       "1e3",
                                       "1E-3",
                                       "007",
                                       " 0.1 ",
                                       "999999.999999999",
                                       "123456789.123456",
                                       "0.30000000000000004",
                                       "18446744073709551617"};
    static const char *const bad[] = {"",       "-",   ".",     "e3",        "1e",    "0x10",
                                      "-0X1p3", "nan", "inf",   "-Infinity", "1e999", "1,5",
                                      "1 2",    "--1", "1.2.3", "1px"};
    struct collide_error err;
    double value;
    (void)state;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        if (!number_parse(good[i], &value, &err) || value != strtod(good[i], NULL)) {
            fail_msg("'%s' was misread", good[i]);
        }
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        if (number_parse(bad[i], &value, &err)) {
            fail_msg("'%s' was read", bad[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_to_9_places_or_15_digits),
        cmocka_unit_test(refuses_numbers_out_of_range),
        cmocka_unit_test(sums_round_once),
        cmocka_unit_test(prints_the_shortest_decimal),
        cmocka_unit_test(reads_decimal_numbers_only),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
