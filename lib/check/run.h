/* Runs rules on a map. Any number of threads may do so at once. */
#pragma once

#include "check/ruleset.h"

/* Fills an empty array, on the heap, with the findings in file order. They refer to the rules and
 * to `keep`. When a rule cannot be applied it gives none, and err says file, rule and cause. */
bool check_map(const struct ruleset *rules, const struct map *map, struct arena *keep,
               finding_array *findings, struct collide_error *err);

/* As check_map(), for one map of many. It adds to a tally for each rule, and to the warnings, which
 * live in `keep`. */
bool check_map_in_run(const struct ruleset *rules, struct rule_tally *tallies,
                      const struct map *map, struct arena *keep, finding_array *findings,
                      string_array *warnings, struct collide_error *err);
