/* Follows the links of the items of one space: from an item's values, to a map, to a verdict. */
#pragma once

#include "base/hash_table.h"
#include "check/link/landing.h"

/* One link of an item, once it is followed. */
struct followed_link {
    item_ref from;
    const char *source;    /* the property or key whose value "match" found it in; else NULL */
    const struct map *map; /* that it leads to; NULL if that was not read */
    struct link_verdict verdict;
    const struct collide_error *error; /* why there is no verdict; else NULL */
};

/* Set the first group of fields and zero the rest. */
struct link_follower {
    struct check *check; /* of a link rule */

    /* Is the map in that existing file worth reading? Links to others are left out. May be NULL. */
    bool (*wants)(struct link_follower *follower, const char *real);

    /* Takes each link, and fails to stop the walk. The check's scratch is rewound after it. */
    bool (*visit)(struct link_follower *follower, const struct followed_link *link,
                  struct collide_error *err);
    void *context;
    bool needs_every_landing; /* else a verdict may have only its first */

    struct arena arena; /* which the two functions may use too; the caller frees it */
    struct hash_table places, verdicts;
};

/* Visits each link of each item that the check selects, in file order. A link that cannot be
 * followed is visited with its error. This fails only where the whole check must: when memory runs
 * out, or a map to be read is the run's output. */
bool link_follow_all(struct link_follower *follower, struct collide_error *err);
