/* The ordered searches of a selection, and the drop to the ground, against trying every item. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "map/nearest.h"
#include "relate/distance.h"
#include "relate/ground.h"
#include "support/model.h"
#include "support/parse.h"

#define U COLLIDE_UNIT

static const struct attributes plain_attributes = {.name = "", .class_name = "", .visible = true};

static const struct lattice lattices[] = {
    {{4 * U, 0}, {0, 4 * U}, {0, 0}, false},      /* orthogonal */
    {{2 * U, U}, {-2 * U, U}, {0, 0}, false},     /* isometric */
    {{4 * U, 0}, {0, 3 * U}, {2 * U, 0}, false},  /* staggered */
    {{-3 * U, 0}, {0, -4 * U}, {0, 2 * U}, true}, /* mirrored, and staggered by column */
};

/* On whole units, so that ties are common. */
static const struct collide_shape *random_shape(struct arena *arena, struct dice *dice,
                                                int64_t span)
{
    static const struct {
        enum shape_type type;
        size_t count;
        int64_t radius;
    } types[] = {{SHAPE_POINT, 1, 0},      {SHAPE_LINE, 2, 0},    {SHAPE_POLYGON, 4, 0},
                 {SHAPE_CIRCLE, 1, 2 * U}, {SHAPE_CAPSULE, 2, U}, {SHAPE_RECT, 2, 0}};
    vec2 points[4];
    points[0].x = dice_roll(dice, -span, span) * U;
    points[0].y = dice_roll(dice, -span, span) * U;
    for (size_t i = 1; i < COUNT_OF(points); i++) {
        points[i].x = points[0].x + dice_roll(dice, -7, 7) * U;
        points[i].y = points[0].y + dice_roll(dice, -7, 7) * U;
    }
    size_t k = (size_t)dice_roll(dice, 0, COUNT_OF(types) - 1);
    if (types[k].type == SHAPE_RECT) {
        return shape_rect(arena, box_around(points[0], points[1]));
    }
    return shape_make(arena, types[k].type, points, types[k].count, NULL, 1, types[k].radius);
}

/* A grid in which one cell in `rarity` is filled. Its last kind cannot be selected. */
static struct cell_grid random_grid(struct arena *arena, struct dice *dice, int64_t rarity)
{
    struct cell_kind *kinds = ARENA_NEW(arena, struct cell_kind, 3);
    kinds[0] = (struct cell_kind){parse_shape(arena, "rect:0,0,4,4"), &plain_attributes};
    kinds[1] = (struct cell_kind){random_shape(arena, dice, 2), &plain_attributes};
    struct cell_grid grid = {.kinds = kinds, .kind_count = 3};
    grid.lattice = lattices[dice_roll(dice, 0, COUNT_OF(lattices) - 1)];
    grid.columns = (uint32_t)dice_roll(dice, 1, 70);
    grid.rows = (uint32_t)dice_roll(dice, 1, 70);
    grid.first_column = (int32_t)dice_roll(dice, -40, 0);
    grid.first_row = (int32_t)dice_roll(dice, -40, 0);
    size_t count = (size_t)grid.columns * grid.rows;
    uint32_t *cells = ARENA_NEW(arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        cells[i] = dice_roll(dice, 1, rarity) == 1 ? (uint32_t)dice_roll(dice, 1, 3) : 0;
    }
    grid.cells = cells;
    return grid;
}

struct scene {
    struct map map;
    struct selection all;
    struct item_finder finder;
    ref_array refs;
    shape_array shapes;
};

static void finish_scene(struct scene *scene, const struct space *space)
{
    struct arena *arena = &scene->map.arena;
    assert_true(selection_make(&scene->all, arena, space, NULL, NULL));
    assert_true(selection_index(&scene->all, arena));
    assert_true(item_finder_make(&scene->finder, &scene->all, arena));
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(&scene->all, &cursor, arena, &ref);) {
        struct item item;
        assert_true(space_item(space, ref, arena, &item));
        assert_true(ARRAY_PUSH_IN(arena, &scene->refs, ref));
        assert_true(shapes_add(arena, &scene->shapes, item.shape));
    }
}

static void random_scene(struct scene *scene, struct dice *dice)
{
    struct collide_error err;
    *scene = (struct scene){0};
    struct arena *arena = &scene->map.arena;
    struct space *space = map_add_space(&scene->map, NULL, &err);
    assert_non_null(space);
    int64_t rarity = (int64_t[]){5, 60, 1500}[dice_roll(dice, 0, 2)];
    for (int64_t layers = dice_roll(dice, 0, 3); layers > 0; layers--) {
        for (int64_t count = dice_roll(dice, 0, 200 / rarity); count > 0; count--) {
            struct item item = {.shape = random_shape(arena, dice, 150),
                                .attributes = &plain_attributes};
            assert_true(space_add_item(space, item, &err));
        }
        assert_true(space_add_grid(space, &scene->map, random_grid(arena, dice, rarity), &err));
    }
    finish_scene(scene, space);
}

