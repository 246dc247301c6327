/* The least tolerance that forgives a fault: against values worked out by hand, and on seeded
 * random shapes against exact tests from both sides. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "geom/tessellate.h"
#include "relate/cover.h"
#include "relate/minkowski.h"
#include "relate/relate.h"
#include "relate/tolerance.h"
#include "support/model.h"
#include "support/parse.h"

#define THOUSANDTH (COLLIDE_UNIT / 1000)
#define FAR (1000 * COLLIDE_UNIT)

static void amounts_are_those_of_the_definition(void **state)
{
    static const struct {
        const char *why;
        enum collide_relation relation;
        const char *a, *b, *want;
    } cases[] = {
        {"the square in a circle has half side r / sqrt 2", COLLIDE_OVERLAPS, "point:0,0",
         "circle:0,0,16", "11.314"},
        {"a plateau along a capsule", COLLIDE_OVERLAPS, "line:9,-9,11,9", "capsule:0,0,20,0,3",
         "3"},
        {"a tie along a slope", COLLIDE_OVERLAPS, "line:4,12,12,4", "polygon:0,0 20,0 0,20", "2"},
        {"a step past that tie", COLLIDE_OVERLAPS, "point:8,7.999999999", "polygon:0,0 20,0 0,20",
         "2.001"},
        {"a step short of it", COLLIDE_OVERLAPS, "point:8,8.000000001", "polygon:0,0 20,0 0,20",
         "2"},
        {"the deepest point is on no edge", COLLIDE_OVERLAPS, "polygon:-1,-1 22,-1 -1,22",
         "polygon:0,0 20,0 0,20", "5.75"},
        {"a slanted seam is no outline", COLLIDE_OVERLAPS, "point:5,5",
         "polygon:0,0 10,0 10,10 + polygon:0,0 10,10 0,10", "5"},
        {"nor is an edge that is retraced", COLLIDE_OVERLAPS, "point:5,5",
         "polygon:0,0 10,0 10,10 0,10 0,0 4,4", "5"},
        {"copies count once", COLLIDE_OVERLAPS, "point:0,0",
         "circle:0,0,16 + circle:0,0,16 + circle:0,0,16 + circle:0,0,16", "11.314"},
        {"lines that cross", COLLIDE_OVERLAPS, "line:0,0,2,2", "line:0,2,2,0", "0.001"},
        {"a circle sticks out by its true radius", COLLIDE_INSIDE, "circle:0,0,2",
         "polygon:0,0 20,0 0,20", "2"},
        {"and on a slope by r / sqrt 2", COLLIDE_INSIDE, "circle:10,10,4", "polygon:0,0 20,0 0,20",
         "2.829"},
        {"a spike of no width sticks out", COLLIDE_INSIDE, "polygon:1,1 3,1 1,3 1,1 -4,1",
         "polygon:0,0 20,0 0,20", "4"},
        {"the middle of a hole", COLLIDE_CONTAINS,
         "POLYGON((-9 -9,9 -9,9 9,-9 9,-9 -9),(0 -5,5 0,0 5,-5 0,0 -5))", "rect:-6,-6,12,12",
         "2.5"},
    };
    struct arena *arena = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int64_t got =
            shape_least_tolerance(parse_shape(arena, cases[i].a), parse_shape(arena, cases[i].b),
                                  cases[i].relation, FAR, arena);
        if (got != decimal_to_fixed(cases[i].want)) {
            fail_msg("%s: expected %s, got %s", cases[i].why, cases[i].want, fixed_text(got).text);
        }
    }
}

static const struct collide_shape *random_shape(struct arena *arena, struct dice *dice,
                                                unsigned kinds, int64_t most_parts,
                                                const char **text)
{
    static struct model model;
    model_random(&model, dice, kinds, most_parts, dice_roll(dice, 3, 12));
    char *json = model_json(&model);
    *text = arena_strdup(arena, json);
    free(json);
    return parse_shape(arena, *text);
}

/* Does the container, grown by the tolerance's square, cover the shape? */
static bool dilation_covers(const struct collide_shape *container,
                            const struct collide_shape *shape, int64_t tolerance,
                            struct arena *arena)
{
    box2 square = box_grow((box2){{0, 0}, {0, 0}}, tolerance);
    const struct collide_shape *grown = minkowski_shape(arena, container, square, shape->box);
    return !shape_is_empty(grown) && shape_covers(grown, 0, shape, 0, arena);
}

