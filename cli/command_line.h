/* Sorts the words of the command line into a command, options and operands. */
#pragma once

#include "options.h"

/* Fills `command`, `operands`, `given`, `value` and `values`. It does not look at what the values
 * mean, nor at whether the command takes them. */
bool command_line_read(struct options *options, int argc, char **argv, struct collide_error *err);
