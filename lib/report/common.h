/* What the reports of a check say alike: the totals, and what left it incomplete. */
#pragma once

#include <stdio.h>

#include "base/text.h"
#include "check/outcome.h"

/* The totals on one line, without a newline. It holds no text of the user's. */
void write_summary(FILE *out, const struct outcome *outcome);

/* Something that left the check incomplete. */
struct run_failure {
    const char *title, *message;
    const char *file; /* the map, rules or baseline at fault; NULL if it is none of them */
    size_t line;      /* in that file; 0 if the message gives none */
    size_t position;
};

/* Steps from a zeroed struct through the errors of the run, and then those of its maps. */
bool run_failure_next(const struct outcome *outcome, struct run_failure *failure);

/* The message of each, on a line of its own. */
void write_failures(FILE *out, const struct outcome *outcome);
