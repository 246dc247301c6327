/* Shape casts: when does a shape that moves in a straight line first hit, or come to overlap, a
 * target? The time of impact t runs from 0 to 1, and is exact. A ray is a moving point.
 *
 * shape_cast() takes the target whole. A broad phase offers it piece by piece, in any order, and
 * may leave out whatever the mover cannot touch by the time `bound`:
 *
 *     struct cast cast;
 *     cast_begin(&cast, mover, by, question, CAST_CONTACT, scratch);
 *     while (!cast_is_done(&cast) && a candidate is within cast.bound)
 *         cast_offer(&cast, candidate, its number);
 *     struct cast_hit hit = cast_finish(&cast);
 *
 * The answer is that for the union of the pieces. A cast grows in scratch, and sets its `failed`
 * when memory runs out; the answer then means nothing. */
#pragma once

#include "relate/cast/time.h"
#include "relate/relate.h"

/* How much of struct cast_hit is wanted. Each costs more than the last. */
enum cast_goal {
    CAST_ANY,     /* only `found` */
    CAST_TIME,    /* also the time, the move, the distance and the tag */
    CAST_CONTACT, /* also the point and the normal */
};

struct cast_hit {
    bool found;
    bool has_normal; /* not when the shapes overlap at the start */
    struct cast_time time;
    int64_t t;        /* the time in steps, rounded down */
    vec2 move;        /* as far as the exact time; rounded toward any normal, and else toward 0 */
    int64_t distance; /* the length of that move, with each part rounded toward 0 */
    uint64_t tag;     /* the least among the pieces that stop the mover then */
    vec2 point;       /* shared at that time */
    vec2 normal;      /* a unit vector toward the mover, in steps */
};

/* The tag of a piece that is never the answer, but may close a seam with one that is. */
#define CAST_NEIGHBOUR UINT64_MAX

/* A part of the target that the mover touches. */
struct cast_part {
    const struct collide_shape *part;
    uint64_t tag;
};

struct cast {
    /* For the broad phase. They shrink as hits are found, and err toward more. */
    double bound; /* no later time matters */
    vec2 reach;   /* the move until then */
    box2 box;     /* the mover's at the start, with the margin */

    const struct collide_shape *mover;
    vec2 by;
    int64_t margin;
    bool overlaps; /* the relation; else it is hits */
    enum cast_goal goal;
    struct arena *scratch;

    bool found;
    struct cast_time time; /* of the best hit so far, or 1 */
    uint64_t tag;
    bool inside;      /* the shapes are known to overlap at the start */
    bool needs_union; /* a point or a line made a contact that only the whole union can judge */
    bool touched;     /* the mover reaches the part that is on offer */
    uint64_t offered; /* that part's tag */
    ARRAY(struct cast_part) kept;
};

/* Fails unless the relation is hits or overlaps, with no tolerance or outline. */
bool cast_check_question(const struct question *question, struct collide_error *err);

/* Fails when the move takes the shape out of the range of coordinates. */
bool cast_check_move(const struct collide_shape *mover, vec2 by, struct collide_error *err);

/* Starts a cast whose question has passed its check. Each part of `by` is at most 3 * FIXED_MAX.
 * The mover must outlive the cast. */
void cast_begin(struct cast *cast, const struct collide_shape *mover, vec2 by,
                const struct question *question, enum cast_goal goal, struct arena *scratch);

/* Adds a piece to the target. Gives true if the cast keeps it: the shape must then last until
 * cast_finish(), and scratch must not be rewound. No piece may be offered twice, as the ends of a
 * doubled line would count as its interior. */
bool cast_offer(struct cast *cast, const struct collide_shape *shape, uint64_t tag);

/* Offers a rect with area as cast_offer() does, but makes a shape of it only if it must. */
bool cast_offer_box(struct cast *cast, box2 box, uint64_t tag);

/* Can no further piece change the answer? */
static inline bool cast_is_done(const struct cast *cast)
{
    return cast->found && cast->goal == CAST_ANY;
}

/* The box round all that the mover can still touch. */
static inline box2 cast_window(const struct cast *cast)
{
    return box_swept(cast->box, cast->reach);
}

/* How far the mover can still travel, in steps: the limit for a ranking by travel. */
int64_t cast_limit(const struct cast *cast);

/* Could a piece with the tag CAST_NEIGHBOUR change the answer to what has been offered? */
bool cast_needs_neighbours(const struct cast *cast);

/* Gives the answer. Nothing may be offered afterward. */
struct cast_hit cast_finish(struct cast *cast);

/* Casts against one target, whose tag is 0. Scratch is left as it was found, but for `failed`. */
struct cast_hit shape_cast(const struct collide_shape *mover, vec2 by,
                           const struct collide_shape *target, const struct question *question,
                           enum cast_goal goal, struct arena *scratch);