/* Is no point of the guest deep in the host, which is one ring? So it is just when the guest lies
 * within the tolerance of what is outside the host. */
static bool stays_shallow(const struct collide_shape *guest, const struct collide_shape *host,
                          int64_t tolerance, struct arena *arena)
{
    host = shape_tessellated(arena, host);
    if (host->core != CORE_AREA) {
        return true;
    }
    vec_array points = {0};
    box2 frame = box_grow(box_join(host->box, guest->box), COLLIDE_UNIT);
    const struct collide_shape *rings[] = {shape_rect(arena, frame), host};
    size_t sizes[2];
    for (size_t r = 0; r < 2; r++) {
        sizes[r] = rings[r]->count;
        for (size_t i = 0; i < sizes[r]; i++) {
            assert_true(ARRAY_PUSH_IN(arena, &points, rings[r]->points[i]));
        }
    }
    const struct collide_shape *outside =
        shape_make(arena, SHAPE_POLYGON, points.items, points.count, sizes, 2, 0);
    return dilation_covers(outside, shape_tessellated(arena, guest), tolerance, arena);
}

/* Is it one ring, no edge of which lies on another? All of its edges then border its outside. */
static bool is_plain_ring(const struct collide_shape *part)
{
    const vec2 *end = part->points + part->count - 1;
    for (const vec2 *e = part->points; part->core == CORE_AREA && e < end; e++) {
        for (const vec2 *f = e + 1; f < end; f++) {
            if (orient(e[0], e[1], f[0]) == 0 && orient(e[0], e[1], f[1]) == 0) {
                return false;
            }
        }
    }
    return part->rings == 1;
}

static bool is_forgiven(const struct tolerance_pair *pair, int64_t tolerance, struct arena *arena)
{
    if (pair->relation == COLLIDE_INSIDE) {
        return dilation_covers(pair->b, pair->a, tolerance, arena);
    }
    return stays_shallow(pair->a, pair->b, tolerance, arena) &&
           stays_shallow(pair->b, pair->a, tolerance, arena);
}

static bool rule_forgives(const struct tolerance_pair *pair, int64_t tolerance, struct arena *arena)
{
    return tolerant_relate(pair, tolerance, arena) != (pair->relation == COLLIDE_OVERLAPS);
}

struct family {
    enum collide_relation relation;
    unsigned kinds;
    int64_t most_parts;
    size_t trials;
};

static void the_amount_just_forgives(void **state)
{
    static const struct family families[] = {
        {COLLIDE_INSIDE, MODEL_STRAIGHT, 4, 600},
        {COLLIDE_INSIDE, MODEL_ANY, 2, 60},
        {COLLIDE_OVERLAPS, MODEL_STRAIGHT, 1, 1500},
        {COLLIDE_OVERLAPS, MODEL_ANY, 1, 150},
    };
    struct arena *arena = *state;
    struct dice dice = {.state = 1};
    for (const struct family *family = families; family < families + COUNT_OF(families); family++) {
        size_t judged = 0;
        for (size_t i = 0; i < family->trials; i++) {
            struct arena_mark mark = arena_mark(arena);
            const char *a;
            const char *b;
            struct tolerance_pair pair = {.relation = family->relation};
            pair.a = random_shape(arena, &dice, family->kinds, family->most_parts, &a);
            pair.b = random_shape(arena, &dice, family->kinds, family->most_parts, &b);
            bool judgeable = family->relation == COLLIDE_INSIDE;
            if (!judgeable) {
                pair.a = shape_part(pair.a, 0);
                pair.b = shape_part(pair.b, 0);
                judgeable = is_plain_ring(pair.a) && is_plain_ring(pair.b);
            }
            int64_t amount = shape_least_tolerance(pair.a, pair.b, pair.relation, FAR, arena);
            int64_t less = amount - THOUSANDTH;
            if (amount != 0 && judgeable) {
                judged++;
                if (amount < 0 || !is_forgiven(&pair, amount, arena) ||
                    !rule_forgives(&pair, amount, arena) ||
                    (less > 0 &&
                     (is_forgiven(&pair, less, arena) || rule_forgives(&pair, less, arena)))) {
                    fail_msg("%s %s %s: got %s", a, relation_names[pair.relation], b,
                             fixed_text(amount).text);
                }
            }
            arena_rewind(arena, mark);
        }
        assert_true(judged > family->trials / 10);
    }
}

