#include "report/common.h"

#include <string.h>

#include "base/escape.h"

static size_t count_unchecked(const struct outcome *outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < outcome->map_count; i++) {
        count += outcome->maps[i].error != NULL;
    }
    return count;
}

bool outcome_is_whole(const struct outcome *outcome)
{
    return outcome->errors.count == 0 && count_unchecked(outcome) == 0;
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
    size_t unchecked = count_unchecked(outcome);
    size_t checked = outcome->map_count - unchecked;
    if (!outcome_is_whole(outcome)) {
        fputs("check incomplete: ", out);
    }
    write_counts(out, outcome);
    fprintf(out, " in %zu map%s", checked, plural(checked));
    if (unchecked > 0) {
        fprintf(out, "; %zu map%s could not be checked", unchecked, plural(unchecked));
    }
    if (outcome->baselined > 0) {
        fprintf(out, "; %zu in the baseline", outcome->baselined);
    }
    if (outcome->stale > 0) {
        fprintf(out, "; %zu stale baseline entr%s", outcome->stale,
                outcome->stale == 1 ? "y" : "ies");
    }
}

void write_finding_facts(FILE *out, const struct finding *finding)
{
    fputs("\"level\":", out);
    escape_json(out, finding->level);
    fputs(",\"ids\":[", out);
    for (size_t i = 0; i < finding->item_count; i++) {
        fputs(i ? "," : "", out);
        if (finding->items[i].id_is_number) {
            fputs(finding->items[i].id, out);
        } else {
            escape_json(out, finding->items[i].id);
        }
    }
    fputs("],\"point\":", out);
    if (finding->has_point) {
        fprintf(out, "[%s,%s]", fixed_text(finding->point.x).text,
                fixed_text(finding->point.y).text);
    } else {
        fputs("null", out);
    }
    fprintf(out, ",\"amount\":%s", finding->has_amount ? fixed_text(finding->amount).text : "null");
}

char *repository_path(struct arena *arena, const char *path)
{
    char *tidy = arena_strdup(arena, path);
    if (!tidy) {
        return NULL;
    }
    char *start = tidy + (*path == '/');
    char *end = start;
    size_t names = 0; /* the steps kept so far that a ".." can take back */
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && names > 0) {
            do {
                end--;
            } while (end > start && *end != '/');
            names--;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memcpy(end, path, length);
            end += length;
            names += !up;
        }
    }
    *end = '\0';
    return tidy;
}
