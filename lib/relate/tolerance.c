#include "relate/tolerance.h"

#include <assert.h>

#include "geom/box_union.h"
#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "relate/cover.h"
#include "relate/depth.h"
#include "relate/minkowski.h"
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

/* Both ends of each piece of the host's outline that comes within the window. */
static vec_array exposed_outline(const struct collide_shape *host, box2 window,
                                 struct arena *scratch)
{
    edge_list edges = {0};
    struct part_cursor parts;
    parts_begin(&parts, host, probe_box(window));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part->core == CORE_AREA && !box_union_buries(host, part)) {
            edges_collect(scratch, part, probe_box(window), &edges);
        }
    }
    struct edge_walk walk = {.scratch = scratch};
    vec_array ends = {0};
    for (size_t i = 0; i < edges.count; i++) {
        edge_walk_exposed(&walk, host, edges.items[i], &ends);
    }
    return ends;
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

/* Is some point of the guest in the host, and beyond the tolerance from the segments? */
static bool goes_deep(const struct collide_shape *guest, const struct collide_shape *host,
                      vec_array ends, int64_t tolerance, box2 window, struct arena *scratch)
{
    shape_array pieces = {0};
    minkowski_segments(scratch, ends, square(tolerance), &pieces);
    const struct collide_shape *rim = shape_group(scratch, pieces.items, pieces.count);
    if (scratch->failed) {
        return false;
    }
    struct edge_walk walk = {.scratch = scratch};
    struct shape_cursor edges;
    shape_edges_begin(&edges, guest, ANY_CORE, probe_box(window));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        if (edge_goes_deep(&walk, e, host, rim)) {
            return true;
        }
    }
    return guest->core == CORE_AREA && holds_deep_region(&walk, host, guest, rim);
}

/* Two shapes made ready to be asked about any tolerance up to `most`. */
struct tolerance_query {
    bool overlaps;                         /* else the question is whether one covers the other */
    const struct collide_shape *shapes[2]; /* the container first */
    box2 window;                           /* holds every point that can be at fault */
    struct arena *scratch;

    bool axis_aligned;
    box_array boxes[2], holes[2];

    /* For all other shapes. */
    struct boundary_tree own_trees[2];
    struct depth_problem problems[2];
    size_t problem_count;
};

static void prepare(struct tolerance_query *query, const struct tolerance_pair *pair, int64_t most,
                    struct arena *scratch)
{
    size_t b = pair->relation == COLLIDE_INSIDE ? 0 : 1;
    query->overlaps = pair->relation == COLLIDE_OVERLAPS;
    query->shapes[b] = pair->b;
    query->shapes[1 - b] = pair->a;
    query->window =
        query->overlaps ? box_intersection(pair->a->box, pair->b->box) : query->shapes[1]->box;
    query->scratch = scratch;
    box2 near = box_grow(query->window, most + 1);
    query->axis_aligned = box_union_collect(scratch, query->shapes[0], near, &query->boxes[0]) &&
                          box_union_collect(scratch, query->shapes[1], near, &query->boxes[1]);
    if (query->axis_aligned) {
        for (int i = 0; i < 2 && query->overlaps; i++) {
            query->holes[i] = box_union_holes(scratch, query->boxes[i], near);
        }
        return;
    }
    struct boundary_tree *trees[2];
    for (size_t i = 0; i < 2; i++) {
        trees[i] = &query->own_trees[i];
        boundary_tree_init(trees[i], scratch, &query->shapes[i], 1, near);
    }
    trees[b] = pair->all_of_b ? pair->all_of_b : trees[b];
    query->problem_count = query->overlaps ? 2 : 1;
    for (size_t i = 0; i < query->problem_count; i++) {
        query->problems[i] = (struct depth_problem){
            .guest = trees[1 - i], .host = trees[i], .outside = !query->overlaps};
    }
}

