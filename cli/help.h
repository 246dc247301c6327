/* --help, from the command and option tables. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "command.h"

/* For one command, or with NULL for the program. */
void help_write(FILE *out, const struct command *command);

#endif
