/* collide check: rules on many maps, and a report. */
#include "cmd_check.h"

#include <stdatomic.h>
#include <string.h>

#include "against.h"
#include "base/parallel.h"
#include "check/run.h"
#include "report/common.h"
#include "report/findings.h"

struct run {
    struct options *options;
    struct unmatched *unmatched;
    struct ruleset rules;
    struct baseline baseline;
    job_array jobs;
    atomic_size_t done;
    struct outcome outcome;
};

static void keep_text(struct job *job, string_array *list, const char *text)
{
    const char *copy = arena_strdup(&job->keep, text);
    (void)(copy && ARRAY_PUSH_IN(&job->keep, list, copy));
}

/* Copies what is still needed once the map is freed. */
static void keep_names(struct job *job)
{
    const struct map *map = &job->map;
    for (size_t i = 0; i < map->warnings.count; i++) {
        keep_text(job, &job->warnings, map->warnings.items[i]);
    }
    for (size_t s = 0; !job->operand.selector && s < map->spaces.count; s++) {
        const struct space *space = map->spaces.items[s];
        for (size_t i = 0; i < space->levels.count; i++) {
            keep_text(job, &job->whole_files, space->levels.items[i]->file);
        }
    }
}

/* A world whose patterns match no file must not pass, any more than a folder without a map. */
static bool has_levels(const struct map *map, struct collide_error *err)
{
    for (size_t s = 0; s < map->spaces.count; s++) {
        if (map->spaces.items[s]->levels.count > 0) {
            return true;
        }
    }
    return error_set(err, "%s: holds no map to check", map->file);
}

static void check_job(void *context, size_t position, size_t worker)
{
    (void)worker;
    struct run *run = context;
    struct job *job = &run->jobs.items[position];
    const struct load_options how = {
        .guard = &run->options->guard,
        .origin = job->origin,
        .threads = run->jobs.count == 1 ? options_threads(run->options) : 1,
    };
    if (!job->error) {
        struct collide_error err;
        bool ok = operand_load(&job->operand, &how, run->unmatched, &job->map, &err) &&
                  has_levels(&job->map, &err) &&
                  check_map(&run->rules, &job->map, &job->keep, &job->findings, &err);
        keep_names(job);
        job->error_code = ok ? COLLIDE_OK : err.status;
        job->error = ok ? NULL : arena_strdup(&job->keep, err.message);
        if (job->keep.failed) {
            job->error = "out of memory";
            job->findings.count = 0;
        }
    }
    if (job->error || run->options->format != FORMAT_HTML) {
        map_free(&job->map);
    }
    progress_show(atomic_fetch_add(&run->done, 1) + 1, run->jobs.count, "maps");
}

/* Prints what went wrong with the maps, and tells whether all were checked. */
static bool all_checked(const struct run *run)
{
    bool whole = true;
    for (size_t i = 0; i < run->jobs.count; i++) {
        const struct job *job = &run->jobs.items[i];
        for (size_t k = 0; k < job->warnings.count; k++) {
            print_error("%s", job->warnings.items[k]);
        }
        if (job->error) {
            print_error("%s", job->error);
            whole = false;
        }
    }
    return whole;
}

/* Prints the selectors that matched nothing, and makes errors of the outcome of them. */
static bool note_unmatched(struct run *run, struct collide_error *err)
{
    struct arena *arena = &run->options->arena;
    string_array errors = {0};
    if (!operand_all_matched(run->options, run->unmatched)) {
        struct collide_error complaint;
        for (size_t next = 0; unmatched_next(run->unmatched, &next, &complaint);) {
            const char *copy = arena_strdup(arena, complaint.message);
            if (!copy || !ARRAY_PUSH_IN(arena, &errors, copy)) {
                return error_memory(err);
            }
        }
    }
    run->outcome.errors = (struct names){errors.items, errors.count};
    return true;
}

static bool list_subjects(const struct ruleset *rules, struct arena *arena, struct selector *out,
                          struct collide_error *err)
{
    for (size_t i = 0; i < rules->rules.count; i++) {
        const struct rule *rule = &rules->rules.items[i];
        if ((!rule->selects_by_default && !selector_join(out, rule->select, arena)) ||
            (rule->against && !selector_join(out, rule->against, arena))) {
            return error_memory(err);
        }
    }
    return selector_add(out, arena, "kind!=cell", NULL, err);
}

static bool finish_outcome(struct run *run, struct collide_error *err)
{
    struct arena *arena = &run->options->arena;
    struct outcome *outcome = &run->outcome;
    size_t rule_count = run->rules.rules.count;
    const struct rule_info **rules = ARENA_NEW(arena, const struct rule_info *, rule_count);
    struct checked_map *maps = ARENA_NEW(arena, struct checked_map, run->jobs.count);
    if (!rules || !maps) {
        return error_memory(err);
    }
    for (size_t i = 0; i < rule_count; i++) {
        rules[i] = &run->rules.rules.items[i].info;
    }
    for (size_t i = 0; i < run->jobs.count; i++) {
        const struct job *job = &run->jobs.items[i];
        const char *file = strcmp(job->operand.path, "-") == 0 ? "stdin" : job->operand.path;
        maps[i] =
            (struct checked_map){file, job->error, job->map.file ? &job->map : NULL, job->findings};
        for (size_t k = 0; k < job->findings.count; k++) {
            outcome->counts[job->findings.items[k].severity]++;
        }
    }
    outcome->rules = rules;
    outcome->rule_count = rule_count;
    outcome->maps = maps;
    outcome->map_count = run->jobs.count;
    outcome->strict = option_given(run->options, OPTION_STRICT);
    return list_subjects(&run->rules, arena, &outcome->subjects, err);
}

