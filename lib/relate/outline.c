#include "relate/outline.h"

#include <assert.h>

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/within_distance.h"

static const struct collide_shape *part_outline(struct arena *arena,
                                                const struct collide_shape *part)
{
    if (!part || part->core != CORE_AREA) {
        return part;
    }
    struct collide_shape *path = arena_copy(arena, part, sizeof *part);
    if (path) {
        path->core = CORE_PATH;
        path->is_box = false;
    }
    return path;
}

static const struct collide_shape *outline_of(struct arena *arena,
                                              const struct collide_shape *shape, bool with_round)
{
    shape_array paths = {0};
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        const struct collide_shape *part = shape_part(shape, i);
        if ((with_round || !part->radius) &&
            !shapes_add(arena, &paths, part_outline(arena, shape_tessellated(arena, part)))) {
            return NULL;
        }
    }
    return shape_union(arena, paths);
}

const struct collide_shape *shape_outline(struct arena *arena, const struct collide_shape *shape)
{
    return outline_of(arena, shape, true);
}

/* -1 inside the round part once it has shrunk by `less`, 0 on its outline, 1 outside. */
static int side_of(const struct collide_shape *round, int64_t less, vec2 p)
{
    if (less > round->radius) {
        return 1;
    }
    return compare_point_distance(p, round->points[0], round->points[1], round->radius - less);
}

/* Does the edge, grown by its radius, lie so far inside that the outline is beyond the margin? */
static bool is_buried(const struct collide_shape *round, const vec2 edge[2], int64_t radius,
                      struct distance_bound margin)
{
    /* The round part is convex, so the ends decide. A tie is out of a strict margin. */
    int limit = margin.strict ? 0 : -1;
    return side_of(round, radius + margin.length, edge[0]) <= limit &&
           side_of(round, radius + margin.length, edge[1]) <= limit;
}

/* The edge meets the round part's outline. Is that anywhere but at an end of a line? */
static bool meets_past_ends(const struct collide_shape *round, const vec2 edge[2],
                            const struct collide_shape *lines)
{
    int first = side_of(round, 0, edge[0]);
    int second = side_of(round, 0, edge[1]);
    if ((first && second) || (!first && shape_locate(lines, edge[0]) != BOUNDARY) ||
        (!second && shape_locate(lines, edge[1]) != BOUNDARY)) {
        return true;
    }
    /* From an end on the outline it may go in and come out again, or run along a straight side. */
    bool enters = segments_within(round->points, edge, bound_below(round->radius));
    return first + second > 0 ? enters : first + second == 0 && !enters;
}

/* Does the outline of a round part of `own` come within the margin of an outline of `other`? With
 * `lines`, the paths of `other`, a meeting at the end of a line does not count. */
static bool round_outline_meets(const struct collide_shape *own, const struct collide_shape *other,
                                struct distance_bound margin, const struct collide_shape *lines)
{
    for (size_t i = 0; own->has_round && i < shape_part_count(own); i++) {
        const struct collide_shape *round = shape_part(own, i);
        struct part_cursor parts;
        parts_begin(&parts, other, probe_shape(round, margin.length));
        for (const struct collide_shape *part; round->radius && (part = parts_next(&parts));) {
            struct distance_bound bound = {margin.length + round->radius + part->radius,
                                           margin.strict};
            struct edge_cursor edges;
            edges_begin(&edges, part,
                        probe_segment(round->points[0], round->points[1], bound.length));
            for (const vec2 *e; (e = edges_next(&edges));) {
                if (segments_within(round->points, e, bound) &&
                    !is_buried(round, e, part->radius, margin) &&
                    (part->radius ? !is_buried(part, round->points, round->radius, margin)
                                  : !lines || meets_past_ends(round, e, lines))) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* Is the part the round one over again, or a piece of its outline? */
static bool lies_on(const struct collide_shape *round, const struct collide_shape *part)
{
    if (part->radius) {
        return part->radius == round->radius && box_covers(part->box, round->box) &&
               box_covers(round->box, part->box) &&
               (vec_equal(part->points[0], round->points[0]) ||
                vec_equal(part->points[0], round->points[1]));
    }
    for (size_t i = 0; i < part->count; i++) {
        if (side_of(round, 0, part->points[i]) != 0 ||
            (i &&
             segments_within(round->points, part->points + i - 1, bound_below(round->radius)))) {
            return false;
        }
    }
    return true;
}

/* Leaves out the parts of `inner` that lie on the outline of one round part of `outer`. */
static const struct collide_shape *off_round_outlines(struct arena *arena,
                                                      const struct collide_shape *outer,
                                                      const struct collide_shape *inner)
{
    shape_array rest = {0};
    for (size_t i = 0; i < shape_part_count(inner); i++) {
        const struct collide_shape *part = shape_part(inner, i);
        struct part_cursor parts;
        parts_begin(&parts, outer, probe_box(part->box));
        const struct collide_shape *round = parts_next(&parts);
        while (round && !(round->radius && lies_on(round, part))) {
            round = parts_next(&parts);
        }
        if (!round && !shapes_add(arena, &rest, part)) {
            return NULL;
        }
    }
    return shape_group(arena, rest.items, rest.count);
}

static bool outlines_cover(const struct collide_shape *a, const struct collide_shape *b,
                           const struct question *plain, struct arena *scratch)
{
    bool contains = plain->relation == COLLIDE_CONTAINS;
    if ((contains ? a : b)->has_round && (contains || !plain->margin)) {
        const struct collide_shape **inner = contains ? &b : &a;
        *inner = off_round_outlines(scratch, contains ? a : b, *inner);
        if (!*inner || shape_is_empty(*inner)) {
            return true;
        }
    }
    a = shape_outline(scratch, a);
    b = shape_outline(scratch, b);
    return a && b && shape_relate(a, b, plain, scratch);
}

static bool outlines_meet(const struct collide_shape *a, const struct collide_shape *b,
                          const struct question *plain, struct arena *scratch)
{
    bool overlaps = plain->relation == COLLIDE_OVERLAPS;
    const struct collide_shape *a_lines = outline_of(scratch, a, false);
    const struct collide_shape *b_lines = outline_of(scratch, b, false);
    if (!a_lines || !b_lines || plain->tolerance) {
        return false; /* no point of an outline is deep */
    }
    struct distance_bound margin = {plain->margin, overlaps && plain->margin};
    bool ends_matter = overlaps && !plain->margin;
    return shape_relate(a_lines, b_lines, plain, scratch) ||
           round_outline_meets(a, b, margin, ends_matter ? b_lines : NULL) ||
           round_outline_meets(b, a, margin, ends_matter ? a_lines : NULL);
}

bool outlines_relate(const struct collide_shape *a, const struct collide_shape *b,
                     const struct question *question, struct arena *scratch)
{
    assert(question->relation != COLLIDE_TOUCHES && !shape_is_empty(a) && !shape_is_empty(b));
    struct question plain = *question;
    plain.outline = false;
    struct arena_mark mark = arena_mark(scratch);
    bool holds = plain.relation == COLLIDE_HITS || plain.relation == COLLIDE_OVERLAPS
                     ? outlines_meet(a, b, &plain, scratch)
                     : outlines_cover(a, b, &plain, scratch);
    arena_rewind(scratch, mark);
    return holds;
}
