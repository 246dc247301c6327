/* The four tests that allocate nothing. Coordinates are fixed-point steps. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/array.h"
#include "geom/box.h"

#define M FIXED_MAX

struct test_ring {
    size_t count;
    vec2 points[8];
};

static const struct test_ring empty = {0, {{0, 0}}};
static const struct test_ring dot = {1, {{3, 3}}};
static const struct test_ring flat = {3, {{0, 0}, {8, 8}, {4, 4}}};
static const struct test_ring diamond = {4, {{4, 0}, {8, 4}, {4, 8}, {0, 4}}};
static const struct test_ring cup = {
    8, {{0, 0}, {9, 0}, {9, 9}, {7, 9}, {7, 2}, {2, 2}, {2, 9}, {0, 9}}};
static const struct test_ring star = {5, {{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}};
static const struct test_ring half_of_all = {3, {{-M, -M}, {M, -M}, {M, M}}};

/* Writes the ring from each start, in each winding, open and closed; 0 after the last way. */
static size_t respell(const struct test_ring *ring, size_t way, vec2 *out)
{
    size_t n = ring->count;
    size_t count = way < 4 * n ? n + way % 2 : 0;
    for (size_t i = 0; i < count; i++) {
        out[i] = ring->points[(way / 4 + (way & 2 ? n - i : i)) % n];
    }
    return count;
}

