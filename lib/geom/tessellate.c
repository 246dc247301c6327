#include "geom/tessellate.h"

#include <assert.h>
#include <math.h>

#include "geom/box_union.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"

#define TURN 6.283185307179586476925286766559

size_t tessellation_sides(double radius)
{
    /* A side falls short of the circle by radius * (pi / sides)^2 / 2. Keep that under 0.0009, and
     * under a ten-thousandth of a small radius. */
    double sides = TURN / 2 * sqrt(fmin(fmax(radius, 9), 1e4) / (2 * 0.0009));
    return 4 * (size_t)ceil(sides / 4);
}

int64_t tessellation_error(int64_t radius)
{
    double error = fmax(fmin(1e-4 * (double)radius, 1e-3 * COLLIDE_UNIT), 1e-7 * (double)radius);
    return (int64_t)(1.01 * error) + 4;
}

/* Corner k of `sides` round the origin. Corners on the axes are exact, opposite ones mirror each
 * other, and the rest are rounded inward. */
static vec2 corner(vec2 radii, size_t k, size_t sides)
{
    size_t quarter = sides / 4;
    size_t quadrant = k / quarter % 4;
    size_t step = quadrant % 2 ? quarter - k % quarter : k % quarter;
    double angle = TURN / (double)sides;
    vec2 at = {step == 0 ? radii.x
                         : (int64_t)((double)radii.x * sin(angle * (double)(quarter - step))),
               step == quarter ? radii.y : (int64_t)((double)radii.y * sin(angle * (double)step))};
    return (vec2){quadrant == 1 || quadrant == 2 ? -at.x : at.x, quadrant >= 2 ? -at.y : at.y};
}

static const struct collide_shape *ellipse_polygon(struct arena *arena, vec2 centre, vec2 radii)
{
    size_t sides =
        radii.x && radii.y ? tessellation_sides(fixed_to_double(max64(radii.x, radii.y))) : 4;
    vec2 *ring = malloc(sides * sizeof *ring);
    if (!ring) {
        arena->failed = true;
        return NULL;
    }
    for (size_t k = 0; k < sides; k++) {
        ring[k] = vec_add(centre, corner(radii, k, sides));
    }
    const struct collide_shape *shape = shape_make(arena, SHAPE_ELLIPSE, ring, sides, NULL, 1, 0);
    free(ring);
    return shape;
}

const struct collide_shape *shape_ellipse(struct arena *arena, vec2 centre, vec2 radii)
{
    if (radii.x == radii.y) {
        return shape_make(arena, SHAPE_ELLIPSE, &centre, 1, NULL, 1, radii.x);
    }
    return ellipse_polygon(arena, centre, radii);
}

/* The radius, laid off to the left of the edge. */
static vec2 left_of(const vec2 edge[2], int64_t radius)
{
    long double dx = (long double)(edge[1].x - edge[0].x);
    long double dy = (long double)(edge[1].y - edge[0].y);
    if (dx == 0 || dy == 0) {
        return (vec2){-COMPARE(dy, 0) * radius, COMPARE(dx, 0) * radius};
    }
    long double length = sqrtl(dx * dx + dy * dy);
    return (vec2){(int64_t)(-dy * (long double)radius / length),
                  (int64_t)(dx * (long double)radius / length)};
}

/* Adds the arc that turns toward +y from one offset to another, by at most half a turn. */
static bool add_arc(struct arena *arena, vec_array *ring, vec2 centre, int64_t radius, vec2 from,
                    vec2 to)
{
    size_t sides = tessellation_sides(fixed_to_double(radius));
    double start = atan2((double)from.y, (double)from.x) + TURN;
    double span = atan2(fabs((double)cross(from, to)), (double)dot(from, to));
    size_t first = (size_t)floor(start / TURN * (double)sides + 1e-6) + 1;
    size_t end = (size_t)ceil((start + span) / TURN * (double)sides - 1e-6);
    bool ok = ARRAY_PUSH_IN(arena, ring, vec_add(centre, from));
    for (size_t k = first; ok && k < end; k++) {
        ok = ARRAY_PUSH_IN(arena, ring, vec_add(centre, corner((vec2){radius, radius}, k, sides)));
    }
    return ok && ARRAY_PUSH_IN(arena, ring, vec_add(centre, to));
}

