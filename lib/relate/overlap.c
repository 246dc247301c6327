#include "relate/overlap.h"

#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/within_distance.h"

/* A line is interior where no area covers it. */
static bool is_interior(unsigned cover)
{
    return (cover & BOTH_SIDES) == BOTH_SIDES || cover == WALK_ALONG_PATH;
}

/* Does an edge of `own`, in a part with that core, show that the interiors meet? For an area both
 * must fill one side of it, and for a line an interval must be interior to both. */
static bool edges_overlap(struct edge_walk *walk, const struct collide_shape *own, enum core core,
                          const struct collide_shape *other)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, own, CORE_BIT(core), probe_box(other->box));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        if (vec_equal(e[0], e[1])) {
            continue;
        }
        edge_walk_begin(walk, e[0], e[1]);
        if (edge_walk_add(walk, 1, other) == WALK_CLEAR) {
            continue;
        }
        edge_walk_add(walk, 0, own);
        for (struct walk_interval s; edge_walk_next(walk, &s);) {
            if (core == CORE_AREA ? (s.cover[0] & s.cover[1] & BOTH_SIDES) != 0
                                  : is_interior(s.cover[0]) && is_interior(s.cover[1])) {
                return true;
            }
        }
    }
    return false;
}

/* Two unions of areas overlap just when two of their parts do. What two areas share is bounded by
 * their edges, so some edge has it on one side. */
static bool areas_overlap(struct edge_walk *walk, const struct collide_shape *a,
                          const struct collide_shape *b)
{
    struct part_cursor of_a;
    parts_begin(&of_a, a, probe_box(b->box));
    for (const struct collide_shape *p; (p = parts_next(&of_a));) {
        struct part_cursor of_b;
        parts_begin(&of_b, b, probe_shape(p, 0));
        for (const struct collide_shape *q; p->core == CORE_AREA && (q = parts_next(&of_b));) {
            if (q->core == CORE_AREA && box_overlaps(p->box, q->box) &&
                ((p->is_box && q->is_box) || edges_overlap(walk, p, CORE_AREA, q) ||
                 edges_overlap(walk, q, CORE_AREA, p))) {
                return true;
            }
        }
    }
    return false;
}

static bool interior_to_both(const struct collide_shape *a, const struct collide_shape *b, vec2 p)
{
    return shape_locate(b, p) == INTERIOR && shape_locate(a, p) == INTERIOR;
}

bool area_edge_at_crossing(const struct collide_shape *shape, const vec2 e[2], const vec2 f[2],
                           struct fraction crossing, vec2 near)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, shape, CORE_BIT(CORE_AREA),
                      probe_box(box_grow((box2){near, near}, 1)));
    for (const vec2 *g; (g = shape_edges_next(&edges));) {
        if (!collide_lineline(e[0], e[1], g[0], g[1])) {
            continue;
        }
        bool along_e = cross(vec_sub(e[1], e[0]), vec_sub(g[1], g[0])) == 0;
        if (along_e ? collide_lineline(f[0], f[1], g[0], g[1])
                    : !fraction_compare(crossing, fraction_of_crossing(e[0], e[1], g[0], g[1]))) {
            return true;
        }
    }
    return false;
}

/* e, of a line of a, meets f, of a line of b. Is a vertex that they share, or the one point where
 * they cross, interior to both shapes? */
static bool meeting_is_interior(const struct collide_shape *a, const struct collide_shape *b,
                                const vec2 e[2], const vec2 f[2])
{
    bool at_vertex = false;
    for (int i = 0; i < 4; i++) {
        vec2 vertex = i < 2 ? e[i] : f[i - 2];
        const vec2 *other = i < 2 ? f : e;
        if (on_segment(other[0], other[1], vertex)) {
            if (interior_to_both(a, b, vertex)) {
                return true;
            }
            at_vertex = true;
        }
    }
    if (at_vertex) {
        return false;
    }
    struct fraction crossing = fraction_of_crossing(e[0], e[1], f[0], f[1]);
    vec2 near = fraction_point(e[0], e[1], crossing);
    if (orient(e[0], e[1], near) == 0 && orient(f[0], f[1], near) == 0) {
        return interior_to_both(a, b, near);
    }
    /* No line ends between fixed-point positions, so only the outline of an area can claim the
     * point. */
    return !area_edge_at_crossing(a, e, f, crossing, near) &&
           !area_edge_at_crossing(b, e, f, crossing, near);
}

static bool lines_cross(const struct collide_shape *a, const struct collide_shape *b)
{
    struct shape_cursor of_a;
    shape_edges_begin(&of_a, a, CORE_BIT(CORE_PATH), probe_box(b->box));
    for (const vec2 *e; (e = shape_edges_next(&of_a));) {
        struct shape_cursor of_b;
        shape_edges_begin(&of_b, b, CORE_BIT(CORE_PATH), probe_segment(e[0], e[1], 0));
        for (const vec2 *f; (f = shape_edges_next(&of_b));) {
            if (collide_lineline(e[0], e[1], f[0], f[1]) && meeting_is_interior(a, b, e, f)) {
                return true;
            }
        }
    }
    return false;
}

static bool points_overlap(const struct collide_shape *own, const struct collide_shape *other)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, own, CORE_BIT(CORE_POINT) | CORE_BIT(CORE_PATH),
                      probe_box(other->box));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        if (vec_equal(e[0], e[1]) && interior_to_both(own, other, e[0])) {
            return true;
        }
    }
    return false;
}

bool shapes_overlap(const struct collide_shape *a, const struct collide_shape *b,
                    struct arena *scratch)
{
    if (a->is_box && b->is_box) {
        return box_overlaps(a->box, b->box);
    }
    /* Cores that are closer than the sum of their radii overlap; a lone round part needs that. */
    if ((a->has_round || b->has_round) &&
        shapes_within(a, b, (struct distance_bound){0, true}, NULL)) {
        return true;
    }
    if (a->radius || b->radius || !shapes_within(a, b, bound_at_most(0), NULL)) {
        return false;
    }
    /* Round parts can still close a seam, which only their polygons can show. */
    struct arena_mark mark = arena_mark(scratch);
    box2 window = box_intersection(a->box, b->box);
    a = a->has_round ? shape_grown(scratch, a, 0, window) : a;
    b = b->has_round ? shape_grown(scratch, b, 0, window) : b;
    struct edge_walk walk = {.scratch = scratch};
    bool overlap = a && b &&
                   (areas_overlap(&walk, a, b) || points_overlap(a, b) || points_overlap(b, a) ||
                    edges_overlap(&walk, a, CORE_PATH, b) ||
                    edges_overlap(&walk, b, CORE_PATH, a) || lines_cross(a, b));
    arena_rewind(scratch, mark);
    return overlap;
}
