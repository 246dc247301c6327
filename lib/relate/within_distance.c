#include "relate/within_distance.h"

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"

static bool point_within(vec2 p, const vec2 edge[2], struct distance_bound bound)
{
    int order = compare_point_distance(p, edge[0], edge[1], bound.length);
    return bound.strict ? order < 0 : order <= 0;
}

bool segments_within(const vec2 a[2], const vec2 b[2], struct distance_bound bound)
{
    if (collide_lineline(a[0], a[1], b[0], b[1])) {
        return true;
    }
    /* Segments that do not meet are closest at an end of one of them. */
    return bound.length > 0 && (point_within(a[0], b, bound) || point_within(a[1], b, bound) ||
                                point_within(b[0], a, bound) || point_within(b[1], a, bound));
}

static const vec2 *edge_within(const struct collide_shape *part, const vec2 edge[2],
                               struct distance_bound bound)
{
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_segment(edge[0], edge[1], bound.length));
    const vec2 *e = edges_next(&edges);
    while (e && !segments_within(edge, e, bound)) {
        e = edges_next(&edges);
    }
    return e;
}

static bool is_small_polygon(const struct collide_shape *part)
{
    return part->core == CORE_AREA && part->rings == 1 && !part->index;
}

static bool area_holds(const struct collide_shape *part, vec2 p)
{
    if (part->core != CORE_AREA || !box_holds(part->box, p)) {
        return false;
    }
    if (is_small_polygon(part)) {
        return part->is_box || collide_pointinpoly(p, part->points, part->count - 1);
    }
    return part_locate(part, p) != EXTERIOR;
}

bool core_within_segment(const struct collide_shape *part, const vec2 edge[2],
                         struct distance_bound bound)
{
    return area_holds(part, edge[0]) || edge_within(part, edge, bound);
}

bool core_within_point(const struct collide_shape *part, vec2 p, struct distance_bound bound)
{
    if (part->core == CORE_AREA && bound.length == 0) {
        return area_holds(part, p);
    }
    return core_within_segment(part, (vec2[]){p, p}, bound);
}

/* A ring that meets no edge of an area is inside it just when its first point is. */
static const vec2 *ring_start_in(const struct collide_shape *part, const struct collide_shape *area)
{
    for (size_t r = 0; area->core == CORE_AREA && r < part->rings; r++) {
        const vec2 *start = part_ring(part, r).points;
        if (area_holds(area, *start)) {
            return start;
        }
    }
    return NULL;
}

static bool cores_within(const struct collide_shape *p, const struct collide_shape *q,
                         struct distance_bound bound, struct distance_witness *witness)
{
    const vec2 *inner = ring_start_in(p, q);
    inner = inner ? inner : ring_start_in(q, p);
    if (inner) {
        *witness =
            (struct distance_witness){{*inner, *inner}, {*inner, *inner}, p->radius, q->radius};
        return true;
    }
    const struct collide_shape *few = p->count <= q->count ? p : q;
    const struct collide_shape *many = p->count <= q->count ? q : p;
    struct edge_cursor edges;
    edges_begin(&edges, few, probe_box(box_grow(many->box, bound.length - many->radius)));
    for (const vec2 *e; (e = edges_next(&edges));) {
        const vec2 *f = edge_within(many, e, bound);
        if (f) {
            const vec2 *a = few == p ? e : f;
            const vec2 *b = few == p ? f : e;
            *witness = (struct distance_witness){{a[0], a[1]}, {b[0], b[1]}, p->radius, q->radius};
            return true;
        }
    }
    return false;
}

static bool hits_rect(const struct collide_shape *part, box2 rect)
{
    if (is_small_polygon(part)) {
        return part->is_box || collide_polyrect(part->points, part->count - 1, rect);
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(rect));
    for (const vec2 *e; (e = edges_next(&edges));) {
        if (collide_linerect(e[0], e[1], rect)) {
            return true;
        }
    }
    return area_holds(part, rect.min);
}

/* The parts' boxes are known to come within the margin. */
static bool parts_within(const struct collide_shape *p, const struct collide_shape *q,
                         struct distance_bound margin, struct distance_witness *witness)
{
    struct distance_bound bound = {margin.length + p->radius + q->radius, margin.strict};
    if (bound.length == 0 && bound.strict) {
        return false;
    }
    if (bound.length == 0 && !witness) {
        if (p->is_box || q->is_box) {
            return q->is_box ? hits_rect(p, q->box) : hits_rect(q, p->box);
        }
        if (p->core == CORE_POINT || q->core == CORE_POINT) {
            return p->core == CORE_POINT ? core_within_point(q, p->points[0], bound)
                                         : core_within_point(p, q->points[0], bound);
        }
        if (p->count == 2 && q->count == 2) {
            return collide_lineline(p->points[0], p->points[1], q->points[0], q->points[1]);
        }
    }
    struct distance_witness unwanted;
    return cores_within(p, q, bound, witness ? witness : &unwanted);
}

bool shapes_within(const struct collide_shape *a, const struct collide_shape *b,
                   struct distance_bound margin, struct distance_witness *witness)
{
    if (!box_meets(box_grow(a->box, margin.length), b->box)) {
        return false;
    }
    if (a->type != SHAPE_GROUP && b->type != SHAPE_GROUP) {
        return parts_within(a, b, margin, witness);
    }
    struct part_cursor of_a;
    parts_begin(&of_a, a, probe_box(box_grow(b->box, margin.length)));
    for (const struct collide_shape *p; (p = parts_next(&of_a));) {
        struct part_cursor of_b;
        parts_begin(&of_b, b, probe_shape(p, margin.length));
        for (const struct collide_shape *q; (q = parts_next(&of_b));) {
            if (parts_within(p, q, margin, witness)) {
                return true;
            }
        }
    }
    return false;
}
