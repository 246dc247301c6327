/* Runs rules on a map. Any number of threads may do so at once. */
#pragma once

#include "check/ruleset.h"

/* Fills an empty array, on the heap, with the findings in file order. They refer to the rules and
 * to `keep`. When a rule cannot be applied it gives none, and err says file, rule and cause. */
bool check_map(const struct ruleset *rules, const struct map *map, struct arena *keep,
               finding_array *findings, struct collide_error *err);

/* Where rules put what they have to say besides findings. See the same fields of struct check. */
struct check_remarks {
    string_array *warnings, *unread, *errors;
};

/* As check_map(), for one map of many. It adds to the run's tallies, and to the remarks, which live
 * in `keep`. */
bool check_map_in_run(const struct ruleset *rules, const struct check_run *run,
                      const struct map *map, struct arena *keep, finding_array *findings,
                      struct check_remarks remarks, struct collide_error *err);
