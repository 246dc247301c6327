#include "options.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/text.h"
#include "command.h"
#include "command_line.h"
#include "format/number.h"
#include "load/convert/conversions.h"
#include "relate/distance.h"

static bool read_length(const struct options *options, enum option_id id, int64_t *out,
                        struct collide_error *err)
{
    double value;
    return !options->value[id] ||
           (number_parse(options->value[id], &value, err) &&
            fixed_length(value, "the length", out, err)) ||
           error_within(err, "--%s", option_specs[id].name);
}

static bool read_question(struct options *options, struct collide_error *err)
{
    static const enum option_id naming[] = {OPTION_RELATION, OPTION_NEVER, OPTION_ALWAYS};
    struct question *question = &options->question;
    bool named = false;
    for (size_t i = 0; i < COUNT_OF(naming); i++) {
        const char *name = options->value[naming[i]];
        if (name && !relation_parse(name, &question->relation, err)) {
            return false;
        }
        named |= name != NULL;
    }
    question->outline = option_given(options, OPTION_OUTLINE);
    bool settled = named || !options->command->brings_relation;
    return read_length(options, OPTION_MARGIN, &question->margin, err) &&
           read_length(options, OPTION_TOLERANCE, &question->tolerance, err) &&
           (!settled || question_check(question, err));
}

static bool read_nearest(struct options *options, struct collide_error *err)
{
    const char *text = options->value[OPTION_NEAREST];
    if (!text) {
        return true;
    }
    const char *end = text;
    uint32_t count;
    if (!number_scan_uint32(&end, &count) || *end || count == 0) {
        return error_set(err, "--nearest: expected a whole number from 1, found '%s'", text);
    }
    options->nearest = count;
    if (options->question.relation != COLLIDE_HITS || options->question.outline) {
        return error_set(err, "--nearest goes by distance, so not with --relation or --outline");
    }
    return !option_given(options, OPTION_INVERT) ||
           error_set(err, "--nearest does not go with --invert");
}

static bool read_format(struct options *options, struct collide_error *err)
{
    const char *names[FORMAT_TOTAL];
    size_t count = 0;
    for (int format = 0; format < FORMAT_TOTAL; format++) {
        if (options->command->formats & FORMAT_BIT(format)) {
            names[count++] = format_names[format];
        }
    }
    const char *name = options->value[OPTION_FORMAT];
    if (option_given(options, OPTION_JSON) && name && strcmp(name, "json") != 0) {
        return error_set(err, "--json does not go with --format %s", name);
    }
    name = option_given(options, OPTION_JSON) ? "json" : name;
    if (name && text_find(name, names, count) < 0) {
        return error_unknown(err, "format", name, names, count);
    }
    options->format = (enum format)(name ? text_find(name, format_names, FORMAT_TOTAL)
                                         : __builtin_ctz(options->command->formats));
    return true;
}

static bool check_summary(const struct options *options, struct collide_error *err)
{
    bool count = option_given(options, OPTION_COUNT);
    return !option_given(options, OPTION_SUMMARY) || (!count && options->format <= FORMAT_JSON) ||
           error_set(err, "--summary does not go with %s", count ? "--count" : "that --format");
}

static bool check_push_out(const struct options *options, struct collide_error *err)
{
    bool prints_push = options->format == FORMAT_JSON && !option_given(options, OPTION_COUNT);
    return !option_given(options, OPTION_PUSH_OUT) || prints_push ||
           error_set(err, "--push-out needs --json, without --count: only that prints the push");
}

static bool read_settings(struct options *options, struct collide_error *err)
{
    const struct option_spec *color = &option_specs[OPTION_COLOR];
    const char *when = options->value[OPTION_COLOR];
    if (when && text_find(when, color->choices, color->choice_count) < 0) {
        return error_unknown(err, "--color", when, color->choices, color->choice_count);
    }
    const char *threads = options->value[OPTION_THREADS];
    double count = 0;
    if (threads && !(number_parse(threads, &count, err) && count >= 1 && count <= MAX_THREADS &&
                     count == floor(count))) {
        return error_set(err, "--threads: expected a whole number from 1 to %d, found '%s'",
                         MAX_THREADS, threads);
    }
    options->threads = (size_t)count;
    return true;
}

static bool is_stdin(const char *word)
{
    return word && word[0] == '-' && (!word[1] || word[1] == '#');
}

