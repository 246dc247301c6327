/* What big shapes keep for speed must change no answer. Each search is checked edge by edge. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_index.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/distance.h"
#include "relate/ground.h"
#include "relate/hausdorff.h"
#include "relate/within_distance.h"
#include "support/model.h"
#include "support/parse.h"

/* Each gives vertex i of an outline of n, on whole numbers below 2 n. */
static vec2 comb(int64_t i, int64_t n)
{
    return (vec2){i / 2, (i + 1) / 2 % 2 * n};
}

static vec2 slanted_comb(int64_t i, int64_t n)
{
    vec2 p = comb(i, n);
    return (vec2){p.x + p.y, p.y - p.x};
}

static vec2 polar(int64_t radius, int64_t i, int64_t n)
{
    double angle = 2 * M_PI * (double)i / (double)n;
    return (vec2){llround((double)radius * cos(angle)), llround((double)radius * sin(angle))};
}

static vec2 star(int64_t i, int64_t n)
{
    return polar(i % 2 ? n / 5 : n, i, n);
}

static vec2 spiral(int64_t i, int64_t n)
{
    return polar(i, i * 40, n);
}

static vec2 square_spiral(int64_t i, int64_t n)
{
    (void)n;
    return (vec2){(i + 1) / 2 % 2 ? i / 4 : -i / 4, i / 2 % 2 ? i / 4 : -i / 4};
}

static vec2 disc(int64_t i, int64_t n)
{
    return polar(n, i, n);
}

static const struct outline {
    const char *name;
    vec2 (*vertex)(int64_t i, int64_t n);
    int64_t count;
    bool has_strip_tree;
} outlines[] = {
    {"comb", comb, 601, false},
    {"slanted comb", slanted_comb, 603, true},
    {"star", star, 2000, true},
    {"spiral", spiral, 1501, true},
    {"square spiral", square_spiral, 999, true},
    {"disc", disc, 3000, false},
};

/* Single steps, units, the whole range, and single steps where doubles cannot tell them apart. */
static const struct placing {
    int64_t scale, origin;
} placings[] = {{1, 0}, {COLLIDE_UNIT, 0}, {FIXED_MAX / 4001, 0}, {1, FIXED_MAX - 9999}};

static vec2 placed(const struct placing *placing, vec2 p)
{
    return (vec2){p.x * placing->scale + placing->origin, p.y * placing->scale - placing->origin};
}

/* A vertex or a point close to one, since ties are where an index goes wrong. */
static vec2 pick(const struct outline *outline, const struct placing *placing, struct dice *dice)
{
    vec2 p = outline->vertex(dice_roll(dice, 0, outline->count - 1), outline->count);
    int64_t most = (int64_t[]){0, 1, 50}[dice_roll(dice, 0, 2)];
    p.x += dice_roll(dice, -most, most);
    p.y += dice_roll(dice, -most, most);
    return placed(placing, p);
}

static bool probe_meets(const struct probe *probe, const vec2 e[2])
{
    return probe->narrow
               ? segments_within((vec2[]){probe->a, probe->b}, e, bound_at_most(probe->radius))
               : collide_linerect(e[0], e[1], probe->box);
}

static bool finds_each_edge_once(const struct collide_shape *part, struct probe probe)
{
    int64_t missed = 0;
    for (size_t i = 1; i < part->count; i++) {
        missed += probe_meets(&probe, part->points + i - 1) ? (int64_t)i : 0;
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe);
    for (const vec2 *e; (e = edges_next(&edges));) {
        missed -= probe_meets(&probe, e) ? e - part->points + 1 : 0;
    }
    return missed == 0;
}

static struct reference_point reference_at(const struct collide_shape *part, vec2 p)
{
    struct reference_point mark = {p, false};
    for (size_t i = 1; i < part->count; i++) {
        mark.filled ^= crosses_ray(p, part->points[i - 1], part->points[i]);
    }
    return mark;
}

static const struct collide_shape *make_outline(struct arena *arena, const struct outline *outline,
                                                const struct placing *placing, enum shape_type type)
{
    vec2 *ring = ARENA_NEW(arena, vec2, (size_t)outline->count);
    for (int64_t i = 0; i < outline->count; i++) {
        ring[i] = placed(placing, outline->vertex(i, outline->count));
    }
    return shape_make(arena, type, ring, (size_t)outline->count, NULL, 1, 0);
}

