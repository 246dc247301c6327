/* Findings as text for a terminal or a log, a line each, in the manner of a compiler. */
#include "report/findings.h"

#include "base/escape.h"
#include "report/common.h"
#include "report/terminal.h"

/* It begins as a finding's line does, so that an editor can jump to it. */
static void put_related(FILE *out, const struct related_place *place)
{
    escape_leading_path(out, place->file);
    fprintf(out, ":%zu: related place", place->line);
    if (place->has_point) {
        fprintf(out, ": %s,%s", fixed_text(place->point.x).text, fixed_text(place->point.y).text);
    }
    putc('\n', out);
}

static void put_finding(FILE *out, const struct finding *finding, bool color)
{
    static const char *const styles[SEVERITY_COUNT] = {CYAN, YELLOW, RED};
    terminal_begin_line(out, finding->file, finding->line, severity_names[finding->severity],
                        color ? styles[finding->severity] : NULL);
    escape_plain(out, finding->message);
    fputs(color ? " " FAINT "[" : " [", out);
    escape_plain(out, finding->rule->name);
    fputs(color ? "]" RESET "\n" : "]\n", out);
    if (finding->related) {
        put_related(out, finding->related);
    }
    if (finding->rule->help) {
        fputs("    help: ", out);
        escape_plain(out, finding->rule->help);
        putc('\n', out);
    }
}

void report_text(FILE *out, const struct outcome *outcome, bool color)
{
    for (size_t m = 0; m < outcome->map_count; m++) {
        for (size_t i = 0; i < outcome->maps[m].findings.count; i++) {
            put_finding(out, &outcome->maps[m].findings.items[i], color);
        }
    }
    report_rule_counts(out, outcome, false);
    report_totals(out, outcome, color);
}

void report_totals(FILE *out, const struct outcome *outcome, bool color)
{
    if (color) {
        const char *passing = outcome->counts[SEVERITY_WARNING] > 0 ? YELLOW : GREEN;
        fputs(outcome_passes(outcome) ? passing : RED, out);
    }
    write_summary(out, outcome);
    fputs(color ? RESET "\n" : "\n", out);
}
