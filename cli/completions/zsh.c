#include "completions.h"

/* The rest of an _arguments spec, after the option's own spelling. */
static void write_meaning(const struct command *command, enum option_id id)
{
    const struct option_spec *spec = &option_specs[id];
    putchar('[');
    write_quoted(option_help(command, id), "[]:\\");
    putchar(']');
    if (spec->value != VALUE_NONE) {
        printf(":%s:%s", spec->value_name, spec->value == VALUE_FILE ? "_files" : "");
    }
    if (has_choices(id)) {
        putchar('(');
        write_choices(command, id);
        putchar(')');
    }
    puts("' \\");
}

static void write_options(const struct command *command)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_spec *spec = &option_specs[id];
        const char *repeats = id == OPTION_SELECT || id == OPTION_AGAINST ? "*" : "";
        bool has_value = spec->value != VALUE_NONE;
        if (!takes_option(command, id)) {
            continue;
        }
        printf("        '%s--%s%s", repeats, spec->name, has_value ? "=" : "");
        write_meaning(command, id);
        if (spec->letter) {
            printf("        '%s-%c%s", repeats, spec->letter, has_value ? "+" : "");
            write_meaning(command, id);
        }
    }
}

void write_zsh(void)
{
    puts("#compdef collide\n"
         "# Zsh completion for collide, generated from its option table.\n"
         "local -a summaries=(");
    for (size_t i = 0; i < command_count; i++) {
        printf("    '%s:", commands[i]->name);
        write_quoted(commands[i]->summary, "\\");
        puts("'");
    }
    puts(")\n"
         "local -a earlier=(${words[2,CURRENT-1]}) names=(${summaries%%:*})\n"
         "local -a given=(${earlier:*names})\n"
         "case $given[1] in");
    for (size_t i = 0; i < command_count; i++) {
        printf("%s)\n    _arguments -s -S \\\n", commands[i]->name);
        write_options(commands[i]);
        puts("        '*:operand:_files' ;;");
    }
    puts("*)\n    _arguments -s \\");
    write_options(NULL);
    puts("        '1:command:{_describe command summaries}' ;;\nesac");
}
