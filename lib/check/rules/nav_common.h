/* What the kinds that walk share. All is allocated in the check's scratch. */
#pragma once

#include "check/message.h"
#include "check/rules/link.h"
#include "check/rules/nav_settings.h"
#include "nav/settle.h"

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

/* The agent as messages name it: `a walker`, or `a body of 16 x 24 that avoids class=lava`. */
const char *nav_rule_describe_agent(struct check *check);

/* As in `door 3 at 8,8, which leads to 40,8`, in a message about the item `ref`. */
const char *nav_rule_describe_hop(struct check *check, item_ref ref, const struct link_hop *hop);

/* Tells the run how many starts were usable in a space that needed one. */
void nav_rule_count_starts(struct check *check, size_t usable);

/* Tells the run that no agent set out in this space. */
void nav_rule_count_skipped(struct check *check);

/* Reports, as a note, why no agent sets out from an item. */
bool nav_rule_note_empty(struct check *check, const ref_array *starts, struct collide_error *err);
bool nav_rule_note_stuck(struct check *check, item_ref ref, const struct nav_start *start,
                         struct collide_error *err);

/* Reports, as a note, each hop at whose landing the agent does not fit. */
bool nav_rule_note_landings(struct check *check, const link_hop_array *hops,
                            const struct nav_start *landings, struct collide_error *err);

/* Reports each start and landing that is of no use. `origins` has the starts, then the landings. */
bool nav_rule_note_origins(struct check *check, const ref_array *starts, const link_hop_array *hops,
                           const struct nav_start *origins, struct collide_error *err);