static const struct collide_shape *capsule_polygon(struct arena *arena, const vec2 edge[2],
                                                   int64_t radius)
{
    if (vec_equal(edge[0], edge[1])) {
        return ellipse_polygon(arena, edge[0], (vec2){radius, radius});
    }
    vec2 left = left_of(edge, radius);
    vec_array ring = {0};
    if (!add_arc(arena, &ring, edge[0], radius, left, vec_reversed(left)) ||
        !add_arc(arena, &ring, edge[1], radius, vec_reversed(left), left)) {
        return NULL;
    }
    return shape_polygon(arena, ring.items, ring.count);
}

const struct collide_shape *shape_tessellated(struct arena *arena,
                                              const struct collide_shape *shape)
{
    if (!shape->has_round) {
        return shape;
    }
    if (shape->type != SHAPE_GROUP) {
        return capsule_polygon(arena, shape->points, shape->radius);
    }
    shape_array parts = {0};
    for (size_t i = 0; i < shape->count; i++) {
        if (!shapes_add(arena, &parts, shape_tessellated(arena, shape->parts[i]))) {
            return NULL;
        }
    }
    return shape_group(arena, parts.items, parts.count);
}

static bool add_fan(struct arena *arena, shape_array *pieces, vec2 centre, int64_t radius,
                    vec2 from, vec2 to)
{
    vec_array ring = {0};
    return ARRAY_PUSH_IN(arena, &ring, centre) && add_arc(arena, &ring, centre, radius, from, to) &&
           shapes_add(arena, pieces, shape_polygon(arena, ring.items, ring.count));
}

/* Fills the wedges at a vertex between the bands of two edges, given their left offsets. The inner
 * wedge is filled too, so that rounding leaves no sliver there. */
static bool add_joint(struct arena *arena, shape_array *pieces, vec2 at, int64_t radius,
                      vec2 before, vec2 after)
{
    if (vec_equal(before, after)) {
        return true;
    }
    vec2 from = cross(before, after) >= 0 ? before : after;
    vec2 to = cross(before, after) >= 0 ? after : before;
    return add_fan(arena, pieces, at, radius, from, to) &&
           add_fan(arena, pieces, at, radius, vec_reversed(from), vec_reversed(to));
}

/* A band along an edge of the ring and a joint at its end. Neighbours share their corners exactly.
 */
static bool grow_edge(struct arena *arena, shape_array *pieces, struct ring ring, const vec2 e[2],
                      int64_t radius)
{
    if (ring.count == 2) {
        return shapes_add(arena, pieces, capsule_polygon(arena, e, radius));
    }
    bool closed = vec_equal(ring.points[0], ring.points[ring.count - 1]);
    bool last = e + 2 == ring.points + ring.count;
    vec2 left = left_of(e, radius);
    vec2 next = last && !closed ? vec_reversed(left) : left_of(last ? ring.points : e + 1, radius);
    const vec2 band[] = {vec_add(e[0], left), e[0], vec_sub(e[0], left),
                         vec_sub(e[1], left), e[1], vec_add(e[1], left)};
    if (!shapes_add(arena, pieces, shape_polygon(arena, band, COUNT_OF(band))) ||
        !add_joint(arena, pieces, e[1], radius, left, next)) {
        return false;
    }
    return closed || e != ring.points ||
           add_joint(arena, pieces, e[0], radius, vec_reversed(left), left);
}

static bool grow_part(struct arena *arena, shape_array *pieces, const struct collide_shape *part,
                      int64_t radius, box2 window)
{
    if (part->count == 2) {
        return grow_edge(arena, pieces, part_ring(part, 0), part->points, radius);
    }
    edge_list edges = {0};
    bool ok = edges_collect(arena, part, probe_box(box_grow(window, radius)), &edges);
    size_t r = 0;
    for (size_t i = 0; ok && i < edges.count; i++) {
        while (r + 1 < part->rings && edges.items[i] >= part->points + part->ring_ends[r]) {
            r++;
        }
        ok = grow_edge(arena, pieces, part_ring(part, r), edges.items[i], radius);
    }
    return ok;
}

const struct collide_shape *shape_grown(struct arena *arena, const struct collide_shape *shape,
                                        int64_t margin, box2 window)
{
    assert(margin >= 0);
    shape_array pieces = {0};
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(box_grow(window, margin)));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (!part->radius && !shapes_add(arena, &pieces, part)) {
            return NULL;
        }
        if (!part->radius && (!margin || box_union_buries(shape, part))) {
            continue;
        }
        if (!grow_part(arena, &pieces, part, part->radius + margin, window)) {
            return NULL;
        }
    }
    return shape_group(arena, pieces.items, pieces.count);
}
