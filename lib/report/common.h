/* What the reports of a check say alike: the totals, and what left it incomplete. */
#pragma once

#include <stdio.h>

#include "check/outcome.h"

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

/* The totals on one line, without a newline. It holds no text of the user's. */
void write_summary(FILE *out, const struct outcome *outcome);

/* Something that left the check incomplete. */
struct run_failure {
    const char *title, *message;
    const char *file; /* the map that could not be checked; NULL for an error of the whole run */
    size_t position;
};

/* Steps from a zeroed struct through the errors of the run, and then those of its maps. */
bool run_failure_next(const struct outcome *outcome, struct run_failure *failure);
