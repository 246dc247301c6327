/* Notices a selector that matches nothing in a whole run, and gathers the values that do exist.
 * Threads may count maps at once; the outcome does not depend on their order. */
#pragma once

#include "map/selector.h"

struct unmatched;

/* NULL when memory runs out. */
struct unmatched *unmatched_new(void);

/* Accepts NULL. */
void unmatched_free(struct unmatched *unmatched);

/* Each clause of the selector must match something. Watch all before counting any. `place` (or
 * NULL) begins the message; it and the selector must outlive the tracker. */
bool unmatched_watch(struct unmatched *unmatched, const struct selector *selector,
                     const char *place, struct collide_error *err);

/* The same for the selector of FILE#SELECTOR, which has to match in that one file. */
bool unmatched_watch_alone(struct unmatched *unmatched, const struct selector *selector,
                           const char *place, struct collide_error *err);

/* For a selector that may match nothing. Like any that is watched, it is reported if it has a key
 * of Godot scenes and all items of the run are of other formats. */
bool unmatched_watch_keys(struct unmatched *unmatched, const struct selector *selector,
                          const char *place, struct collide_error *err);

/* These count for the selector `alone`, or with NULL for all that unmatched_watch() was given. */
bool unmatched_count_map(struct unmatched *unmatched, const struct map *map,
                         const struct selector *alone, struct collide_error *err);
bool unmatched_count_item(struct unmatched *unmatched, const struct item *item,
                          const struct selector *alone, struct collide_error *err);

/* Steps through the clauses that matched nothing, from *position = 0. For each it returns true
 * and puts in `message` a message with the values that exist. */
bool unmatched_next(const struct unmatched *unmatched, size_t *position,
                    struct collide_error *message);
