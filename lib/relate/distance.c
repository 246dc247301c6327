/* Closest points by branch and bound over pairs of edges, which unlike GJK takes concave shapes.
 * Each edge of the smaller shape searches the other's index nearest first, with the best distance
 * so far as the limit, so n and m edges typically cost O(n log m), and O(n m) at worst. Where the
 * points are wanted too, a second pass in a fixed order chooses among those that are equally near.
 */
#include "relate/distance.h"

#include <assert.h>
#include <math.h>

#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "relate/outline.h"
#include "relate/penetration.h"
#include "relate/within_distance.h"

enum {
    VERTICES_TO_TRY = 32,
    SAMPLES = 64,
    FEW_POINTS = 64, /* in two shapes, for which one pass is enough */
    FEW_EDGES = 256  /* of a big part near another shape, which are sorted on the stack */
};

/* The closest approach of two cores so far: from a vertex of one to an edge of the other. */
struct closest_approach {
    long double gap; /* less the radii */
    struct distance_witness between;
};

static long double point_distance(vec2 p, const vec2 e[2])
{
    vec2 along = vec_sub(e[1], e[0]);
    vec2 from_start = vec_sub(p, e[0]);
    vec2 from_end = vec_sub(p, e[1]);
    if (dot(from_start, along) <= 0) {
        return vec_length(from_start);
    }
    if (dot(from_end, along) >= 0) {
        return vec_length(from_end);
    }
    return fabsl((long double)cross(along, from_start)) / vec_length(along);
}

/* Edges that do not cross are closest at an end of one of them, so four pairs are tried. Among
 * equals the first is kept. */
static void consider(struct closest_approach *best, const struct distance_witness *edges)
{
    for (int i = 0; i < 4; i++) {
        vec2 vertex = i < 2 ? edges->a[i] : edges->b[i - 2];
        long double gap = point_distance(vertex, i < 2 ? edges->b : edges->a) -
                          (long double)(edges->a_radius + edges->b_radius);
        if (gap < best->gap) {
            *best = (struct closest_approach){gap, *edges};
            vec2 *narrowed = i < 2 ? best->between.a : best->between.b;
            narrowed[0] = narrowed[1] = vertex;
        }
    }
}

static vec2 step_toward(vec2 from, vec2 to, long double distance)
{
    vec2 way = vec_sub(to, from);
    if (distance == 0 || vec_equal(from, to)) {
        return from;
    }
    long double length = vec_length(way);
    return (vec2){from.x + llroundl((long double)way.x * distance / length),
                  from.y + llroundl((long double)way.y * distance / length)};
}

/* The ends of the approach, on the cores. */
static struct closest_points ends_of(const struct closest_approach *approach)
{
    const struct distance_witness *w = &approach->between;
    bool from_a = vec_equal(w->a[0], w->a[1]);
    return (struct closest_points){
        .on_a = from_a ? w->a[0] : segment_nearest(w->a[0], w->a[1], w->b[0]),
        .on_b = from_a ? segment_nearest(w->b[0], w->b[1], w->a[0]) : w->b[0]};
}

/* A vertex of `own` that lies in `other`. Unlike a crossing, it needs no rounding. */
static bool find_shared_vertex(const struct collide_shape *own, const struct collide_shape *other,
                               vec2 *out)
{
    struct shape_cursor edges;
    shape_edges_begin(&edges, own, ANY_CORE, probe_box(other->box));
    const vec2 *e;
    for (int tried = 0; tried < VERTICES_TO_TRY && (e = shape_edges_next(&edges)); tried++) {
        for (int end = 0; end < 2; end++) {
            struct part_cursor parts;
            parts_begin(&parts, other, probe_point(e[end]));
            for (const struct collide_shape *part; (part = parts_next(&parts));) {
                if (core_within_point(part, e[end], bound_at_most(part->radius))) {
                    *out = e[end];
                    return true;
                }
            }
        }
    }
    return false;
}