/* Both ends of each of the edges, once, and with the edges of a ring in order. */
static vec_array ends_of(edge_list edges, struct arena *scratch)
{
    ARRAY_SORT(&edges, compare_edge_addresses);
    vec_array ends = {0};
    for (size_t i = 0; i < edges.count && ARRAY_ROOM_IN(scratch, &ends, 2); i++) {
        if (i == 0 || edges.items[i] != edges.items[i - 1]) {
            ends.items[ends.count++] = edges.items[i][0];
            ends.items[ends.count++] = edges.items[i][1];
        }
    }
    return ends;
}

/* Exactly: does the tolerance forgive the problem's guest? With `in_full` the whole outline of the
 * host is used. Without, only the edges that the search found are, which is far quicker and is
 * right when it says yes. */
static bool forgives_guest(const struct tolerance_query *query, const struct depth_problem *problem,
                           int64_t tolerance, bool in_full)
{
    struct arena *scratch = query->scratch;
    box2 near = box_grow(query->window, in_full ? tolerance + 1 : 1);
    const struct collide_shape *host = boundary_tree_shape(problem->host, near, false, scratch);
    const struct collide_shape *guest =
        boundary_tree_shape(problem->guest, query->window, problem->outside, scratch);
    if (!host || !guest || shape_is_empty(guest)) {
        return true;
    }
    /* The trees may live in scratch, so only what follows can be given back. */
    struct arena_mark mark = arena_mark(scratch);
    vec_array ends = in_full ? (vec_array){0} : ends_of(problem->nearest, scratch);
    bool forgiven;
    if (query->overlaps) {
        ends = in_full ? exposed_outline(host, near, scratch) : ends;
        forgiven = !goes_deep(guest, host, ends, tolerance, query->window, scratch);
    } else {
        shape_array pieces = {0};
        shapes_add(scratch, &pieces,
                   in_full ? minkowski_shape(scratch, host, square(tolerance), guest->box) : host);
        minkowski_segments(scratch, ends, square(tolerance), &pieces);
        const struct collide_shape *grown = shape_group(scratch, pieces.items, pieces.count);
        forgiven = grown && !shape_is_empty(grown) && shape_covers(grown, 0, guest, 0, scratch);
    }
    arena_rewind(scratch, mark);
    return forgiven;
}

/* Exactly: does the tolerance end the overlap, or let the container cover the other shape? */
static bool forgives(const struct tolerance_query *query, int64_t tolerance)
{
    if (query->axis_aligned && query->overlaps) {
        return box_union_covers(query->holes[0], tolerance, query->boxes[1], query->window) &&
               box_union_covers(query->holes[1], tolerance, query->boxes[0], query->window);
    }
    if (query->axis_aligned) {
        return box_union_covers(query->boxes[0], tolerance, query->boxes[1], query->window);
    }
    for (size_t i = 0; i < query->problem_count; i++) {
        const struct depth_problem *problem = &query->problems[i];
        /* The search's edges prove nothing at a tolerance far below its bound. */
        bool close = problem->at_most - tolerance < tolerance / 2;
        if (problem->at_most > tolerance &&
            !(close && forgives_guest(query, problem, tolerance, false)) &&
            !forgives_guest(query, problem, tolerance, true)) {
            return false;
        }
    }
    return true;
}

static struct depth_bounds search(struct tolerance_query *query, int64_t step, int64_t most)
{
    return depth_search(query->problems, query->problem_count, query->window, step, most,
                        query->scratch);
}

/* Is there an overlap, or a shape that sticks out, for a tolerance to forgive? */
static bool is_at_fault(const struct tolerance_pair *pair, struct arena *scratch)
{
    bool holds =
        shape_relate(pair->a, pair->b, &(struct question){.relation = pair->relation}, scratch);
    return holds == (pair->relation == COLLIDE_OVERLAPS);
}

