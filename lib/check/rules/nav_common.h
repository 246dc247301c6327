/* What the kinds `sealed` and `reachable` share. All is allocated in the check's scratch. */
#pragma once

#include "check/rule.h"
#include "nav/free_space.h"

/* The items of a selection that have a shape, in file order, and those whose shape is empty. */
bool ways_list(struct check *check, const struct selection *selection, ref_array *refs,
               ref_array *empty);

/* Makes the plan whose items are `refs`. The items of the rule's `from` are no walls. */
bool ways_plan(struct check *check, const ref_array *refs, struct maze_plan *plan);

/* As in `a walker`, or `a body of 16 x 24`. */
const char *describe_walker(struct check *check);

/* Reports, as a note, why no walker sets out from an item. */
bool ways_note_empty(struct check *check, item_ref start, struct collide_error *err);
bool ways_note_stuck(struct check *check, item_ref start, bool in_wall, struct collide_error *err);
