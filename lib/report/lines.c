/* The reports that take a line a finding: text, JSON Lines and GitHub's annotations. */
#include "report/findings.h"

#include <string.h>

#include "base/escape.h"
#include "base/text.h"
#include "report/common.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[1;36m"
#define RESET "\033[0m"

/* Writes one character as escape_plain() does, and gives the next. */
static const char *put_character(FILE *out, const char *text)
{
    char one[5] = "";
    uint32_t code;
    size_t length = utf8_next(text, &code);
    escape_plain(out, memcpy(one, text, length));
    return text + length;
}

/* CI runners obey "##[" and "##vso[" anywhere in a line of their log. */
static bool begins_log_command(const char *text)
{
    return text_starts_with(text, "##[") || text_starts_with(text, "##vso[");
}

static void put_logged(FILE *out, const char *text)
{
    if (!strstr(text, "##")) {
        escape_plain(out, text);
        return;
    }
    while (*text) {
        if (begins_log_command(text)) {
            fputs("\\x23", out);
            text++;
        }
        text = put_character(out, text);
    }
}

/* GitHub obeys a line that begins with "::", after white space of any script. */
static bool could_begin_command(const char *file)
{
    while (*file == ' ' || (unsigned char)*file >= 0x80) {
        file++;
    }
    return *file == ':';
}

static void paint(FILE *out, bool color, const char *style)
{
    if (color) {
        fputs(style, out);
    }
}

static void put_text_finding(FILE *out, const struct finding *finding, bool color)
{
    static const char *const styles[SEVERITY_COUNT] = {CYAN, YELLOW, RED};
    paint(out, color, BOLD);
    fputs(could_begin_command(finding->file) ? "./" : "", out);
    put_logged(out, finding->file);
    fprintf(out, ":%zu: ", finding->line);
    paint(out, color, styles[finding->severity]);
    fprintf(out, "%s:", severity_names[finding->severity]);
    paint(out, color, RESET);
    putc(' ', out);
    put_logged(out, finding->message);
    putc(' ', out);
    paint(out, color, FAINT);
    putc('[', out);
    put_logged(out, finding->rule->name);
    putc(']', out);
    paint(out, color, RESET);
    putc('\n', out);
    if (finding->rule->help) {
        fputs("    help: ", out);
        put_logged(out, finding->rule->help);
        putc('\n', out);
    }
}

void report_text(FILE *out, const struct outcome *outcome, bool color)
{
    for (size_t m = 0; m < outcome->map_count; m++) {
        const finding_array *findings = &outcome->maps[m].findings;
        for (size_t i = 0; i < findings->count; i++) {
            put_text_finding(out, &findings->items[i], color);
        }
    }
    const char *passing = outcome->counts[SEVERITY_WARNING] > 0 ? YELLOW : GREEN;
    paint(out, color, outcome_passes(outcome) ? passing : RED);
    write_summary(out, outcome);
    paint(out, color, RESET);
    putc('\n', out);
}

static void put_json_finding(FILE *out, const struct finding *finding)
{
    fputs("{\"file\":", out);
    escape_json(out, finding->file);
    fprintf(out, ",\"line\":%zu,\"rule\":", finding->line);
    escape_json(out, finding->rule->name);
    fprintf(out, ",\"severity\":\"%s\",\"message\":", severity_names[finding->severity]);
    escape_json(out, finding->message);
    putc(',', out);
    write_finding_facts(out, finding);
    fputs("}\n", out);
}

void report_json(FILE *out, const struct outcome *outcome)
{
    for (size_t m = 0; m < outcome->map_count; m++) {
        const finding_array *findings = &outcome->maps[m].findings;
        for (size_t i = 0; i < findings->count; i++) {
            put_json_finding(out, &findings->items[i]);
        }
    }
}

#define SPECIAL_IN_MESSAGE "%\r\n"
#define SPECIAL_IN_PROPERTY "%\r\n:,"

static void put_encoded(FILE *out, const char *text, const char *special)
{
    while (*text) {
        if (strchr(special, *text)) {
            fprintf(out, "%%%02X", (unsigned)*text++);
        } else {
            text = put_character(out, text);
        }
    }
}

/* Writes an annotation but for the end of its line. file may be NULL, and line 0. */
static void annotate(FILE *out, enum severity severity, const char *file, size_t line,
                     const char *title, const char *message)
{
    fprintf(out, "::%s ", severity == SEVERITY_NOTE ? "notice" : severity_names[severity]);
    if (file) {
        fputs("file=", out);
        put_encoded(out, file, SPECIAL_IN_PROPERTY);
        putc(',', out);
    }
    if (line > 0) {
        fprintf(out, "line=%zu,", line);
    }
    fputs("title=", out);
    put_encoded(out, title, SPECIAL_IN_PROPERTY);
    fputs("::", out);
    put_encoded(out, message, SPECIAL_IN_MESSAGE);
}

static void annotate_finding(FILE *out, const struct finding *finding, struct arena *scratch)
{
    annotate(out, finding->severity, repository_path(scratch, finding->file), finding->line,
             finding->rule->name, finding->message);
    if (finding->rule->help) {
        fputs("%0A", out);
        put_encoded(out, finding->rule->help, SPECIAL_IN_MESSAGE);
    }
    putc('\n', out);
}

bool report_github(FILE *out, const struct outcome *outcome, struct collide_error *err)
{
    /* GitHub shows only the first few annotations, so what spoils the whole run comes first. */
    struct arena scratch = {0};
    for (size_t i = 0; i < outcome->errors.count; i++) {
        annotate(out, SEVERITY_ERROR, NULL, 0, "check incomplete", outcome->errors.list[i]);
        putc('\n', out);
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        const struct checked_map *map = &outcome->maps[m];
        if (map->error) {
            const char *file = repository_path(&scratch, map->file);
            annotate(out, SEVERITY_ERROR, file, 0, "map not checked", map->error);
            putc('\n', out);
        }
    }
    for (size_t m = 0; m < outcome->map_count; m++) {
        const finding_array *findings = &outcome->maps[m].findings;
        for (size_t i = 0; i < findings->count; i++) {
            annotate_finding(out, &findings->items[i], &scratch);
        }
    }
    write_summary(out, outcome);
    putc('\n', out);
    bool failed = scratch.failed;
    arena_free(&scratch);
    return !failed || error_memory(err);
}
