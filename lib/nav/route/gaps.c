/* A gap is a local minimum of the distance between obstacles, so one of its ends is a convex corner
 * and it leaves that corner within the normal cone. Each corner searches its cone in the R-tree, as
 * far as a fixed number of edges takes it, which makes O(n log n) in all.
 *
 * A medial axis would give every gap. This gives all of them in a small map, and the nearer ones of
 * each corner in a big one. Directions are in floating point, since they only choose which gap a
 * message names. */
#include "nav/route/gaps.h"

#include "base/union_find.h"
#include "geom/predicates.h"

#define NO_CORNER UINT32_MAX
#define MOST_EDGES ((size_t)1000000) /* among which gaps are looked for */
#define MOST_GAPS ((size_t)2000000)
#define CORNER_BUDGET ((size_t)2000000) /* edges to look at, shared between the corners */

enum {
    LEAST_REACH = 24, /* edges that one corner looks at */
    MOST_REACH = 8192,
    MOST_TRIED = 24, /* chords of a corner, to its own barrier and again to others */
    MOST_KEPT = 4,
};

struct corner {
    vec2 at;
    vec2 first, last; /* the outermost edges that leave it, toward +y from one to the other */
    uint32_t edge;
};

/* Its arrays are on the heap. */
struct gap_search {
    struct gap_graph *graph;
    ARRAY(struct corner) corners;
    uint32_t *corner_of; /* by end of edge; a corner is listed under just one of its edges */
    size_t sharp_count;
    int64_t radius, most_radius;
    ARRAY(struct nav_gap) chords;
};

struct nav_gap nav_gap_make(const struct free_space *cspace, vec2 p,
                            const struct obstacle_edge *at_p, vec2 q,
                            const struct obstacle_edge *at_q)
{
    const struct obstacle_edge *edges = cspace->edges.items;
    double width = hypot((double)(p.x - q.x), (double)(p.y - q.y));
    return (struct nav_gap){
        {p, q}, {(uint32_t)(at_p - edges), (uint32_t)(at_q - edges)}, llround(fmin(width, 4e18))};
}

static double length(vec2 v)
{
    return nav_distance(v, (vec2){0, 0});
}

/* Is the angle between them acute, by more than the rounding of their ends can explain? */
static bool is_acute(vec2 u, vec2 v)
{
    int128 product = dot(u, v);
    return product > 0 && (double)product > 2 * (length(u) + length(v));
}

static bool leads_toward(const struct obstacle_edge *edge, vec2 from, vec2 to)
{
    vec2 chord = vec_sub(to, from);
    return is_acute(vec_sub(edge->a, from), chord) || is_acute(vec_sub(edge->b, from), chord);
}

static bool passes_by(const struct obstacle_edge *edge, vec2 p)
{
    return box_holds(box_grow(box_around(edge->a, edge->b), 1), p) &&
           chebyshev_distance(obstacle_edge_nearest(edge, p), p) <= 1;
}

bool nav_gap_is_real(const struct free_space *cspace, const struct nav_gap *gap)
{
    vec2 p = gap->ends[0];
    vec2 q = gap->ends[1];
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_segment(p, q, 2));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        /* An item that stands in a gap may be the very start that leaves by it. */
        if (edge->owner != NAV_OWNER_WALL &&
            edge->owner != cspace->edges.items[gap->edges[0]].owner &&
            edge->owner != cspace->edges.items[gap->edges[1]].owner) {
            continue;
        }
        bool at_p = passes_by(edge, p);
        bool at_q = passes_by(edge, q);
        if ((at_p && leads_toward(edge, p, q)) || (at_q && leads_toward(edge, q, p)) ||
            (!at_p && !at_q && obstacle_edge_meets(edge, p, q))) {
            return false;
        }
    }
    return true;
}

static bool add_gap(struct gap_graph *graph, struct nav_gap gap)
{
    return graph->gaps.count == MOST_GAPS || ARRAY_PUSH_IN(graph->cspace->arena, &graph->gaps, gap);
}

/* Does for one edge what the sweep leaves undone where owners meet. */
static bool join_or_add_contacts(struct gap_graph *graph, uint32_t number)
{
    const struct free_space *cspace = graph->cspace;
    const struct obstacle_edge *edge = &cspace->edges.items[number];
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_segment(edge->a, edge->b, 0));
    for (const struct obstacle_edge *other; (other = obstacles_next(&cursor));) {
        if (!obstacle_edge_meets(other, edge->a, edge->b)) {
            continue;
        }
        if (other->owner == edge->owner) {
            union_find_merge(graph->barrier_of, number, (uint32_t)(other - cspace->edges.items));
        } else if (other->owner < edge->owner &&
                   !add_gap(graph, nav_gap_make(cspace, edge->a, edge, edge->a, other))) {
            return false;
        }
    }
    return true;
}

