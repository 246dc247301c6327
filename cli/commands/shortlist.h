/* The N nearest of the items that a query is offered, by any number of maps and threads. It keeps
 * their records and not the items, so that a map or a stream's line can be freed. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "../map_loop.h"

/* Compared member by member, least first. */
struct shortlist_rank {
    int64_t gap; /* as nearest_distance() gives it */
    size_t space, position;
};

struct shortlist_entry {
    struct shortlist_rank rank;
    char *record; /* NULL when items are only counted */
};

struct shortlist {
    struct map_loop *loop;
    size_t wanted;
    _Atomic int64_t limit; /* no item that is farther can get in */

    pthread_mutex_t lock; /* guards the rest */
    ARRAY(struct shortlist_entry) entries;
    bool is_full; /* the first `wanted` entries are in order */
};

/* shortlist_finish() must follow. */
void shortlist_begin(struct shortlist *list, struct map_loop *loop, size_t wanted);

/* Sets scratch->failed when memory runs out. */
void shortlist_offer(struct shortlist *list, const struct item *item, struct shortlist_rank rank,
                     struct arena *scratch);

/* Counts and writes the nearest, in order, and frees the list. */
void shortlist_finish(struct shortlist *list);
