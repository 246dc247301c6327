/* The maps that links lead to, kept for a whole run and shared between threads. */
#pragma once

#include "load/load.h"

struct link_maps;

/* `folder` is that of the rules file, as path_real_folder() gives it, or NULL. It and all that the
 * options refer to must outlive the result. Gives NULL when memory runs out. */
struct link_maps *link_maps_new(const char *folder, struct load_options how);

/* Accepts NULL. */
void link_maps_free(struct link_maps *maps);
