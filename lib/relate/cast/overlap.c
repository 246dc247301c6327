/* When do the interiors of shapes without a radius first meet? An area and an edge come to overlap
 * when two edges begin to cross, or two parallel ones pass through each other; a mere touch at a
 * corner or along a side is neither, so nothing catches on a seam. What has no width across the
 * move (a point, or an edge that lies along it) is a ray, and is followed by geom/edge_walk.h.
 *
 * Those events hold whatever else the shapes have. A seam between two areas, and the interior of a
 * line, depend on the whole union, and are settled last, on the parts that the mover touched. */
#include "relate/overlap.h"
#include "geom/edge_walk.h"
#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "relate/cast/private.h"

static struct cast_time time_of(struct fraction at)
{
    return time_ratio(at.num, at.den);
}

static void walk_along(struct edge_walk *walk, vec2 from, vec2 to,
                       const struct collide_shape *shape)
{
    edge_walk_begin(walk, from, to);
    edge_walk_add(walk, 0, shape);
}

void overlap_pieces(const struct collide_shape *part, const struct collide_shape *whole,
                    const vec2 edge[2], vec_array *ends, struct arena *scratch)
{
    bool area = part->core == CORE_AREA;
    bool is_triangle = part->count == 4 && part->rings == 1;
    bool plain = area ? part->is_box || is_triangle : !whole || whole->core != CORE_AREA;
    if (area && edge_end_count(edge) == 1) {
        return;
    }
    if (plain || edge_end_count(edge) == 1) {
        if (ARRAY_ROOM_IN(scratch, ends, 2)) {
            ends->items[ends->count++] = edge[0];
            ends->items[ends->count++] = edge[1];
        }
        return;
    }
    struct edge_walk walk = {.scratch = scratch};
    walk_along(&walk, edge[0], edge[1], area ? part : whole);
    bool within = false;
    for (struct walk_interval s; edge_walk_next(&walk, &s);) {
        unsigned sides = s.cover[0] & BOTH_SIDES;
        bool counts =
            area ? sides == SIDE_LEFT || sides == SIDE_RIGHT : !(s.cover[0] & WALK_ALONG_AREA);
        if (counts != within) {
            (void)ARRAY_PUSH_IN(scratch, ends, fraction_point(edge[0], edge[1], s.from));
        }
        within = counts;
    }
    if (within) {
        (void)ARRAY_PUSH_IN(scratch, ends, edge[1]);
    }
}

/* The two whole shapes, where the interiors of their lines are judged. */
struct unions {
    const struct collide_shape *mover, *target;
};

typedef void piece_visitor(struct cast *cast, const struct cast_pair *pieces,
                           const struct impact_span *span, const struct unions *unions);

static void each_piece(struct cast *cast, const struct cast_pair *pair, const struct unions *unions,
                       piece_visitor *visit)
{
    struct arena_mark mark = arena_mark(cast->scratch);
    vec_array of_e = {0};
    vec_array of_f = {0};
    overlap_pieces(pair->p, unions->mover, pair->e, &of_e, cast->scratch);
    overlap_pieces(pair->q, unions->target, pair->f, &of_f, cast->scratch);
    for (size_t i = 0; i + 1 < of_e.count; i += 2) {
        for (size_t k = 0; k + 1 < of_f.count; k += 2) {
            struct cast_pair pieces = {pair->p, pair->q, 0, &of_e.items[i], &of_f.items[k]};
            struct impact_span span;
            if (impact_of_edges(pieces.e, cast->by, pieces.f, &span)) {
                visit(cast, &pieces, &span, unions);
            }
        }
    }
    arena_rewind(cast->scratch, mark);
}

static bool touch_in_time(const struct cast *cast, const struct cast_pair *pair,
                          struct impact_span *span)
{
    return impact_of_edges(pair->e, cast->by, pair->f, span) && time_sign(&span->leave) >= 0 &&
           cast_admits(cast, &span->enter, false);
}

static bool lies_along(const vec2 edge[2], vec2 by)
{
    return cross(by, vec_sub(edge[1], edge[0])) == 0;
}

/* The edge lies against the area at the start. Does the move take it to a side that is filled? */
static bool presses_into(const vec2 edge[2], vec2 by, const struct collide_shape *area,
                         struct arena *scratch)
{
    unsigned ahead = cross(vec_sub(edge[1], edge[0]), by) > 0 ? SIDE_LEFT : SIDE_RIGHT;
    struct edge_walk walk = {.scratch = scratch};
    walk_along(&walk, edge[0], edge[1], area);
    for (struct walk_interval s; edge_walk_next(&walk, &s);) {
        if (s.cover[0] & ahead) {
            return true;
        }
    }
    return false;
}

