/* What the files of the shape cast share. A cast is symmetric: q is met by p moving `by` just when
 * p is met by q moving the other way, so most routines serve both directions. */
#pragma once

#include "geom/probe.h"
#include "relate/cast.h"

static inline bool cast_is_still(const struct cast *cast)
{
    return cast->by.x == 0 && cast->by.y == 0;
}

/* The reach is rounded on each axis, and so may lie this far off the true way. */
static inline int64_t cast_stray(const struct cast *cast)
{
    return 2 + (int64_t)float_slack((double)cast_limit(cast));
}

/* Is it a point or a path, with no radius? */
static inline bool part_is_thin(const struct collide_shape *part)
{
    return !part_has_area(part);
}

/* How many distinct ends the edge has. */
static inline int edge_end_count(const vec2 edge[2])
{
    return vec_equal(edge[0], edge[1]) ? 1 : 2;
}

/* cast.c */

/* Is the time no later than the best so far? An `open` event holds only after its time, so it must
 * also come before 1. */
bool cast_admits(const struct cast *cast, const struct cast_time *time, bool open);

/* Notes an event with the part on offer, if it is admitted. A time before the start counts as 0. */
void cast_record(struct cast *cast, const struct cast_time *time, bool open);

/* Notes that the part on offer overlaps the mover at the start. */
void cast_record_inside(struct cast *cast);

/* The union of the parts that were kept, or NULL without memory. */
const struct collide_shape *cast_kept_union(const struct cast *cast);

/* sweep.c */

/* A part of the mover and one of the target, with an edge of each. */
struct cast_pair {
    const struct collide_shape *p, *q;
    int64_t radius; /* of both parts, and the margin */
    const vec2 *e, *f;
};

typedef void cast_visitor(struct cast *cast, const struct cast_pair *pair, void *context);

/* Visits each part of the mover that may touch q within the bound. The edges are left unset. */
void sweep_parts(struct cast *cast, const struct collide_shape *q, cast_visitor *visit,
                 void *context);

/* Visits each pair of the two parts' edges that may touch within the bound. */
void sweep_edges(struct cast *cast, const struct cast_pair *parts, cast_visitor *visit,
                 void *context);

/* impact.c. No move is 0 here. */

/* When two edges share a point, as one moves along a whole line. */
struct impact_span {
    struct cast_time enter, leave;
    bool squarely; /* they are side by side for more than an end, as seen along the move */
    bool sliding;  /* both lie on one line of the move */
};

/* Gives false if e, moving `by`, never meets f. Either may be a point. */
bool impact_of_edges(const vec2 e[2], vec2 by, const vec2 f[2], struct impact_span *out);

/* When the moving point is level with w, along the move. */
static inline struct cast_time time_at_point(vec2 v, vec2 by, vec2 w)
{
    return time_ratio(dot(vec_sub(w, v), by), dot(by, by));
}

/* When the moving point is on the line of f, which does not lie along the move. */
static inline struct cast_time time_at_line(vec2 v, vec2 by, const vec2 f[2])
{
    vec2 edge = vec_sub(f[1], f[0]);
    return time_ratio(cross(vec_sub(f[0], v), edge), cross(by, edge));
}

struct round_impact {
    struct cast_time time;
    const vec2 *end; /* of the edge, if its cap is met; NULL for a side */
};

/* When the moving point reaches the capsule round f, or if `open` enters it. The point does not
 * start in the capsule's interior. Gives false if it never does. */
bool impact_with_capsule(vec2 v, vec2 by, const vec2 f[2], int64_t radius, bool open,
                         struct round_impact *out);

/* overlap.c */

/* Appends the two ends of each piece of the edge that stands for an interior. An area's edge does
 * where just one side is filled, which leaves out spikes. A path's edge does unless it runs along
 * an area of `whole`, which may be NULL. Either changes only at a vertex, so the ends are exact. */
void overlap_pieces(const struct collide_shape *part, const struct collide_shape *whole,
                    const vec2 edge[2], vec_array *ends, struct arena *scratch);

/* Records when two parts without a radius come to overlap. They do not at the start. Sets
 * `touched`. Two thin parts are left to overlap_union(). */
void overlap_parts(struct cast *cast, const struct cast_pair *parts);

/* Records what depends on the union of all that was kept: seams, and the interiors of lines. */
void overlap_union(struct cast *cast);

/* box_contact.c */

/* Does what contact_describe() does if a box lies flat against another, and else gives false. */
bool contact_of_boxes(const struct cast *cast, struct cast_hit *hit);

/* contact.c */

/* Fills the point and the normal of a hit whose move is set. */
void contact_describe(struct cast *cast, struct cast_hit *hit);
