/* The broad phase of a cast, against offering every item: at every scale, near the origin and far
 * from it. Everything lies on whole units, so that a mover often only grazes an item. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "map/cast.h"
#include "support/model.h"

static const struct attributes attributes = {.name = "", .class_name = "", .visible = true};

struct world {
    struct dice dice;
    struct map map;
    struct space *space;
    int64_t unit; /* in steps */
    vec2 centre;
};

static vec2 random_vector(struct world *world, int64_t most)
{
    int64_t x = dice_roll(&world->dice, -most, most);
    int64_t y = dice_roll(&world->dice, -most, most);
    return (vec2){x * world->unit, y * world->unit};
}

static const struct collide_shape *random_shape(struct world *world, vec2 at, int64_t size)
{
    struct arena *arena = &world->map.arena;
    vec2 points[3] = {at};
    points[1] = vec_add(at, random_vector(world, size));
    points[2] = vec_add(at, random_vector(world, size));
    switch (dice_roll(&world->dice, 0, 5)) {
    case 0:
        return shape_point(arena, at);
    case 1:
        return shape_polygon(arena, points, 3);
    case 2:
        return shape_make(arena, SHAPE_CIRCLE, points, 1, NULL, 1, world->unit);
    default:
        return shape_rect(arena, box_around(at, points[1]));
    }
}

/* Half of the lattices are square, and the rest skewed, staggered or even flat. */
static void add_grid(struct world *world)
{
    struct arena *arena = &world->map.arena;
    int64_t side = 2 * world->unit;
    struct cell_kind *kinds = ARENA_NEW(arena, struct cell_kind, 2);
    box2 square = {world->centre, vec_add(world->centre, (vec2){side, side})};
    kinds[0] = (struct cell_kind){shape_rect(arena, square), &attributes};
    kinds[1] = (struct cell_kind){random_shape(world, world->centre, 2), &attributes};
    struct cell_grid grid = {.kinds = kinds,
                             .kind_count = 2,
                             .lattice = {.column_step = {side, 0}, .row_step = {0, side}}};
    if (dice_roll(&world->dice, 0, 1)) {
        grid.lattice.column_step = random_vector(world, 3);
        grid.lattice.row_step = random_vector(world, 3);
        grid.lattice.shift = random_vector(world, 1);
    }
    grid.columns = (uint32_t)dice_roll(&world->dice, 1, 60);
    grid.rows = (uint32_t)dice_roll(&world->dice, 1, 60);
    grid.first_column = -(int32_t)(grid.columns / 2);
    grid.first_row = -(int32_t)(grid.rows / 2);
    size_t count = (size_t)grid.columns * grid.rows;
    uint32_t *cells = ARENA_NEW(arena, uint32_t, count);
    int64_t rarity = dice_roll(&world->dice, 0, 1) ? 12 : 900;
    for (size_t i = 0; i < count; i++) {
        int64_t roll = dice_roll(&world->dice, 1, rarity);
        cells[i] = roll <= 2 ? (uint32_t)roll : 0;
    }
    grid.cells = cells;
    assert_true(space_add_grid(world->space, &world->map, grid, &(struct collide_error){0}));
}

static void add_items(struct world *world, int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        vec2 at = vec_add(world->centre, random_vector(world, 60));
        struct item item = {.shape = random_shape(world, at, 4), .attributes = &attributes};
        assert_true(space_add_item(world->space, item, &(struct collide_error){0}));
    }
}

static struct cast_hit offer_everything(struct cast *cast, const struct selection *all)
{
    struct selection_cursor cursor = {0};
    for (item_ref ref; selection_next(all, &cursor, cast->scratch, &ref);) {
        struct item item;
        assert_true(space_item(all->space, ref, cast->scratch, &item));
        cast_offer(cast, item.shape, ref);
    }
    return cast_finish(cast);
}

/* Gives whether the cast hit. */
static bool check_cast(struct world *world, struct item_finder finders[2], struct arena *scratch)
{
    struct dice *dice = &world->dice;
    vec2 start = vec_add(world->centre, random_vector(world, 50));
    const struct collide_shape *mover = random_shape(world, start, dice_roll(dice, 0, 7) ? 2 : 90);
    vec2 by = random_vector(world, dice_roll(dice, 0, 1) ? 6 : 120);
    by.x *= dice_roll(dice, 0, 3) > 0;
    by.y *= dice_roll(dice, 0, 3) > 0;
    struct question question = {.relation =
                                    dice_roll(dice, 0, 1) ? COLLIDE_HITS : COLLIDE_OVERLAPS};
    question.margin = dice_roll(dice, 0, 5) ? 0 : world->unit;

    struct cast cast;
    cast_begin(&cast, mover, by, &question, CAST_CONTACT, scratch);
    struct cast_hit want = offer_everything(&cast, finders->selection);
    for (size_t i = 0; i < 2; i++) {
        struct cast_hit got =
            selection_cast(&finders[i], mover, by, &question, CAST_CONTACT, scratch);
        assert_int_equal(got.found, want.found);
        assert_int_equal(got.t, want.t);
        assert_int_equal(got.tag, want.tag);
        assert_true(vec_equal(got.point, want.point));
        assert_true(vec_equal(got.normal, want.normal));
        got = selection_cast(&finders[i], mover, by, &question, CAST_ANY, scratch);
        assert_int_equal(got.found, want.found);
    }
    arena_reset(scratch);
    return want.found;
}

static void nothing_on_the_way_is_left_out(void **state)
{
    static const int64_t units[] = {1, 3, COLLIDE_UNIT / 10, COLLIDE_UNIT, 1000000000000007};
    (void)state;
    struct arena scratch = {0};
    size_t casts = 0;
    size_t hits = 0;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        struct world world = {.dice.state = seed, .unit = units[seed % COUNT_OF(units)]};
        int64_t far = dice_roll(&world.dice, 0, 1) * (FIXED_MAX / 2 + 12345);
        world.centre = (vec2){far, -far};
        world.space = map_add_space(&world.map, NULL, &(struct collide_error){0});
        for (int64_t layers = dice_roll(&world.dice, -1, 2); layers > 0; layers--) {
            add_grid(&world);
        }
        add_items(&world, max64(dice_roll(&world.dice, -100, 300), 0));
        if (dice_roll(&world.dice, 0, 2) == 0) {
            /* A second crowd, where the floats of the R-tree are coarse. */
            world.centre = (vec2){-FIXED_MAX / 3, FIXED_MAX / 7};
            add_items(&world, 70);
        }
        struct selection all;
        struct item_finder finders[2];
        assert_true(selection_make(&all, &world.map.arena, world.space, NULL, NULL));
        assert_true(selection_index(&all, &world.map.arena));
        assert_true(item_finder_make(&finders[0], &all, &world.map.arena));
        finders[1] = finders[0];
        assert_true(item_finder_add_uniform_grid(&finders[1], &world.map.arena));
        for (int i = 0; i < 60; i++, casts++) {
            hits += check_cast(&world, finders, &scratch);
        }
        map_free(&world.map);
    }
    arena_free(&scratch);
    assert_in_range(hits, casts / 5, casts * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_on_the_way_is_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
