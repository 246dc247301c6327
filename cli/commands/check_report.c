/* Writes the report of a check, also of one that could not begin. */
#include "check.h"
#include "load/named_inputs.h"
#include "report/common.h"
#include "report/findings.h"

/* Tells the report of the files, other than maps, in which a fault can lie. */
static void name_settings(const struct options *options, struct outcome *outcome)
{
    outcome->rules_file = options->rules.path ? options->rules.path : options->value[OPTION_RULES];
    outcome->baseline_file = options->value[OPTION_BASELINE];
}

/* Does the report go to a file, and so away from the messages on standard error? */
static bool is_filed(const struct output *out)
{
    return out->draft != NULL;
}

static bool wants_only_counts(const struct options *options)
{
    return option_given(options, OPTION_COUNT) || option_given(options, OPTION_SUMMARY);
}

static void write_counts(const struct options *options, const struct outcome *outcome,
                         struct output *out)
{
    if (option_given(options, OPTION_COUNT)) {
        const size_t *counts = outcome->counts;
        size_t total = counts[SEVERITY_NOTE] + counts[SEVERITY_WARNING] + counts[SEVERITY_ERROR];
        if (outcome->checked_maps > 0 || outcome->checked_levels > 0 || outcome_is_whole(outcome)) {
            fprintf(out->stream, "%zu\n", total); /* with nothing read, 0 would read as a pass */
        }
        return;
    }
    report_rule_counts(out->stream, outcome, options->format == FORMAT_JSON);
    if (options->format == FORMAT_TEXT) {
        report_totals(out->stream, outcome, out->color);
    }
}

bool write_report(const struct options *options, struct outcome *outcome, struct output *out,
                  struct collide_error *err)
{
    name_settings(options, outcome);
    if (wants_only_counts(options)) {
        write_counts(options, outcome, out);
        return true;
    }
    switch (options->format) {
    case FORMAT_JSON:
        report_json(out->stream, outcome);
        return true;
    case FORMAT_SARIF:
        return report_sarif(out->stream, outcome, err);
    case FORMAT_JUNIT:
        return report_junit(out->stream, outcome, err);
    case FORMAT_GITHUB:
        return report_github(out->stream, outcome, err);
    case FORMAT_GITLAB:
        return report_gitlab(out->stream, outcome, err);
    case FORMAT_HTML:
        return report_html(out->stream, outcome, err);
    default:
        if (is_filed(out)) {
            write_failures(out->stream, outcome);
        }
        report_text(out->stream, outcome, out->color);
        return true;
    }
}

static bool may_replace_input(const struct options *options, const char *path)
{
    const char *settings[] = {options->value[OPTION_RULES], options->value[OPTION_BASELINE],
                              options->value[OPTION_WRITE_BASELINE], options->value[OPTION_JQ]};
    const struct named_inputs inputs = {
        options->operands, options->values[OPTION_AGAINST], {settings, COUNT_OF(settings)}};
    return may_be_input(&inputs, path);
}

void report_fault(const struct options *options, const struct collide_error *fault,
                  struct output *out)
{
    /* Every line of JSON is a finding, and text on standard output would repeat the message. */
    bool has_place =
        options->format != FORMAT_JSON && (options->format != FORMAT_TEXT || is_filed(out));
    if (fault->status != COLLIDE_BAD_INPUT || wants_only_counts(options) || !has_place) {
        return;
    }
    if (is_filed(out) && may_replace_input(options, out->target)) {
        return;
    }
    const char *message = fault->message;
    struct outcome outcome = {.errors = {&message, 1}};
    struct collide_error err;
    out->whole = write_report(options, &outcome, out, &err);
    if (!out->whole) {
        print_error("%s", err.message);
    }
}
