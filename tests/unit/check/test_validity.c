/* The sweep for a polygon's first defect, against a table and a slow test of all pairs of edges. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "geom/predicates.h"
#include "relate/validity.h"

/* Reads "x,y x,y ...", with a slash between rings. */
static const struct collide_shape *polygon(struct arena *arena, const char *text)
{
    vec2 points[32];
    size_t sizes[4] = {0};
    size_t count = 0;
    size_t ring = 0;
    for (char *end; *text; text = *end ? end + 1 : end) {
        points[count].x = strtoll(text, &end, 10);
        points[count++].y = strtoll(end + 1, &end, 10);
        sizes[ring]++;
        ring += *end == '/';
    }
    return shape_make(arena, SHAPE_POLYGON, points, count, sizes, ring + 1, 0);
}

static void defects_are_found_and_placed(void **state)
{
    static const struct {
        const char *why, *points;
        struct polygon_defect want;
    } cases[] = {
        {"square", "0,0 4,0 4,4 0,4", {.kind = DEFECT_NONE}},
        {"square, clockwise", "0,0 0,4 4,4 4,0", {.kind = DEFECT_NONE}},
        {"vertices along a side", "0,0 2,0 4,0 4,2 4,4 0,4", {.kind = DEFECT_NONE}},
        {"bow tie", "0,0 4,4 4,0 0,4", {DEFECT_CROSSING, {2, 2}}},
        {"bow tie through its own vertex", "0,0 2,2 4,4 4,0 2,2 0,4", {DEFECT_CROSSING, {2, 2}}},
        {"a vertex crosses an edge", "0,0 2,2 4,4 4,0 0,4", {DEFECT_CROSSING, {2, 2}}},
        {"the same, vertical", "0,0 2,2 4,4 0,4 4,0", {DEFECT_CROSSING, {2, 2}}},
        {"two lobes meet at a point", "0,0 2,2 4,0 4,4 2,2 0,4", {.kind = DEFECT_NONE}},
        {"a vertex rests on an edge", "0,0 8,0 8,4 4,0 0,4", {.kind = DEFECT_NONE}},
        {"keyhole", "0,0 9,0 9,9 0,9 0,0 3,3 3,6 6,6 6,3 3,3", {.kind = DEFECT_NONE}},
        {"keyhole wound twice",
         "0,0 9,0 9,9 0,9 0,0 3,3 6,3 6,6 3,6 3,3",
         {DEFECT_CROSSING, {3, 3}}},
        {"crossing along a stretch", "0,0 2,2 4,2 6,4 6,0 4,2 2,2 0,4", {DEFECT_CROSSING, {4, 2}}},
        {"spike", "0,0 4,0 8,0 4,0 4,4 0,4", {.kind = DEFECT_NONE}},
        {"spike through a side", "0,0 4,0 4,2 -2,2 4,2 4,4 0,4", {DEFECT_CROSSING, {0, 2}}},
        {"traced twice, and so not filled", "0,0 4,0 4,4 0,0 4,0 4,4", {DEFECT_NO_AREA, {0, 0}}},
        {"flat", "1,1 2,2 5,5", {DEFECT_NO_AREA, {1, 1}}},
        {"one point", "3,3", {DEFECT_NO_AREA, {3, 3}}},
        {"there and back", "0,0 4,0 4,4 4,0", {DEFECT_NO_AREA, {0, 0}}},
        {"hole", "0,0 9,0 9,9 0,9/2,2 4,2 4,4", {.kind = DEFECT_NONE}},
        {"hole wound the other way", "0,0 9,0 9,9 0,9/2,2 4,4 4,2", {.kind = DEFECT_NONE}},
        {"hole touches the outline", "0,0 9,0 9,9 0,9/0,4 4,2 4,4", {.kind = DEFECT_NONE}},
        {"hole crosses the outline", "0,0 9,0 9,9 0,9/7,2 12,2 7,4", {DEFECT_CROSSING, {9, 2}}},
        {"hole outside", "0,0 4,0 4,4 0,4/6,0 8,0 8,2", {DEFECT_HOLE, {6, 0}}},
        {"the whole range",
         "-1000000000000000000,-1000000000000000000 1000000000000000000,1000000000000000000 "
         "1000000000000000000,-1000000000000000000 -1000000000000000000,1000000000000000000",
         {DEFECT_CROSSING, {0, 0}}},
    };
    (void)state;
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct polygon_defect got = polygon_first_defect(polygon(&arena, cases[i].points), &arena);
        if (got.kind != cases[i].want.kind || !vec_equal(got.point, cases[i].want.point)) {
            fail_msg("%s: defect %d at %lld,%lld", cases[i].why, (int)got.kind,
                     (long long)got.point.x, (long long)got.point.y);
        }
    }
    arena_free(&arena);
}