static void lineline(void **state)
{
    static const struct {
        const char *why;
        vec2 a, b, c, d;
        bool want;
    } cases[] = {
        {"crossing", {0, 0}, {4, 4}, {0, 4}, {4, 0}, true},
        {"crossing between fixed-point positions", {0, 0}, {1, 1}, {0, 1}, {1, 0}, true},
        {"an end on the other", {0, 0}, {4, 0}, {2, 0}, {2, 3}, true},
        {"an end short of the other", {0, 0}, {4, 4}, {2, 1}, {4, 0}, false},
        {"parallel", {0, 0}, {4, 4}, {1, 0}, {5, 4}, false},
        {"collinear, overlapping", {0, 0}, {4, 4}, {2, 2}, {6, 6}, true},
        {"collinear, nested", {0, 0}, {0, 9}, {0, 2}, {0, 3}, true},
        {"collinear, end to end", {0, 0}, {2, 2}, {2, 2}, {6, 6}, true},
        {"collinear, apart", {0, 0}, {2, 2}, {3, 3}, {6, 6}, false},
        {"no length, on the other", {1, 1}, {1, 1}, {0, 0}, {4, 4}, true},
        {"no length, beside the other", {1, 2}, {1, 2}, {0, 0}, {4, 4}, false},
        {"no length, both, equal", {1, 2}, {1, 2}, {1, 2}, {1, 2}, true},
        {"no length, both, apart", {1, 2}, {1, 2}, {1, 3}, {1, 3}, false},
        {"across the range", {-M, -M}, {M, M}, {-M, M}, {M, -M}, true},
        {"a step apart across the range", {-M, -M}, {M, M}, {1 - M, -M}, {M, M - 1}, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const vec2 p[] = {cases[i].a, cases[i].b, cases[i].c, cases[i].d};
        for (size_t k = 0; k < 4; k++) {
            if (collide_lineline(p[k], p[k ^ 1], p[k ^ 2], p[k ^ 3]) != cases[i].want ||
                collide_lineline(p[k], p[k ^ 1], p[k ^ 3], p[k ^ 2]) != cases[i].want) {
                fail_msg("%s: expected %d", cases[i].why, cases[i].want);
            }
        }
    }
}

static void linerect(void **state)
{
    static const struct {
        const char *why;
        vec2 a, b;
        box2 rect;
        bool want;
    } cases[] = {
        {"through", {-1, 1}, {9, 3}, {{0, 0}, {4, 4}}, true},
        {"wholly inside", {1, 1}, {2, 3}, {{0, 0}, {4, 4}}, true},
        {"along a side", {-1, 4}, {9, 4}, {{0, 0}, {4, 4}}, true},
        {"in line with a side", {5, 4}, {9, 4}, {{0, 0}, {4, 4}}, false},
        {"through a corner", {2, 6}, {6, 2}, {{0, 0}, {4, 4}}, true},
        {"past a corner", {2, 7}, {7, 2}, {{0, 0}, {4, 4}}, false},
        {"past another corner", {2, -3}, {7, 2}, {{0, 0}, {4, 4}}, false},
        {"no length, on a side", {4, 2}, {4, 2}, {{0, 0}, {4, 4}}, true},
        {"a rect of no width", {0, 0}, {4, 4}, {{2, 0}, {2, 9}}, true},
        {"a rect of no size, beside", {0, 0}, {4, 4}, {{2, 3}, {2, 3}}, false},
        {"a corner on the diagonal", {-M, -M}, {M, M}, {{0, -M}, {M, 0}}, true},
        {"a corner a step off it", {-M, -M}, {M, M}, {{1, -M}, {M, 0}}, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (collide_linerect(cases[i].a, cases[i].b, cases[i].rect) != cases[i].want ||
            collide_linerect(cases[i].b, cases[i].a, cases[i].rect) != cases[i].want) {
            fail_msg("%s: expected %d", cases[i].why, cases[i].want);
        }
    }
}

static void pointinpoly(void **state)
{
    static const struct {
        const char *why;
        const struct test_ring *ring;
        vec2 point;
        bool want;
    } cases[] = {
        {"level with two vertices", &diamond, {3, 4}, true},
        {"outside, level with two vertices", &diamond, {-1, 4}, false},
        {"outside, level with the tip", &diamond, {1, 8}, false},
        {"on a vertex", &diamond, {4, 8}, true},
        {"on an edge", &diamond, {6, 6}, true},
        {"in the notch", &cup, {4, 5}, false},
        {"in the mouth of the notch", &cup, {4, 9}, false},
        {"on a level edge", &cup, {4, 2}, true},
        {"level with a level edge", &cup, {1, 2}, true},
        {"the middle of a star is even", &star, {0, 0}, false},
        {"an arm of a star is odd", &star, {0, 6}, true},
        {"on a flat polygon", &flat, {6, 6}, true},
        {"beside a flat polygon", &flat, {5, 6}, false},
        {"on a polygon of one point", &dot, {3, 3}, true},
        {"a step inside", &half_of_all, {1, 0}, true},
        {"a step outside", &half_of_all, {0, 1}, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vec2 ring[9];
        for (size_t count, way = 0; (count = respell(cases[i].ring, way, ring)); way++) {
            if (collide_pointinpoly(cases[i].point, ring, count) != cases[i].want) {
                fail_msg("%s, spelling %zu: expected %d", cases[i].why, way, cases[i].want);
            }
        }
    }
    assert_false(collide_pointinpoly((vec2){0, 0}, empty.points, empty.count));
}

static void polyrect(void **state)
{
    static const struct {
        const char *why;
        const struct test_ring *ring;
        box2 rect;
        bool want;
    } cases[] = {
        {"the rect wholly inside", &diamond, {{3, 3}, {5, 5}}, true},
        {"the polygon wholly inside", &diamond, {{-1, -1}, {9, 9}}, true},
        {"crossing with no vertex inside", &diamond, {{-1, 1}, {9, 2}}, true},
        {"a corner on an edge", &diamond, {{6, 6}, {9, 9}}, true},
        {"within the box only", &diamond, {{7, 6}, {9, 9}}, false},
        {"a vertex on a side", &diamond, {{8, 0}, {9, 9}}, true},
        {"in the notch", &cup, {{3, 3}, {6, 12}}, false},
        {"filling the notch", &cup, {{2, 2}, {7, 9}}, true},
        {"in the middle of a star", &star, {{-1, -1}, {1, 1}}, false},
        {"a rect of no size", &diamond, {{4, 4}, {4, 4}}, true},
        {"a flat polygon through", &flat, {{5, 0}, {6, 9}}, true},
        {"a polygon of one point", &dot, {{0, 0}, {3, 3}}, true},
        {"a step off across the range", &half_of_all, {{-M, 1}, {0, M}}, false},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vec2 ring[9];
        for (size_t count, way = 0; (count = respell(cases[i].ring, way, ring)); way++) {
            if (collide_polyrect(ring, count, cases[i].rect) != cases[i].want) {
                fail_msg("%s, spelling %zu: expected %d", cases[i].why, way, cases[i].want);
            }
        }
    }
    assert_false(collide_polyrect(NULL, 0, (box2){{-M, -M}, {M, M}}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lineline),
        cmocka_unit_test(linerect),
        cmocka_unit_test(pointinpoly),
        cmocka_unit_test(polyrect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