/* Each member of a crowd, some of them copies, is measured against the others. */
static void a_shared_tree_gives_what_a_fresh_one_does(void **state)
{
    enum {
        MEMBERS = 70
    };
    struct arena *arena = *state;
    struct dice dice = {.state = 2};
    size_t measured = 0;
    for (int round = 0; round < 12; round++) {
        struct arena_mark mark = arena_mark(arena);
        const struct collide_shape *members[MEMBERS];
        for (size_t i = 0; i < MEMBERS; i++) {
            const char *text;
            const struct collide_shape *shape =
                random_shape(arena, &dice, round % 4 ? MODEL_STRAIGHT : MODEL_ANY, 2, &text);
            vec2 by = {dice_roll(&dice, 0, 4 * round) * COLLIDE_UNIT,
                       dice_roll(&dice, 0, 4 * round) * COLLIDE_UNIT};
            members[i] = i % 10 > 6 ? members[i - 1] : shape_moved(arena, shape, by);
        }
        struct arena kept = {0};
        struct boundary_tree tree;
        boundary_tree_init(&tree, &kept, members, MEMBERS, BOX_ALL);
        for (size_t i = 0; i < 2 * (size_t)MEMBERS; i++) {
            size_t item = i / 2;
            shape_array others = {0};
            for (size_t k = 0; k < MEMBERS; k++) {
                assert_true(k == item || shapes_add(arena, &others, members[k]));
            }
            struct tolerance_pair pair = {i % 2 ? COLLIDE_INSIDE : COLLIDE_OVERLAPS, members[item],
                                          shape_group(arena, others.items, others.count), &tree};
            int64_t fresh = shape_least_tolerance(pair.a, pair.b, pair.relation, FAR, arena);
            boundary_tree_leave_out(&tree, item);
            if (fresh != 0) {
                assert_int_equal(tolerance_least(&pair, FAR, arena), fresh);
                measured++;
            }
        }
        arena_free(&kept);
        arena_rewind(arena, mark);
    }
    assert_true(measured > 500);
}

static void a_spent_tree_gives_no_amount_but_the_right_verdict(void **state)
{
    struct arena *arena = *state;
    const struct collide_shape *disc = parse_shape(arena, "circle:0,0,16");
    struct arena kept = {0};
    struct boundary_tree tree;
    boundary_tree_init(&tree, &kept, &disc, 1, BOX_ALL);
    tree.corners_made = BOUNDARY_MOST_CORNERS + 1;
    struct tolerance_pair pair = {COLLIDE_OVERLAPS, parse_shape(arena, "point:0,0"), disc, &tree};
    assert_int_equal(tolerance_least(&pair, FAR, arena), TOLERANCE_TOO_HARD);
    assert_true(tolerant_relate(&pair, 11313 * THOUSANDTH, arena));
    assert_false(tolerant_relate(&pair, 11314 * THOUSANDTH, arena));
    arena_free(&kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(amounts_are_those_of_the_definition),
        cmocka_unit_test(the_amount_just_forgives),
        cmocka_unit_test(a_shared_tree_gives_what_a_fresh_one_does),
        cmocka_unit_test(a_spent_tree_gives_no_amount_but_the_right_verdict),
    };
    return cmocka_run_group_tests(tests, arena_set_up, arena_tear_down);
}
