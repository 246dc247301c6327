#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "draw/merge_outlines.h"
#include "geom/predicates.h"

static size_t count_corners(const ring_array *loops)
{
    size_t corners = 0;
    for (size_t i = 0; i < loops->count; i++) {
        corners += loops->items[i].count;
    }
    return corners;
}

static int winding_at(const ring_array *loops, vec2 p)
{
    int winding = 0;
    for (size_t i = 0; i < loops->count; i++) {
        struct ring loop = loops->items[i];
        for (size_t k = 0; k < loop.count; k++) {
            vec2 a = loop.points[k];
            vec2 b = loop.points[(k + 1) % loop.count];
            winding += a.y <= p.y && b.y > p.y && orient(a, b, p) > 0;
            winding -= b.y <= p.y && a.y > p.y && orient(a, b, p) < 0;
        }
    }
    return winding;
}

/* A cell is # for a square, _ for its lower half, and / or \ for the triangle under that slope.
 * The two triangles are wound opposite ways. */
static const struct collide_shape *cell_shape(struct arena *arena, char cell, int64_t x, int64_t y)
{
    if (cell == '/' || cell == '\\') {
        int64_t tall = cell == '/' ? x + 2 : x;
        vec2 ring[] = {{tall, y}, {tall, y + 2}, {2 * x + 2 - tall, y + 2}};
        return shape_polygon(arena, ring, 3);
    }
    return shape_rect(arena, (box2){{x, y + (cell == '_')}, {x + 2, y + 2}});
}

static void cells_become_their_outline(void **state)
{
    static const struct {
        const char *why, *rows;
        size_t loops, corners;
    } cases[] = {
        {"nothing", "", 0, 0},
        {"a block", "###|###", 1, 4},
        {"two islands", "#.#", 2, 8},
        {"a hole", "###|#.#|###", 2, 8},
        {"an edge shared in part", "#_", 1, 6},
        {"slopes continue each other", "./\\|/##\\", 1, 3},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct arena arena = {0};
        struct cell_outline outline = {0};
        vec2 at = {0, 0};
        for (const char *cell = cases[i].rows; *cell; cell++) {
            if (*cell != '.' && *cell != '|') {
                assert_true(cell_outline_add(&outline, cell_shape(&arena, *cell, at.x, at.y)));
            }
            at = *cell == '|' ? (vec2){0, at.y + 2} : (vec2){at.x + 2, at.y};
        }
        ring_array loops;
        assert_true(cell_outline_drain(&outline, &arena, &loops));
        if (loops.count != cases[i].loops || count_corners(&loops) != cases[i].corners) {
            fail_msg("%s: %zu loops, %zu corners", cases[i].why, loops.count,
                     count_corners(&loops));
        }
        arena_free(&arena);
    }
}

static void loops_wind_once_for_each_area_over_a_point(void **state)
{
    enum {
        SIDE = 40,
        RECTS = 900
    };
    (void)state;
    struct arena arena = {0};
    struct cell_outline outline = {0};
    box2 boxes[RECTS];
    uint64_t seed = 1;
    for (size_t i = 0; i < RECTS; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        vec2 corner = {(int64_t)(seed >> 50) % SIDE * 2, (int64_t)(seed >> 36) % SIDE * 2};
        vec2 sides = {2 + (int64_t)(seed >> 30) % 3 * 2, 2 + (int64_t)(seed >> 24) % 3 * 2};
        boxes[i] = (box2){corner, vec_add(corner, sides)};
        assert_true(cell_outline_add(&outline, shape_rect(&arena, boxes[i])));
    }
    ring_array loops;
    assert_true(cell_outline_drain(&outline, &arena, &loops));
    for (vec2 p = {-1, -1}; p.y < 2 * SIDE + 8; p = (vec2){-1, p.y + 2}) {
        for (; p.x < 2 * SIDE + 8; p.x += 2) {
            int over = 0;
            for (size_t i = 0; i < RECTS; i++) {
                over += box_holds(boxes[i], p);
            }
            assert_int_equal(winding_at(&loops, p), over);
        }
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_become_their_outline),
        cmocka_unit_test(loops_wind_once_for_each_area_over_a_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
