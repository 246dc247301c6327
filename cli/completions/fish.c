#include "completions.h"

static void write_description(const char *text)
{
    fputs(" -d '", stdout);
    write_quoted(text, "\\");
    puts("'");
}

static void write_options(const struct command *command)
{
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        const struct option_spec *spec = &option_specs[id];
        if (!takes_option(command, id)) {
            continue;
        }
        printf("complete -c collide -n '__collide_command_is %s' -l %s",
               command ? command->name : "none", spec->name);
        if (spec->letter) {
            printf(" -s %c", spec->letter);
        }
        if (spec->value != VALUE_NONE) {
            fputs(spec->value == VALUE_FILE ? " -r" : " -x", stdout);
        }
        if (has_choices(id)) {
            fputs(" -a '", stdout);
            write_choices(command, id);
            putchar('\'');
        }
        write_description(option_help(command, id));
    }
}

void write_fish(void)
{
    fputs("# Fish completion for collide, generated from its option table.\n"
          "function __collide_command_is --argument-names name\n"
          "    for word in (commandline -opc) none\n"
          "        if contains -- $word none ",
          stdout);
    write_command_names();
    puts("\n"
         "            test $word = $name\n"
         "            return\n"
         "        end\n"
         "    end\n"
         "end");
    write_options(NULL);
    for (size_t i = 0; i < command_count; i++) {
        printf("complete -c collide -n '__collide_command_is none' -f -a %s", commands[i]->name);
        write_description(commands[i]->summary);
        write_options(commands[i]);
    }
}
