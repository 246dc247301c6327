/* Seeded random casts, through the public interface, against the oracle of support/cast_check.c.
 * COLLIDE_SEED picks other casts, and COLLIDE_ROUNDS asks that many times more. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "support/cast_check.h"

#include <cmocka.h>

#define RECTS MODEL_BIT(MODEL_RECT)
#define THIN (MODEL_BIT(MODEL_POINT) | MODEL_BIT(MODEL_LINE) | MODEL_BIT(MODEL_POLYLINE))

struct family {
    const char *name;
    size_t trials;
    unsigned kinds;
    int64_t most_parts;
    int64_t tiles; /* if set, the target is a board of so many tiles across */
};

static struct family families[] = {
    {"straight shapes", 3000, MODEL_STRAIGHT, .most_parts = 1},
    {"areas with holes and crossings", 600, RECTS | MODEL_BIT(MODEL_POLYGON), .most_parts = 1},
    {"groups of points and lines", 1500, THIN, .most_parts = 3},
    {"groups of rects", 1000, RECTS, .most_parts = 4},
    {"groups of mixed dimension", 1000, MODEL_STRAIGHT, .most_parts = 3},
    {"rays and lines among tiles", 500, THIN, 1, .tiles = 3},
    {"boxes among tiles", 500, RECTS, 1, .tiles = 3},
    {"round shapes and margins", 3000, MODEL_ANY, .most_parts = 1},
    {"round groups", 500, MODEL_ANY, .most_parts = 3},
};

static uint64_t setting(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : 1;
}

static void agrees_with_the_oracle(void **state)
{
    static struct cast_check check;
    const struct family *family = *state;
    struct dice dice = {.state = setting("COLLIDE_SEED") * 1000 + (uint64_t)(family - families)};
    size_t later_hits = 0;
    size_t failures = 0;
    for (size_t i = 0; i < family->trials * setting("COLLIDE_ROUNDS") && failures < 5; i++) {
        cast_check_draw(&check, &dice, family->kinds, family->most_parts);
        if (family->tiles) {
            model_tiles(&check.b, &dice, family->tiles);
        }
        failures += !cast_check_run(&check, &dice, &later_hits);
    }
    assert_int_equal(failures, 0);
    assert_true(later_hits > family->trials / 10);
}

int main(void)
{
    enum {
        FAMILIES = sizeof families / sizeof families[0]
    };
    struct CMUnitTest tests[FAMILIES];
    for (size_t i = 0; i < FAMILIES; i++) {
        tests[i] = (struct CMUnitTest){.name = families[i].name,
                                       .test_func = agrees_with_the_oracle,
                                       .initial_state = &families[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
