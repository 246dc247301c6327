/* What the kinds `reachable` and `unreachable` share: the walk from the starts to the targets. */
#pragma once

#include "check/rules/nav_common.h"
#include "nav/reachability.h"

#define NAV_TARGET_KEYS RULE_KEYS("body", "settle", "within", "every", "via", "avoid")

struct nav_targets {
    struct nav_refs starts, targets;
    link_hop_array hops;
    struct reachability
        reachability; /* zeroed unless there is a target, and a start with a shape */
};

/* Walks from the items of `from`, into a zeroed struct, and notes the starts and landings that are
 * of no use. */
bool nav_targets_explore(struct check *check, bool wants_routes, struct nav_targets *out,
                         struct collide_error *err);

/* Is the target at that position among those with shapes reached? */
static inline bool nav_target_is_reached(const struct nav_targets *walk, size_t target)
{
    return walk->reachability.reached && walk->reachability.reached[target];
}

/* Reports, as a note, that the space has no usable start from which to look for the target. */
bool nav_target_note_unchecked(struct check *check, item_ref target, struct collide_error *err);

/* ` to within 8`, or nothing for a rule without `within`. */
const char *nav_targets_describe_within(struct check *check);

/* Completes "Items of SELECT must", after words such as `be within reach`. NULL without memory. */
const char *nav_targets_describe_demand(const struct rule *rule, const char *demand,
                                        struct arena *arena);
