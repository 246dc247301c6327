/* Nearest-first pairing, on seeded random points, against a search of all pairs. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include "map/diff/pairing.h"
#include "support/model.h"

#include <cmocka.h>

enum {
    MOST = 40,
    MANY = 20000,
};

static int64_t square_between(vec2 a, vec2 b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static void pair_by_brute_force(struct pairing *pairing, vec2 places[DIFF_SIDES][MOST])
{
    for (size_t left = min_size(pairing->counts[DIFF_OLD], pairing->counts[DIFF_NEW]); left > 0;
         left--) {
        int64_t least = INT64_MAX;
        size_t best[DIFF_SIDES] = {0, 0};
        for (size_t i = 0; i < pairing->counts[DIFF_OLD]; i++) {
            for (size_t k = 0; k < pairing->counts[DIFF_NEW]; k++) {
                int64_t square = square_between(places[DIFF_OLD][i], places[DIFF_NEW][k]);
                if (square < least && pairing->partners[DIFF_OLD][i] == UNPAIRED &&
                    pairing->partners[DIFF_NEW][k] == UNPAIRED) {
                    least = square;
                    best[DIFF_OLD] = i;
                    best[DIFF_NEW] = k;
                }
            }
        }
        pairing_join(pairing, best[DIFF_OLD], best[DIFF_NEW]);
    }
}

static void pairs_are_those_of_a_search_of_all(void **state)
{
    (void)state;
    struct arena arena = {0};
    for (uint64_t seed = 1; seed <= 1500; seed++) {
        struct dice dice = {.state = seed};
        int64_t reach = dice_roll(&dice, 0, 1) ? 3 : 1000; /* the small one makes many ties */
        vec2 places[DIFF_SIDES][MOST] = {0};
        struct placed_member lists[DIFF_SIDES][MOST];
        size_t counts[DIFF_SIDES];
        for (size_t side = 0; side < DIFF_SIDES; side++) {
            counts[side] = (size_t)dice_roll(&dice, 0, MOST);
            for (size_t i = 0; i < counts[side]; i++) {
                places[side][i].x = dice_roll(&dice, -reach, reach);
                places[side][i].y = dice_roll(&dice, -reach, reach);
                lists[side][i] = (struct placed_member){places[side][i], i};
            }
        }
        struct pairing got;
        struct pairing want;
        size_t budget = 0;
        assert_true(pairing_make(&got, &arena, counts[DIFF_OLD], counts[DIFF_NEW]));
        assert_true(pairing_make(&want, &arena, counts[DIFF_OLD], counts[DIFF_NEW]));
        assert_true(pair_nearest_first(&got, (struct placed_member *const[]){lists[0], lists[1]},
                                       counts, &budget, &arena));
        pair_by_brute_force(&want, places);
        for (size_t i = 0; i < counts[DIFF_OLD]; i++) {
            if (got.partners[DIFF_OLD][i] != want.partners[DIFF_OLD][i]) {
                fail_msg("seed %u: old point %zu has the wrong partner", (unsigned)seed, i);
            }
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

static vec2 on_lattice(size_t i)
{
    return (vec2){(int64_t)(i % 150) * 10, (int64_t)(i / 150) * 10};
}

static vec2 on_ring(size_t i)
{
    return (vec2){(int64_t)(1e9 * cos((double)i)), (int64_t)(1e9 * sin((double)i))};
}

static vec2 on_origin(size_t i)
{
    (void)i;
    return (vec2){0, 0};
}

static void a_pairing_takes_few_steps_or_gives_up_early(void **state)
{
    static const struct {
        const char *why;
        vec2 (*before)(size_t), (*after)(size_t);
        vec2 move;
        bool fits;
    } cases[] = {
        {"all in one place", on_origin, on_origin, {5, 0}, true},
        {"a lattice moved by half a step", on_lattice, on_lattice, {5, 5}, true},
        {"a lattice moved far away", on_lattice, on_lattice, {1000000, 300000}, true},
        {"a ring round a spot", on_ring, on_origin, {0, 0}, false},
    };
    (void)state;
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        struct arena arena = {0};
        struct placed_member *all = ARENA_NEW(&arena, struct placed_member, 2 * (size_t)MANY);
        struct pairing pairing;
        assert_true(all && pairing_make(&pairing, &arena, MANY, MANY));
        for (size_t i = 0; i < MANY; i++) {
            all[i] = (struct placed_member){cases[c].before(i), i};
            all[MANY + i] = (struct placed_member){vec_add(cases[c].after(i), cases[c].move), i};
        }
        size_t budget = MANY;
        if (pair_nearest_first(&pairing, (struct placed_member *const[]){all, all + MANY},
                               pairing.counts, &budget, &arena) != cases[c].fits) {
            fail_msg("%s: expected it to %s", cases[c].why, cases[c].fits ? "fit" : "give up");
        }
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_those_of_a_search_of_all),
        cmocka_unit_test(a_pairing_takes_few_steps_or_gives_up_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
