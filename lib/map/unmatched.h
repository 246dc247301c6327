/* Notices a selector that matches nothing in a whole run, and gathers the values that do exist.
 * Threads may count maps at once; the outcome does not depend on their order. */
#pragma once

#include "map/selector.h"

struct census;

/* NULL when memory runs out. */
struct census *census_new(void);

/* Accepts NULL. */
void census_free(struct census *census);

/* Each clause of the selector must match something. Watch all before counting any. `place` (or
 * NULL) begins the message; it and the selector must outlive the census. */
bool census_watch(struct census *census, const struct selector *selector, const char *place,
                  struct collide_error *err);

/* The same for the selector of FILE#SELECTOR, which has to match in that one file. */
bool census_watch_alone(struct census *census, const struct selector *selector, const char *place,
                        struct collide_error *err);

/* These count for the selector `alone`, or with NULL for all that census_watch() was given. */
bool census_count_map(struct census *census, const struct map *map, const struct selector *alone,
                      struct collide_error *err);
bool census_count_item(struct census *census, const struct item *item, const struct selector *alone,
                       struct collide_error *err);

/* Steps through the clauses that matched nothing, from *position = 0. For each it returns true
 * and puts in `complaint` a message with the values that exist. */
bool census_next_unmatched(const struct census *census, size_t *position,
                           struct collide_error *complaint);
