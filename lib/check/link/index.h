/* What one link rule needs of one map: its walls, and its possible targets by value.
 * An index is immutable once made, so threads may share it. */
#pragma once

#include "check/link/target.h"

/* An item of a map. These sort in file order. */
struct map_item_ref {
    size_t space;
    item_ref ref;
};

typedef ARRAY(struct map_item_ref) map_item_array;

/* For sorting and searching a map_item_array. */
int compare_map_items(const void *left, const void *right);

struct link_index {
    const struct map *map;
    struct space *spaces;         /* copies of the map's, which no MAP#SELECTOR narrows */
    struct selection *walls;      /* for each space, indexed; NULL without `against` */
    struct clause_index *clauses; /* for each of the target's */
};

/* `against` may be NULL, and the target may have no clauses. The map, the selector and the target
 * must outlive each use of the result, which lives in the arena. Gives NULL without memory. */
const struct link_index *link_index_make(struct arena *arena, const struct map *map,
                                         const struct link_target *target,
                                         const struct selector *against);

/* These two work in scratch, whose `failed` is set when memory runs out. */

/* The items that the query matches, in file order. */
map_item_array link_index_find(const struct link_index *index, const struct target_query *query,
                               struct arena *scratch);

/* For a query that matches nothing: the values that exist, as in "; name is one of: a, b". */
const char *link_index_explain(const struct link_index *index, const struct target_query *query,
                               struct arena *scratch);
