/* Findings as the workflow commands that GitHub Actions turns into annotations. */
#include "report/findings.h"

#include "base/escape.h"
#include "report/common.h"
#include "report/related.h"
#include "report/repository_path.h"

#define SPECIAL_IN_MESSAGE "%\r\n"
#define SPECIAL_IN_PROPERTY "%\r\n:,"

/* Writes an annotation but for the end of its line. file may be NULL, and line 0. */
static void annotate(FILE *out, enum severity severity, const char *file, size_t line,
                     const char *title, const char *message)
{
    fprintf(out, "::%s ", severity == SEVERITY_NOTE ? "notice" : severity_names[severity]);
    if (file) {
        fputs("file=", out);
        escape_percent(out, file, SPECIAL_IN_PROPERTY);
        putc(',', out);
    }
    if (line > 0) {
        fprintf(out, "line=%zu,", line);
    }
    fputs("title=", out);
    escape_percent(out, title, SPECIAL_IN_PROPERTY);
    fputs("::", out);
    escape_percent(out, message, SPECIAL_IN_MESSAGE);
}

/* A line of the message, and no annotation of its own: GitHub shows only the first few of those. */
static void put_related(FILE *out, const struct related_place *place,
                        struct repository_paths *paths)
{
    fputs("%0Arelated place: ", out);
    escape_percent(out, repository_path(paths, place->file), SPECIAL_IN_MESSAGE);
    fputs(related_suffix(place).text, out);
}

bool report_github(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    /* GitHub shows only the first few annotations, so what spoils the whole run comes first. */
    struct repository_paths paths = {0};
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        const char *file = failure.file ? repository_path(&paths, failure.file) : NULL;
        annotate(out, SEVERITY_ERROR, file, failure.line, failure.title, failure.message);
        putc('\n', out);
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        for (size_t i = 0; i < outcome->maps[m].findings.count; i++) {
            const struct finding *finding = &outcome->maps[m].findings.items[i];
            annotate(out, finding->severity, repository_path(&paths, finding->file), finding->line,
                     finding->rule->name, finding->message);
            if (finding->related) {
                put_related(out, finding->related, &paths);
            }
            if (finding->rule->help) {
                fputs("%0A", out);
                escape_percent(out, finding->rule->help, SPECIAL_IN_MESSAGE);
            }
            putc('\n', out);
        }
    }
    write_summary(out, outcome);
    putc('\n', out);
    return arena_finish(&paths.arena, err);
}
