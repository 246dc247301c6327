#include "relate/cover.h"

#include <assert.h>

#include "geom/box_union.h"
#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/hausdorff.h"
#include "relate/penetration.h"
#include "relate/within_distance.h"

enum {
    OUTER,
    INNER
};

/* The effort that is spent on bounding distances before other tests are tried. */
enum {
    FEW_CELLS = 64,
    CELLS_AN_EDGE = 16,
    SNAP_ERROR = 2000 /* more than edge_walk_exposed() may move a point by */
};

/* Does the inner shape fill a side of the interval that the outer one does not? */
static bool sticks_out(const struct walk_interval *s)
{
    return (s->cover[INNER] & ~s->cover[OUTER] & BOTH_SIDES) != 0;
}

static bool covers_edges(struct edge_walk *walk, const struct collide_shape *outer,
                         const struct collide_shape *part)
{
    for (size_t r = 0; r < part->rings; r++) {
        struct ring ring = part_ring(part, r);
        for (const vec2 *e = ring.points; e + 1 < ring.points + ring.count; e++) {
            if (vec_equal(e[0], e[1])) {
                if (shape_locate(outer, e[0]) == EXTERIOR) {
                    return false;
                }
                continue;
            }
            edge_walk_begin(walk, e[0], e[1]);
            if (edge_walk_add(walk, OUTER, outer) == WALK_BURIED) {
                continue;
            }
            if (part->core == CORE_AREA) {
                edge_walk_add(walk, INNER, part);
            }
            for (struct walk_interval s; edge_walk_next(walk, &s);) {
                if (!s.cover[OUTER] || sticks_out(&s)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Has some interval of the edge the area on both its sides? */
static bool runs_through(struct edge_walk *walk, const vec2 e[2], const struct collide_shape *area)
{
    edge_walk_begin(walk, e[0], e[1]);
    enum walk_summary summary = edge_walk_add(walk, INNER, area);
    for (struct walk_interval s; summary == WALK_MIXED && edge_walk_next(walk, &s);) {
        if ((s.cover[INNER] & BOTH_SIDES) == BOTH_SIDES) {
            return true;
        }
    }
    return summary == WALK_BURIED;
}

/* With its edges covered, an area can still span a hole, which edges of `outer` then bound. */
static bool spans_hole(struct edge_walk *walk, const struct collide_shape *outer,
                       const struct collide_shape *area)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, outer, CORE_BIT(CORE_AREA), probe_box(area->box));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        if (vec_equal(e[0], e[1]) || !runs_through(walk, e, area)) {
            continue;
        }
        edge_walk_begin(walk, e[0], e[1]);
        if (edge_walk_add(walk, OUTER, outer) == WALK_BURIED) {
            continue;
        }
        edge_walk_add(walk, INNER, area);
        for (struct walk_interval s; edge_walk_next(walk, &s);) {
            if (sticks_out(&s)) {
                return true;
            }
        }
    }
    return false;
}

/* A grown core is covered when it starts inside and keeps its radius from the exposed outline. */
static bool covers_grown(struct edge_walk *walk, const struct collide_shape *outer,
                         const struct collide_shape *part, int64_t radius)
{
    for (size_t r = 0; r < part->rings; r++) {
        if (areas_locate(outer, part_ring(part, r).points[0]) != INTERIOR) {
            return false;
        }
    }
    vec_array ends = {0};
    struct shape_cursor edges;
    shape_edges_begin(&edges, outer, CORE_BIT(CORE_AREA),
                      probe_box(box_grow(part->box, radius - part->radius)));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        ends.count = 0;
        if (core_within_segment(part, e, bound_below(radius))) {
            edge_walk_exposed(walk, outer, e, &ends);
        }
        for (size_t i = 0; i < ends.count; i += 2) {
            if (core_within_segment(part, ends.items + i, bound_below(radius))) {
                return false;
            }
        }
    }
    return true;
}

/* Does `outer`, which has no round part, cover the part's core grown by the radius? */
static bool covers_part(struct edge_walk *walk, const struct collide_shape *outer,
                        const struct collide_shape *part, int64_t radius)
{
    box2 box = box_grow(part->box, radius - part->radius);
    if (!box_covers(outer->box, box) || outer->is_box) {
        return box_covers(outer->box, box);
    }
    enum box_union_answer tiled = box_union_fills(outer, box);
    if (tiled == BOX_UNION_YES || (tiled == BOX_UNION_NO && part->is_box && !radius)) {
        return tiled == BOX_UNION_YES;
    }
    if (radius) {
        return covers_grown(walk, outer, part, radius);
    }
    return covers_edges(walk, outer, part) &&
           (part->core != CORE_AREA || !spans_hole(walk, outer, part));
}

/* Does one part's core, grown by `outer_radius`, cover another's, grown by `radius`? True is always
 * right, and so is false when the outer core is convex. */
static bool grown_covers(struct edge_walk *walk, const struct collide_shape *outer,
                         int64_t outer_radius, bool convex, const struct collide_shape *inner,
                         int64_t radius)
{
    if (radius > outer_radius || !convex) {
        return !outer->radius && covers_part(walk, outer, inner, max64(radius - outer_radius, 0));
    }
    /* A convex set holds the hull of any points that it holds, so the vertices decide. */
    for (size_t i = 0; i < inner->count; i++) {
        if (!core_within_point(outer, inner->points[i], bound_at_most(outer_radius - radius))) {
            return false;
        }
    }
    return true;
}

/* A container with round parts, of its own or from a margin. */
struct container {
    const struct collide_shape *shape;
    int64_t margin;
    box2 window;
    const struct collide_shape *polygons;   /* made when first needed */
    const struct collide_shape *last_asked; /* and whether that part is convex */
    bool convex;
};

/* Answers where the part keeps so far from the container's outline, or sticks out so far, that
 * polygons in place of the container would say the same. */
static enum hausdorff_answer covers_clearly(struct arena *scratch, const struct container *outer,
                                            const struct collide_shape *part, int64_t radius,
                                            size_t cells)
{
    box2 box = outer->shape->box;
    int64_t widest = outer->shape->has_round ? box_longer_side(box) / 2 : 0;
    int64_t doubt = tessellation_error(widest + outer->margin) + SNAP_ERROR;
    struct hausdorff_query query = {.from = part,
                                    .from_margin = radius - part->radius,
                                    .to = outer->shape,
                                    .below = outer->margin - doubt,
                                    .above = outer->margin + doubt,
                                    .most_cells = cells};
    return hausdorff_compare(&query, scratch);
}

static size_t edges_near(const struct collide_shape *shape, box2 window)
{
    size_t count = 0;
    struct shape_cursor edges;
    shape_edges_begin(&edges, shape, ANY_CORE, probe_box(window));
    while (shape_edges_next(&edges)) {
        count++;
    }
    return count;
}

/* Polygons stand in only where no exact test settles it. */
static bool container_covers(struct edge_walk *walk, struct container *outer,
                             const struct collide_shape *part, int64_t radius)
{
    if (part->core == CORE_POINT && radius == 0) {
        return shapes_within(outer->shape, part, bound_at_most(outer->margin), NULL);
    }
    box2 needed = box_grow(part->box, radius - part->radius);
    struct part_cursor parts;
    parts_begin(&parts, outer->shape, probe_box(box_grow(needed, outer->margin)));
    size_t near = 0;
    bool big = false;
    for (const struct collide_shape *one; (one = parts_next(&parts)); near++) {
        if (one->index && outer->margin && !big) {
            /* Even to learn whether a big part is convex may take a visit to all its edges. */
            big = true;
            enum hausdorff_answer answer =
                covers_clearly(walk->scratch, outer, part, radius, FEW_CELLS);
            if (answer != HAUSDORFF_UNKNOWN) {
                return answer == HAUSDORFF_BELOW;
            }
        }
        if (one != outer->last_asked) {
            outer->last_asked = one;
            outer->convex = shape_is_convex(one);
        }
        if (box_covers(box_grow(one->box, outer->margin), needed) &&
            grown_covers(walk, one, one->radius + outer->margin, outer->convex, part, radius)) {
            return true;
        }
    }
    if (near == 0 || (near == 1 && outer->convex)) {
        return false;
    }
    if (box_union_fills(outer->shape, needed) == BOX_UNION_YES) {
        return true;
    }
    if (big) {
        /* Along a fine curve the polygons of k edges all overlap, and cost O(k^2) to walk. */
        size_t edges = edges_near(outer->shape, box_grow(needed, outer->margin)) + part->count;
        enum hausdorff_answer answer =
            covers_clearly(walk->scratch, outer, part, radius, CELLS_AN_EDGE * edges);
        if (answer != HAUSDORFF_UNKNOWN) {
            return answer == HAUSDORFF_BELOW;
        }
    }
    if (!outer->polygons) {
        outer->polygons = shape_grown(walk->scratch, outer->shape, outer->margin, outer->window);
    }
    return outer->polygons && covers_part(walk, outer->polygons, part, radius);
}

bool shape_covers(const struct collide_shape *outer, int64_t outer_margin,
                  const struct collide_shape *inner, int64_t inner_margin, struct arena *scratch)
{
    assert(!shape_is_empty(outer) && !shape_is_empty(inner));
    struct container container = {
        .shape = outer, .margin = outer_margin, .window = box_grow(inner->box, inner_margin)};
    bool covered = box_covers(box_grow(outer->box, outer_margin), container.window);
    struct arena_mark mark = arena_mark(scratch);
    struct edge_walk walk = {.scratch = scratch};
    for (size_t i = 0; covered && i < shape_part_count(inner); i++) {
        const struct collide_shape *part = shape_part(inner, i);
        int64_t radius = part->radius + inner_margin;
        covered = outer->has_round || outer_margin
                      ? container_covers(&walk, &container, part, radius)
                      : covers_part(&walk, outer, part, radius);
    }
    arena_rewind(scratch, mark);
    return covered;
}
