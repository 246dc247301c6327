/* collide check: rules on many maps, and a report. */
#include "check.h"

#include "check/init/init.h"
#include "load/discover.h"
#include "report/common.h"

/* Runs the session, and prints what went wrong. */
static bool run_session(const struct options *options, struct session *session,
                        struct collide_error *err)
{
    session->load = options_load(options);
    session->context = options_context(options);
    session->against_unread = options->unread;
    if (!session_run(session, options->operands, err)) {
        return false;
    }
    progress_clear();
    print_errors(session->found.unread);
    for (size_t i = 0; i < session->found.maps.count; i++) {
        print_errors(session->results[i].level_errors);
        print_errors(session->results[i].warnings);
        if (session->results[i].error) {
            print_error("%s", session->results[i].error);
        }
    }
    print_errors(session->warnings);
    print_errors(session->errors);
    return true;
}

/* The report of an incomplete check is kept, unless it would take the place of an input. */
static bool may_keep_report(const struct options *options, const struct session *session)
{
    return !session_failed_with(session, ERROR_INPUT_IS_OUTPUT) && !output_may_be_map(options);
}

static bool check_all(struct options *options, struct session *session, struct baseline *old,
                      struct output *out, struct collide_error *err)
{
    session->rules = &options->rules;
    session->keeps_maps = options->format == FORMAT_HTML;
    if (!choose_rules(options, err) || !ruleset_watch(session->rules, session->unmatched, err) ||
        !prepare_baselines(options, old, err) || !run_session(options, session, err) ||
        !apply_baselines(options, session, old, err)) {
        report_fault(options, err, out);
        return false;
    }
    if (!session_finish(session, err) || !write_report(options, &session->outcome, out, err)) {
        return false;
    }
    out->whole = session_is_whole(session) || may_keep_report(options, session);
    return true;
}

/* Fails, with the file written, if some of the maps could not be read. */
static bool init(struct options *options, struct session *session, FILE *out,
                 struct collide_error *err)
{
    session->keeps_maps = true;
    if (!prepare_init(options, err) || !run_session(options, session, err)) {
        return false;
    }
    struct init_input input = {session->maps,       session->found.maps.count,
                               options->operands,   session->context.filter.typed,
                               session->found.maps, options->value[OPTION_JQ]};
    size_t levels = init_count_levels(&input);
    bool is_whole = session_is_whole(session);
    if ((levels == 0 && !is_whole) || session->errors.count > 0 ||
        session_failed_with(session, COLLIDE_NO_MEMORY)) {
        return error_set(err, RULES_FILE ": not written");
    }
    struct init_result result;
    if (!init_draft_rules(&input, &options->arena, &result, err) ||
        !create_rules_file(result.text, err)) {
        return false;
    }
    fprintf(out, "wrote " RULES_FILE " from %zu map%s\n%s\n", levels, plural(levels),
            result.summary);
    return is_whole ||
           error_set(err, RULES_FILE ": written without the maps named above; a check is "
                                     "incomplete until they are mended, or are in its \"exclude\"");
}

static enum status run_check(struct options *options, struct output *out)
{
    struct session session = {
        .unmatched = unmatched_new(),
        .strict = option_given(options, OPTION_STRICT),
        .allows_unmatched = option_given(options, OPTION_ALLOW_UNMATCHED),
        .progress = progress_show_maps,
    };
    struct baseline old = {0};
    struct collide_error err;
    bool ok = session.unmatched || error_memory(&err);
    if (ok && option_given(options, OPTION_INIT)) {
        ok = init(options, &session, out->stream, &err);
    } else if (ok) {
        ok = check_all(options, &session, &old, out, &err);
    }
    enum status status = STATUS_ERROR;
    if (!ok) {
        print_error("%s", err.message);
    } else if (outcome_is_whole(&session.outcome)) {
        status = outcome_passes(&session.outcome) ? STATUS_YES : STATUS_NO;
    }
    unmatched_free(session.unmatched);
    session_free(&session);
    baseline_free(&old);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "MAP...",
    .summary = "check maps against rules; for CI",
    .examples = "  collide check levels/\n"
                "  collide check --init levels/\n"
                "  collide check -s class=spawn --never overlaps -a layer=Walls cave.tmx\n"
                "  collide check --rules rules.json --format html -o report.html levels/\n"
                "  collide check --write-baseline known.json levels/\n"
                "  collide check --baseline known.json levels/\n",
    .details = "The rules are those of the command line, else of --rules, else of the nearest\n"
               ".collide.json at or above the working folder, else the built-in checks: valid,\n"
               "duplicates, gaps and off-map; for Godot, valid, missing-tile and stuck.\n"
               "--enable adds dangling or degenerate. See collide-rules(5).\n"
               "\n"
               "Exit status: 0 without an error-level finding, 1 with one (or with a warning\n"
               "under --strict), 2 if the check is incomplete: a bad rule, an unreadable map, or\n"
               "a selector that matches nothing.\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_AGAINST) | OPTION_BIT(OPTION_NEVER) |
               OPTION_BIT(OPTION_ALWAYS) | OPTION_BIT(OPTION_MARGIN) |
               OPTION_BIT(OPTION_TOLERANCE) | OPTIONS_OF_FOLDERS | OPTION_BIT(OPTION_ENABLE) |
               OPTION_BIT(OPTION_ONLY) | OPTION_BIT(OPTION_SKIP) | OPTION_BIT(OPTION_SUMMARY) |
               OPTION_BIT(OPTION_INIT) | OPTION_BIT(OPTION_STRICT) | OPTION_BIT(OPTION_BASELINE) |
               OPTION_BIT(OPTION_WRITE_BASELINE) | OPTION_BIT(OPTION_ALLOW_UNMATCHED) |
               OPTION_BIT(OPTION_COUNT) | OPTION_BIT(OPTION_JSON),
    .option_help = {[OPTION_MARGIN] = "grow each selected item by the radius D",
                    [OPTION_SELECT] = "the items of --never or --always; may be repeated",
                    [OPTION_SUMMARY] = "print only counts, by rule"},
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_SARIF) |
               FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_GITHUB) | FORMAT_BIT(FORMAT_GITLAB) |
               FORMAT_BIT(FORMAT_HTML),
    .reads_rules = true,
    .brings_relation = true,
    .run = run_check,
};
