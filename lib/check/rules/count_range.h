/* The settings "min" and "max" of the kinds that count something. */
#pragma once

#include "check/rule_reader.h"

struct count_range {
    size_t least, most; /* 0 and SIZE_MAX when absent */
};

/* The parse() of a kind whose settings are a count_range. */
bool count_range_parse(struct rule_reader *reader, void *settings);

static inline bool count_range_holds(const struct count_range *range, size_t count)
{
    return count >= range->least && count <= range->most;
}

/* As in `exactly 1`, `at least 2` or `1 to 3`. Empty when memory runs out. */
const char *count_range_describe(const struct count_range *range, struct arena *arena);
