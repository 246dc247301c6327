/* SARIF 2.1.0, with a rule or a result a line. */
#include "report/findings.h"

#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "report/common.h"

#define SCHEMA "https://json.schemastore.org/sarif-2.1.0.json"

struct sarif {
    FILE *out;
    struct arena scratch;
    bool list_begun;
};

static void begin_list(struct sarif *sarif, const char *key)
{
    fprintf(sarif->out, "\"%s\":[", key);
    sarif->list_begun = false;
}

static void begin_entry(struct sarif *sarif)
{
    fputs(sarif->list_begun ? ",\n{" : "\n{", sarif->out);
    sarif->list_begun = true;
}

/* In a message, {0} is a placeholder and [text](place) a link. */
static void put_message(struct sarif *sarif, const char *key, const char *text)
{
    struct arena_mark mark = arena_mark(&sarif->scratch);
    char *inert = ARENA_NEW(&sarif->scratch, char, 2 * strlen(text) + 1);
    for (char *to = inert; to && *text; text++) {
        *to++ = *text;
        if (*text == '{' || *text == '}') {
            *to++ = *text;
        } else if (text_starts_with(text, "](")) {
            *to++ = '\\';
        }
    }
    fprintf(sarif->out, ",\"%s\":{\"text\":", key);
    escape_json(sarif->out, inert);
    putc('}', sarif->out);
    arena_rewind(&sarif->scratch, mark);
}

static void put_uri(FILE *out, const char *path)
{
    fputs(*path == '/' ? "\"file://" : "\"", out);
    for (; *path; path++) {
        if (is_letter(*path) || is_digit(*path) || strchr("/-._~", *path)) {
            putc(*path, out);
        } else {
            fprintf(out, "%%%02X", (unsigned char)*path);
        }
    }
    putc('"', out);
}

static void put_location(struct sarif *sarif, const char *file, size_t line)
{
    struct arena_mark mark = arena_mark(&sarif->scratch);
    const char *path = repository_path(&sarif->scratch, file);
    fputs(",\"locations\":[{\"physicalLocation\":{\"artifactLocation\":{\"uri\":", sarif->out);
    put_uri(sarif->out, path ? path : "");
    putc('}', sarif->out);
    if (line > 0) {
        fprintf(sarif->out, ",\"region\":{\"startLine\":%zu}", line);
    }
    fputs("}}]", sarif->out);
    arena_rewind(&sarif->scratch, mark);
}

static void put_rule(struct sarif *sarif, const struct rule_info *rule)
{
    begin_entry(sarif);
    fputs("\"id\":", sarif->out);
    escape_json(sarif->out, rule->name);
    put_message(sarif, "shortDescription", rule->description);
    put_message(sarif, "fullDescription", rule->description);
    put_message(sarif, "help", rule->help && *rule->help ? rule->help : rule->description);
    fprintf(sarif->out, ",\"defaultConfiguration\":{\"level\":\"%s\"}}",
            severity_names[rule->severity]);
}

static void put_notification(struct sarif *sarif, const char *message, const char *file)
{
    begin_entry(sarif);
    fputs("\"level\":\"error\"", sarif->out);
    put_message(sarif, "message", message);
    if (file) {
        put_location(sarif, file, 0);
    }
    putc('}', sarif->out);
}

static void put_invocation(struct sarif *sarif, const struct outcome *outcome)
{
    fprintf(sarif->out, "\"invocations\":[{\"executionSuccessful\":%s,",
            outcome_is_whole(outcome) ? "true" : "false");
    begin_list(sarif, "toolExecutionNotifications");
    for (size_t i = 0; i < outcome->errors.count; i++) {
        put_notification(sarif, outcome->errors.list[i], NULL);
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        if (outcome->maps[m].error) {
            put_notification(sarif, outcome->maps[m].error, outcome->maps[m].file);
        }
    }
    fputs("]}],\n", sarif->out);
}

static void put_result(struct sarif *sarif, const struct finding *finding)
{
    begin_entry(sarif);
    fputs("\"ruleId\":", sarif->out);
    escape_json(sarif->out, finding->rule->name);
    fprintf(sarif->out, ",\"level\":\"%s\"", severity_names[finding->severity]);
    put_message(sarif, "message", finding->message);
    put_location(sarif, finding->file, finding->line);
    fputs(",\"properties\":{", sarif->out);
    write_finding_facts(sarif->out, finding);
    fputs("}}", sarif->out);
}

bool report_sarif(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    struct sarif sarif = {.out = out};
    fputs("{\"$schema\":\"" SCHEMA "\",\"version\":\"2.1.0\",\"runs\":[{\n"
          "\"tool\":{\"driver\":{\"name\":\"collide\",\"version\":\"" COLLIDE_VERSION "\",",
          out);
    begin_list(&sarif, "rules");
    for (size_t i = 0; i < outcome->rule_count; i++) {
        put_rule(&sarif, outcome->rules[i]);
    }
    fputs("]}},\n", out);
    put_invocation(&sarif, outcome);
    /* The standard demands this even of a run that gives no columns. */
    fputs("\"columnKind\":\"unicodeCodePoints\",", out);
    begin_list(&sarif, "results");
    for (size_t m = 0; m < outcome->map_count; m++) {
        const finding_array *findings = &outcome->maps[m].findings;
        for (size_t i = 0; i < findings->count; i++) {
            put_result(&sarif, &findings->items[i]);
        }
    }
    fputs("]}]}\n", out);
    bool failed = sarif.scratch.failed;
    arena_free(&sarif.scratch);
    return !failed || error_memory(err);
}
