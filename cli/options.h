/* The option table, and the command line once it is read. */
#pragma once

#include "check/ruleset.h"
#include "relate/relate.h"

enum option_id {
    OPTION_RELATION,
    OPTION_MARGIN,
    OPTION_TOLERANCE,
    OPTION_OUTLINE,
    OPTION_BY,
    OPTION_ALL,
    OPTION_PUSH_OUT,
    OPTION_NEAREST,
    OPTION_INVERT,
    OPTION_KEEP,
    OPTION_TILES,
    OPTION_SELECT,
    OPTION_AGAINST,
    OPTION_NEVER,
    OPTION_ALWAYS,
    OPTION_RULES,
    OPTION_INCLUDE,
    OPTION_EXCLUDE,
    OPTION_JQ,
    OPTION_COLUMNS,
    OPTION_ENABLE,
    OPTION_ONLY,
    OPTION_SKIP,
    OPTION_INIT,
    OPTION_STRICT,
    OPTION_BASELINE,
    OPTION_WRITE_BASELINE,
    OPTION_ALLOW_UNMATCHED,
    OPTION_SUMMARY,
    OPTION_COUNT,
    OPTION_JSON,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_QUIET,
    OPTION_COLOR,
    OPTION_THREADS,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_TOTAL
};

#define OPTION_BIT(id) (UINT64_C(1) << (id))

enum option_value {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_FILE,
    VALUE_CHOICE, /* one of `choices` */
    VALUE_FORMAT, /* one of the command's formats */
};

struct option_spec {
    const char *name;
    char letter; /* 0 without a short form */
    enum option_value value;
    const char *value_name;
    const char *help;
    const char *const *choices;
    unsigned choice_count;
    bool repeats; /* each of its values counts */
};

extern const struct option_spec option_specs[OPTION_TOTAL];

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_WKT,
    FORMAT_GEOJSON,
    FORMAT_FEATURECOLLECTION,
    FORMAT_CSV,
    FORMAT_SARIF,
    FORMAT_JUNIT,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
    FORMAT_HTML,
    FORMAT_SVG,
    FORMAT_TOTAL
};

#define FORMAT_BIT(format) (UINT32_C(1) << (format))

extern const char *const format_names[FORMAT_TOTAL];

/* Values are checked: a command sees only options that it takes, and a question that is valid. */
struct options {
    const struct command *command;
    string_array operands;
    uint64_t given;                    /* an OPTION_BIT for each option on the command line */
    const char *value[OPTION_TOTAL];   /* as typed; NULL when absent */
    string_array values[OPTION_TOTAL]; /* all of them, for an option that repeats */
    struct question question;          /* its relation is that of -r, --never or --always */
    size_t nearest;                    /* of --nearest, else 0 */
    enum format format;                /* of --format or --json, else the command's first */
    size_t threads;                    /* of --threads, else 0; see options_threads() */
    struct file_guard guard;           /* the files of --output and --write-baseline */
    struct arena arena;                /* lives as long as the command runs */
    ARRAY(struct map *) maps;          /* and so do these */
    struct file_cache *cache;
    struct jq_filter jq; /* of --jq */
    struct conversions *conversions;
    struct ruleset rules; /* empty until a rules file is read */
    int32_t srid;         /* that the values of --against state, or 0 */
    string_array unread;  /* warnings of what may be geometry in those values, and was not read */
};

static inline bool option_given(const struct options *options, enum option_id id)
{
    return (options->given & OPTION_BIT(id)) != 0;
}

/* The threads that a big job may use: those of --threads, else one for each core. */
size_t options_threads(const struct options *options);

/* How to load a map, on as many threads as it may use. */
struct load_options options_load(const struct options *options);

/* The sets and the globs of the command line and of `rules`. */
struct operand_context options_context(const struct options *options);

/* Reads the command line. On failure options->command is set if it is known by then. */
bool options_parse(struct options *options, int argc, char **argv, struct collide_error *err);

void options_free(struct options *options);

/* How far --nearest looks: --margin, or else DISTANCE_UNLIMITED. */
int64_t options_nearest_limit(const struct options *options);
