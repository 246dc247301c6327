/* Writes the report of a check, also of one that could not begin. */
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "check.h"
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
        fprintf(out->stream, "%zu\n",
                counts[SEVERITY_NOTE] + counts[SEVERITY_WARNING] + counts[SEVERITY_ERROR]);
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

/* Is the file, given by its real path, the one that the operand names, or within its folder? */
static bool operand_covers(const char *operand, const char *file, bool counts_folder)
{
    char named[PATH_MAX];
    char real[PATH_MAX];
    snprintf(named, sizeof named, "%s", operand);
    const char *hash = selector_split(named);
    if (hash) {
        named[hash - named] = '\0';
    }
    if (!realpath(named, real) || !text_starts_with(file, real)) {
        return false;
    }
    char next = file[strlen(real)];
    return next == '\0' || (next == '/' && counts_folder);
}

/* The run stopped before it opened its inputs, and without rules a map of the user's own format
 * cannot be told by its looks. So any file among the maps is spared, unless it lies in the working
 * folder itself, where reports usually go. */
static bool may_be_input(const struct options *options, const char *path)
{
    static const enum option_id inputs[] = {OPTION_RULES, OPTION_BASELINE, OPTION_WRITE_BASELINE,
                                            OPTION_JQ};
    char real[PATH_MAX];
    struct stat info;
    if (!realpath(path, real) || stat(real, &info) != 0 || info.st_size == 0) {
        return false;
    }
    bool may_be = looks_like_map(path) || path_has_extension(path, "jq") ||
                  text_equal(path_base(real), RULES_FILE);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        const char *input = options->value[inputs[i]];
        may_be = may_be || (input && path_same_file(input, path));
    }
    bool is_here = path_same_file(path_base(real), real);
    for (size_t i = 0; i < options->operands.count; i++) {
        may_be = may_be || operand_covers(options->operands.items[i], real, !is_here);
    }
    const string_array *against = &options->values[OPTION_AGAINST];
    for (size_t i = 0; i < against->count; i++) {
        may_be = may_be || operand_covers(against->items[i], real, false);
    }
    return may_be;
}

void report_fault(const struct options *options, const struct collide_error *fault,
                  struct output *out)
{
    /* Every line of JSON is a finding, and text on standard output would only repeat the message.
     */
    bool has_place =
        options->format != FORMAT_JSON && (options->format != FORMAT_TEXT || is_filed(out));
    if (fault->status != COLLIDE_BAD_INPUT || wants_only_counts(options) || !has_place) {
        return;
    }
    if (is_filed(out) && may_be_input(options, out->target)) {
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
