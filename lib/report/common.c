#include "report/common.h"

static void write_counts(FILE *out, const struct outcome *outcome)
{
    const char *joint = "";
    for (size_t severity = SEVERITY_COUNT; severity-- > 0;) {
        size_t count = outcome->counts[severity];
        if (count > 0) {
            fprintf(out, "%s%zu %s%s", joint, count, severity_names[severity], plural(count));
            joint = ", ";
        }
    }
    if (!*joint) {
        fputs(outcome->baselined > 0 ? "no new findings" : "no findings", out);
    }
}

void write_summary(FILE *out, const struct outcome *outcome)
{
    size_t unchecked = outcome_count_unchecked(outcome) - outcome->unchecked_levels;
    size_t maps = outcome->checked_maps;
    size_t levels = outcome->checked_levels;
    if (!outcome_is_whole(outcome)) {
        fputs("check incomplete: ", out);
    }
    write_counts(out, outcome);
    if (maps > 0 || levels == 0) {
        fprintf(out, " in %zu map%s", maps, plural(maps));
    }
    if (levels > 0) {
        fprintf(out, " %s %zu level%s", maps > 0 ? "and" : "in", levels, plural(levels));
    }
    if (unchecked > 0) {
        fprintf(out, "; %zu map%s could not be checked", unchecked, plural(unchecked));
    }
    if (outcome->unchecked_levels > 0) {
        fprintf(out, "; %zu level%s could not be checked", outcome->unchecked_levels,
                plural(outcome->unchecked_levels));
    }
    if (outcome->baselined > 0) {
        fprintf(out, "; %zu in the baseline", outcome->baselined);
    }
    if (outcome->stale > 0) {
        fprintf(out, "; %zu stale baseline entr%s", outcome->stale,
                outcome->stale == 1 ? "y" : "ies");
    }
    if (outcome->skipped_spaces > 0) {
        fprintf(out, "; walking rules skipped %zu space%s", outcome->skipped_spaces,
                plural(outcome->skipped_spaces));
    }
    size_t scenes = outcome->scenes_passed_over;
    if (scenes > 0) {
        fprintf(out, "; passed over %zu scene or GeoJSON file%s (--include takes %s)", scenes,
                plural(scenes), scenes == 1 ? "it" : "them");
    }
}

bool run_failure_next(const struct outcome *outcome, struct run_failure *failure)
{
    const struct names *errors = &outcome->errors;
    for (size_t i = failure->position; i < errors->count + outcome->map_count; i++) {
        if (i < errors->count) {
            *failure = (struct run_failure){"check incomplete", errors->list[i], NULL, i + 1};
            return true;
        }
        const struct checked_map *map = &outcome->maps[i - errors->count];
        if (map->error) {
            *failure = (struct run_failure){"map not checked", map->error, map->file, i + 1};
            return true;
        }
    }
    return false;
}
