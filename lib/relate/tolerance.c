#include "relate/tolerance.h"

#include <assert.h>

#include "geom/box_union.h"
#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/cover.h"
#include "relate/minkowski.h"
#include "relate/overlap.h"
#include "relate/relate.h"

/* The slots of a walk. The erosion of the host is never built: it is the host less its rim, the
 * Minkowski sum of the square and the host's exposed outline. */
enum {
    HOST,
    GUEST,
    RIM
};

static box2 square(int64_t tolerance)
{
    return (box2){{-tolerance, -tolerance}, {tolerance, tolerance}};
}

static const struct collide_shape *rim_of(struct edge_walk *walk, const struct collide_shape *host,
                                          int64_t tolerance, box2 window)
{
    vec_array ends = {0};
    edge_list edges = {0};
    struct probe near = probe_box(box_grow(window, tolerance));
    struct part_cursor parts;
    parts_begin(&parts, host, near);
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part->core == CORE_AREA && !box_union_buries(host, part) &&
            !edges_collect(walk->scratch, part, near, &edges)) {
            return NULL;
        }
    }
    for (size_t i = 0; i < edges.count; i++) {
        edge_walk_exposed(walk, host, edges.items[i], &ends);
    }
    shape_array pieces = {0};
    return minkowski_segments(walk->scratch, ends, square(tolerance), &pieces)
               ? shape_group(walk->scratch, pieces.items, pieces.count)
               : NULL;
}

static bool edge_goes_deep(struct edge_walk *walk, const vec2 e[2],
                           const struct collide_shape *host, const struct collide_shape *rim)
{
    if (vec_equal(e[0], e[1])) {
        return areas_locate(host, e[0]) == INTERIOR && areas_locate(rim, e[0]) == EXTERIOR;
    }
    edge_walk_begin(walk, e[0], e[1]);
    if (edge_walk_add(walk, HOST, host) == WALK_CLEAR ||
        edge_walk_add(walk, RIM, rim) == WALK_BURIED) {
        return false;
    }
    for (struct walk_interval s; edge_walk_next(walk, &s);) {
        if ((s.cover[HOST] & BOTH_SIDES) && !s.cover[RIM]) {
            return true;
        }
    }
    return false;
}

/* An area of the guest may hold a whole deep region, which edges of the rim then bound. */
static bool holds_deep_region(struct edge_walk *walk, const struct collide_shape *host,
                              const struct collide_shape *guest, const struct collide_shape *rim)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, rim, CORE_BIT(CORE_AREA), probe_box(guest->box));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        edge_walk_begin(walk, e[0], e[1]);
        if (edge_walk_add(walk, GUEST, guest) == WALK_CLEAR ||
            edge_walk_add(walk, HOST, host) == WALK_CLEAR ||
            edge_walk_add(walk, RIM, rim) == WALK_BURIED) {
            continue;
        }
        for (struct walk_interval s; edge_walk_next(walk, &s);) {
            if (s.cover[HOST] & s.cover[GUEST] & ~s.cover[RIM] & BOTH_SIDES) {
                return true;
            }
        }
    }
    return false;
}

/* Is some point of the guest deep in the host? Both are right within the tolerance of the window,
 * which holds all that they share. */
static bool goes_deep(const struct collide_shape *guest, const struct collide_shape *host,
                      int64_t tolerance, box2 window, struct arena *scratch)
{
    box2 core = box_grow(host->box, -tolerance);
    if (host->core != CORE_AREA || core.min.x >= core.max.x || core.min.y >= core.max.y) {
        return false;
    }
    struct edge_walk walk = {.scratch = scratch};
    const struct collide_shape *rim = rim_of(&walk, host, tolerance, window);
    if (!rim) {
        return false;
    }
    struct shape_cursor edges;
    shape_edges_begin(&edges, guest, ANY_CORE, probe_box(core));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        if (edge_goes_deep(&walk, e, host, rim)) {
            return true;
        }
    }
    return guest->core == CORE_AREA && holds_deep_region(&walk, host, guest, rim);
}

/* Two shapes made ready to be asked about any tolerance up to `most`. */
struct tolerance_query {
    enum collide_relation relation; /* overlaps or contains */
    const struct collide_shape *shapes[2];
    box2 window; /* holds every point that can be at fault */
    bool axis_aligned;
    box_array boxes[2], holes[2];
    struct arena *scratch;
};

static bool prepare(struct tolerance_query *query, enum collide_relation relation,
                    const struct collide_shape *a, const struct collide_shape *b, int64_t most,
                    struct arena *scratch)
{
    bool overlaps = relation == COLLIDE_OVERLAPS;
    *query = (struct tolerance_query){.relation = relation, .shapes = {a, b}, .scratch = scratch};
    query->window = overlaps ? box_intersection(a->box, b->box) : b->box;
    box2 near = box_grow(query->window, most + 1);
    query->axis_aligned = box_union_collect(scratch, a, near, &query->boxes[0]) &&
                          box_union_collect(scratch, b, near, &query->boxes[1]);
    for (int i = 0; i < 2 && overlaps; i++) {
        if (query->axis_aligned) {
            query->holes[i] = box_union_holes(scratch, query->boxes[i], near);
        } else if (query->shapes[i]->has_round) {
            query->shapes[i] = shape_grown(scratch, query->shapes[i], 0, near);
        }
    }
    return !scratch->failed;
}