/* A point of b that is also in a, once that has grown by the margin. */
static bool find_shared_point(const struct collide_shape *a, const struct collide_shape *b,
                              int64_t margin, vec2 *out)
{
    if (find_shared_vertex(a, b, out) || find_shared_vertex(b, a, out)) {
        return true;
    }
    struct distance_witness w;
    if (shapes_within(a, b, bound_at_most(0), &w)) {
        margin = 0;
    } else if (!margin || !shapes_within(a, b, bound_at_most(margin), &w)) {
        return false;
    }
    if (collide_lineline(w.a[0], w.a[1], w.b[0], w.b[1]) &&
        cross(vec_sub(w.a[1], w.a[0]), vec_sub(w.b[1], w.b[0])) != 0) {
        *out = fraction_point(w.a[0], w.a[1], fraction_of_crossing(w.a[0], w.a[1], w.b[0], w.b[1]));
        return true;
    }
    /* On the shortest way between the cores, take the middle of what both radii reach. */
    struct closest_approach approach = {.gap = INFINITY};
    consider(&approach, &w);
    struct closest_points ends = ends_of(&approach);
    long double apart = approach.gap + (long double)(w.a_radius + w.b_radius);
    long double least = fmaxl(0, apart - (long double)(w.a_radius + margin));
    long double most = fminl(apart, (long double)w.b_radius);
    *out = w.a_radius + margin == 0 ? ends.on_a
                                    : step_toward(ends.on_b, ends.on_a, (least + most) / 2);
    return true;
}

/* A limit for searches that lets through whatever is as near as the approach. */
static int64_t limit_of(const struct closest_approach *approach)
{
    return (int64_t)approach->gap + 1;
}

/* Lowers the approach to that of the edge, which has a radius, and the shape, if that is closer. */
static void approach_nearest_first(struct closest_approach *best, const vec2 e[2], int64_t radius,
                                   const struct collide_shape *shape)
{
    struct ranking ranking;
    struct probe probe = probe_segment(e[0], e[1], 0);
    ranking_by_distance(&ranking, &probe);
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, shape, &ranking);
    for (const struct collide_shape *part;
         (part = ranked_parts_next(&parts, max64(limit_of(best) + radius, 0)));) {
        int64_t radii = radius + part->radius;
        struct ranked_edge_cursor edges;
        ranked_edges_begin(&edges, part, &ranking);
        for (const vec2 *f; (f = ranked_edges_next(&edges, limit_of(best) + radii));) {
            consider(best,
                     &(struct distance_witness){{e[0], e[1]}, {f[0], f[1]}, radius, part->radius});
        }
    }
}

int64_t shape_edge_distance(const struct collide_shape *shape, vec2 p, int64_t limit)
{
    struct closest_approach best = {.gap = (long double)limit};
    approach_nearest_first(&best, (vec2[]){p, p}, 0, shape);
    return llroundl(best.gap);
}

/* The number of points, counted roughly in a big group. */
static size_t size_of(const struct collide_shape *shape)
{
    if (shape->type != SHAPE_GROUP || shape->index) {
        return shape->count;
    }
    size_t size = 0;
    for (size_t i = 0; i < shape->count; i++) {
        size += shape->parts[i]->count;
    }
    return size;
}

/* The gap between shapes that do not hit, or `limit` if that is less. */
static long double gap_apart(const struct collide_shape *a, const struct collide_shape *b,
                             int64_t limit)
{
    if (a->is_box && b->is_box) {
        return fminl(vec_length(box_gap(a->box, b->box)), (long double)limit);
    }
    bool a_is_smaller = size_of(a) <= size_of(b);
    const struct collide_shape *few = a_is_smaller ? a : b;
    const struct collide_shape *many = a_is_smaller ? b : a;
    struct closest_approach best = {.gap = (long double)limit};
    struct ranking ranking;
    struct probe probe = probe_box(many->box);
    ranking_by_distance(&ranking, &probe);
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, few, &ranking);
    for (const struct collide_shape *part; (part = ranked_parts_next(&parts, limit_of(&best)));) {
        struct ranked_edge_cursor edges;
        ranked_edges_begin(&edges, part, &ranking);
        for (const vec2 *e; (e = ranked_edges_next(&edges, limit_of(&best) + part->radius));) {
            approach_nearest_first(&best, e, part->radius, many);
        }
    }
    return best.gap;
}

/* The squared distance from p to the edge, in doubles. */
static double rough_squared_distance(vec2 p, const vec2 e[2])
{
    double x = (double)(p.x - e[0].x);
    double y = (double)(p.y - e[0].y);
    double along_x = (double)(e[1].x - e[0].x);
    double along_y = (double)(e[1].y - e[0].y);
    /* The sum is at least 1 unless the edge has no length, and 1e-30 does not change that. */
    double t = (x * along_x + y * along_y) / (along_x * along_x + along_y * along_y + 1e-30);
    t = (fabs(t) - fabs(t - 1) + 1) / 2; /* clamps it from 0 to 1, without a branch */
    x -= t * along_x;
    y -= t * along_y;
    return x * x + y * y;
}

/* As gap_apart(), for a point and a part of one small ring. Doubles rule out all but the nearest
 * edges, which is much quicker than a search. */
