/* Finds how far an item is from keeping a `never` or `always` rule, by doubling a search radius. */
#include "check/rules/relation.h"
#include "relate/distance.h"
#include "relate/tolerance.h"

/* The search for an amount looks at ever more of the map. It gives up past these, so that an item
 * deep in a vast wall costs no more than any other. Among slanted or round shapes it takes a
 * hundred times as long as the verdict, so only the first findings get it. */
enum {
    WIDEST_IN_CELLS = 32,
    MOST_PARTS = 4096,
    MOST_SLANTED = 2000
};

/* A whole number of thousandths, since an amount that is rounded up may be the radius itself. */
static int64_t first_radius(struct relation_test *test)
{
    const int64_t thousandth = COLLIDE_UNIT / 1000;
    int64_t size = box_longer_side(test->shape->box);
    int64_t cell = test->cell_size;
    int64_t radius = cell ? cell / 2 : size ? size / 4 : COLLIDE_UNIT;
    radius = max64(radius, 2 * question_radius(test->question) + 1);
    return min64((radius + thousandth - 1) / thousandth * thousandth, FIXED_MAX);
}

/* Twice the radius, or 0 when it is no use to look farther. */
static int64_t next_radius(struct relation_test *test, int64_t radius)
{
    bool enough = box_is_empty(test->against_box) || radius == FIXED_MAX ||
                  radius > box_longer_side(box_join(test->against_box, test->shape->box)) ||
                  (test->cell_size && radius / test->cell_size >= WIDEST_IN_CELLS) ||
                  test->check->scratch->failed;
    return enough ? 0 : min64(2 * radius, FIXED_MAX);
}

static bool is_axis_aligned(const struct collide_shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if (!part->is_box && (part->core != CORE_POINT || part->has_round)) {
            return false;
        }
    }
    return true;
}

static bool is_affordable(struct relation_test *test, const struct collide_shape *near,
                          bool *slanted)
{
    if (!near) {
        return true;
    }
    if (shape_part_count(near) > MOST_PARTS && !relation_is_one_shape(test->check)) {
        return false;
    }
    *slanted = *slanted || !is_axis_aligned(test->shape) || !is_axis_aligned(near);
    return !*slanted || test->slanted < MOST_SLANTED;
}

void relation_find_tolerance(struct relation_test *test)
{
    struct arena *scratch = test->check->scratch;
    enum collide_relation relation = test->question->relation;
    bool slanted = false;
    int64_t radius = is_affordable(test, test->near, &slanted) ? first_radius(test) : 0;
    while (radius > 0 && !test->violation.has_amount) {
        struct arena_mark mark = arena_mark(scratch);
        const struct collide_shape *near = relation_union(test, radius);
        bool affordable = is_affordable(test, near, &slanted);
        if (affordable && near && !shape_is_empty(near)) {
            int64_t least = shape_least_tolerance(test->shape, near, relation, radius, scratch);
            test->violation.has_amount = least >= 0;
            test->violation.amount = max64(least, 0);
        }
        radius = affordable ? next_radius(test, radius) : 0;
        arena_rewind(scratch, mark);
    }
    if (slanted) {
        test->slanted++;
    }
}

void relation_find_distance(struct relation_test *test)
{
    struct arena *scratch = test->check->scratch;
    for (int64_t radius = first_radius(test); radius > 0 && !test->violation.has_amount;) {
        struct arena_mark mark = arena_mark(scratch);
        const struct collide_shape *near = relation_union_near(test, radius);
        int64_t next = next_radius(test, radius);
        if (near && !shape_is_empty(near)) {
            struct closest_points nearest = shape_closest_points(test->shape, near);
            if (nearest.distance <= radius) {
                test->violation.has_amount = true;
                test->violation.amount = nearest.distance;
                test->violation.point = nearest.on_a;
            } else if (radius < FIXED_MAX) {
                next = min64(nearest.distance, FIXED_MAX); /* nothing nearer lies beyond that */
            }
        }
        radius = next;
        arena_rewind(scratch, mark);
    }
}
