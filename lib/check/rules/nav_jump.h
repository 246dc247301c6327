/* What the kinds that take "jump" share. */
#pragma once

#include "check/rules/nav_notes.h"
#include "check/rules/nav_problem.h"
#include "nav/jump/walk.h"

/* It must stay where it is. */
struct nav_jump {
    struct jump_problem problem;
    struct jump_walk walk;
};

/* Sets the walker down at the starts, with `items` as those of its problem, and appends its hops to
 * an empty list. Notes the starts and landings that are of no use. `out` is zeroed, and either way
 * the caller calls jump_walk_free(). */
bool nav_jump_begin(struct check *check, const ref_array *starts, const ref_array *items,
                    link_hop_array *hops, struct nav_jump *out, struct collide_error *err);