static bool refuse_option(const struct command *command, enum option_id id,
                          struct collide_error *err)
{
    error_set(err, "%s does not take --%s", command->name, option_specs[id].name);
    if (id == OPTION_SELECT) {
        return error_append(err, "; for a part of a map, write FILE#SELECTOR");
    }
    if (id == OPTION_INCLUDE || id == OPTION_EXCLUDE) {
        return error_append(err, ", as it searches no folder");
    }
    return false;
}

static bool check_usage(const struct options *options, struct collide_error *err)
{
    const struct command *command = options->command;
    uint64_t foreign = options->given & ~(command->options | OPTIONS_EVERYWHERE);
    if (foreign) {
        return refuse_option(command, (enum option_id)__builtin_ctzll(foreign), err);
    }
    size_t count = options->operands.count;
    if (count < command->least_operands || count > command->most_operands) {
        return error_set(err, "%s takes %s, but got %zu operand%s%s", command->name,
                         command->operands, count, plural(count),
                         count > command->most_operands ? "; put quotes round one with spaces"
                                                        : "");
    }
    int readers = is_stdin(options->value[OPTION_RULES]) +
                  is_stdin(options->value[OPTION_BASELINE]) + is_stdin(options->value[OPTION_JQ]);
    for (size_t i = 0; i < count; i++) {
        readers += is_stdin(options->operands.items[i]);
    }
    for (size_t i = 0; i < options->values[OPTION_AGAINST].count; i++) {
        readers += is_stdin(options->values[OPTION_AGAINST].items[i]);
    }
    return readers < 2 || error_set(err, "standard input (-) can be read only once");
}

/* Standard output counts too: a stream that was added to it would read its own answers for ever. */
static void guard_file(struct file_guard *guard, const char *path)
{
    struct stat info;
    if (path && (strcmp(path, "-") ? stat(path, &info) : fstat(STDOUT_FILENO, &info)) == 0 &&
        S_ISREG(info.st_mode)) {
        guard->files[guard->count].device = info.st_dev;
        guard->files[guard->count++].inode = info.st_ino;
    }
}

bool options_parse(struct options *options, int argc, char **argv, struct collide_error *err)
{
    if (!command_line_read(options, argc, argv, err)) {
        return false;
    }
    if (option_given(options, OPTION_HELP) || option_given(options, OPTION_VERSION)) {
        return true;
    }
    if (!options->command) {
        return error_set(err, "expected a command, as in: collide test point:1,1 rect:0,0,2,2");
    }
    options->cache = file_cache_new();
    options->jq = (struct jq_filter){options->value[OPTION_JQ], .origin = SOURCE_NAMED};
    options->rules.converters.typed = options->jq.path ? &options->jq : NULL;
    options->conversions = conversions_new(&options->rules.converters);
    if (!options->cache || !options->conversions) {
        return error_memory(err);
    }
    const char *output = options->value[OPTION_OUTPUT];
    guard_file(&options->guard, output ? output : "-");
    guard_file(&options->guard, options->value[OPTION_WRITE_BASELINE]);
    return check_usage(options, err) && read_question(options, err) && read_nearest(options, err) &&
           read_format(options, err) && check_summary(options, err) &&
           check_push_out(options, err) && read_settings(options, err);
}

size_t options_threads(const struct options *options)
{
    if (options->threads) {
        return options->threads;
    }
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores < 1 ? 1 : cores > MAX_THREADS ? MAX_THREADS : (size_t)cores;
}

struct load_options options_load(const struct options *options)
{
    return (struct load_options){&options->guard,
                                 options->cache,
                                 options->rules.shapes,
                                 .conversions = options->conversions,
                                 .columns = options->value[OPTION_COLUMNS],
                                 .threads = options_threads(options),
                                 .srid = options->srid};
}

struct operand_context options_context(const struct options *options)
{
    const struct ruleset *rules = &options->rules;
    const struct file_globs typed = {options->values[OPTION_INCLUDE],
                                     options->values[OPTION_EXCLUDE]};
    return (struct operand_context){{rules->sets.items, rules->sets.count},
                                    {typed, rules->globs, rules->folder},
                                    options->conversions,
                                    {options->value[OPTION_RULES], options->value[OPTION_BASELINE],
                                     options->value[OPTION_WRITE_BASELINE]},
                                    options->cache,
                                    &options->guard};
}

void options_free(struct options *options)
{
    for (size_t i = 0; i < options->maps.count; i++) {
        map_free(options->maps.items[i]);
    }
    conversions_free(options->conversions);
    file_cache_free(options->cache);
    ruleset_free(&options->rules);
    arena_free(&options->arena);
}

int64_t options_nearest_limit(const struct options *options)
{
    return option_given(options, OPTION_MARGIN) ? options->question.margin : DISTANCE_UNLIMITED;
}