static bool write_report(const struct run *run, struct output *out, struct collide_error *err)
{
    const struct outcome *outcome = &run->outcome;
    if (option_given(run->options, OPTION_COUNT)) {
        const size_t *counts = outcome->counts;
        fprintf(out->stream, "%zu\n",
                counts[SEVERITY_NOTE] + counts[SEVERITY_WARNING] + counts[SEVERITY_ERROR]);
        return true;
    }
    switch (run->options->format) {
    case FORMAT_JSON:
        report_json(out->stream, outcome);
        return true;
    case FORMAT_SARIF:
        return report_sarif(out->stream, outcome, err);
    case FORMAT_JUNIT:
        return report_junit(out->stream, outcome, err);
    case FORMAT_GITHUB:
        return report_github(out->stream, outcome, err);
    case FORMAT_HTML:
        return report_html(out->stream, outcome, err);
    default:
        report_text(out->stream, outcome, out->color);
        return true;
    }
}

/* The report of an incomplete check is kept, unless it would take the place of an input. A world
 * that fails early never opens its later maps, so the name alone is reason enough. */
static bool may_keep_report(const struct run *run)
{
    for (size_t i = 0; i < run->jobs.count; i++) {
        if (run->jobs.items[i].error_code == ERROR_INPUT_IS_OUTPUT) {
            return false;
        }
    }
    const char *path = run->options->value[OPTION_OUTPUT];
    return !path || run->options->guard.count == 0 || !looks_like_map(path);
}

static bool check_all(struct run *run, struct output *out, struct collide_error *err)
{
    struct options *options = run->options;
    if (!choose_rules(options, &run->rules, err) ||
        !ruleset_watch(&run->rules, run->unmatched, err) ||
        !prepare_baselines(options, &run->baseline, err) ||
        !search_maps(options, run->unmatched, &run->jobs, err)) {
        return false;
    }
    parallel_for(options_threads(options), run->jobs.count, check_job, run);
    progress_clear();

    /* What a selector would have matched in an unreadable map is not known. */
    bool whole = all_checked(run);
    if (whole && !note_unmatched(run, err)) {
        return false;
    }
    whole = whole && run->outcome.errors.count == 0;
    if (!apply_baselines(options, &run->baseline, &run->rules, run->jobs, whole, &run->outcome,
                         err) ||
        !finish_outcome(run, err) || !write_report(run, out, err)) {
        return false;
    }
    out->whole = whole || may_keep_report(run);
    return true;
}

static enum status run_check(struct options *options, struct output *out)
{
    struct run run = {.options = options, .unmatched = unmatched_new()};
    struct collide_error err;
    bool ok = run.unmatched || error_memory(&err);
    if (ok) {
        ok = option_given(options, OPTION_INIT)
                 ? write_starter(options, run.unmatched, out->stream, &err)
                 : check_all(&run, out, &err);
    }
    if (!ok) {
        print_error("%s", err.message);
    }
    enum status status = !ok || !outcome_is_whole(&run.outcome) ? STATUS_ERROR
                         : outcome_passes(&run.outcome)         ? STATUS_YES
                                                                : STATUS_NO;
    for (size_t i = 0; i < run.jobs.count; i++) {
        map_free(&run.jobs.items[i].map);
        free(run.jobs.items[i].findings.items);
        arena_free(&run.jobs.items[i].keep);
    }
    baseline_free(&run.baseline);
    unmatched_free(run.unmatched);
    ruleset_free(&run.rules);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "MAP|FOLDER...",
    .summary = "check maps against rules; for CI",
    .examples =
        "  collide check levels/\n"
        "  collide check --init levels/\n"
        "  collide check --select class=spawn --never overlaps --against layer=Walls cave.tmx\n"
        "  collide check --rules rules.json --format html -o report.html levels/\n"
        "  collide check --write-baseline known.json levels/\n"
        "  collide check --baseline known.json levels/\n",
    .details =
        "The rules are those of the command line, else of --rules, else of the nearest\n"
        ".collide.json at or above the working folder, else the built-in checks: valid,\n"
        "duplicates, gaps and off-map. See collide-rules(5).\n"
        "\n"
        "Exit status: 0 without an error-level finding, 1 with one (or with a warning under\n"
        "--strict), 2 if the check is incomplete: a bad rule, an unreadable map, or a selector\n"
        "that matches nothing.\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_AGAINST) | OPTION_BIT(OPTION_NEVER) |
               OPTION_BIT(OPTION_ALWAYS) | OPTION_BIT(OPTION_MARGIN) |
               OPTION_BIT(OPTION_TOLERANCE) | OPTION_BIT(OPTION_RULES) | OPTION_BIT(OPTION_INIT) |
               OPTION_BIT(OPTION_STRICT) | OPTION_BIT(OPTION_BASELINE) |
               OPTION_BIT(OPTION_WRITE_BASELINE) | OPTION_BIT(OPTION_ALLOW_UNMATCHED) |
               OPTION_BIT(OPTION_COUNT) | OPTION_BIT(OPTION_JSON),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_SARIF) |
               FORMAT_BIT(FORMAT_JUNIT) | FORMAT_BIT(FORMAT_GITHUB) | FORMAT_BIT(FORMAT_HTML),
    .run = run_check,
};