static long double gap_from_point(vec2 p, const struct collide_shape *part, int64_t limit)
{
    double squared[FEW_POINTS];
    double least = INFINITY;
    for (size_t i = 0; i + 1 < part->count; i++) {
        squared[i] = rough_squared_distance(p, part->points + i);
        least = min_double(squared[i], least);
    }
    vec2 size = vec_sub(part->box.max, part->box.min);
    double rough = sqrt(least);
    double slack = float_slack(rough + (double)size.x + (double)size.y);
    long double gap = (long double)limit;
    if (rough - slack > (double)(limit + part->radius)) {
        return gap;
    }
    double most = (rough + 2 * slack) * (rough + 2 * slack);
    for (size_t i = 0; i + 1 < part->count; i++) {
        if (squared[i] <= most) {
            long double to_edge = point_distance(p, part->points + i) - (long double)part->radius;
            gap = to_edge < gap ? to_edge : gap;
        }
    }
    return gap;
}

int64_t shape_distance(const struct collide_shape *a, const struct collide_shape *b, int64_t limit)
{
    assert(!shape_is_empty(a) && !shape_is_empty(b));
    assert(limit >= 0 && limit <= DISTANCE_UNLIMITED);
    if (shape_hits(a, b, 0)) {
        return 0;
    }
    bool is_simple = a->type == SHAPE_POINT && b->rings == 1 && b->count <= FEW_POINTS;
    long double gap =
        is_simple ? gap_from_point(a->points[0], b, limit + 1) : gap_apart(a, b, limit + 1);
    return max64(llroundl(gap), 0);
}

/* One of the shape's vertices, spread evenly as i runs up to SAMPLES. */
static vec2 sample(const struct collide_shape *shape, size_t i, int64_t *radius)
{
    const struct collide_shape *part = shape_part(shape, i * shape_part_count(shape) / SAMPLES);
    *radius = part->radius;
    return part->points[i * part->count / SAMPLES];
}

/* Tries a few pairs of vertices, which so come first among equals. */
static void approach_samples(struct closest_approach *best, const struct collide_shape *a,
                             const struct collide_shape *b)
{
    size_t a_step = a->index ? 1 : SAMPLES;
    size_t b_step = b->index ? 1 : SAMPLES;
    for (size_t i = 0; i < SAMPLES; i += a_step) {
        for (size_t k = 0; k < SAMPLES; k += b_step) {
            struct distance_witness w;
            w.a[0] = w.a[1] = sample(a, i, &w.a_radius);
            w.b[0] = w.b[1] = sample(b, k, &w.b_radius);
            vec2 way = vec_sub(w.b[0], w.a[0]);
            int64_t reach = limit_of(best) + w.a_radius + w.b_radius;
            if (dot(way, way) <= (int128)reach * reach) {
                consider(best, &w);
            }
        }
    }
}

/* As approach_nearest_first(), but the order of the shape's edges does not depend on the edge. */
static void approach_in_order(struct closest_approach *best, const vec2 e[2], int64_t radius,
                              const struct collide_shape *shape)
{
    struct ranking ranking;
    struct probe probe = probe_segment(e[0], e[1], 0);
    ranking_by_distance(&ranking, &probe);
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_segment(e[0], e[1], limit_of(best) + radius));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        int64_t radii = radius + part->radius;
        struct edge_cursor edges;
        edges_begin(&edges, part, probe_segment(e[0], e[1], limit_of(best) + radii));
        for (const vec2 *f; (f = edges_next(&edges));) {
            if (ranking_of_edge(&ranking, f) <= (double)(limit_of(best) + radii)) {
                consider(best, &(struct distance_witness){
                                   {e[0], e[1]}, {f[0], f[1]}, radius, part->radius});
            }
        }
    }
}

/* Lists the part's edges that meet the box, in the order of its rings. Fails if there are more than
 * FEW_EDGES. */
static bool list_few_edges(const struct collide_shape *part, box2 box, const vec2 *out[FEW_EDGES],
                           size_t *count)
{
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(box));
    *count = 0;
    for (const vec2 *e; (e = edges_next(&edges));) {
        if (*count == FEW_EDGES) {
            return false;
        }
        size_t place = (*count)++;
        for (; place > 0 && out[place - 1] > e; place--) {
            out[place] = out[place - 1];
        }
        out[place] = e;
    }
    return true;
}

/* Calls approach_in_order() for the part's edges in the order of its rings, which decides among
 * equals. Of a big part, the edges that are too far from the shape may be left out. */
