/* The push of a rect out of a union: cases, and seeded comparisons with a search of every place
 * where the answer can lie. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "geom/predicates.h"
#include "relate/distance.h"
#include "relate/push_out/push_out.h"
#include "support/model.h"
#include "support/parse.h"

/* The push as "x,y", the reason that there is none, or "-" without an overlap. */
static const char *push_text(struct arena *arena, const struct collide_shape *a,
                             const struct collide_shape *b, bool convex_too)
{
    const struct question plain = {0};
    struct collide_measure measure = shape_measure(a, b, &plain, arena);
    measure.has_push &= convex_too;
    const char *reason = measure_push_out(a, b, &plain, arena, &measure);
    assert_false(arena->failed);
    if (!measure.has_push) {
        return reason ? reason : "-";
    }
    return arena_printf(arena, "%s,%s", fixed_text(measure.push.x).text,
                        fixed_text(measure.push.y).text);
}

#define FLOOR "rect:0,8,8,8 + rect:8,8,8,8 + rect:16,8,8,8"
#define SHAFT "rect:-20,-20,20,60 + rect:4,-20,20,60"

static void push_is_the_shortest_way_out_of_the_union(void **state)
{
    static const struct {
        const char *why, *a, *b, *want;
    } cases[] = {
        {"a seam is no way out", "rect:7.5,5,4,6", FLOOR, "0,-3"},
        {"touching", "rect:7,2,4,6", FLOOR, "-"},
        {"a corner", "rect:7,3,4,6", FLOOR " + rect:0,0,9,8", "2,-1"},
        {"a gap that fits exactly", "rect:1,0,4,4", SHAFT, "-1,0"},
        {"a gap one step too narrow", "rect:1,0,4.000000001,4", SHAFT, "23,0"},
        {"a hole that fits exactly", "rect:4,3,2,2",
         "POLYGON ((-9 -9,19 -9,19 19,-9 19,-9 -9), (1 1,3 1,3 3,1 3,1 1))", "-3,-2"},
        {"a slanted gap that fits exactly", "rect:0,0,1,1",
         "polygon:-30,30 30,-30 -30,-30 + polygon:-29,31 31,-29 31,31 + point:0.5,0.5", "0.5,-0.5"},
        {"greater x wins", "rect:7,11,2,2", "rect:4,8,4,8 + rect:8,8,4,8", "5,0"},
        {"then greater y", "rect:11,11,2,2", FLOOR, "0,5"},
        {"the move is that of the first shape", FLOOR, "rect:7.5,5,4,6", "0,3"},
        {"and so is the tie", FLOOR, "rect:11,11,2,2", "0,5"},
        {"a tie far away", "rect:0,0,2,2", "rect:-498,-900,998,1800 + rect:500,-900,900,900",
         "500,0"},
        {"no tie, by a part in 1e24", "rect:0,0,2,2",
         "rect:-498,-900,998,1800 + rect:500,-900,900,900.000000001", "-500,0"},
        {"rounded away from 0", "rect:0,0,1,1", "polygon:-9,-9 5,-9 5,-1 -11,3 + point:50,50",
         "0.05882353,0.235294118"},
        {"a spike has no interior", "rect:3,3,2,2", "polygon:0,0 9,0 9,4 4,4 4,20 4,4 0,4", "0,1"},
        {"a line does stop it", "rect:3,3,2,2", "rect:0,0,9,4 + line:4,4,4,20", "1,1"},
        {"across the whole range", "rect:-1e9,-1e9,1e9,1e9",
         "polygon:-1e9,-1e9 1e9,-1e9 1e9,1e9 0,9e8 -1e9,1e9", "0,-1000000000"},
        {"a circle that is not in the way", "rect:7,5,4,6", FLOOR " + circle:20,4,4", "0,-3"},
        {"a circle at the start", "rect:7,5,4,6", FLOOR " + circle:9,9,1", "overlaps a circle"},
        {"a circle at the end", "rect:7,5,4,6", FLOOR " + circle:9,2,1", "ends in a circle"},
        {"no rect", "circle:8,8,2", FLOOR, "axis-aligned rect"},
        {"a rect with no area", "rect:4,4,0,6", FLOOR, "with an area"},
        {"two convex shapes", "circle:0,0,5", "rect:3,-2,10,4", "-2,0"},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *got =
            push_text(arena, parse_shape(arena, cases[i].a), parse_shape(arena, cases[i].b), true);
        bool is_reason = strchr(cases[i].want, ' ') != NULL;
        if (is_reason ? !strstr(got, cases[i].want) : strcmp(got, cases[i].want) != 0) {
            fail_msg("%s: expected %s, got %s", cases[i].why, cases[i].want, got);
        }
    }
}

