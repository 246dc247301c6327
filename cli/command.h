/* The command table. Each command has a file of its own, which defines its entry. */
#pragma once

#include "options.h"
#include "output.h"

enum status {
    STATUS_YES = 0,
    STATUS_NO = 1,
    STATUS_ERROR = 2,
};

/* Prints the error. */
static inline enum status fail(const struct collide_error *err)
{
    print_error("%s", err->message);
    return STATUS_ERROR;
}

struct command {
    const char *name;
    const char *operands; /* for the usage line, such as "SHAPE MAP..." */
    const char *summary;  /* a phrase, for the list of commands */
    const char *examples; /* lines that begin --help, each indented and ending in a newline */
    const char *details;  /* paragraphs that end --help, with the exit statuses */
    size_t least_operands, most_operands;
    uint64_t options;  /* OPTION_BITs, beyond those that every command takes */
    uint64_t unlisted; /* those of them that its --help leaves to that of `test` */
    const char *option_help[OPTION_TOTAL]; /* where that of the option table does not fit it */
    unsigned relation_count; /* if it takes only the first few of relation_names; else 0 */
    uint32_t formats;        /* FORMAT_BITs; the lowest is the default */
    bool reads_rules;        /* by itself; for the others, the sets are read before they run */
    bool brings_relation;    /* its input may name the relation that a tolerance goes with */
    bool picks_format;       /* by its input, so none is the default */

    /* Writes results to out->stream, and its own errors with print_error(). */
    enum status (*run)(struct options *options, struct output *out);
};

/* What the option does for the command, which may be NULL. */
static inline const char *option_help(const struct command *command, enum option_id id)
{
    return command && command->option_help[id] ? command->option_help[id] : option_specs[id].help;
}

/* The help of a command leaves these to `collide --help`. */
#define OPTIONS_OF_PROGRAM                                                             \
    (OPTION_BIT(OPTION_COLOR) | OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_HELP) | \
     OPTION_BIT(OPTION_VERSION))
#define OPTIONS_EVERYWHERE                                                        \
    (OPTIONS_OF_PROGRAM | OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_OUTPUT) | \
     OPTION_BIT(OPTION_QUIET))
#define OPTIONS_OF_FILES \
    (OPTION_BIT(OPTION_RULES) | OPTION_BIT(OPTION_JQ) | OPTION_BIT(OPTION_COLUMNS))
#define OPTIONS_OF_FOLDERS \
    (OPTIONS_OF_FILES | OPTION_BIT(OPTION_INCLUDE) | OPTION_BIT(OPTION_EXCLUDE))
#define OPTIONS_OF_QUESTIONS                                                                  \
    (OPTION_BIT(OPTION_RELATION) | OPTION_BIT(OPTION_MARGIN) | OPTION_BIT(OPTION_TOLERANCE) | \
     OPTION_BIT(OPTION_OUTLINE))

extern const struct command polyrect_command, linerect_command, lineline_command,
    pointinpoly_command, test_command, batch_command, list_command, query_command, cast_command,
    pairs_command, join_command, check_command, draw_command, diff_command;

extern const struct command *const commands[];
extern const size_t command_count;
