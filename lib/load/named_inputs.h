/* Tells which files a run that has not opened its inputs must not overwrite. */
#pragma once

#include "map/map.h"

/* The inputs as the command line names them. */
struct named_inputs {
    string_array maps;     /* files and folders, perhaps with selectors */
    string_array against;  /* the values of --against */
    struct names settings; /* rules, baselines and filters; any may be NULL */
};

/* Might the run have read this file? Without rules, a map in a format of the user's own cannot be
 * told by its looks. So any file in a folder of maps counts, unless it is empty or lies in the
 * working folder itself, where reports usually go. */
bool may_be_input(const struct named_inputs *inputs, const char *path);