bool gap_graph_init(struct gap_graph *graph, const struct free_space *cspace)
{
    assert(cspace->map.has_portals);
    *graph = (struct gap_graph){.cspace = cspace, .barrier_of = cspace->map.joined};
    for (uint32_t i = 0; i < cspace->edges.count; i++) {
        if (cspace->map.meets_other_owner[i] && !join_or_add_contacts(graph, i)) {
            return false;
        }
    }

    /* A parent comes before its children, so it has been given its barrier by then. */
    for (uint32_t i = 0; i < cspace->edges.count; i++) {
        const struct obstacle_edge *edge = &cspace->edges.items[i];
        uint32_t parent = graph->barrier_of[i];
        graph->barrier_of[i] =
            parent == i ? (uint32_t)graph->barriers.count : graph->barrier_of[parent];
        struct nav_barrier fresh = {BOX_EMPTY, edge->owner, NO_GAP_END};
        if (parent == i && !ARRAY_PUSH_IN(cspace->arena, &graph->barriers, fresh)) {
            return false;
        }
        box2 *box = &graph->barriers.items[graph->barrier_of[i]].box;
        *box = box_join(*box, box_around(edge->a, edge->b));
    }
    return true;
}

/* Widens the corner to hold an edge that leaves it for `to`. False if it is then not convex. */
static bool widen(struct corner *corner, vec2 to)
{
    vec2 dir = vec_sub(to, corner->at);
    if (vec_equal(to, corner->at)) {
        return true;
    }
    if (vec_equal(corner->first, (vec2){0, 0})) {
        corner->first = corner->last = dir;
    }
    int after_first = sign_of(cross(corner->first, dir));
    int after_last = sign_of(cross(corner->last, dir));
    if (after_first > 0 && after_last > 0) {
        corner->last = dir;
    } else if (after_first < 0 && after_last < 0) {
        corner->first = dir;
    } else if (after_first == 0 && after_last == 0) {
        return dot(corner->first, dir) > 0;
    } else {
        return after_first >= 0 && after_last <= 0;
    }
    return true;
}

/* The point at a distance along the middle of the corner's normal cone. */
static vec2 ahead_of(const struct corner *corner, double distance)
{
    vec2 u = corner->first;
    vec2 v = corner->last;
    if (vec_equal(u, (vec2){0, 0})) {
        return corner->at;
    }
    double x = (double)u.x / length(u) + (double)v.x / length(v);
    double y = (double)u.y / length(u) + (double)v.y / length(v);
    if (dot(u, v) < 0) { /* the edges nearly cancel, but their normals do not */
        x = (double)v.y / length(v) - (double)u.y / length(u);
        y = (double)u.x / length(u) - (double)v.x / length(v);
    }
    double scale = -distance / sqrt(x * x + y * y);
    return vec_add(corner->at, (vec2){round_to_int64(x * scale), round_to_int64(y * scale)});
}

/* The sine of half the angle of the normal cone. */
static double spread_of(const struct corner *corner)
{
    double lengths = length(corner->first) * length(corner->last);
    return lengths > 0 ? sqrt(fmax(1 + (double)dot(corner->first, corner->last) / lengths, 0) / 2)
                       : 1;
}

static bool is_sharp(const struct corner *corner)
{
    return spread_of(corner) > 0.1;
}

/* Is the end of the edge a convex corner in the open, and is this the first edge that has it? */
static bool find_corner(const struct free_space *cspace, struct corner *corner)
{
    const struct obstacle_edge *own = &cspace->edges.items[corner->edge];
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_point(corner->at));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        if (edge->owner == own->owner && on_segment(edge->a, edge->b, corner->at) &&
            (edge < own || !widen(corner, edge->a) || !widen(corner, edge->b))) {
            return false;
        }
    }
    vec2 outside = ahead_of(corner, 1.4);
    return vec_equal(outside, corner->at) ||
           !agent_meets(cspace->problem.walls, outside, cspace->half_extents);
}

static bool find_corners(struct gap_search *search)
{
    const struct free_space *cspace = search->graph->cspace;
    search->corner_of = calloc(2 * cspace->edges.count + 1, sizeof *search->corner_of);
    for (uint32_t end = 0; search->corner_of && end < 2 * cspace->edges.count; end++) {
        const struct obstacle_edge *edge = &cspace->edges.items[end / 2];
        struct corner corner = {.at = end % 2 ? edge->b : edge->a, .edge = end / 2};
        search->corner_of[end] = NO_CORNER;
        if (find_corner(cspace, &corner)) {
            search->corner_of[end] = (uint32_t)search->corners.count;
            search->sharp_count += is_sharp(&corner);
            if (!ARRAY_PUSH(&search->corners, corner)) {
                return false;
            }
        }
    }
    return search->corner_of != NULL;
}

static struct probe cone_probe(const struct corner *corner, int64_t radius)
{
    return probe_segment(corner->at, ahead_of(corner, (double)radius),
                         (int64_t)((double)radius * spread_of(corner)) + 2);
}

static bool holds_at_most(const struct free_space *cspace, struct probe probe, size_t most)
{
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe);
    size_t count = 0;
    while (count <= most && obstacles_next(&cursor)) {
        count++;
    }
    return count <= most;
}

