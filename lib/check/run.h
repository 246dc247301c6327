/* Runs rules on a map. Any number of threads may do so at once. */
#pragma once

#include "check/ruleset.h"

/* Fills an empty array, on the heap, with the findings in file order. They refer to the rules and
 * to `keep`. When a rule cannot be applied it gives none, and err says file, rule and cause. */
bool check_map(const struct ruleset *rules, const struct map *map, struct arena *keep,
               finding_array *findings, struct collide_error *err);
