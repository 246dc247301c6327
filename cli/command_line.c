#include "command_line.h"

#include <getopt.h>
#include <string.h>

#include "base/text.h"
#include "command.h"

enum {
    LONG_ONLY = 256 /* getopt_long() gives this plus the option's id */
};

struct getopt_tables {
    struct option longs[OPTION_TOTAL + 1];
    char letters[2 * OPTION_TOTAL + 3];
};

static void make_tables(struct getopt_tables *tables)
{
    *tables = (struct getopt_tables){.letters = "+:"};
    char *letter = tables->letters + 2;
    for (int id = 0; id < OPTION_TOTAL; id++) {
        const struct option_spec *spec = &option_specs[id];
        bool valued = spec->value != VALUE_NONE;
        tables->longs[id] = (struct option){spec->name, valued ? required_argument : no_argument,
                                            NULL, spec->letter ? spec->letter : LONG_ONLY + id};
        if (spec->letter) {
            *letter++ = spec->letter;
        }
        if (spec->letter && valued) {
            *letter++ = ':';
        }
    }
}

/* Gives -1 for none. For an unknown option, musl's code may be any wide character. */
static int id_of(const struct getopt_tables *tables, int code)
{
    for (int id = 0; id < OPTION_TOTAL; id++) {
        if (tables->longs[id].val == code) {
            return id;
        }
    }
    return -1;
}

static bool is_operand(const char *word)
{
    return word[0] != '-' || !word[1] || is_digit(word[1]) || word[1] == '.' || word[1] == '#';
}

/* getopt_long() would take an abbreviation, which a later option could make ambiguous. And it would
 * read -outline as -o with a file called utline. */
static bool check_long_name(const char *word, struct collide_error *err)
{
    const char *names[OPTION_TOTAL];
    for (int id = 0; id < OPTION_TOTAL; id++) {
        names[id] = option_specs[id].name;
    }
    char name[64];
    int dashes = word[1] == '-' ? 2 : 1;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + dashes, "="), word + dashes);
    bool known = text_find(name, names, OPTION_TOTAL) >= 0;
    if (dashes == 2 ? known : !known) {
        return true;
    }
    const char *meant = known ? name : text_suggest(name, names, OPTION_TOTAL);
    error_set(err, "unknown option '%.*s%s'", dashes, word, name);
    return meant && error_append(err, "; did you mean '--%s'?", meant);
}

static bool add_operand(struct options *options, const char *word, struct collide_error *err)
{
    if (options->command) {
        return ARRAY_PUSH_IN(&options->arena, &options->operands, word) || error_memory(err);
    }
    if (strcmp(word, "help") == 0 && !option_given(options, OPTION_HELP)) {
        options->given |= OPTION_BIT(OPTION_HELP);
        return true;
    }
    const char **names = ARENA_NEW(&options->arena, const char *, command_count);
    if (!names) {
        return error_memory(err);
    }
    for (size_t i = 0; i < command_count; i++) {
        names[i] = commands[i]->name;
    }
    int found = text_find(word, names, command_count);
    options->command = found >= 0 ? commands[found] : NULL;
    return found >= 0 || error_unknown(err, "command", word, names, command_count);
}

static bool add_option(struct options *options, int id, struct collide_error *err)
{
    const char *earlier = options->value[id];
    options->given |= OPTION_BIT(id);
    options->value[id] = option_specs[id].value == VALUE_NONE ? NULL : optarg;
    if (option_specs[id].value == VALUE_FILE && !*optarg) {
        return error_set(err, "--%s needs a value, but got an empty one", option_specs[id].name);
    }
    if (option_specs[id].repeats) {
        return ARRAY_PUSH_IN(&options->arena, &options->values[id], optarg) || error_memory(err);
    }
    /* To let the last one win would drop a rule in silence. */
    bool is_rule =
        id == OPTION_RULES || id == OPTION_NEVER || id == OPTION_ALWAYS || id == OPTION_JQ;
    return !(is_rule && earlier) ||
           error_set(err, "--%s may be given only once", option_specs[id].name);
}

static bool read_option(struct options *options, int argc, char **argv,
                        const struct getopt_tables *tables, struct collide_error *err)
{
    const char *word = argv[optind];
    if (!check_long_name(word, err)) {
        return false;
    }
    int code = getopt_long(argc, argv, tables->letters, tables->longs, NULL);
    int id = id_of(tables, code == '?' || code == ':' ? optopt : code);
    if (id < 0 && word[2] && optopt > ' ' && optopt <= '~') {
        return error_set(err, "unknown option '-%c' in '%s'", optopt, word);
    }
    if (id < 0) {
        return error_set(err, "unknown option '%s'", word);
    }
    if (code == '?' || code == ':') {
        return error_set(err, "--%s %s value", option_specs[id].name,
                         code == ':' ? "needs a" : "takes no");
    }
    return add_option(options, id, err);
}

/* Operands are taken here, before getopt sees them, so that a negative number is no option. */
bool command_line_read(struct options *options, int argc, char **argv, struct collide_error *err)
{
    struct getopt_tables tables;
    make_tables(&tables);
    opterr = 0;
    bool ok = true;
    for (bool ended = false; ok && optind < argc;) {
        if (!ended && strcmp(argv[optind], "--") == 0) {
            ended = true;
            optind++;
        } else if (ended || is_operand(argv[optind])) {
            ok = add_operand(options, argv[optind++], err);
        } else {
            ok = read_option(options, argc, argv, &tables, err);
        }
    }
    return ok;
}