static void cross_pieces(struct cast *cast, const struct cast_pair *pieces,
                         const struct impact_span *span, const struct unions *unions)
{
    (void)unions;
    if (!span->squarely || time_sign(&span->leave) < 0) {
        return;
    }
    bool enters = time_sign(&span->leave) > 0;
    if (!enters && time_sign(&span->enter) == 0) {
        enters = pieces->q->core == CORE_AREA
                     ? presses_into(pieces->e, cast->by, pieces->q, cast->scratch)
                     : presses_into(pieces->f, vec_reversed(cast->by), pieces->p, cast->scratch);
    }
    if (enters) {
        cast_record(cast, &span->enter, true);
    }
}

static void cross_edges(struct cast *cast, const struct cast_pair *pair, void *context)
{
    (void)context;
    struct impact_span span;
    if (!touch_in_time(cast, pair, &span)) {
        return;
    }
    cast->touched = true;
    bool is_ray = (part_is_thin(pair->p) && lies_along(pair->e, cast->by)) ||
                  (part_is_thin(pair->q) && lies_along(pair->f, cast->by));
    bool has_area = pair->p->core == CORE_AREA || pair->q->core == CORE_AREA;
    if (span.squarely && has_area && !is_ray) {
        each_piece(cast, pair, &(struct unions){NULL, NULL}, cross_pieces);
    }
}

/* Gives the front end of the next edge that has no width across the move, or NULL. */
static const vec2 *next_ray(struct shape_cursor *edges, vec2 by)
{
    for (const vec2 *e; (e = shape_edges_next(edges));) {
        if (!edges->edges.part->radius && lies_along(e, by)) {
            return dot(vec_sub(e[1], e[0]), by) > 0 ? &e[1] : &e[0];
        }
    }
    return NULL;
}

static void rays_begin(struct shape_cursor *edges, const struct collide_shape *shape, vec2 by,
                       const struct collide_shape *other)
{
    box2 near = box_swept(other->box, vec_reversed(by));
    shape_edges_begin(edges, shape, CORE_BIT(CORE_POINT) | CORE_BIT(CORE_PATH), probe_box(near));
}

/* Spares the walk of a whole ray that can meet no edge of an area within the bound. */
static bool may_reach(const struct cast *cast, vec2 start, vec2 by,
                      const struct collide_shape *other)
{
    vec2 reach = vec_equal(by, cast->by) ? cast->reach : vec_reversed(cast->reach);
    struct shape_cursor edges;
    shape_edges_begin(&edges, other, CORE_BIT(CORE_AREA),
                      probe_segment(start, vec_add(start, reach), cast_stray(cast)));
    return shape_edges_next(&edges) != NULL;
}

/* When the ray first has all those bits in its cover by the shape, or else the end. */
static struct cast_time first_covered(struct edge_walk *walk, vec2 start, vec2 by,
                                      const struct collide_shape *shape, unsigned wanted)
{
    walk_along(walk, start, vec_add(start, by), shape);
    for (struct walk_interval s; edge_walk_next(walk, &s);) {
        if ((s.cover[0] & wanted) == wanted) {
            return time_of(s.from);
        }
    }
    return TIME_END;
}

/* Records when each ray of `own` first has the areas of `other` on both sides, with all the bits of
 * `also` in its cover. */
static void follow_rays(struct cast *cast, const struct collide_shape *own, vec2 by,
                        const struct collide_shape *other, unsigned also)
{
    struct arena_mark mark = arena_mark(cast->scratch);
    struct edge_walk walk = {.scratch = cast->scratch};
    struct shape_cursor edges;
    rays_begin(&edges, own, by, other);
    for (const vec2 *start; (start = next_ray(&edges, by));) {
        if (other->index && !may_reach(cast, *start, by, other)) {
            continue;
        }
        struct cast_time time = first_covered(&walk, *start, by, other, BOTH_SIDES | also);
        cast_record(cast, &time, true);
    }
    arena_rewind(cast->scratch, mark);
}