static bool edges_cross(const vec2 *ring, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < i; k++) {
            const vec2 *a = &ring[i];
            const vec2 *b = &ring[k];
            if (orient(a[0], a[1], b[0]) * orient(a[0], a[1], b[1]) < 0 &&
                orient(b[0], b[1], a[0]) * orient(b[0], b[1], a[1]) < 0) {
                return true;
            }
        }
    }
    return false;
}

static int winding_at(const vec2 *ring, size_t count, vec2 p)
{
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        int rise = (ring[i + 1].y > p.y) - (ring[i].y > p.y);
        winding += rise * orient(ring[i], ring[i + 1], p) > 0 ? rise : 0;
    }
    return winding;
}

/* Without a crossing every face borders on an edge, so it is enough to look beside each interval.
 * The vertices are multiples of 1200 up to 4800, and the places tried lie on no edge. */
static int slow_verdict(const vec2 *ring, size_t count)
{
    int least = 0;
    int most = 0;
    bool filled = false;
    for (size_t i = 0; i < count; i++) {
        vec2 along = vec_sub(ring[i + 1], ring[i]);
        for (int64_t step = 1; step < 24 && (along.x || along.y); step += 2) {
            for (int64_t side = -1; side <= 1; side += 2) {
                vec2 p = {ring[i].x + along.x * step / 24 + side * along.y / 1200,
                          ring[i].y + along.y * step / 24 - side * along.x / 1200};
                int winding = winding_at(ring, count, p);
                filled = filled || winding % 2 != 0;
                least = winding < least ? winding : least;
                most = winding > most ? winding : most;
            }
        }
    }
    if (!filled) {
        return DEFECT_NO_AREA;
    }
    return edges_cross(ring, count) || most - least > 1 ? DEFECT_CROSSING : DEFECT_NONE;
}

static void agrees_with_a_slow_test_on_a_crowded_grid(void **state)
{
    (void)state;
    struct arena arena = {0};
    size_t verdicts[DEFECT_HOLE + 1] = {0};
    uint64_t random = 1;
    for (size_t round = 0; round < 30000; round++) {
        vec2 ring[10];
        size_t count = 3 + round % 7;
        uint64_t size = 3 + round % 3;
        for (size_t i = 0; i < count; i++) {
            random = random * UINT64_C(6364136223846793005) + 1;
            ring[i] = (vec2){(int64_t)((random >> 33) % size) * 1200,
                             (int64_t)((random >> 48) % size) * 1200};
        }
        ring[count] = ring[0];
        int got = (int)polygon_first_defect(shape_polygon(&arena, ring, count), &arena).kind;
        if (got != slow_verdict(ring, count)) {
            fail_msg("round %zu: defect %d, expected %d", round, got, slow_verdict(ring, count));
        }
        verdicts[got]++;
        arena_reset(&arena);
    }
    assert_true(verdicts[DEFECT_NONE] > 1000 && verdicts[DEFECT_NO_AREA] > 100 &&
                verdicts[DEFECT_CROSSING] > 1000);
    arena_free(&arena);
}

/* Every edge's box meets every other's, which no index of boxes could cope with. */
static void a_comb_of_long_diagonals_is_swept(void **state)
{
    (void)state;
    const int64_t teeth = 50000;
    struct arena arena = {0};
    vec_array ring = {0};
    for (int64_t i = 0; i < teeth; i++) {
        assert_true(ARRAY_PUSH(&ring, (vec2){4 * i, 0}));
        assert_true(ARRAY_PUSH(&ring, (vec2){4 * i + 8 * teeth, 8 * teeth}));
    }
    assert_true(ARRAY_PUSH(&ring, (vec2){4 * teeth, -1}));
    struct polygon_defect defect =
        polygon_first_defect(shape_polygon(&arena, ring.items, ring.count), &arena);
    assert_int_equal(defect.kind, DEFECT_NONE);

    ring.items[teeth + 1].x += 5;
    defect = polygon_first_defect(shape_polygon(&arena, ring.items, ring.count), &arena);
    assert_int_equal(defect.kind, DEFECT_CROSSING);
    free(ring.items);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defects_are_found_and_placed),
        cmocka_unit_test(agrees_with_a_slow_test_on_a_crowded_grid),
        cmocka_unit_test(a_comb_of_long_diagonals_is_swept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