/* Does the tolerance end the overlap, or let the first shape cover the second? */
static bool forgives(const struct tolerance_query *query, int64_t tolerance)
{
    const struct collide_shape *a = query->shapes[0];
    const struct collide_shape *b = query->shapes[1];
    if (query->axis_aligned && query->relation == COLLIDE_OVERLAPS) {
        return box_union_covers(query->holes[0], tolerance, query->boxes[1], query->window) &&
               box_union_covers(query->holes[1], tolerance, query->boxes[0], query->window);
    }
    if (query->axis_aligned) {
        return box_union_covers(query->boxes[0], tolerance, query->boxes[1], query->window);
    }
    struct arena *scratch = query->scratch;
    struct arena_mark mark = arena_mark(scratch);
    bool forgiven;
    if (query->relation == COLLIDE_OVERLAPS) {
        forgiven = !goes_deep(a, b, tolerance, query->window, scratch) &&
                   !goes_deep(b, a, tolerance, query->window, scratch);
    } else {
        const struct collide_shape *grown = minkowski_shape(scratch, a, square(tolerance), b->box);
        forgiven = grown && !shape_is_empty(grown) && shape_covers(grown, 0, b, 0, scratch);
    }
    arena_rewind(scratch, mark);
    return forgiven;
}

static bool forgiven_at(enum collide_relation relation, const struct collide_shape *a,
                        const struct collide_shape *b, int64_t tolerance, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct tolerance_query query;
    bool forgiven =
        prepare(&query, relation, a, b, tolerance, scratch) && forgives(&query, tolerance);
    arena_rewind(scratch, mark);
    return forgiven;
}

bool tolerant_overlap(const struct collide_shape *a, const struct collide_shape *b,
                      int64_t tolerance, struct arena *scratch)
{
    assert(tolerance > 0);
    return shapes_overlap(a, b, scratch) &&
           !forgiven_at(COLLIDE_OVERLAPS, a, b, tolerance, scratch);
}

bool tolerant_cover(const struct collide_shape *outer, const struct collide_shape *inner,
                    int64_t tolerance, struct arena *scratch)
{
    assert(tolerance > 0);
    return box_covers(box_grow(outer->box, tolerance), inner->box) &&
           (shape_covers(outer, 0, inner, 0, scratch) ||
            forgiven_at(COLLIDE_CONTAINS, outer, inner, tolerance, scratch));
}

/* The least tolerance is a multiple of this. Among axis-aligned rects it is the distance between
 * two sides, or half of one. */
static int64_t tolerance_step(const struct tolerance_query *query)
{
    if (!query->axis_aligned) {
        return COLLIDE_UNIT / 1000;
    }
    int64_t step = 0;
    for (int i = 0; i < 2; i++) {
        for (size_t k = 0; k < query->boxes[i].count; k++) {
            box2 box = query->boxes[i].items[k];
            vec2 low = vec_sub(box.min, query->window.min);
            vec2 high = vec_sub(box.max, query->window.min);
            step = gcd64(gcd64(gcd64(gcd64(step, low.x), low.y), high.x), high.y);
        }
    }
    return step == 0 || step % 2 ? 1 : step / 2;
}

int64_t shape_least_tolerance(const struct collide_shape *a, const struct collide_shape *b,
                              enum collide_relation relation, int64_t most, struct arena *scratch)
{
    if (relation == COLLIDE_INSIDE) {
        return shape_least_tolerance(b, a, COLLIDE_CONTAINS, most, scratch);
    }
    if (shape_relate(a, b, &(struct question){.relation = relation}, scratch) !=
        (relation == COLLIDE_OVERLAPS)) {
        return 0;
    }
    struct arena_mark mark = arena_mark(scratch);
    struct tolerance_query query;
    int64_t least = -1;
    if (most > 0 && !shape_is_empty(a) && !shape_is_empty(b) &&
        prepare(&query, relation, a, b, most, scratch) && forgives(&query, most)) {
        /* Bisection, since a greater tolerance forgives all that a lesser one does. Two lines
         * that cross are forgiven by any tolerance at all. */
        int64_t step = tolerance_step(&query);
        int64_t fails = 0;
        int64_t works = forgives(&query, 1) ? 0 : (most + step - 1) / step;
        while (works - fails > 1) {
            int64_t middle = fails + (works - fails) / 2;
            if (forgives(&query, middle * step)) {
                works = middle;
            } else {
                fails = middle;
            }
        }
        least = min64(max64(works * step, query.axis_aligned ? 1 : step), most);
    }
    arena_rewind(scratch, mark);
    return least;
}
