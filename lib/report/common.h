/* What the reports of a check say in common. */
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

/* The members "level", "ids", "point" and "amount" of a JSON object. */
void write_finding_facts(FILE *out, const struct finding *finding);

/* The path as a repository lists it: without empty, "." and "NAME/.." steps. NULL without memory.
 */
char *repository_path(struct arena *arena, const char *path);