static void check_nearest(struct scene *scene, const struct collide_shape *shape, item_ref skip,
                          int64_t limit, struct arena *scratch)
{
    struct nearest_item want = {NO_ITEM, limit};
    for (size_t i = scene->refs.count; i-- > 0;) {
        int64_t distance = shape_closest_points(shape, scene->shapes.items[i]).distance;
        if (scene->refs.items[i] != skip && distance <= want.distance) {
            want = (struct nearest_item){scene->refs.items[i], distance};
        }
    }
    struct nearest_item got = selection_nearest(&scene->finder, shape, skip, limit, scratch);
    assert_int_equal(got.ref, want.ref);
    assert_int_equal(got.distance, want.distance);
}

static void check_within(struct scene *scene, const struct collide_shape *shape, item_ref skip,
                         int64_t radius, struct arena *scratch)
{
    ref_array got = selection_within(&scene->finder, shape, skip, radius, scratch);
    size_t next = 0;
    for (size_t i = 0; i < scene->refs.count; i++) {
        if (scene->refs.items[i] != skip && shape_hits(shape, scene->shapes.items[i], radius)) {
            assert_true(next < got.count && got.items[next] == scene->refs.items[i]);
            next++;
        }
    }
    assert_int_equal(next, got.count);
}

static void nearest_agrees_with_trying_every_item(void **state)
{
    struct dice dice = {.state = 1};
    for (int round = 0; round < 40; round++) {
        struct scene scene;
        random_scene(&scene, &dice);
        for (int trial = 0; trial < 15; trial++) {
            const struct collide_shape *shape = random_shape(*state, &dice, 200);
            item_ref first =
                selection_nearest(&scene.finder, shape, NO_ITEM, FIXED_MAX, *state).ref;
            item_ref skip = trial % 2 ? first : NO_ITEM;
            int64_t radius = dice_roll(&dice, 0, 40) * U;
            check_nearest(&scene, shape, skip, trial % 3 ? FIXED_MAX : radius, *state);
            check_within(&scene, shape, skip, radius, *state);
        }
        map_free(&scene.map);
        arena_reset(*state);
    }
}

static int compare_nearest(const void *a, const void *b)
{
    const struct nearest_item *p = a;
    const struct nearest_item *q = b;
    return p->distance != q->distance ? COMPARE(p->distance, q->distance) : COMPARE(p->ref, q->ref);
}

static void check_k_nearest(struct scene *scene, const struct collide_shape *shape, size_t count,
                            int64_t limit, struct arena *scratch)
{
    nearest_array want = {0};
    for (size_t i = 0; i < scene->refs.count; i++) {
        const struct collide_shape *other = scene->shapes.items[i];
        if (limit == DISTANCE_UNLIMITED || shape_hits(shape, other, limit)) {
            struct nearest_item item = {scene->refs.items[i],
                                        shape_closest_points(shape, other).distance};
            assert_true(ARRAY_PUSH_IN(scratch, &want, item));
        }
    }
    ARRAY_SORT(&want, compare_nearest);
    nearest_array got = selection_k_nearest(&scene->finder, shape, count, limit, scratch);
    assert_int_equal(got.count, min_size(count, want.count));
    for (size_t i = 0; i < min_size(got.count, want.count); i++) {
        assert_int_equal(got.items[i].ref, want.items[i].ref);
        assert_int_equal(max64(got.items[i].distance, 0), want.items[i].distance);
    }
}

static void the_k_nearest_agree_with_sorting_every_item(void **state)
{
    static const size_t counts[] = {1, 2, 7, 300, SIZE_MAX};
    struct dice dice = {.state = 4};
    for (int round = 0; round < 30; round++) {
        struct scene scene;
        random_scene(&scene, &dice);
        for (size_t trial = 0; trial < 15; trial++) {
            const struct collide_shape *shape = random_shape(*state, &dice, 200);
            int64_t limit = trial % 3 ? DISTANCE_UNLIMITED : dice_roll(&dice, 0, 40) * U;
            check_k_nearest(&scene, shape, counts[trial % COUNT_OF(counts)], limit, *state);
        }
        map_free(&scene.map);
        arena_reset(*state);
    }
}

