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
#include "relate/relate.h"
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

static void searches_agree_with_trying_every_edge(void **state)
{
    struct arena *arena = *state;
    struct dice dice = {.state = 1};
    for (size_t n = 0; n < COUNT_OF(outlines) * COUNT_OF(placings); n++) {
        const struct outline *outline = &outlines[n / COUNT_OF(placings)];
        const struct placing *placing = &placings[n % COUNT_OF(placings)];
        vec2 *ring = ARENA_NEW(arena, vec2, (size_t)outline->count);
        for (int64_t i = 0; i < outline->count; i++) {
            ring[i] = placed(placing, outline->vertex(i, outline->count));
        }
        const struct collide_shape *part = shape_polygon(arena, ring, (size_t)outline->count);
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
        cmocka_unit_test(one_missing_tile_is_found),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
