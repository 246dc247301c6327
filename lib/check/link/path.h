/* Finds the file that a link names, without looking outside the folders that it may lead to. */
#pragma once

#include "map/map.h"

struct link_path {
    const char
        *real;   /* absolute, with no symbolic link, "." or ".."; NULL if its folder is absent */
    bool exists; /* and then it is a regular file */
};

/* Resolves `reference` from `folder`, in the arena. That folder and the roots are as
 * path_real_folder() gives them. Fails if the way leads out of all roots, whether or not anything
 * is there, and if it ends at something other than a regular file. The message does not name the
 * reference. */
bool link_path_resolve(struct arena *arena, const char *folder, const char *reference,
                       struct names roots, struct link_path *out, struct collide_error *err);
