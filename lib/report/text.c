/* Findings as text for a terminal or a log, a line each, in the manner of a compiler. */
#include "report/findings.h"

#include "report/ci_escape.h"
#include "report/common.h"

#define BOLD "\033[1m"
#define FAINT "\033[2m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[1;36m"
#define RESET "\033[0m"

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
    escape_log(out, finding->file);
    fprintf(out, ":%zu: ", finding->line);
    paint(out, color, styles[finding->severity]);
    fprintf(out, "%s:", severity_names[finding->severity]);
    paint(out, color, RESET);
    putc(' ', out);
    escape_log(out, finding->message);
    putc(' ', out);
    paint(out, color, FAINT);
    putc('[', out);
    escape_log(out, finding->rule->name);
    putc(']', out);
    paint(out, color, RESET);
    putc('\n', out);
    if (finding->rule->help) {
        fputs("    help: ", out);
        escape_log(out, finding->rule->help);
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
