/* Drafts a rules file from the names in some maps. */
#pragma once

#include "map/map.h"

/* Gives the text, in the arena. Each rule is tried on the maps first: one that they break is left
 * out, or made a warning where the fault is likely real. NULL with err set on failure. */
const char *init_draft_rules(const struct map *maps, size_t count, struct arena *arena,
                             struct collide_error *err);
