/* The outcome of a run, which is all that a report needs, and whether it passes. */
#pragma once

#include "check/finding.h"

/* One operand of a run, one map found in a folder, or a level of either that could not be read. */
struct checked_map {
    const char *file;
    const char *error;      /* why it could not be checked; else NULL */
    const struct map *map;  /* kept only for a report that draws it; else NULL */
    finding_array findings; /* in file order; those in the baseline are left out */
    size_t baselined;       /* those, which follow the others in `findings.items` */
};

struct rule_count {
    size_t findings, files;
    const char *last_file;
};

struct outcome {
    const struct rule_info *const *rules;
    size_t rule_count;
    struct selector subjects; /* all items but cells, and the cells that a rule names */
    const struct checked_map *maps;
    size_t map_count;
    struct names errors;           /* of the run as a whole, such as a selector without a match */
    size_t counts[SEVERITY_COUNT]; /* of the findings above */
    struct rule_count (*by_rule)[SEVERITY_COUNT]; /* the same, for each of `rules` */
    size_t checked_maps, checked_levels; /* a world counts as its maps, a project as its levels */
    size_t unchecked_levels;   /* how many of the errors among `maps` are those of LDtk levels */
    size_t skipped_spaces;     /* by walking rules, once for each rule */
    size_t scenes_passed_over; /* by a folder search */
    size_t baselined;          /* findings that the baseline forgave */
    size_t stale;              /* entries of the baseline that were not found again */
    const char *rules_file, *baseline_file; /* as `errors` spell them; each may be NULL */
    bool strict;                            /* warnings fail the run too */
};

static inline bool finding_fails(const struct outcome *outcome, enum severity severity)
{
    return severity == SEVERITY_ERROR || (severity == SEVERITY_WARNING && outcome->strict);
}

/* Was every map checked, with no error of the run? */
bool outcome_is_whole(const struct outcome *outcome);

/* Is it whole, and without a finding that fails? */
bool outcome_passes(const struct outcome *outcome);

size_t outcome_count_unchecked(const struct outcome *outcome);
