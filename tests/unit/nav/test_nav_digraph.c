/* Which sources miss which nodes, on seeded random graphs, against one search for each source. */
#include <setjmp.h>
#include <stdarg.h>

#include "geom/box.h"
#include "nav/digraph.h"
#include "support/model.h"

#include <cmocka.h>

enum {
    NODES = 300,
    SOURCES = 200,
};

/* Most arcs lead a short way on, so that many sources lie in components of their own. */
static digraph_arc_array random_arcs(struct dice *dice, struct arena *arena)
{
    digraph_arc_array arcs = {0};
    int64_t rarity = dice_roll(dice, 2, 400);
    for (uint32_t node = 0; node + 1 < NODES; node++) {
        if (dice_roll(dice, 0, rarity)) {
            assert_true(ARRAY_PUSH_IN(arena, &arcs, (struct digraph_arc){node, node + 1}));
        }
        if (dice_roll(dice, 0, 5) == 0) {
            uint32_t to = (uint32_t)min64(max64(node + dice_roll(dice, -4, 4), 0), NODES - 1);
            assert_true(ARRAY_PUSH_IN(arena, &arcs, (struct digraph_arc){node, to}));
        }
    }
    return arcs;
}

static void first_missing_matches_a_search_from_each_source(void **state)
{
    (void)state;
    struct dice dice = {.state = 1};
    struct arena arena = {0};
    size_t late = 0;
    size_t complete = 0;
    for (int round = 0; round < 60; round++, arena_reset(&arena)) {
        digraph_arc_array arcs = random_arcs(&dice, &arena);
        struct digraph graph;
        struct digraph reverse;
        assert_true(digraph_make(&graph, &arena, NODES, &arcs, false));
        assert_true(digraph_make(&reverse, &arena, NODES, &arcs, true));
        uint32_t sources[SOURCES];
        uint32_t want[NODES];
        for (size_t node = 0; node < NODES; node++) {
            want[node] = DIGRAPH_NONE;
        }
        for (uint32_t i = SOURCES; i-- > 0;) {
            sources[i] = i;
            struct digraph_tree tree;
            assert_true(digraph_search(&graph, &(digraph_node_array){&sources[i], 1, 1}, &tree));
            for (size_t node = 0; node < NODES; node++) {
                want[node] = tree.parent[node] == DIGRAPH_NONE ? i : want[node];
            }
        }
        uint32_t got[NODES];
        const digraph_node_array all = {sources, SOURCES, SOURCES};
        assert_true(digraph_first_missing(&graph, &reverse, &all, NODES, got));
        for (size_t node = 0; node < NODES; node++) {
            assert_int_equal(got[node], want[node]);
            complete += want[node] == DIGRAPH_NONE;
            late += want[node] != DIGRAPH_NONE && want[node] > 128;
        }
    }
    arena_free(&arena);
    assert_true(late > 100 && complete > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(first_missing_matches_a_search_from_each_source),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
