/* Finds the pairs of items that are in a relation. */
#pragma once

#include "map/selection.h"
#include "relate/relate.h"

/* a has the relation to b. */
struct pair {
    item_ref a, b;
};

typedef ARRAY(struct pair) pair_array;

/* Both selections are indexed, and may be the same. Within one space no item is paired with itself,
 * and two that are in the relation either way round are paired once, the earlier one first. */
struct pair_search {
    const struct selection *first, *second;
    const struct question *question;
    size_t threads; /* the most to use; a small search uses one */
};

/* Counts the pairs, and unless `out` is NULL gives them in file order; the caller frees its items.
 * Fails only when memory runs out. */
bool pairs_find(const struct pair_search *search, pair_array *out, size_t *count,
                struct collide_error *err);
