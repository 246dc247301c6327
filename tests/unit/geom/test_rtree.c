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

static const struct spread spreads[] = {
    {"a level", 0, 1000 * COLLIDE_UNIT, 30 * COLLIDE_UNIT},
    {"single steps", -20, 40, 3},
    {"single steps at the end of the range", FIXED_MAX - 50, 40, 3},
    {"points over the whole range", -FIXED_MAX, 2 * FIXED_MAX, 1},
    {"great boxes", -FIXED_MAX, FIXED_MAX, FIXED_MAX},
    {"all equal", 7, 1, 1},
};
static const size_t counts[] = {0, 1, 7, 8, 9, 64, 65, 513, 2000};

static void finds_each_box_once(void **state)
{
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

/* The exact distance between boxes, rounded down. */
static int64_t exact_gap(box2 a, box2 b)
{
    vec2 gap = {max64(max64(a.min.x - b.max.x, b.min.x - a.max.x), 0),
                max64(max64(a.min.y - b.max.y, b.min.y - a.max.y), 0)};
    return (int64_t)sqrtl((long double)dot(gap, gap));
}

/* Does the box meet the other somewhere on its move? */
static bool sweep_meets(box2 box, vec2 move, box2 other)
{
    box2 offsets = {vec_sub(other.min, box.max), vec_sub(other.max, box.min)};
    return collide_linerect((vec2){0, 0}, move, offsets);
}

struct ranked_trial {
    const struct rtree *tree;
    const box2 *boxes;
    size_t count;
    box2 from;
    vec2 move;
};

/* Gives how many boxes the search gave. */
static size_t check_nearest(const struct ranked_trial *trial)
{
    struct ranking ranking;
    struct probe probe = probe_box(trial->from);
    ranking_by_distance(&ranking, &probe);
    struct rtree_ranked_cursor cursor;
    rtree_ranked_begin(&cursor, trial->tree, &ranking);
    int64_t least = 4 * FIXED_MAX;
    size_t given = 0;
    size_t ties = 0;
    for (uint32_t found; rtree_ranked_next(&cursor, least + 1, &found); given++) {
        int64_t gap = exact_gap(trial->from, trial->boxes[found]);
        ties = gap < least ? 1 : ties + (gap == least);
        least = min64(least, gap);
    }
    for (size_t i = 0; i < trial->count; i++) {
        int64_t gap = exact_gap(trial->from, trial->boxes[i]);
        assert_true(gap >= least);
        ties -= gap == least;
    }
    assert_int_equal(ties, 0);
    return given;
}

/* The cast is clipped to `eighths` of the move, which is a multiple of 8. Gives how many boxes it
 * gave needlessly. */
static size_t check_cast(struct arena *arena, const struct ranked_trial *trial, int64_t eighths)
{
    vec2 clipped = {trial->move.x / 8 * eighths, trial->move.y / 8 * eighths};
    int64_t limit = (int64_t)ceill(sqrtl((long double)dot(clipped, clipped)));
    struct ranking ranking;
    ranking_by_travel(&ranking, trial->from, trial->move);
    struct rtree_ranked_cursor cursor;
    rtree_ranked_begin(&cursor, trial->tree, &ranking);
    size_t *times = ARENA_NEW(arena, size_t, trial->count + 1);
    for (uint32_t found; rtree_ranked_next(&cursor, limit, &found);) {
        times[found]++;
    }
    size_t needless = 0;
    for (size_t i = 0; i < trial->count; i++) {
        bool wanted = sweep_meets(trial->from, clipped, trial->boxes[i]);
        assert_in_range(times[i], wanted, 1);
        needless += times[i] - wanted;
    }
    return needless;
}

/* Gives how many boxes 40 nearest searches gave, and 40 casts gave needlessly. */
static size_t rank_often(struct arena *arena, const struct spread *spread, size_t count)
{
    uint64_t seed = count;
    box2 *boxes = ARENA_NEW(arena, box2, count + 1);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = random_box(&seed, spread);
    }
    struct ranked_trial trial = {
        .tree = rtree_build(arena, count, box_at, boxes), .boxes = boxes, .count = count};
    size_t given = 0;
    for (size_t i = 0; i < 40; i++) {
        trial.from = random_box(&seed, spread);
        trial.from.max = i % 2 ? trial.from.max : trial.from.min;
        vec2 way = vec_sub(random_box(&seed, spread).min, trial.from.min);
        trial.move = (vec2){i % 5 ? way.x / 8 * 8 : 0, i % 7 ? way.y / 8 * 8 : 0};
        given += check_nearest(&trial) + check_cast(arena, &trial, below(&seed, 9));
    }
    arena_reset(arena);
    return given;
}

static void ranked_searches_miss_nothing(void **state)
{
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        for (size_t k = 0; k < COUNT_OF(counts); k++) {
            rank_often(*state, &spreads[i], counts[k]);
        }
    }
}

static void ranked_searches_give_little_else(void **state)
{
    const struct spread level = {"a level", 0, 1000 * COLLIDE_UNIT, 10 * COLLIDE_UNIT};
    assert_in_range(rank_often(*state, &level, 5000), 40, 200); /* of 400,000 */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_each_box_once),
        cmocka_unit_test(leaves_out_nearly_all_others),
        cmocka_unit_test(ranked_searches_miss_nothing),
        cmocka_unit_test(ranked_searches_give_little_else),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
