/* --help, from the command and option tables. */
#pragma once

#include "command.h"

/* For one command, or with NULL for the program. */
void help_write(FILE *out, const struct command *command);
