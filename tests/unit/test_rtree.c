/* The R-tree against a linear scan. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "geom/predicates.h"
#include "geom/rtree.h"
#include "support/parse.h"

struct spread {
    const char *why;
    int64_t origin, extent, size;
};

static int64_t below(uint64_t *seed, int64_t limit)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int64_t)((*seed >> 2 ^ *seed >> 33) % (uint64_t)limit);
}

static box2 random_box(uint64_t *seed, const struct spread *spread)
{
    vec2 min;
    min.x = spread->origin + below(seed, spread->extent);
    min.y = spread->origin + below(seed, spread->extent);
    vec2 max = min;
    max.x += below(seed, spread->size);
    max.y += below(seed, spread->size);
    return (box2){min, max};
}

static box2 box_at(const void *boxes, size_t i)
{
    return ((const box2 *)boxes)[i];
}

static bool is_wanted(const struct probe *probe, box2 box)
{
    if (!probe->narrow) {
        return box_meets(probe->box, box);
    }
    const vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    bool near = collide_linerect(probe->a, probe->b, box);
    for (size_t i = 0; i < 4; i++) {
        vec2 next = corners[(i + 1) % 4];
        near = near || compare_point_distance(corners[i], probe->a, probe->b, probe->radius) <= 0 ||
               compare_point_distance(probe->a, corners[i], next, probe->radius) <= 0 ||
               compare_point_distance(probe->b, corners[i], next, probe->radius) <= 0;
    }
    return near;
}

/* Gives how many boxes the search gave needlessly. */
static size_t compare(struct arena *arena, const struct rtree *tree, const box2 *boxes,
                      size_t count, struct probe probe, const char *why)
{
    size_t *times = ARENA_NEW(arena, size_t, count + 1);
    struct rtree_cursor cursor;
    rtree_search(&cursor, tree, &probe);
    for (uint32_t found; rtree_next(&cursor, &found);) {
        assert_true(found < count);
        times[found]++;
    }
    size_t needless = 0;
    for (size_t i = 0; i < count; i++) {
        bool wanted = is_wanted(&probe, boxes[i]);
        if (times[i] > 1 || times[i] < wanted) {
            fail_msg("%s: box %zu of %zu was given %zu times", why, i, count, times[i]);
        }
        needless += times[i] - wanted;
    }
    return needless;
}

static size_t search_often(struct arena *arena, const struct spread *spread, size_t count)
{
    uint64_t seed = count;
    box2 *boxes = ARENA_NEW(arena, box2, count + 1);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = random_box(&seed, spread);
    }
    const struct rtree *tree = rtree_build(arena, count, box_at, boxes);
    assert_non_null(tree);
    size_t needless = 0;
    for (size_t i = 0; i < 20; i++) {
        /* Probes that just touch a corner are those that rounding to floats would lose. */
        vec2 corner = i % 2 ? boxes[i % (count + 1)].max : boxes[i % (count + 1)].min;
        box2 other = random_box(&seed, spread);
        int64_t reach = below(&seed, spread->size);
        const struct probe probes[] = {
            probe_box(other),
            probe_box((box2){corner, corner}),
            probe_segment(corner, other.min, 0),
            probe_segment(other.max, corner, reach),
            probe_segment((vec2){corner.x + reach, corner.y}, (vec2){corner.x + reach, other.min.y},
                          reach),
        };
        for (size_t k = 0; k < COUNT_OF(probes); k++) {
            needless += compare(arena, tree, boxes, count, probes[k], spread->why);
        }
    }
    compare(arena, tree, boxes, count, probe_box(BOX_ALL), spread->why);
    arena_reset(arena);
    return needless;
}

static void finds_each_box_once(void **state)
{
    static const struct spread spreads[] = {
        {"a level", 0, 1000 * COLLIDE_UNIT, 30 * COLLIDE_UNIT},
        {"single steps", -20, 40, 3},
        {"single steps at the end of the range", FIXED_MAX - 50, 40, 3},
        {"points over the whole range", -FIXED_MAX, 2 * FIXED_MAX, 1},
        {"great boxes", -FIXED_MAX, FIXED_MAX, FIXED_MAX},
        {"all equal", 7, 1, 1},
    };
    static const size_t counts[] = {0, 1, 7, 8, 9, 64, 65, 513};
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            search_often(*state, &spreads[i], counts[k]);
        }
    }
}

static void leaves_out_nearly_all_others(void **state)
{
    const struct spread level = {"a level", 0, 1000 * COLLIDE_UNIT, 10 * COLLIDE_UNIT};
    assert_in_range(search_often(*state, &level, 5000), 0, 5000); /* of 500,000 in 100 searches */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_box_once),
        cmocka_unit_test(leaves_out_nearly_all_others),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
