/* What the kinds `reachable` and `unreachable` share: the walk from the starts to the targets. */
#pragma once

#include "check/rules/nav_jump.h"

#define NAV_TARGET_KEYS                                                                          \
    RULE_KEYS("body", "settle", "within", "every", "via", "avoid", "jump", "platforms", "climb", \
              "closed")

struct nav_targets {
    struct nav_refs starts, targets;
    link_hop_array hops;
    size_t usable; /* how many of the starts are good */

    /* One is set if there is a target, and a start with a shape. */
    struct reachability reachability;
    struct nav_jump jump;
    struct jump_verdict *verdicts; /* of that jump */
};

/* Walks from the items of `from`, into a zeroed struct, and notes the starts and landings that are
 * of no use. Either way the caller calls nav_targets_free(). */
bool nav_targets_explore(struct check *check, bool wants_routes, struct nav_targets *out,
                         struct collide_error *err);

static inline void nav_targets_free(struct nav_targets *walk)
{
    jump_walk_free(&walk->jump.walk);
}

/* Is the target at that position among those with shapes reached? */
bool nav_target_is_reached(const struct nav_targets *walk, size_t target);

/* The start from which it is not reached, or NO_START if that is so of all. */
uint32_t nav_target_failing_start(const struct nav_targets *walk, size_t target);

/* Describes the way to a target that is reached, if routes were wanted. Fails when memory runs out,
 * or past a limit. */
bool nav_target_trace(struct nav_targets *walk, size_t target, struct reach_route *out,
                      struct collide_error *err);

/* Reports, as a note, that the space has no usable start from which to look for the target. */
bool nav_target_note_unchecked(struct check *check, item_ref target, struct collide_error *err);

/* ` to within 8`, or nothing for a rule without `within`. */
const char *nav_targets_describe_within(struct check *check);

/* Completes "Items of SELECT must", after words such as `be within reach`. NULL without memory. */
const char *nav_targets_describe_demand(const struct rule *rule, const char *demand,
                                        struct arena *arena);
