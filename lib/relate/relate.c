#include "relate/relate.h"

#include <assert.h>

#include "base/text.h"
#include "relate/cover.h"
#include "relate/outline.h"
#include "relate/overlap.h"
#include "relate/tolerance.h"
#include "relate/within_distance.h"

const char *const relation_names[RELATION_COUNT] = {"hits", "overlaps", "touches", "contains",
                                                    "inside"};
const char *const contact_names[COLLIDE_CONTACT_OVERLAPS + 1] = {"none", "touches", "overlaps"};

bool relation_parse(const char *name, enum collide_relation *out, struct collide_error *err)
{
    static const char *const elsewhere[] = {"intersects", "collides", "covers", "within",
                                            "coveredby"};
    static const enum collide_relation here[] = {COLLIDE_HITS, COLLIDE_HITS, COLLIDE_CONTAINS,
                                                 COLLIDE_INSIDE, COLLIDE_INSIDE};
    int found = text_find(name, relation_names, RELATION_COUNT);
    if (found >= 0) {
        *out = (enum collide_relation)found;
        return true;
    }
    found = text_find(name, elsewhere, COUNT_OF(elsewhere));
    if (found >= 0) {
        return error_set(err, "unknown relation '%s'; did you mean '%s'?", name,
                         relation_names[here[found]]);
    }
    return error_unknown(err, "relation", name, relation_names, RELATION_COUNT);
}

bool question_check(const struct question *question, struct collide_error *err)
{
    if (question->tolerance && question->margin) {
        return error_set(err, "a tolerance does not go with a margin");
    }
    if (question->tolerance &&
        (question->relation == COLLIDE_HITS || question->relation == COLLIDE_TOUCHES)) {
        return error_set(err, "a tolerance goes with overlaps, contains or inside, not with %s",
                         relation_names[question->relation]);
    }
    return true;
}

bool shape_hits(const struct collide_shape *a, const struct collide_shape *b, int64_t margin)
{
    return shapes_within(a, b, bound_at_most(margin), NULL);
}

bool shape_relate(const struct collide_shape *a, const struct collide_shape *b,
                  const struct question *question, struct arena *scratch)
{
    assert(question->margin >= 0 && question->tolerance >= 0);
    int64_t margin = question->margin;
    int64_t tolerance = question->tolerance;
    if (!box_meets(box_grow(a->box, margin + tolerance), b->box)) {
        return false;
    }
    if (question->outline && question->relation != COLLIDE_TOUCHES) {
        return outlines_relate(a, b, question, scratch);
    }
    if (tolerance && question->relation != COLLIDE_HITS && question->relation != COLLIDE_TOUCHES) {
        return tolerant_relate(&(struct tolerance_pair){question->relation, a, b, NULL}, tolerance,
                               scratch);
    }
    switch (question->relation) {
    case COLLIDE_HITS:
        return shape_hits(a, b, margin);
    case COLLIDE_OVERLAPS:
        return margin ? shapes_within(a, b, bound_below(margin), NULL)
                      : shapes_overlap(a, b, scratch);
    case COLLIDE_TOUCHES: {
        struct question hits = {COLLIDE_HITS, margin, tolerance, question->outline};
        struct question overlaps = {COLLIDE_OVERLAPS, margin, tolerance, question->outline};
        return shape_relate(a, b, &hits, scratch) && !shape_relate(a, b, &overlaps, scratch);
    }
    case COLLIDE_CONTAINS:
        return shape_covers(a, margin, b, 0, scratch);
    case COLLIDE_INSIDE:
        return shape_covers(b, 0, a, margin, scratch);
    }
    return false;
}
