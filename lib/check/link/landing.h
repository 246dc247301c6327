/* Where a link lands in the map that it leads to, and whether that is a sound place. */
#pragma once

#include "check/link/index.h"
#include "check/rule.h"

/* A place in the map that a link leads to. */
struct link_landing {
    const struct map *map;
    const struct level *level;
    size_t space; /* position among that map's spaces */
    size_t line;
    bool has_point;
    vec2 point; /* in that space */
};

/* What comes of one link. */
struct link_verdict {
    const char *fault; /* follows the link's description, as in "leads to ..."; NULL if sound */
    const struct link_landing *landings; /* all if it is sound; else the one at fault, or none */
    size_t landing_count;
};

/* The map that a link leads to. */
struct link_destination {
    const struct link_index *index;
    const char *name;          /* for messages, as in "cave.tmx" or "this map" */
    const struct level *level; /* the link's own, if that is one of this map's; else NULL */
    size_t space;              /* the position of that level's space */
};

/* These two judge a link of the check's rule. The verdict is in the check's scratch, and means
 * nothing once its `failed` is set. They fail where the map gives no answer. */
bool link_land_on(struct check *check, const struct link_destination *to,
                  const struct target_query *query, struct link_verdict *out,
                  struct collide_error *err);
bool link_land_at(struct check *check, const struct link_destination *to, const char *at,
                  struct link_verdict *out, struct collide_error *err);
