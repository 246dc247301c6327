/* The half of the kind `valid` that finds an id used twice in a file. */
#pragma once

#include "check/rule.h"

/* Runs on a map, as one file may hold several spaces. Sorts the ids, in O(n log n). */
bool check_unique_ids(struct check *check, struct collide_error *err);
