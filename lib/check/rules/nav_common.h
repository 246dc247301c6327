/* What the kinds `sealed` and `reachable` share. All is allocated in the check's scratch. */
#pragma once

#include "check/message.h"
#include "check/rule_reader.h"
#include "nav/settle.h"

struct nav_settings {
    vec2 body; /* its width and height, both above 0; else zero */
    bool settles;
    const struct selector *from; /* NULL for `sealed` */
};

/* The parse() of a kind whose settings are nav_settings. */
bool nav_rule_parse(struct rule_reader *reader, void *out);

static inline const struct nav_settings *nav_rule_settings(const struct check *check)
{
    return check->rule->settings;
}

/* The items of a selection in file order: those that have a shape, and those whose shape is empty.
 */
struct nav_refs {
    ref_array shaped, empty;
};

bool nav_rule_list(struct check *check, const struct selection *selection, struct nav_refs *out);

/* Makes the problem whose items are `refs`. The items of the rule's `from` are no walls. Fails when
 * memory runs out, or past a limit on walls. */
bool nav_rule_problem(struct check *check, const ref_array *refs, struct nav_problem *problem,
                      struct collide_error *err);

/* The agent as messages name it: `a walker`, or `a body of 16 x 24`. */
const char *nav_rule_describe_agent(struct check *check);

/* Tells the run of a start, or with false of the lack of one, if the rule has `settle`. */
void nav_rule_count_start(struct check *check, bool usable);

/* Reports, as a note, why no agent sets out from an item. */
bool nav_rule_note_empty(struct check *check, const ref_array *starts, struct collide_error *err);
bool nav_rule_note_stuck(struct check *check, item_ref ref, const struct nav_start *start,
                         struct collide_error *err);