static void rounding_decides_neither_a_hit_nor_the_limit(void **state)
{
    static const struct {
        const char *why, *first, *second;
        int64_t limit;
        item_ref want;
    } cases[] = {
        {"a hit beats a miss that rounds to 0", "line:-1,0,3,0.000000001", "rect:0,0,1,1",
         DISTANCE_UNLIMITED, (item_ref)1 << 32},
        {"a gap that rounds down to the limit", "point:5,0.00001", "point:9,9", 5 * U, NO_ITEM},
        {"a gap that is the limit", "point:9,9", "point:3,4", 5 * U, (item_ref)1 << 32},
        {"a vertex ties with an edge", "point:3,4", "line:-5,-9,-5,9", DISTANCE_UNLIMITED, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct collide_error err;
        struct scene scene = {0};
        struct space *space = map_add_space(&scene.map, NULL, &err);
        assert_non_null(space);
        for (int k = 0; k < 2; k++) {
            struct item item = {.shape = parse_shape(*state, k ? cases[i].second : cases[i].first),
                                .attributes = &plain_attributes};
            assert_true(space_add_item(space, item, &err));
        }
        finish_scene(&scene, space);
        nearest_array got = selection_k_nearest(&scene.finder, parse_shape(*state, "point:0,0"), 1,
                                                cases[i].limit, *state);
        if ((got.count ? got.items[0].ref : NO_ITEM) != cases[i].want) {
            fail_msg("%s", cases[i].why);
        }
        map_free(&scene.map);
    }
}

static void check_cast(struct scene *scene, box2 box, vec2 move, struct arena *scratch)
{
    struct ranking ranking;
    ranking_by_travel(&ranking, box, move);
    struct ranked_item_cursor cursor;
    ranked_items_begin(&cursor, &scene->finder, &ranking, scratch);
    ref_array got = {0};
    for (item_ref ref; ranked_items_next(&cursor, FIXED_MAX, &ref);) {
        assert_true(ARRAY_PUSH_IN(scratch, &got, ref));
    }
    ARRAY_SORT(&got, compare_refs);
    size_t next = 0;
    for (size_t i = 0; i < scene->refs.count; i++) {
        box2 other = scene->shapes.items[i]->box;
        box2 offsets = {vec_sub(other.min, box.max), vec_sub(other.max, box.min)};
        bool given = next < got.count && got.items[next] == scene->refs.items[i];
        assert_true(given || !collide_linerect((vec2){0, 0}, move, offsets));
        assert_true(!given || collide_linerect((vec2){0, 0}, move, box_grow(offsets, U / 1000)));
        next += given;
    }
    assert_int_equal(next, got.count);
}

static void a_cast_gives_what_the_box_meets(void **state)
{
    struct dice dice = {.state = 2};
    for (int round = 0; round < 40; round++) {
        struct scene scene;
        random_scene(&scene, &dice);
        for (int trial = 0; trial < 30; trial++) {
            vec2 move;
            move.x = trial % 3 ? dice_roll(&dice, -300, 300) * U : 0;
            move.y = trial % 5 ? dice_roll(&dice, -300, 300) * U : 0;
            check_cast(&scene, random_shape(*state, &dice, 100)->box, move, *state);
        }
        map_free(&scene.map);
        arena_reset(*state);
    }
}

/* A cell that is filled behind the finder's back shows whether its block is read again. */
static void vacant_blocks_are_read_only_once(void **state)
{
    enum {
        SIDE = 100
    };
    struct collide_error err;
    struct scene scene = {0};
    uint32_t *cells = ARENA_NEW(*state, uint32_t, (size_t)SIDE * SIDE);
    cells[SIDE * SIDE - 1] = 1;
    struct cell_kind kind = {parse_shape(*state, "rect:0,0,4,4"), &plain_attributes};
    struct cell_grid grid = {.cells = cells,
                             .columns = SIDE,
                             .rows = SIDE,
                             .kinds = &kind,
                             .kind_count = 1,
                             .lattice = lattices[0]};
    struct space *space = map_add_space(&scene.map, NULL, &err);
    assert_true(space && space_add_grid(space, &scene.map, grid, &err));
    finish_scene(&scene, space);
    const struct collide_shape *point = parse_shape(*state, "point:0,0");
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(selection_nearest(&scene.finder, point, NO_ITEM, FIXED_MAX, *state).ref,
                         ref_of(0, SIDE * SIDE - 1));
        cells[0] = 1;
    }
    map_free(&scene.map);
}

static void the_drop_is_the_first_that_meets_ground(void **state)
{
    struct arena *arena = *state;
    struct dice dice = {.state = 3};
    int falls = 0;
    for (int trial = 0; trial < 20000; trial++) {
        box2 box = random_shape(arena, &dice, 3)->box;
        const struct collide_shape *ground = random_shape(arena, &dice, 6);
        int64_t limit = dice_roll(&dice, 0, 20) * U;
        int64_t drop = ground_drop(box, ground, limit, arena);
        assert_in_range(drop, 0, limit + 1);
        assert_true(drop > limit || ground_meets(ground_probe(box, drop), ground, arena));
        assert_true(drop == 0 || !ground_meets(ground_probe(box, drop - 1), ground, arena));
        falls += drop > 0 && drop <= limit;
        arena_reset(arena);
    }
    assert_true(falls > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nearest_agrees_with_trying_every_item),
        cmocka_unit_test(the_k_nearest_agree_with_sorting_every_item),
        cmocka_unit_test(rounding_decides_neither_a_hit_nor_the_limit),
        cmocka_unit_test(a_cast_gives_what_the_box_meets),
        cmocka_unit_test(vacant_blocks_are_read_only_once),
        cmocka_unit_test(the_drop_is_the_first_that_meets_ground),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