void overlap_parts(struct cast *cast, const struct cast_pair *parts)
{
    sweep_edges(cast, parts, cross_edges, NULL);
    if (cast->touched && part_is_thin(parts->p) && !part_is_thin(parts->q)) {
        follow_rays(cast, parts->p, cast->by, parts->q, 0);
    } else if (cast->touched && part_is_thin(parts->q) && !part_is_thin(parts->p)) {
        follow_rays(cast, parts->q, vec_reversed(cast->by), parts->p, 0);
    }
}

/* f is an edge of a path of the shape, and the line through v along `by` crosses it. Is that point
 * interior to the shape? */
static bool crossing_is_interior(const struct collide_shape *shape, const vec2 f[2], vec2 v,
                                 vec2 by)
{
    struct fraction at = fraction_of_crossing(f[0], f[1], v, vec_add(v, by));
    vec2 near = fraction_point(f[0], f[1], at);
    if (orient(f[0], f[1], near) == 0 && cross(by, vec_sub(near, v)) == 0) {
        return shape_locate(shape, near) == INTERIOR;
    }
    return !area_edge_at_crossing(shape, f, (vec2[]){v, vec_add(v, by)}, at, near);
}

/* Records when a vertex that is interior to `own` is on the interior of f, an edge of `other`. */
static void meet_vertex(struct cast *cast, const struct collide_shape *own, vec2 v, vec2 by,
                        const struct collide_shape *other, const vec2 f[2])
{
    struct impact_span span;
    if (!impact_of_edges((vec2[]){v, v}, by, f, &span) || time_sign(&span.leave) < 0 ||
        shape_locate(own, v) != INTERIOR) {
        return;
    }
    if (!span.sliding) {
        if (crossing_is_interior(other, f, v, by)) {
            cast_record(cast, &span.enter, false);
        }
        return;
    }
    if (edge_end_count(f) == 2 && time_sign(&span.leave) > 0) {
        cast_record(cast, &span.enter, true);
    }
    for (int k = 0; k < edge_end_count(f); k++) {
        struct cast_time time = time_at_point(v, by, f[k]);
        if (time_sign(&time) >= 0 && shape_locate(other, f[k]) == INTERIOR) {
            cast_record(cast, &time, false);
        }
    }
}

static void meet_thin_pieces(struct cast *cast, const struct cast_pair *pieces,
                             const struct impact_span *span, const struct unions *unions)
{
    const vec2 *e = pieces->e;
    const vec2 *f = pieces->f;
    vec2 back = vec_reversed(cast->by);
    for (int i = 0; i < edge_end_count(e); i++) {
        meet_vertex(cast, unions->mover, e[i], cast->by, unions->target, f);
    }
    for (int i = 0; i < edge_end_count(f); i++) {
        meet_vertex(cast, unions->target, f[i], back, unions->mover, e);
    }
    if (edge_end_count(e) == 1 || edge_end_count(f) == 1 || !(span->squarely || span->sliding)) {
        return;
    }
    /* Parallel lines that pass through each other overlap for one instant. */
    bool instant = time_compare(&span->enter, &span->leave) == 0;
    if (time_sign(&span->leave) < (instant ? 0 : 1)) {
        return;
    }
    /* An edge that lies along the move crosses the other at one point all the while. */
    if (span->squarely &&
        ((lies_along(e, back) && !crossing_is_interior(unions->target, f, e[0], cast->by)) ||
         (lies_along(f, back) && !crossing_is_interior(unions->mover, e, f[0], back)))) {
        return;
    }
    cast_record(cast, &span->enter, !instant);
}

static void meet_thin_edges(struct cast *cast, const struct cast_pair *pair, void *context)
{
    struct impact_span span;
    if (touch_in_time(cast, pair, &span)) {
        each_piece(cast, pair, context, meet_thin_pieces);
    }
}

static void meet_thin_parts(struct cast *cast, const struct cast_pair *parts, void *context)
{
    if (part_is_thin(parts->p)) {
        sweep_edges(cast, parts, meet_thin_edges, context);
    }
}

/* The parts of the shape whose boxes meet the window, or NULL without memory. */
static const struct collide_shape *parts_near(const struct collide_shape *shape, box2 window,
                                              struct arena *scratch)
{
    shape_array near = {0};
    if (!parts_collect(scratch, shape, probe_box(window), &near)) {
        return NULL;
    }
    return shape_group(scratch, near.items, near.count);
}

/* When a ray of the mover first has the target on both sides, or else the end. No seam is entered
 * sooner. */
