/* The tolerances of a `never` or `always` rule: whether the rule's own forgives an item, and the
 * least one that would. Among cells and rects only the item's surroundings are looked at, in a
 * window that doubles. All else goes by one tree of the whole union, which the items share. */
#include "check/rules/relation.h"
#include "relate/tolerance.h"

enum {
    WIDEST_IN_CELLS = 32,     /* past this, the cells of a window cost more than the tree */
    MOST_CELLS = 1024 * 1024, /* in the tree */
    MOST_CORNERS_KEPT = 500000
};

/* A whole number of thousandths, since an amount that is rounded up may be the radius itself. */
int64_t relation_first_radius(const struct relation_test *test)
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

/* The shapes of a union without cells, by the number of their entry, and then the others. */
static shape_array list_entries(const struct check *check, struct arena *arena)
{
    const struct selection *against = &check->against;
    size_t count = check->space->entries.count;
    shape_array shapes = {0};
    shapes.items = arena_zeroed(arena, count + 2, sizeof *shapes.items);
    if (!shapes.items) {
        return shapes;
    }
    for (size_t i = 0; i < against->entries.count; i++) {
        shapes.items[against->entries.items[i]] = selection_entry(against, i)->shape;
    }
    shapes.items[count] = check->rule->against.selector->bounds ? check->space->bounds : NULL;
    shapes.items[count + 1] = check->outside;
    shapes.count = count + 2;
    return shapes;
}

/* A union with cells, as one shape. */
static shape_array list_cells(const struct check *check, struct arena *arena)
{
    const struct collide_shape *items =
        selection_union(&check->against, check->against.box, NO_ITEM, arena);
    shape_array shapes = {0};
    shapes_add(arena, &shapes, relation_with_outside(check, items, arena));
    return shapes;
}

/* The tree of the whole union but for the item. Gives NULL when memory runs out. */
static struct boundary_tree *whole_union(struct relation_test *test)
{
    struct check *check = test->check;
    struct boundary_tree *tree = &test->tree;
    if (!tree->arena || tree->corners_made > MOST_CORNERS_KEPT) {
        struct arena *arena = &test->tree_arena;
        arena_reset(arena);
        shape_array shapes =
            test->cell_size ? list_cells(check, arena) : list_entries(check, arena);
        boundary_tree_init(tree, arena, shapes.items, shapes.count, BOX_ALL);
    }
    if (tree->arena->failed) {
        check->scratch->failed = true;
        return NULL;
    }
    boundary_tree_leave_out(tree, test->cell_size ? BOUNDARY_NO_SHAPE : (size_t)(test->ref >> 32));
    return tree;
}

static struct tolerance_pair pair_with(struct relation_test *test, const struct collide_shape *near)
{
    return (struct tolerance_pair){test->question->relation, test->shape, near,
                                   test->cell_size ? NULL : whole_union(test)};
}

bool relation_holds_with_tolerance(struct relation_test *test)
{
    struct tolerance_pair pair = pair_with(test, test->near);
    return tolerant_relate(&pair, test->question->tolerance, test->check->scratch);
}

/* The least tolerance for an item that is far from the edge of a union with cells. Rows of cells
 * are merged in the tree, so the item cannot be left out of it. */
static int64_t least_among_all_cells(struct relation_test *test)
{
    struct check *check = test->check;
    double cell = (double)test->cell_size;
    if (box_is_empty(check->against.box) ||
        box_area(check->against.box) > (double)MOST_CELLS * cell * cell ||
        selection_has(&check->against, test->ref, check->scratch)) {
        return TOLERANCE_TOO_HARD;
    }
    struct boundary_tree *tree = whole_union(test);
    if (!tree || shape_is_empty(tree->shapes[0])) {
        return TOLERANCE_TOO_HARD;
    }
    struct tolerance_pair pair = {test->question->relation, test->shape, tree->shapes[0], tree};
    return tolerance_least(&pair, FIXED_MAX, check->scratch);
}

void relation_find_tolerance(struct relation_test *test)
{
    struct arena *scratch = test->check->scratch;
    int64_t least = TOLERANCE_TOO_GREAT;
    int64_t radius = relation_first_radius(test);
    for (; radius > 0 && least == TOLERANCE_TOO_GREAT; radius = next_radius(test, radius)) {
        struct arena_mark mark = arena_mark(scratch);
        const struct collide_shape *near = relation_union(test, radius);
        if (near && !shape_is_empty(near)) {
            struct tolerance_pair pair = pair_with(test, near);
            least = tolerance_least(&pair, radius, scratch);
        }
        arena_rewind(scratch, mark);
    }
    if (least == TOLERANCE_TOO_GREAT && test->cell_size) {
        least = least_among_all_cells(test);
    }
    test->violation.has_amount = least > 0;
    test->violation.amount = max64(least, 0);
}