/* Each point p of a model becomes p * scale + shift. */
struct placing {
    int64_t scale;
    vec2 shift;
};

static vec2 placed(struct spot p, struct placing placing)
{
    return vec_add((vec2){p.x * placing.scale, p.y * placing.scale}, placing.shift);
}

static const struct collide_shape *placed_rect(struct arena *arena, const struct spot rect[2],
                                               struct placing placing)
{
    return shape_rect(arena, (box2){placed(rect[0], placing), placed(rect[1], placing)});
}

static const struct collide_shape *placed_model(struct arena *arena, const struct model *model,
                                                struct placing placing)
{
    const struct collide_shape *parts[MODEL_PARTS];
    vec2 points[MODEL_POINTS];
    for (size_t i = 0; i < model->point_count; i++) {
        points[i] = placed(model->points[i], placing);
    }
    for (size_t i = 0; i < model->part_count; i++) {
        const struct model_part *part = &model->parts[i];
        bool is_area = part->kind == MODEL_RECT || part->kind == MODEL_POLYGON;
        parts[i] = shape_make(arena, is_area ? SHAPE_POLYGON : SHAPE_POLYLINE, points + part->first,
                              part->count, part->ring_sizes, part->rings, 0);
    }
    return shape_group(arena, parts, model->part_count);
}

/* The line a * x + b * y = c, or the move (a / c, b / c). */
struct triple {
    int64_t a, b, c;
};
typedef ARRAY(struct triple) triple_array;

static void add_line(struct arena *arena, triple_array *lines, struct triple line)
{
    for (size_t i = 0; i < lines->count; i++) {
        struct triple old = lines->items[i];
        if (old.a * line.b == old.b * line.a && old.a * line.c == old.c * line.a &&
            old.b * line.c == old.c * line.b) {
            return;
        }
    }
    assert_true(ARRAY_PUSH_IN(arena, lines, line));
}

/* The moves that put a side of the rect level with a vertex, or a corner in line with an edge. */
static triple_array contact_lines(struct arena *arena, const struct collide_shape *shape,
                                  const struct spot rect[2])
{
    triple_array lines = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        for (size_t k = 0; k < 4 * (size_t)part->count; k++) {
            vec2 along = vec_sub(part->points[(k / 4 + 1) % part->count], part->points[k / 4]);
            vec2 p = vec_sub(part->points[k / 4], (vec2){rect[k % 2].x, rect[k / 2 % 2].y});
            add_line(arena, &lines, (struct triple){1, 0, p.x});
            add_line(arena, &lines, (struct triple){0, 1, p.y});
            if (along.x && along.y) {
                add_line(arena, &lines,
                         (struct triple){along.y, -along.x, (int64_t)cross(p, along)});
            }
        }
    }
    return lines;
}

static int compare_lengths(const struct triple *p, const struct triple *q)
{
    return COMPARE((int128)(p->a * p->a + p->b * p->b) * q->c * q->c,
                   (int128)(q->a * q->a + q->b * q->b) * p->c * p->c);
}

/* The better move comes first. */
static int compare_moves(const void *first, const void *second)
{
    const struct triple *p = first;
    const struct triple *q = second;
    int order = compare_lengths(p, q);
    order = order ? order : COMPARE(q->a * p->c, p->a * q->c);
    return order ? order : COMPARE(q->b * p->c, p->b * q->c);
}

/* The best move that frees the rect lies where two contact lines cross, or where one is nearest. */
static triple_array candidate_moves(struct arena *arena, triple_array lines)
{
    triple_array moves = {0};
    for (size_t i = 0; i < lines.count; i++) {
        struct triple e = lines.items[i];
        for (size_t k = 0; k <= i; k++) {
            struct triple f = k < i ? lines.items[k] : (struct triple){e.b, -e.a, 0};
            int64_t den = e.a * f.b - e.b * f.a;
            int64_t sign = COMPARE(den, 0);
            struct triple move = {sign * (e.c * f.b - e.b * f.c), sign * (e.a * f.c - e.c * f.a),
                                  sign * den};
            assert_true(den == 0 || ARRAY_PUSH_IN(arena, &moves, move));
        }
    }
    ARRAY_SORT(&moves, compare_moves);
    return moves;
}

/* Scales the model up so that the move is whole. `sign` is -1 if it is the model that moves. */
static bool frees(struct arena *arena, const struct model *model, const struct spot rect[2],
                  struct triple move, int sign)
{
    struct arena_mark mark = arena_mark(arena);
    bool overlaps = shape_relate(
        placed_rect(arena, rect, (struct placing){move.c, {sign * move.a, sign * move.b}}),
        placed_model(arena, model, (struct placing){.scale = move.c}),
        &(struct question){.relation = COLLIDE_OVERLAPS}, arena);
    arena_rewind(arena, mark);
    return !overlaps;
}