static void searches_agree_with_trying_every_edge(void **state)
{
    struct arena *arena = *state;
    struct dice dice = {.state = 1};
    for (size_t n = 0; n < COUNT_OF(outlines) * COUNT_OF(placings); n++) {
        const struct outline *outline = &outlines[n / COUNT_OF(placings)];
        const struct placing *placing = &placings[n % COUNT_OF(placings)];
        const struct collide_shape *part = make_outline(arena, outline, placing, SHAPE_POLYGON);
        if ((part->index->edges != NULL) != outline->has_strip_tree) {
            fail_msg("%s: has the other kind of tree", outline->name);
        }
        for (int check = 0; check < 150; check++) {
            vec2 p = pick(outline, placing, &dice);
            vec2 q = check % 2 ? pick(outline, placing, &dice)
                               : vec_add(p, (vec2){check % 3 * placing->scale, check % 5 - 2});
            struct reference_point known = reference_at(part, q);
            bool filled = reference_at(part, p).filled;
            if (!finds_each_edge_once(part, probe_box(box_around(p, q))) ||
                !finds_each_edge_once(part, probe_segment(p, q, check % 7 * placing->scale)) ||
                part_fills_beside(part, p, NULL) != filled ||
                part_fills_beside(part, p, &known) != filled) {
                fail_msg("%s, placing %zu, trial %d", outline->name, n % COUNT_OF(placings), check);
            }
        }
    }
}

/* The part's edges, each as a shape of its own. */
static shape_array split_edges(struct arena *arena, const struct collide_shape *part)
{
    shape_array lines = {0};
    for (size_t i = 1; i < part->count; i++) {
        assert_true(
            shapes_add(arena, &lines, shape_line(arena, part->points[i - 1], part->points[i])));
    }
    return lines;
}

static void distances_and_drops_agree_with_trying_every_edge(void **state)
{
    struct arena *arena = *state;
    struct dice dice = {.state = 2};
    for (size_t n = 0; n < COUNT_OF(outlines) * COUNT_OF(placings); n++) {
        const struct outline *outline = &outlines[n / COUNT_OF(placings)];
        const struct placing *placing = &placings[n % COUNT_OF(placings)];
        const struct collide_shape *path = make_outline(arena, outline, placing, SHAPE_POLYLINE);
        shape_array lines = split_edges(arena, path);
        const struct collide_shape *group = shape_group(arena, lines.items, lines.count);
        for (int check = 0; check < 24; check++) {
            vec2 p = pick(outline, placing, &dice);
            p.y -= check % 2 * dice_roll(&dice, 0, 900) * placing->scale;
            vec2 q = vec_add(p, (vec2){check % 3 * placing->scale, check % 5 * placing->scale});
            const struct collide_shape *line = shape_line(arena, p, q);
            int64_t distance = DISTANCE_UNLIMITED;
            int64_t drop = FIXED_MAX + 1;
            for (size_t i = 0; i < lines.count; i++) {
                distance = min64(distance, shape_closest_points(line, lines.items[i]).distance);
                drop = min64(drop, ground_drop(line->box, lines.items[i], FIXED_MAX, arena));
            }
            const struct collide_shape *whole = check % 4 < 2 ? path : group;
            if (shape_distance(line, whole, DISTANCE_UNLIMITED) != distance ||
                shape_distance(whole, line, distance) != distance ||
                (distance > 0 && shape_distance(line, whole, distance - 1) < distance) ||
                shape_closest_points(whole, line).distance != distance ||
                ground_drop(line->box, whole, FIXED_MAX, arena) != drop) {
                fail_msg("%s, placing %zu, trial %d", outline->name, n % COUNT_OF(placings), check);
            }
        }
        arena_reset(arena);
    }
}

/* A few bays, smooth enough for a margin to span many edges. */
static vec2 coast(int64_t i, int64_t n)
{
    return polar(n + llround((double)n / 4 * sin(10 * M_PI * (double)i / (double)n)), i, n);
}

