/* The values of batch's --against, which together are the second shape of a question that has none.
 * Threads may share a target. `scratch` has its `failed` set when memory runs out. */
#pragma once

#include <pthread.h>

#include "../options.h"
#include "format/batch.h"
#include "map/cast.h"

struct target {
    ARRAY(struct cast_target) pieces;

    /* Casts search the items where they lie, so the union is made only once a relation needs it. */
    const struct collide_shape *_Atomic whole;
    pthread_mutex_t making;
    struct arena arena; /* guarded by `making` */
};

#define TARGET_INIT                         \
    {                                       \
        .making = PTHREAD_MUTEX_INITIALIZER \
    }

/* Loads every value, and joins their SRIDs with that of the options, which must outlive the target.
 */
bool target_load(struct target *target, struct options *options, struct collide_error *err);

void target_free(struct target *target);

/* The target as the second shape of a question that is no cast, and whose distance may be wanted.
 * Gives NULL when memory runs out. */
const struct collide_shape *target_shape(struct target *target, const struct batch_question *asked,
                                         bool for_distance, struct arena *scratch);

/* Starts to fetch from memory what that cast will read of the target. */
void target_prefetch(const struct target *target, const struct batch_question *asked);

/* Casts the first shape of `asked` against its second, or else the target, under `question`. If the
 * hit's tag names an item, *space is the space of that item, and otherwise NULL. */
struct cast_hit batch_cast(const struct batch_question *asked, const struct question *question,
                           const struct target *target, enum cast_goal goal, struct arena *scratch,
                           const struct space **space);