bool tolerant_relate(const struct tolerance_pair *pair, int64_t tolerance, struct arena *scratch)
{
    assert(tolerance > 0 && !shape_is_empty(pair->a) && !shape_is_empty(pair->b));
    box2 outer = pair->relation == COLLIDE_INSIDE ? pair->b->box : pair->a->box;
    box2 inner = pair->relation == COLLIDE_INSIDE ? pair->a->box : pair->b->box;
    if (pair->relation != COLLIDE_OVERLAPS && !box_covers(box_grow(outer, tolerance), inner)) {
        return false;
    }
    bool forgiven = true;
    if (is_at_fault(pair, scratch)) {
        struct arena_mark mark = arena_mark(scratch);
        struct tolerance_query query;
        prepare(&query, pair, tolerance, scratch);
        bool too_far =
            !query.axis_aligned && search(&query, tolerance, tolerance).above >= tolerance;
        forgiven = !too_far && !scratch->failed && forgives(&query, tolerance);
        arena_rewind(scratch, mark);
    }
    return forgiven != (pair->relation == COLLIDE_OVERLAPS);
}

/* Among axis-aligned rects the least tolerance is the distance between two sides, or half of one,
 * and so a multiple of this. */
static int64_t common_step(const struct tolerance_query *query)
{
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

/* The least multiple of the step within the bounds that forgives, by bisection, since a greater
 * tolerance forgives all that a lesser one does. */
static int64_t bisect(const struct tolerance_query *query, struct depth_bounds bounds, int64_t step)
{
    int64_t fails = bounds.above / step;
    int64_t works = max64((bounds.at_most + step - 1) / step, fails + 1);
    while (works - fails > 1 && !query->scratch->failed) {
        int64_t middle = fails + (works - fails) / 2;
        if (forgives(query, middle * step)) {
            works = middle;
        } else {
            fails = middle;
        }
    }
    return works * step;
}

static int64_t least_among_rects(const struct tolerance_query *query, int64_t most)
{
    if (query->scratch->failed || !forgives(query, most)) {
        return TOLERANCE_TOO_GREAT;
    }
    /* Two lines that cross are forgiven by any tolerance at all. */
    return forgives(query, 1)
               ? 1
               : min64(bisect(query, (struct depth_bounds){0, most}, common_step(query)), most);
}

static int64_t least_in_thousandths(struct tolerance_query *query, int64_t most)
{
    const int64_t step = COLLIDE_UNIT / 1000;
    struct depth_bounds bounds = search(query, step, most);
    if (bounds.at_most == INT64_MAX) {
        return bounds.above >= most ? TOLERANCE_TOO_GREAT : TOLERANCE_TOO_HARD;
    }
    if (bounds.at_most > most && !forgives(query, most)) {
        return TOLERANCE_TOO_GREAT;
    }
    bounds.at_most = min64(bounds.at_most, most);
    return min64(bisect(query, bounds, step), most);
}

int64_t tolerance_least(const struct tolerance_pair *pair, int64_t most, struct arena *scratch)
{
    assert(most > 0 && !shape_is_empty(pair->a) && !shape_is_empty(pair->b));
    struct arena_mark mark = arena_mark(scratch);
    struct tolerance_query query;
    prepare(&query, pair, most, scratch);
    if (pair->all_of_b && !query.axis_aligned) {
        /* The search may reach any distance, so it needs all of the other shape. */
        query.own_trees[0].window = query.own_trees[1].window = BOX_ALL;
        most = FIXED_MAX;
    }
    int64_t least =
        query.axis_aligned ? least_among_rects(&query, most) : least_in_thousandths(&query, most);
    arena_rewind(scratch, mark);
    return least;
}

int64_t shape_least_tolerance(const struct collide_shape *a, const struct collide_shape *b,
                              enum collide_relation relation, int64_t most, struct arena *scratch)
{
    struct tolerance_pair pair = {relation, a, b, NULL};
    return is_at_fault(&pair, scratch) ? tolerance_least(&pair, most, scratch) : 0;
}