static void approach_part_in_order(struct closest_approach *best, const struct collide_shape *part,
                                   const struct collide_shape *shape)
{
    const vec2 *near[FEW_EDGES];
    size_t count;
    if (part->index && limit_of(best) <= FIXED_MAX &&
        list_few_edges(part, box_grow(shape->box, limit_of(best) + part->radius), near, &count)) {
        for (size_t i = 0; i < count; i++) {
            approach_in_order(best, near[i], part->radius, shape);
        }
        return;
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(BOX_ALL));
    for (const vec2 *e; (e = edges_next(&edges));) {
        approach_in_order(best, e, part->radius, shape);
    }
}

/* The shapes do not hit. */
static struct closest_points nearest_apart(const struct collide_shape *a,
                                           const struct collide_shape *b)
{
    vec2 gap = box_gap(a->box, b->box);
    if (a->is_box && b->is_box && gap.x > 0 && gap.y > 0) {
        /* They face each other with one corner each, so there is no tie to settle. */
        return (struct closest_points){llroundl(vec_length(gap)), box_nearest(a->box, b->box.min),
                                       box_nearest(b->box, a->box.min)};
    }
    struct closest_approach best = {.gap = DISTANCE_UNLIMITED};
    if (a->index || b->index || size_of(a) + size_of(b) > FEW_POINTS) {
        /* Just above the gap, so that the second pass meets little but the ties. */
        best.gap = gap_apart(a, b, DISTANCE_UNLIMITED) * (1 + 1e-15L) + 1;
    }
    approach_samples(&best, a, b);
    struct part_cursor parts;
    parts_begin(&parts, a, probe_box(BOX_ALL));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        approach_part_in_order(&best, part, b);
    }
    struct closest_points cores = ends_of(&best);
    return (struct closest_points){
        .distance = max64(llroundl(best.gap), 0),
        .on_a = step_toward(cores.on_a, cores.on_b, (long double)best.between.a_radius),
        .on_b = step_toward(cores.on_b, cores.on_a, (long double)best.between.b_radius),
    };
}

struct closest_points shape_closest_points(const struct collide_shape *a,
                                           const struct collide_shape *b)
{
    assert(!shape_is_empty(a) && !shape_is_empty(b));
    vec2 shared;
    if (shape_hits(a, b, 0) && find_shared_point(a, b, 0, &shared)) {
        return (struct closest_points){0, shared, shared};
    }
    return nearest_apart(a, b);
}

static enum collide_contact contact_of(const struct collide_shape *a, const struct collide_shape *b,
                                       struct question question, struct arena *scratch)
{
    struct question hits = {COLLIDE_HITS, question.margin, 0, question.outline};
    question.relation = COLLIDE_OVERLAPS;
    if (!shape_relate(a, b, &hits, scratch)) {
        return COLLIDE_CONTACT_NONE;
    }
    return shape_relate(a, b, &question, scratch) ? COLLIDE_CONTACT_OVERLAPS
                                                  : COLLIDE_CONTACT_TOUCHES;
}

static struct collide_measure measure(const struct collide_shape *a, const struct collide_shape *b,
                                      const struct question *question, bool everything,
                                      struct arena *scratch)
{
    struct collide_measure out = {.contact = contact_of(a, b, *question, scratch)};
    struct arena_mark mark = arena_mark(scratch);
    if (question->outline) {
        a = shape_outline(scratch, a);
        b = shape_outline(scratch, b);
    }
    if (a && b && !shape_is_empty(a) && !shape_is_empty(b)) {
        out.has_point = out.contact != COLLIDE_CONTACT_NONE;
        if (out.has_point && !find_shared_point(a, b, question->margin, &out.point)) {
            /* Round outlines can meet where their polygons do not. */
            out.point = shape_closest_points(a, b).on_b;
        }
        out.has_distance = everything;
        if (everything && (!out.has_point || question->margin)) {
            bool apart = !out.has_point && !question->outline;
            out.distance = (apart ? nearest_apart(a, b) : shape_closest_points(a, b)).distance;
        }
        out.has_push = everything && out.contact == COLLIDE_CONTACT_OVERLAPS &&
                       shape_is_convex(a) && shape_is_convex(b) &&
                       minimum_translation(a, b, question->margin, scratch, &out.push);
    }
    arena_rewind(scratch, mark);
    return out;
}

struct collide_measure shape_contact(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch)
{
    return measure(a, b, question, false, scratch);
}

struct collide_measure shape_measure(const struct collide_shape *a, const struct collide_shape *b,
                                     const struct question *question, struct arena *scratch)
{
    return measure(a, b, question, true, scratch);
}
