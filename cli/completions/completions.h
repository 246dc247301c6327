/* Writes shell completions from the program's own tables of commands and options. */
#pragma once

#include "../command.h"

/* Each writes a whole script to standard output. */
void write_bash(void);
void write_zsh(void);
void write_fish(void);

/* A NULL command stands for the place before any command, where only a few options make sense. */
bool takes_option(const struct command *command, enum option_id id);

bool has_choices(enum option_id id);

/* The words that may follow the option, or the names of the commands, split by spaces. */
void write_choices(const struct command *command, enum option_id id);
void write_command_names(void);

/* Writes text that stands between single quotes, with a backslash before each of `special`. */
void write_quoted(const char *text, const char *special);
