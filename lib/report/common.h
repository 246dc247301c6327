/* The verdict of a check, and the line of totals in which the reports state it. */
#pragma once

#include <stdio.h>

#include "check/finding.h"

static inline const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static inline bool finding_fails(const struct outcome *outcome, enum severity severity)
{
    return severity == SEVERITY_ERROR || (severity == SEVERITY_WARNING && outcome->strict);
}

/* Was every map checked, with no error of the run? */
bool outcome_is_whole(const struct outcome *outcome);

/* Is it whole, and without a finding that fails? */
bool outcome_passes(const struct outcome *outcome);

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
