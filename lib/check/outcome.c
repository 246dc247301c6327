#include "check/outcome.h"

size_t outcome_count_unchecked(const struct outcome *outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < outcome->map_count; i++) {
        count += outcome->maps[i].error != NULL;
    }
    return count;
}

bool outcome_is_whole(const struct outcome *outcome)
{
    return outcome->errors.count == 0 && outcome_count_unchecked(outcome) == 0;
}

bool outcome_passes(const struct outcome *outcome)
{
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        if (outcome->counts[severity] > 0 && finding_fails(outcome, severity)) {
            return false;
        }
    }
    return outcome_is_whole(outcome);
}