static struct triple slow_push(struct arena *arena, const struct model *model,
                               const struct spot rect[2], int sign)
{
    const struct collide_shape *shape = placed_model(arena, model, (struct placing){.scale = 1});
    triple_array lines = contact_lines(arena, shape, rect);
    for (size_t i = 0; i < lines.count; i++) {
        lines.items[i].c *= sign;
    }
    triple_array moves = candidate_moves(arena, lines);
    for (size_t i = 0; i < moves.count; i++) {
        bool is_new = i == 0 || compare_moves(&moves.items[i - 1], &moves.items[i]) != 0;
        if (is_new && frees(arena, model, rect, moves.items[i], sign)) {
            return moves.items[i];
        }
    }
    fail_msg("no move frees the rect");
    return (struct triple){0, 0, 1};
}

static struct fixed_text rounded_outward(int64_t num, int64_t den, int64_t scale)
{
    int64_t size = (int64_t)(((int128)llabs(num) * scale + den - 1) / den);
    return fixed_text(num < 0 ? -size : size);
}

/* The model and the rect lie from 0 to 20. Gives whether they overlap. */
static bool compare_with_slow_push(struct arena *arena, const struct model *model,
                                   const struct spot rect[2], int sign)
{
    static const struct placing placings[] = {
        {1, {0, 0}},
        {COLLIDE_UNIT, {-7, 3}},
        {1001, {FIXED_MAX - 30000, -FIXED_MAX}},
        {FIXED_MAX / 10 - 1, {-FIXED_MAX, -FIXED_MAX}},
    };
    if (frees(arena, model, rect, (struct triple){0, 0, 1}, sign)) {
        return false;
    }
    struct triple move = slow_push(arena, model, rect, sign);
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        const struct collide_shape *box = placed_rect(arena, rect, placings[i]);
        const struct collide_shape *shape = placed_model(arena, model, placings[i]);
        const char *got =
            sign > 0 ? push_text(arena, box, shape, false) : push_text(arena, shape, box, false);
        const char *want =
            arena_printf(arena, "%s,%s", rounded_outward(move.a, move.c, placings[i].scale).text,
                         rounded_outward(move.b, move.c, placings[i].scale).text);
        if (strcmp(got, want) != 0) {
            fail_msg("from %d,%d to %d,%d in %s, sign %d, placing %zu: expected %s, got %s",
                     (int)rect[0].x, (int)rect[0].y, (int)rect[1].x, (int)rect[1].y,
                     model_json(model), sign, i, want, got);
        }
    }
    return true;
}

enum family {
    FAMILY_PARTS,
    FAMILY_TILES,
    FAMILY_JAGGED
};

static void compare_family(struct arena *arena, enum family family, int rounds)
{
    static struct model model;
    struct dice dice = {.state = 1 + (uint64_t)family};
    int compared = 0;
    for (int round = 0; round < rounds; round++) {
        int64_t size = family == FAMILY_PARTS ? dice_roll(&dice, 3, 9) : 14;
        if (family == FAMILY_PARTS) {
            unsigned kinds = round % 3 ? MODEL_BIT(MODEL_POLYGON) : MODEL_STRAIGHT;
            model_random(&model, &dice, kinds, 3, size);
        } else if (family == FAMILY_TILES) {
            model_tiles(&model, &dice, 8);
        } else {
            model_jagged(&model, &dice, MODEL_POLYGON, 60);
        }
        struct spot rect[2] = {{dice_roll(&dice, 0, size - 1), dice_roll(&dice, 0, size - 1)}};
        int64_t widest = round % 2 ? 3 : 7;
        rect[1] = (struct spot){rect[0].x + dice_roll(&dice, 1, widest),
                                rect[0].y + dice_roll(&dice, 1, widest)};
        struct arena_mark mark = arena_mark(arena);
        compared += compare_with_slow_push(arena, &model, rect, round % 4 ? 1 : -1);
        arena_rewind(arena, mark);
    }
    assert_true(compared > rounds / 3);
}

static void random_parts_agree_with_the_slow_search(void **state)
{
    compare_family(*state, FAMILY_PARTS, 400);
}

static void tiles_agree_with_the_slow_search(void **state)
{
    compare_family(*state, FAMILY_TILES, 300);
}

static void indexed_polygons_agree_with_the_slow_search(void **state)
{
    compare_family(*state, FAMILY_JAGGED, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(push_is_the_shortest_way_out_of_the_union),
        cmocka_unit_test(random_parts_agree_with_the_slow_search),
        cmocka_unit_test(tiles_agree_with_the_slow_search),
        cmocka_unit_test(indexed_polygons_agree_with_the_slow_search),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
