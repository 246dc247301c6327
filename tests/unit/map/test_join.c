/* Joins, with the uniform grid and the rasters behind them, against trying every item. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "geom/locate.h"
#include "map/join.h"
#include "relate/distance.h"
#include "support/model.h"
#include "support/parse.h"

#define U COLLIDE_UNIT

enum {
    MOST_POINTS = 80
};

static const struct attributes plain_attributes = {.name = "", .class_name = "", .visible = true};

/* Places are few whole multiples of a unit, so that ties and shared edges are common. */
struct scale {
    int64_t unit, origin, span;
};

static const struct scale scales[] = {
    {U, 0, 60},
    {U, 0, 400},
    {1, -7, 150},                     /* a cell or a tick is less than a step */
    {7, FIXED_MAX - U, 150},          /* doubles are coarser than a step */
    {FIXED_MAX / 500, 0, 400},        /* the whole range */
    {INT64_C(1) << 30, 1 << 30, 128}, /* on the borders of a raster's cells */
};

static vec2 random_place(struct dice *dice, struct scale scale)
{
    int64_t x = dice_roll(dice, -scale.span, scale.span);
    int64_t y = dice_roll(dice, -scale.span, scale.span);
    return (vec2){scale.origin + x * scale.unit, scale.origin + y * scale.unit};
}

static vec2 place_near(struct dice *dice, struct scale scale, vec2 centre, int64_t reach)
{
    return vec_add(centre, random_place(dice, (struct scale){scale.unit, 0, reach}));
}

/* A ragged ring, perhaps with a hole. */
static const struct collide_shape *random_zone(struct arena *arena, struct dice *dice,
                                               struct scale scale, vec2 centre)
{
    vec2 points[2 * MOST_POINTS];
    size_t size = (size_t)dice_roll(dice, 12, MOST_POINTS);
    size_t rings = (size_t)dice_roll(dice, 1, 2);
    double radius = (double)dice_roll(dice, 5, 40);
    for (size_t i = 0; i < rings * size; i++) {
        double reach = i < size ? radius : radius / 2;
        double angle = 2 * M_PI * (double)i / (double)size;
        vec2 offset = {llround(reach * cos(angle)) * scale.unit,
                       llround(reach * sin(angle)) * scale.unit};
        points[i] = place_near(dice, scale, vec_add(centre, offset), 2);
    }
    return shape_make(arena, SHAPE_POLYGON, points, rings * size, (size_t[]){size, size}, rings, 0);
}

static const struct collide_shape *random_shape(struct arena *arena, struct dice *dice,
                                                struct scale scale)
{
    vec2 points[5] = {random_place(dice, scale)};
    for (size_t i = 1; i < COUNT_OF(points); i++) {
        points[i] = place_near(dice, scale, points[0], 9);
    }
    switch (dice_roll(dice, 0, 8)) {
    case 0:
        return shape_point(arena, points[0]);
    case 1:
        return shape_make(arena, SHAPE_POLYLINE, points, 3, NULL, 1, 0);
    case 2:
        return shape_rect(arena, box_around(points[0], points[1]));
    case 3:
        return shape_make(arena, SHAPE_CAPSULE, points, 2, NULL, 1, 3 * scale.unit);
    case 4:
        return shape_polygon(arena, points, COUNT_OF(points));
    case 5: {
        const struct collide_shape *members[] = {random_zone(arena, dice, scale, points[0]),
                                                 random_zone(arena, dice, scale, points[1]),
                                                 shape_line(arena, points[2], points[3])};
        return shape_group(arena, members, (size_t)dice_roll(dice, 0, COUNT_OF(members)));
    }
    default:
        return random_zone(arena, dice, scale, points[0]);
    }
}

/* Some spaces have a crowd in one place, perhaps of one shape, or one item far from the rest. */
static void add_random_space(struct map *map, struct dice *dice, struct scale scale)
{
    struct collide_error err;
    struct space *space = map_add_space(map, NULL, &err);
    assert_non_null(space);
    int64_t count = dice_roll(dice, 0, 120);
    int64_t crowd = dice_roll(dice, 0, 3) == 0 ? 70 : 0;
    bool has_copies = dice_roll(dice, 0, 1) == 0;
    bool has_outlier = dice_roll(dice, 0, 5) == 0;
    for (int64_t i = 0; i < count; i++) {
        struct scale own = {scale.unit, scale.origin, i < crowd ? 3 : scale.span};
        struct item item = {.attributes = &plain_attributes};
        item.shape = i == 9 && has_outlier ? shape_point(&map->arena, (vec2){-FIXED_MAX, FIXED_MAX})
                                           : random_shape(&map->arena, dice, own);
        if (i > 0 && i < crowd && has_copies && dice_roll(dice, 0, 9) > 0) {
            item.shape = space->entries.items[0].shape;
        }
        assert_true(space_add_item(space, item, &err));
    }
}

struct candidate {
    struct join_match match;
    size_t place; /* in the map */
    bool is_hit;
};
typedef ARRAY(struct candidate) candidate_array;

static int compare_candidates(const void *a, const void *b)
{
    const struct candidate *p = a;
    const struct candidate *q = b;
    if (p->match.distance != q->match.distance) {
        return COMPARE(p->match.distance, q->match.distance);
    }
    return p->is_hit != q->is_hit ? q->is_hit - p->is_hit : COMPARE(p->place, q->place);
}

static bool is_wanted(const struct join *join, const struct collide_shape *row,
                      const struct collide_shape *other, struct arena *scratch)
{
    if (shape_is_empty(row) || shape_is_empty(other)) {
        return false;
    }
    if (join->nearest) {
        return join->limit == DISTANCE_UNLIMITED || shape_hits(row, other, join->limit);
    }
    return shape_relate(row, other, &join->question, scratch);
}

