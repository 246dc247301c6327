/* The relations between two shapes. In the terms of OGC Simple Features (DE-9IM):
 *   hits       Intersects                                      within_distance.h
 *   overlaps   the interiors meet, which is not OGC Overlaps   overlap.h
 *   touches    Touches: hits, and not overlaps
 *   contains   Covers, so the boundary counts                  cover.h
 *   inside     CoveredBy
 * No matrix is computed: each has a test of its own, which stops at the first evidence.
 *
 * Functions that take `scratch` leave it as they found it. When it runs out of memory they set its
 * `failed` and their answer means nothing, so a caller looks at that before it trusts one. */
#pragma once

#include "geom/shape.h"

enum {
    RELATION_COUNT = COLLIDE_INSIDE + 1
};

extern const char *const relation_names[RELATION_COUNT];
extern const char *const contact_names[COLLIDE_CONTACT_OVERLAPS + 1];

/* A zeroed question is plain `hits`. Lengths are in fixed point, from 0 to FIXED_MAX. */
struct question {
    enum collide_relation relation;
    int64_t margin;
    int64_t tolerance;
    bool outline;
};

/* Finds the relation of that name, or fails with a suggestion. */
bool relation_parse(const char *name, enum collide_relation *out, struct collide_error *err);

/* Fails when a tolerance goes with hits, touches or a margin. */
bool question_check(const struct question *question, struct collide_error *err);

/* Is it `hits`, with no margin, tolerance or outline? */
static inline bool question_is_plain(const struct question *question)
{
    return question->relation == COLLIDE_HITS && !question->margin && !question->tolerance &&
           !question->outline;
}

/* How far outside its box the first shape can matter. */
static inline int64_t question_radius(const struct question *question)
{
    return question->margin + question->tolerance;
}

/* Does a have the question's relation to b? An empty shape has none. */
bool shape_relate(const struct collide_shape *a, const struct collide_shape *b,
                  const struct question *question, struct arena *scratch);

/* Is the gap at most `margin`? Allocates nothing. */
bool shape_hits(const struct collide_shape *a, const struct collide_shape *b, int64_t margin);