static struct cast_time earliest_seam(const struct cast *cast, const struct collide_shape *target)
{
    struct cast_time earliest = TIME_END;
    struct arena_mark mark = arena_mark(cast->scratch);
    struct edge_walk walk = {.scratch = cast->scratch};
    struct shape_cursor edges;
    rays_begin(&edges, cast->mover, cast->by, target);
    for (const vec2 *start; (start = next_ray(&edges, cast->by));) {
        struct cast_time time = first_covered(&walk, *start, cast->by, target, BOTH_SIDES);
        earliest = time_compare(&time, &earliest) < 0 ? time : earliest;
    }
    arena_rewind(cast->scratch, mark);
    return earliest;
}

/* Could the part on offer change the answer, by an event that holds only after that time? */
static bool may_improve(const struct cast *cast, const struct cast_time *time)
{
    return cast_admits(cast, time, true) &&
           (cast->offered < cast->tag || time_compare(time, &cast->time) < 0);
}

/* Records when a ray of the mover first runs in a seam that the area closes with its neighbours. */
static void enter_seams(struct cast *cast, const struct collide_shape *area,
                        const struct collide_shape *target)
{
    struct edge_walk walk = {.scratch = cast->scratch};
    const struct collide_shape *near = NULL;
    struct shape_cursor edges;
    rays_begin(&edges, cast->mover, cast->by, area);
    for (const vec2 *start; (start = next_ray(&edges, cast->by));) {
        near = near ? near : parts_near(target, area->box, cast->scratch);
        if (!near) {
            return;
        }
        walk_along(&walk, *start, vec_add(*start, cast->by), near);
        edge_walk_add(&walk, 1, area);
        for (struct walk_interval s; edge_walk_next(&walk, &s);) {
            if ((s.cover[0] & BOTH_SIDES) == BOTH_SIDES && (s.cover[1] & WALK_ALONG_AREA)) {
                struct cast_time time = time_of(s.from);
                cast_record(cast, &time, true);
                break;
            }
        }
    }
}

/* As in the plain relation, a round part closes a seam by the polygon that stands in for it. */
static const struct collide_shape *straightened(const struct collide_shape *shape,
                                                struct arena *scratch)
{
    return shape && shape->has_round ? shape_tessellated(scratch, shape) : shape;
}

/* Records the start if the mover overlaps the union then: with the parts that it overlaps, or in a
 * seam with those that it hits. */
static void start_in_union(struct cast *cast, const struct collide_shape *target)
{
    for (size_t i = 0; i < cast->kept.count; i++) {
        if (cast->kept.items[i].tag == CAST_NEIGHBOUR) {
            return; /* the overlap might be with that alone */
        }
    }
    if (!shapes_overlap(cast->mover, target, cast->scratch)) {
        return;
    }
    for (int pass = 0; pass < 2 && !cast->inside; pass++) {
        struct question question = {.relation = pass ? COLLIDE_HITS : COLLIDE_OVERLAPS};
        for (size_t i = 0; i < cast->kept.count; i++) {
            cast->offered = cast->kept.items[i].tag;
            if (shape_relate(cast->mover, cast->kept.items[i].part, &question, cast->scratch)) {
                cast_record_inside(cast);
            }
        }
    }
}

void overlap_union(struct cast *cast)
{
    const struct collide_shape *exact = cast_kept_union(cast);
    struct unions unions = {straightened(cast->mover, cast->scratch),
                            straightened(exact, cast->scratch)};
    if (!unions.mover || !unions.target) {
        return;
    }
    start_in_union(cast, exact);
    if (cast->inside || cast_is_still(cast)) {
        return;
    }
    const struct cast_time seam =
        cast->kept.count > 1 ? earliest_seam(cast, unions.target) : TIME_END;
    for (size_t i = 0; i < cast->kept.count && !cast_is_done(cast); i++) {
        const struct collide_shape *part = cast->kept.items[i].part;
        cast->offered = cast->kept.items[i].tag;
        if (cast->offered == CAST_NEIGHBOUR) {
            continue;
        }
        struct arena_mark mark = arena_mark(cast->scratch);
        if (part_is_thin(part)) {
            sweep_parts(cast, part, meet_thin_parts, &unions);
            follow_rays(cast, part, vec_reversed(cast->by), unions.mover, WALK_ALONG_AREA);
        } else if (may_improve(cast, &seam) && (part = straightened(part, cast->scratch))) {
            enter_seams(cast, part, unions.target);
        }
        arena_rewind(cast->scratch, mark);
    }
}
