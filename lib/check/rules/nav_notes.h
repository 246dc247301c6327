/* What the kinds that walk say of their agent, and of the starts and landings that it cannot use.
 */
#pragma once

#include "check/message.h"
#include "check/rules/link.h"
#include "check/rules/nav_settings.h"
#include "nav/settle.h"

/* The agent as messages name it: `a walker`, or `a body of 16 x 24 that avoids class=lava`. */
const char *nav_rule_describe_agent(struct check *check);

/* As in `door 3 at 8,8, which leads to 40,8`, in a message about the item `ref`. */
const char *nav_rule_describe_hop(struct check *check, item_ref ref, const struct link_hop *hop);

/* Tells the run how many starts were usable in a space that needed one. With `settle` or
 * `unreachable`, a rule that has none in the whole run makes the check incomplete. */
void nav_rule_count_starts(struct check *check, size_t usable);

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