static void a_margin_round_a_big_part_agrees_with_its_polygons(void **state)
{
    static const struct outline outline = {"coast", coast, 200, false};
    struct arena *arena = *state;
    struct dice dice = {.state = 3};
    int contained = 0;
    for (int check = 0; check < 300; check++) {
        enum shape_type type = check % 2 ? SHAPE_POLYGON : SHAPE_POLYLINE;
        const struct collide_shape *outer = make_outline(arena, &outline, &placings[1], type);
        vec2 p = pick(&outline, &placings[1], &dice);
        vec2 q = vec_add(p, (vec2){dice_roll(&dice, 1, 20) * COLLIDE_UNIT, 9 * COLLIDE_UNIT});
        const struct collide_shape *inners[] = {
            shape_rect(arena, (box2){p, q}), shape_line(arena, p, q),
            shape_make(arena, SHAPE_CAPSULE, (vec2[]){p, q}, 2, NULL, 1, 3 * COLLIDE_UNIT)};
        const struct collide_shape *inner = inners[check % 3];
        struct question plain = {.relation = COLLIDE_CONTAINS};
        struct question grown = {COLLIDE_CONTAINS,
                                 .margin = dice_roll(&dice, 1, 30) * COLLIDE_UNIT};
        bool want =
            shape_relate(shape_grown(arena, outer, grown.margin, inner->box), inner, &plain, arena);
        assert_int_equal(shape_relate(outer, inner, &grown, arena), want);
        contained += want;
        arena_reset(arena);
    }
    assert_in_range(contained, 50, 250);
}

static void hausdorff_distance_is_bounded_from_both_sides(void **state)
{
    static const struct {
        const char *why, *from, *to, *distance;
    } cases[] = {
        {"a corner", "rect:0,0,3,4", "point:0,0", "5"},
        {"the middle of a hole", "rect:1,1,8,8", "polyline:0,0,10,0,10,10,0,10,0,0", "5"},
        {"the middle of an edge", "line:0,0,8,0", "point:0,3 + point:8,3", "5"},
        {"out of an area", "line:1,1,12,1", "rect:0,0,10,10", "2"},
        {"round shapes", "circle:10,0,2", "circle:0,0,5", "7"},
    };
    struct arena *arena = *state;
    const int64_t step = COLLIDE_UNIT / 100;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int side = -1; side <= 1; side++) {
            int64_t bound = decimal_to_fixed(cases[i].distance) + 2 * side * step;
            struct hausdorff_query query = {.from = parse_shape(arena, cases[i].from),
                                            .to = parse_shape(arena, cases[i].to),
                                            .below = bound - step,
                                            .above = bound + step,
                                            .most_cells = 10000};
            static const enum hausdorff_answer answers[] = {HAUSDORFF_ABOVE, HAUSDORFF_UNKNOWN,
                                                            HAUSDORFF_BELOW};
            if (hausdorff_compare(&query, arena) != answers[side + 1]) {
                fail_msg("%s, against %s", cases[i].why, fixed_text(bound).text);
            }
        }
    }
}

/* Whichever tile is left out, the floor must not cover the room. */
static void one_missing_tile_is_found(void **state)
{
    enum {
        SIDE = 13,
        TILES = SIDE * SIDE
    };
    struct arena *arena = *state;
    const struct collide_shape *room = shape_rect(arena, (box2){{0, 0}, {SIDE, SIDE}});
    for (int missing = 0; missing <= TILES; missing++) {
        shape_array tiles = {0};
        for (int i = 0; i < TILES; i++) {
            box2 box = {{i % SIDE, i / SIDE}, {i % SIDE + 1, i / SIDE + 1}};
            assert_true(i == missing || shapes_add(arena, &tiles, shape_rect(arena, box)));
        }
        assert_int_equal(shape_relate(shape_group(arena, tiles.items, tiles.count), room,
                                      &(struct question){.relation = COLLIDE_CONTAINS}, arena),
                         missing == TILES);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_trying_every_edge),
        cmocka_unit_test(distances_and_drops_agree_with_trying_every_edge),
        cmocka_unit_test(a_margin_round_a_big_part_agrees_with_its_polygons),
        cmocka_unit_test(hausdorff_distance_is_bounded_from_both_sides),
        cmocka_unit_test(one_missing_tile_is_found),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
