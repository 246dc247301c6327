/* What a walker under gravity can get to, and where it can be trapped. flood.h says how exact the
 * answers are. */
#pragma once

#include "nav/jump/approach.h"
#include "nav/jump/footing.h"
#include "nav/reachability.h"

/* It must stay where it is. Its answers live in the arena. */
struct jump_walk {
    struct terrain terrain; /* whose `origins` are the starts and then the landings */
    struct flood flood;
    size_t usable; /* how many of the starts are good */
    struct jump_route route;
};

/* Sets the walker down at the centre of each box. The problem must outlive the walk. Fails when
 * memory runs out, or past a limit. Either way the caller calls jump_walk_free(). */
bool jump_walk_begin(struct jump_walk *walk, struct arena *arena,
                     const struct jump_problem *problem, const box_array *starts, bool for_traps,
                     struct collide_error *err);

void jump_walk_free(struct jump_walk *walk);

/* The answer for an item that is not only a hop. */
struct jump_verdict {
    bool is_reached;        /* from any usable start, or from each if the problem needs that */
    uint32_t failing_start; /* the first from which it is not, in that case; else NO_START */

    /* If it is not reached, and there is a usable start. */
    struct approach nearest;
    const struct footing *footing;
};

/* Gives a verdict for each item, after which jump_walk_trace() can be asked about those that are
 * reached. Footings go in `keep`; with NULL there are none, and no nearest approaches. Fails when
 * memory runs out, or past a limit. */
bool jump_walk_reach(struct jump_walk *walk, struct arena *keep, struct jump_verdict **out,
                     struct collide_error *err);

/* Describes the way to an item that is reached. Fails when memory runs out, or past a limit. */
bool jump_walk_trace(struct jump_walk *walk, size_t item, struct reach_route *out,
                     struct collide_error *err);

/* Standing places from which the walker can neither reach an item that is not only a hop, nor move
 * into a hazard, nor be lost. In whole steps. */
struct trap {
    uint32_t start;                /* the first that leads there */
    vec2 point;                    /* the walker's centre at its lowest place */
    box2 box;                      /* round its body at all of them */
    const struct footing *footing; /* all that the starts lead to; may be NULL */
};

typedef ARRAY(struct trap) trap_array;

/* Finds the traps of a walk that was begun for them. The footing goes in `keep`. Fails when memory
 * runs out, or past a limit. */
bool jump_walk_find_traps(struct jump_walk *walk, struct arena *keep, trap_array *out,
                          struct collide_error *err);
