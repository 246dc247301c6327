/* What several rule kinds share. */
#pragma once

#include "check/rule.h"

typedef bool item_test(struct check *check, item_ref ref, const struct item *item, void *context,
                       struct collide_error *err);

/* Calls the test for each selected item, in file order, until one fails. What a call allocates in
 * scratch is given back after it. */
bool check_each(struct check *check, item_test *test, void *context, struct collide_error *err);

/* Items that lie in one heap take time by the square of their number. A zeroed struct is ready. */
struct crowding {
    size_t items, neighbours;
};

/* Counts one more item with the shapes near it, and fails once it is plainly such a heap. */
bool crowding_add(struct crowding *crowding, struct check *check, item_ref ref, size_t neighbours,
                  struct collide_error *err);

/* Are they one layer as a designer sees it: of one level, with one name, in the same groups? */
bool same_layer(const struct layer *a, const struct layer *b);
