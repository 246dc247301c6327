/* The contact manifold of a cast: all the places where the shapes touch at the time of impact. */
#pragma once

#include "relate/cast/private.h"

enum {
    WITHIN_EDGE = 2, /* a place on an edge; 0 and 1 are its ends */
    OFF_EDGE = 3,
    MEMOS = 8
};

/* One shape's share of a contact. */
struct feature {
    const struct collide_shape *part; /* for a vertex of a thin part, its whole shape */
    const vec2 *edge;
    int place;
    vec2 point;   /* where the part has it at the start; rounded if within the edge */
    vec2 arms[2]; /* the directions in which the edge leaves it; reversed, for the mover */
    int arm_count;
};

struct contact {
    struct feature of[2]; /* the mover, then the target */
    uint64_t tag;
};

/* Faces that are better come later. */
enum standing {
    NO_FACE,
    BLOCKED_CORNER,
    NOT_OPPOSED,
    WEDGED_CORNER, /* it is blocked, as all are in an exact fit, but it stops the mover */
    OPPOSED,
};

struct face {
    enum standing standing;
    double opposition;
    bool is_items; /* it belongs to the piece that the hit names */
    long double x, y;
    vec2 point;
};

/* The sides that are blocked, for the last few directions. */
struct side_memo {
    vec2 directions[MEMOS];
    unsigned sides[MEMOS];
    size_t count;
};

struct manifold {
    struct cast *cast;
    const struct cast_hit *hit;
    bool at_start;
    const struct collide_shape *target; /* the union of the kept parts, once it is wanted */
    ARRAY(struct contact) contacts;
    struct face best;
    struct side_memo anywhere; /* both sides only if one point blocks both */
    struct side_memo here;     /* at the point whose faces are being weighed */
};

/* The face of the piece `tag` with that normal, which need not be a unit vector yet. */
struct face manifold_face(const struct manifold *manifold, long double x, long double y,
                          uint64_t tag);

/* Makes it the best face, if it is better. */
void manifold_consider(struct manifold *manifold, struct face face);

/* Considers the faces of the contacts, which it may reorder. */
void manifold_choose_face(struct manifold *manifold);
