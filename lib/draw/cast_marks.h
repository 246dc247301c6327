/* Shows a cast on a panel: the shape at its start, its way, and where it stops. When memory runs
 * out, the functions set `failed` in the arena. */
#pragma once

#include "draw/marks.h"
#include "relate/cast.h"

/* Set the first three fields and zero the rest. */
struct drawn_cast {
    const struct collide_shape *mover;
    vec2 by;
    bool all;              /* each item on the way is marked, and not just the first */
    struct cast_hit first; /* on any panel so far */
};

/* Casts against the panel's own items, and lays the answer over them. */
void mark_cast(struct answer_marks *marking, struct panel *panel, struct drawn_cast *cast);

/* Says what came of the cast, after the words for its question. */
const char *cast_caption(const struct drawn_cast *cast, const char *question, struct arena *arena);
