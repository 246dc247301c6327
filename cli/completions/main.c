#include <string.h>

#include "completions.h"

bool takes_option(const struct command *command, enum option_id id)
{
    if (!command) {
        return id == OPTION_HELP || id == OPTION_VERSION;
    }
    return ((command->options | OPTIONS_EVERYWHERE) & OPTION_BIT(id)) != 0;
}

bool has_choices(enum option_id id)
{
    return option_specs[id].value == VALUE_CHOICE || option_specs[id].value == VALUE_FORMAT;
}

void write_choices(const struct command *command, enum option_id id)
{
    const struct option_spec *spec = &option_specs[id];
    bool is_format = spec->value == VALUE_FORMAT;
    const char *gap = "";
    size_t count = is_format ? FORMAT_TOTAL : spec->choice_count;
    if (id == OPTION_RELATION && command && command->relation_count) {
        count = command->relation_count;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_format || !command || (command->formats & FORMAT_BIT(i))) {
            printf("%s%s", gap, is_format ? format_names[i] : spec->choices[i]);
            gap = " ";
        }
    }
}

void write_command_names(void)
{
    for (size_t i = 0; i < command_count; i++) {
        printf("%s%s", i ? " " : "", commands[i]->name);
    }
}

void write_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text == '\n' ? ' ' : *text);
        }
    }
}

int main(int argc, char **argv)
{
    const char *shell = argc == 2 ? argv[1] : "";
    if (strcmp(shell, "bash") == 0) {
        write_bash();
    } else if (strcmp(shell, "zsh") == 0) {
        write_zsh();
    } else if (strcmp(shell, "fish") == 0) {
        write_fish();
    } else {
        fputs("usage: generate bash|zsh|fish\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0 || ferror(stdout);
}
