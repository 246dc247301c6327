#include "report/common.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/text.h"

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

/* Places the failure in the file, if its message begins with "FILE:" as error_at() writes it. */
static void locate(struct run_failure *failure, const char *file)
{
    if (!file || !text_starts_with(failure->message, file)) {
        return;
    }
    const char *rest = failure->message + strlen(file);
    if (*rest == ':') {
        failure->file = file;
        failure->line = is_digit(rest[1]) ? strtoul(rest + 1, NULL, 10) : 0;
    }
}

bool run_failure_next(const struct outcome *outcome, struct run_failure *failure)
{
    const struct names *errors = &outcome->errors;
    for (size_t i = failure->position; i < errors->count + outcome->map_count; i++) {
        if (i < errors->count) {
            *failure = (struct run_failure){"check incomplete", errors->list[i], .position = i + 1};
            locate(failure, outcome->rules_file);
            locate(failure, outcome->baseline_file);
            return true;
        }
        const struct checked_map *map = &outcome->maps[i - errors->count];
        if (map->error) {
            *failure =
                (struct run_failure){"map not checked", map->error, map->file, .position = i + 1};
            locate(failure, map->file);
            return true;
        }
    }
    return false;
}

void write_failures(FILE *out, const struct outcome *outcome)
{
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        escape_leading_path(out, failure.message);
        putc('\n', out);
    }
}
