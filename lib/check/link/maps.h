/* The maps that links lead to, kept for a whole run and shared between threads. */
#pragma once

#include "check/link/index.h"
#include "check/link/path.h"
#include "check/rule.h"
#include "load/load.h"

struct link_maps;

/* `folder` is that of the rules file, as path_real_folder() gives it, or NULL. It and all that the
 * options refer to must outlive the result. Gives NULL when memory runs out. */
struct link_maps *link_maps_new(const char *folder, struct load_options how);

/* Accepts NULL. */
void link_maps_free(struct link_maps *maps);

/* Finds what the reference means in that file, as link_path_resolve() does. The roots are the
 * folder of the rules file and the working folder. */
bool link_maps_locate(const struct link_maps *maps, const struct map_format *format,
                      const char *file, const char *reference, struct arena *arena,
                      struct link_path *out, struct collide_error *err);

/* The name of a file beside the absent one that was probably meant, or NULL. Sets the arena's
 * `failed` when memory runs out. */
const char *link_maps_suggest(struct link_maps *maps, const char *absent, struct arena *arena);

/* Gives the index for the check's link rule of the map at that real path, or with NULL of the
 * check's own map. Only the first call for a path reads it, and only the first for a rule indexes
 * it. The files of a map that is read here are named from the working folder. */
const struct link_index *link_maps_index(const struct check *check, const char *real,
                                         struct collide_error *err);
