#include "completions.h"

static void write_value_case(const struct command *command, enum option_id id)
{
    const struct option_spec *spec = &option_specs[id];
    printf("        --%s", spec->name);
    if (spec->letter) {
        printf(" | -%c", spec->letter);
    }
    if (has_choices(id)) {
        fputs(") words='", stdout);
        write_choices(command, id);
        puts("' ;;");
    } else {
        puts(spec->value == VALUE_FILE ? ") return ;;" : ") ;;");
    }
}

/* Sets `words`, or returns with no matches, which leaves file names to bash. */
static void write_command_case(const struct command *command)
{
    printf("    %s)\n        case $previous in\n", command ? command->name : "*");
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (takes_option(command, id) && option_specs[id].value != VALUE_NONE) {
            write_value_case(command, id);
        }
    }
    if (command) {
        fputs("        *) [[ $current == -* ]] || return 0; words='", stdout);
    } else {
        fputs("        *) words='", stdout);
        write_command_names();
    }
    for (enum option_id id = 0; id < OPTION_TOTAL; id++) {
        if (takes_option(command, id)) {
            printf(" --%s", option_specs[id].name);
        }
    }
    puts("' ;;\n        esac ;;");
}

void write_bash(void)
{
    fputs("# Bash completion for collide, generated from its option table.\n"
          "_collide() {\n"
          "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
          "    local word command='' words='' commands='",
          stdout);
    write_command_names();
    puts("'\n"
         "    COMPREPLY=()\n"
         "    # Bash splits --option=value into three words.\n"
         "    [[ $current == = ]] && current=\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
         "        [[ -z $command && \" $commands \" == *\" $word \"* ]] && command=$word\n"
         "    done\n"
         "    case $command in");
    for (size_t i = 0; i < command_count; i++) {
        write_command_case(commands[i]);
    }
    write_command_case(NULL);
    puts("    esac\n"
         "    compopt +o default 2>/dev/null\n"
         "    for word in $words; do\n"
         "        [[ $word != \"$current\"* ]] || COMPREPLY+=(\"$word\")\n"
         "    done\n"
         "}\n"
         "complete -o default -F _collide collide");
}