static candidate_array try_every_item(const struct join *join, const struct map *map,
                                      const struct collide_shape *row, struct arena *scratch)
{
    candidate_array all = {0};
    for (size_t s = 0; s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (uint32_t i = 0; i < space->entries.count; i++) {
            const struct collide_shape *other = space->entries.items[i].shape;
            if (is_wanted(join, row, other, scratch)) {
                int64_t distance = shape_closest_points(row, other).distance;
                struct candidate one = {
                    {space, ref_of(i, 0), distance}, all.count, shape_hits(row, other, 0)};
                assert_true(ARRAY_PUSH_IN(scratch, &all, one));
            }
        }
    }
    if (join->nearest) {
        ARRAY_SORT(&all, compare_candidates);
        all.count = min_size(all.count, join->nearest);
    }
    return all;
}

static void check_matches(match_array got, candidate_array want)
{
    assert_int_equal(got.count, want.count);
    for (size_t i = 0; i < min_size(got.count, want.count); i++) {
        assert_ptr_equal(got.items[i].space, want.items[i].match.space);
        assert_int_equal(got.items[i].ref, want.items[i].match.ref);
        assert_int_equal(got.items[i].distance, want.items[i].match.distance);
    }
}

/* Gives the number of matches. */
static size_t check_rows(struct join join, struct dice *dice, struct scale scale, int blocks,
                         struct arena *scratch)
{
    struct map map = {0};
    for (int64_t spaces = dice_roll(dice, 1, 2); spaces > 0; spaces--) {
        add_random_space(&map, dice, scale);
    }
    assert_true(join_add_map(&join, &map, NULL, 1, &map.arena));
    scale.span += 20;
    size_t total = 0;
    for (int i = 0; i < blocks; i++) {
        struct join_block block = {.count = JOIN_BLOCK_ROWS};
        for (size_t row = 0; row < block.count; row++) {
            block.shapes[row] = row % 16 ? shape_point(scratch, random_place(dice, scale))
                                         : random_shape(scratch, dice, scale);
        }
        join_block_prepare(&block, &join);
        for (size_t row = 0; row < block.count; row++) {
            match_array got = join_matches(&join, &block, row, scratch);
            check_matches(got, try_every_item(&join, &map, block.shapes[row], scratch));
            total += got.count;
        }
        arena_reset(scratch);
    }
    map_free(&map);
    return total;
}

static void relations_agree_with_trying_every_item(void **state)
{
    static const struct {
        enum collide_relation relation;
        int64_t margin;
    } questions[] = {{COLLIDE_HITS, 0},     {COLLIDE_INSIDE, 0},    {COLLIDE_TOUCHES, 0},
                     {COLLIDE_OVERLAPS, 0}, {COLLIDE_CONTAINS, 20}, {COLLIDE_HITS, 5}};
    struct dice dice = {.state = 1};
    for (size_t q = 0; q < COUNT_OF(questions); q++) {
        size_t matches = 0;
        for (size_t round = 0; round < 2 * COUNT_OF(scales); round++) {
            struct scale scale = scales[round % COUNT_OF(scales)];
            struct join join = {.question.relation = questions[q].relation};
            join.question.margin = questions[q].margin * scale.unit;
            matches += check_rows(join, &dice, scale, 10, *state);
        }
        assert_true(matches > 50);
    }
}

static void the_nearest_agree_with_sorting_every_item(void **state)
{
    static const size_t counts[] = {1, 1, 2, 5, 200};
    struct dice dice = {.state = 2};
    size_t matches = 0;
    for (size_t round = 0; round < COUNT_OF(counts) * COUNT_OF(scales); round++) {
        struct scale scale = scales[round % COUNT_OF(scales)];
        struct join join = {.nearest = counts[round % COUNT_OF(counts)],
                            .limit = DISTANCE_UNLIMITED};
        if (dice_roll(&dice, 0, 2) == 0) {
            join.limit = dice_roll(&dice, 0, 30) * scale.unit;
        }
        matches += check_rows(join, &dice, scale, 2, *state);
    }
    assert_true(matches > 5000);
}

static void a_raster_is_right_wherever_it_is_sure(void **state)
{
    struct dice dice = {.state = 3};
    size_t answers[INDEX_CELL_INSIDE + 1] = {0};
    for (size_t round = 0; round < 600; round++) {
        struct scale scale = scales[round % COUNT_OF(scales)];
        const struct collide_shape *shape = random_shape(*state, &dice, scale);
        if (shape_is_empty(shape) || shape->has_round) {
            continue;
        }
        struct raster raster;
        raster_make(&raster, shape);
        for (int i = 0; i < 300; i++) {
            vec2 p = place_near(&dice, scale, box_centre(shape->box), 40);
            enum index_cell cell = raster_at(&raster, p);
            if (cell != INDEX_CELL_MIXED) {
                assert_int_equal(shape_locate(shape, p),
                                 cell == INDEX_CELL_INSIDE ? INTERIOR : EXTERIOR);
            }
            answers[cell]++;
        }
        arena_reset(*state);
    }
    assert_true(answers[INDEX_CELL_INSIDE] > 5000);
    assert_true(answers[INDEX_CELL_MIXED] < answers[INDEX_CELL_OUTSIDE]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(relations_agree_with_trying_every_item),
        cmocka_unit_test(the_nearest_agree_with_sorting_every_item),
        cmocka_unit_test(a_raster_is_right_wherever_it_is_sure),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
