/* Tries a drafted rule on the maps. It holds the findings of only one map at a time. */
#pragma once

#include "check/finding.h"

/* Set the first group of fields and zero the rest. */
struct rule_trial {
    const struct map *maps;
    size_t map_count;
    size_t most_findings; /* it stops once there are more */

    /* If set, it is called with the first item of each finding that has one. */
    void (*visit)(void *context, const struct item *item);
    void *context;

    size_t findings; /* notes too */
};

/* `sets` and `rule` are the members of their JSON objects. Tells whether the rule can be applied to
 * every map, and has no more findings than allowed. Sets the arena's `failed` when memory runs
 * out. */
bool rule_trial_run(struct rule_trial *trial, const char *sets, const char *rule,
                    struct arena *arena);
