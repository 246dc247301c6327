/* GitLab's Code Quality report: a JSON array, with an issue a line. */
#include "report/findings.h"

#include "base/fnv.h"
#include "base/strbuf.h"
#include "check/fingerprint.h"
#include "report/common.h"
#include "report/related.h"
#include "report/repository_path.h"

struct gitlab_issue {
    const char *description, *check_name, *severity, *file;
    size_t line;
    uint64_t fingerprint;
};

static void put_issue(struct json_writer *json, struct gitlab_issue issue,
                      struct repository_paths *paths)
{
    const char *path = repository_relative_path(paths, issue.file);
    json->break_due = true;
    json_begin_object(json, NULL);
    json_put_string(json, "description", issue.description);
    json_put_string(json, "check_name", issue.check_name);
    json_put_string(json, "fingerprint", fingerprint_text(issue.fingerprint).text);
    json_put_string(json, "severity", issue.severity);
    json_begin_object(json, "location");
    json_put_string(json, "path", *path ? path : ".");
    json_begin_object(json, "lines");
    json_put_count(json, "begin", issue.line > 0 ? issue.line : 1);
    json_end(json, 3);
}

/* The format has no other way to say that a check is incomplete, and it must not look clean. */
static struct gitlab_issue issue_of_failure(const struct run_failure *failure)
{
    return (struct gitlab_issue){
        .description = failure->message,
        .check_name = failure->title,
        .severity = "blocker",
        .file = failure->file ? failure->file : ".",
        .line = failure->line,
        .fingerprint = fnv_text(fnv_text(FNV_START, failure->title), failure->message),
    };
}

static struct gitlab_issue issue_of_finding(const struct finding *finding,
                                            struct repository_paths *paths, struct arena *scratch)
{
    static const char *const severities[SEVERITY_COUNT] = {"info", "minor", "major"};
    struct strbuf description = {.arena = scratch};
    STRBUF_ADD(&description, finding->message);
    if (finding->related) {
        STRBUF_ADD(&description,
                   "; related place: ", repository_relative_path(paths, finding->related->file),
                   related_suffix(finding->related).text);
    }
    if (finding->rule->help) {
        STRBUF_ADD(&description, "; help: ", finding->rule->help);
    }
    return (struct gitlab_issue){
        .description = strbuf_text(&description),
        .check_name = finding->rule->name,
        .severity = severities[finding->severity],
        .file = finding->file,
        .line = finding->line,
        .fingerprint = finding->fingerprint,
    };
}

bool report_gitlab(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct arena scratch = {0};
    struct repository_paths paths = {0};
    struct json_writer json = {.out = out};
    json_begin_array(&json, NULL);
    for (struct run_failure failure = {0}; run_failure_next(outcome, &failure);) {
        put_issue(&json, issue_of_failure(&failure), &paths);
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        for (size_t i = 0; i < outcome->maps[m].findings.count; i++) {
            struct arena_mark mark = arena_mark(&scratch);
            const struct finding *finding = &outcome->maps[m].findings.items[i];
            put_issue(&json, issue_of_finding(finding, &paths, &scratch), &paths);
            arena_rewind(&scratch, mark);
        }
    }
    json_end_line(&json);
    bool has_paths = arena_finish(&paths.arena, err);
    return arena_finish(&scratch, err) && has_paths;
}
