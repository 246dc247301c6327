/* Finds and reads the rules file of a run, into options->rules. */
#pragma once

#include "load/discover.h"
#include "options.h"

/* Does a selector of the command line name a set? */
bool options_name_a_set(const struct options *options);

/* Reads --rules, or if `needed` the nearest rules file. *path is the file, or NULL for none. */
bool options_read_rules(struct options *options, bool needed, const char **path,
                        struct collide_error *err);

/* For a command other than check: reads the file if it is given or a set is named. Of a file that
 * was not given, only the sets count, and a warning says so if a folder search would differ. */
bool options_read_sets(struct options *options, struct collide_error *err);
