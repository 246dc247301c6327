/* How many findings each rule has. */
#include "base/escape.h"
#include "report/common.h"
#include "report/findings.h"

static void write_count(FILE *out, const struct rule_info *rule, size_t severity,
                        struct rule_count count, bool json)
{
    if (json) {
        struct json_writer line = json_begin_line(out);
        json_put_string(&line, "rule", rule->name);
        json_put_string(&line, "severity", severity_names[severity]);
        json_put_count(&line, "count", count.findings);
        json_put_count(&line, "files", count.files);
        json_end_line(&line);
        return;
    }
    char noun[16];
    snprintf(noun, sizeof noun, "%s%s", severity_names[severity], plural(count.findings));
    fprintf(out, "%7zu %-9s", count.findings, noun);
    escape_plain(out, rule->name);
    fprintf(out, ", in %zu file%s\n", count.files, plural(count.files));
}

void report_rule_counts(FILE *out, const struct outcome *outcome, bool json)
{
    for (size_t severity = SEVERITY_COUNT; severity-- > 0;) {
        for (size_t r = 0; r < outcome->rule_count; r++) {
            if (outcome->by_rule[r][severity].findings > 0) {
                write_count(out, outcome->rules[r], severity, outcome->by_rule[r][severity], json);
            }
        }
    }
}
