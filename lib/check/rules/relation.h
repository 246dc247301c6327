/* What the three files of the kinds `never` and `always` share: relation.c gives the verdict,
 * relation_amount.c searches for amounts, and relation_explain.c words the findings. */
#pragma once

#include "check/message.h"
#include "map/nearest.h"
#include "relate/boundary_tree.h"

/* One rule in one space, and the item being tested. */
struct relation_test {
    struct check *check;
    const struct question *question;
    struct item_finder finder; /* of the items of `against` */
    box2 against_box;          /* round all of `against`; exact only for `contains` */
    int64_t cell_size;         /* the shortest step between its cells; 0 without cells */
    struct boundary_tree tree; /* of all of `against`; zeroed until a tolerance needs it */
    struct arena tree_arena;

    item_ref ref;
    const struct collide_shape *shape;
    const struct collide_shape *near; /* as much of the union as decides the question, or NULL */
    struct violation violation;
};

/* The union of all that can come within `radius` of the item. NULL when memory runs out. */
const struct collide_shape *relation_union_near(struct relation_test *test, int64_t radius);

/* Adds the rule's shapes from other files to a union of its items. NULL gives NULL, as does a lack
 * of memory. */
const struct collide_shape *relation_with_outside(const struct check *check,
                                                  const struct collide_shape *items,
                                                  struct arena *arena);

/* As much of the union as decides the question for the item grown by `radius`. NULL when the item
 * is too small to contain it, or memory runs out. */
const struct collide_shape *relation_union(struct relation_test *test, int64_t radius);

/* How far round the item a search for an amount, or for its point, looks first. */
int64_t relation_first_radius(const struct relation_test *test);

/* Does the relation hold under the question's tolerance, which is positive? `near` is not empty. */
bool relation_holds_with_tolerance(struct relation_test *test);

/* Sets the violation's amount to the least tolerance that would forgive it, if one is found. */
void relation_find_tolerance(struct relation_test *test);

/* Reports the item, for which the relation holds but must not, or the reverse. */
bool relation_report(struct relation_test *test, bool holds, struct collide_error *err);
