/* Turns a rule that walks, and its space, into a nav_problem. All is in the check's scratch. */
#pragma once

#include "check/rules/link.h"
#include "check/rules/nav_settings.h"
#include "map/search.h"

/* The items of a selection in file order: those that have a shape, and those whose shape is empty.
 */
struct nav_refs {
    ref_array shaped, empty;
};

bool nav_rule_list(struct check *check, const struct selection *selection, struct nav_refs *out);

/* Appends the box of each item. False when memory runs out. */
bool nav_rule_boxes(struct check *check, const ref_array *refs, box_array *out);

/* Makes the problem whose first items are `refs`, which are in file order, and appends its hops to
 * an empty list. The items of the rule's `from` are no walls. Fails when memory runs out, past a
 * limit on walls, or when the links cannot be followed. */
bool nav_rule_problem(struct check *check, const ref_array *refs, struct nav_problem *problem,
                      link_hop_array *hops, struct collide_error *err);

/* Fails past a limit on walls. A cell takes 4 bytes in the map and hundreds as a shape, so cells
 * are counted first. */
bool nav_rule_check_cells(struct check *check, const struct selection *walls,
                          struct collide_error *err);