/* Corners come in order, so the radius of the last one is a good guess. */
static void choose_radius(struct gap_search *search, const struct corner *corner)
{
    const struct free_space *cspace = search->graph->cspace;
    size_t sharers = is_sharp(corner) ? search->sharp_count : 4 * search->corners.count;
    size_t reach = min_size(LEAST_REACH + CORNER_BUDGET / sharers, MOST_REACH);
    while (search->radius < search->most_radius &&
           holds_at_most(cspace, cone_probe(corner, 2 * search->radius), reach)) {
        search->radius *= 2;
    }
    while (search->radius > 2 &&
           !holds_at_most(cspace, cone_probe(corner, search->radius), reach)) {
        search->radius /= 2;
    }
}

static bool faces(const struct corner *corner, vec2 p)
{
    vec2 chord = vec_sub(p, corner->at);
    return !is_acute(corner->first, chord) && !is_acute(corner->last, chord);
}

/* Could a gap from p end at q, the nearest point of the edge? */
static bool can_end_at(const struct gap_search *search, vec2 p, const struct obstacle_edge *edge,
                       vec2 q)
{
    vec2 chord = vec_sub(q, p);
    if (!vec_equal(edge->a, edge->b) && !is_acute(vec_sub(edge->a, q), chord) &&
        !is_acute(vec_sub(edge->b, q), chord)) {
        return true;
    }
    size_t number = (size_t)(edge - search->graph->cspace->edges.items);
    uint32_t corner = search->corner_of[2 * number + vec_equal(q, edge->b)];
    return corner != NO_CORNER && faces(&search->corners.items[corner], p);
}

static int by_width(const void *a, const void *b)
{
    const struct nav_gap *g = a;
    const struct nav_gap *h = b;
    return g->width != h->width ? COMPARE(g->width, h->width) : COMPARE(g->edges[1], h->edges[1]);
}

static bool list_chords(struct gap_search *search, const struct corner *corner)
{
    const struct free_space *cspace = search->graph->cspace;
    search->chords.count = 0;
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, cone_probe(corner, search->radius));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        vec2 q = obstacle_edge_nearest(edge, corner->at);
        if (!vec_equal(q, corner->at) && faces(corner, q) &&
            can_end_at(search, corner->at, edge, q) &&
            !ARRAY_PUSH(
                &search->chords,
                nav_gap_make(cspace, corner->at, &cspace->edges.items[corner->edge], q, edge))) {
            return false;
        }
    }
    ARRAY_SORT(&search->chords, by_width);
    return true;
}

/* Chords to the corner's own barrier are counted apart, lest clutter crowd out the one hole. */
static bool add_narrowest(struct gap_search *search, bool to_own_barrier)
{
    struct gap_graph *graph = search->graph;
    size_t tried = 0;
    size_t kept = 0;
    for (size_t i = 0; i < search->chords.count && tried < MOST_TRIED && kept < MOST_KEPT; i++) {
        const struct nav_gap *chord = &search->chords.items[i];
        if ((graph->barrier_of[chord->edges[0]] == graph->barrier_of[chord->edges[1]]) !=
            to_own_barrier) {
            continue;
        }
        tried++;
        if (nav_gap_is_real(graph->cspace, chord) &&
            free_space_in_bounds(graph->cspace, nav_gap_middle(chord))) {
            kept++;
            if (!add_gap(graph, *chord)) {
                return false;
            }
        }
    }
    return true;
}

static bool find_gaps(struct gap_graph *graph)
{
    int64_t size = box_longer_side(graph->cspace->problem.bounds->box);
    struct gap_search search = {
        .graph = graph, .radius = 2, .most_radius = min64(3 * size, FIXED_MAX)};
    bool ok = find_corners(&search);
    for (size_t i = 0; ok && i < search.corners.count; i++) {
        choose_radius(&search, &search.corners.items[i]);
        ok = list_chords(&search, &search.corners.items[i]) && add_narrowest(&search, true) &&
             add_narrowest(&search, false);
    }
    free(search.corners.items);
    free(search.corner_of);
    free(search.chords.items);
    return ok;
}

static box2 gap_box(const void *context, size_t i)
{
    const struct nav_gap *gap = &((const struct gap_graph *)context)->gaps.items[i];
    return box_around(gap->ends[0], gap->ends[1]);
}

bool gap_graph_link(struct gap_graph *graph)
{
    struct arena *arena = graph->cspace->arena;
    graph->lacks_gaps = graph->cspace->edges.count > MOST_EDGES;
    if (!graph->lacks_gaps && !find_gaps(graph)) {
        return false;
    }
    graph->gap_tree = rtree_build(arena, graph->gaps.count, gap_box, graph);
    graph->next_end = ARENA_NEW(arena, uint32_t, 2 * graph->gaps.count + 1);
    if (arena->failed) {
        return false;
    }
    for (uint32_t end = 0; end < 2 * graph->gaps.count; end++) {
        const uint32_t *edges = graph->gaps.items[end / 2].edges;
        if (graph->barrier_of[edges[0]] != graph->barrier_of[edges[1]]) {
            struct nav_barrier *barrier = &graph->barriers.items[graph->barrier_of[edges[end % 2]]];
            graph->next_end[end] = barrier->first_end;
            barrier->first_end = end;
        }
    }
    return true;
}
