#include "geom/locate.h"

#include <assert.h>

#include "geom/predicates.h"
#include "geom/shape_index.h"
#include "geom/shape_iter.h"

enum {
    CELLS_TO_TRY = 8
};

/* As orient(), for the point beside p, which lies on no edge. a and b differ. */
static int side_beside(vec2 a, vec2 b, vec2 p)
{
    int side = orient(a, b, p);
    if (side != 0) {
        return side;
    }
    /* The step toward +x decides, unless it runs along the line; then that toward +y does. */
    return a.y != b.y ? COMPARE(a.y, b.y) : COMPARE(b.x, a.x);
}

/* Does the edge cross the way from beside p to beside q? */
static bool crosses_way(vec2 p, vec2 q, const vec2 e[2])
{
    /* The way moved a little past a vertex is the vertex moved a little back from the way. */
    int on_line = p.y != q.y ? COMPARE(q.y, p.y) : COMPARE(p.x, q.x);
    int first = orient(p, q, e[0]);
    int second = orient(p, q, e[1]);
    return (first ? first : on_line) != (second ? second : on_line) &&
           side_beside(e[0], e[1], p) != side_beside(e[0], e[1], q);
}

/* The way from p toward +x (step 1) or -x (step -1), up to a clear cell or out of the box. */
static struct reference_point along_row(const struct collide_shape *part, vec2 p, int step)
{
    int64_t stride = step * (INT64_C(1) << part->index->cell_shift);
    vec2 q = p;
    for (int i = 0; part->index->cells && i < CELLS_TO_TRY; i++) {
        q.x += stride;
        enum index_cell cell =
            box_holds(part->box, q) ? index_cell_at(part, q) : INDEX_CELL_OUTSIDE;
        if (cell != INDEX_CELL_MIXED) {
            return (struct reference_point){q, cell == INDEX_CELL_INSIDE};
        }
    }
    return (struct reference_point){{step > 0 ? part->box.max.x : part->box.min.x - 1, p.y}, false};
}

/* Of the known reference point and one in each direction, that with the fewest edges to be expected
 * between it and p. Across the teeth of a comb a ray would meet them all. */
static struct reference_point cheapest_reference(const struct collide_shape *part, vec2 p,
                                                 const struct reference_point *known)
{
    const struct reference_point choices[] = {
        along_row(part, p, 1),
        along_row(part, p, -1),
        {{p.x, part->box.max.y}, false},
        {{p.x, part->box.min.y - 1}, false},
        known ? *known : (struct reference_point){part->box.max, false},
    };
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        double cost = (double)llabs(choices[i].point.x - p.x) * part->index->travel_y +
                      (double)llabs(choices[i].point.y - p.y) * part->index->travel_x;
        if (cost < least) {
            best = i;
            least = cost;
        }
    }
    return choices[best];
}

static bool fills_from(const struct collide_shape *part, vec2 p, struct reference_point end,
                       bool *on_edge)
{
    bool inside = end.filled;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_segment(p, end.point, 0));
    for (const vec2 *e; (e = edges_next(&edges));) {
        inside ^= crosses_way(p, end.point, e);
        *on_edge |= on_segment(e[0], e[1], p);
    }
    return inside;
}

/* Gives whether the area fills the point beside p. In a small one, the ray runs along x to the
 * nearer side. */
static bool cast_ray(const struct collide_shape *part, vec2 p, const struct reference_point *known,
                     bool *on_edge)
{
    *on_edge = false;
    if (!box_holds(part->box, p)) {
        return false;
    }
    enum index_cell cell = index_cell_at(part, p);
    if (cell != INDEX_CELL_MIXED) {
        return cell == INDEX_CELL_INSIDE;
    }
    if (part->count > INDEX_BIG_PART) {
        return fills_from(part, p, cheapest_reference(part, p, known), on_edge);
    }
    bool backward = p.x - part->box.min.x < part->box.max.x - p.x;
    vec2 end = {backward ? part->box.min.x : part->box.max.x, p.y};
    bool inside = false;
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(box_around(p, end)));
    for (const vec2 *e; (e = edges_next(&edges));) {
        /* An edge that passes the ray's level crosses it either ahead or behind. */
        bool passes = (e[0].y > p.y) != (e[1].y > p.y);
        inside ^= passes && crosses_ray(p, e[0], e[1]) != backward;
        *on_edge |= on_segment(e[0], e[1], p);
    }
    return inside;
}

bool part_fills_beside(const struct collide_shape *part, vec2 p,
                       const struct reference_point *known)
{
    bool on_edge;
    return known && vec_equal(known->point, p) ? known->filled : cast_ray(part, p, known, &on_edge);
}

enum location part_locate(const struct collide_shape *part, vec2 p)
{
    assert(part->type != SHAPE_GROUP);
    if (part->core == CORE_AREA) {
        bool on_edge;
        bool inside = cast_ray(part, p, NULL, &on_edge);
        return on_edge ? BOUNDARY : inside ? INTERIOR : EXTERIOR;
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_point(p));
    for (const vec2 *e; (e = edges_next(&edges));) {
        if (orient(e[0], e[1], p) == 0) {
            return BOUNDARY;
        }
    }
    return EXTERIOR;
}

/* Orders directions by their angle, from just past +x, through +y, round to +x itself. */
static int compare_angles(vec2 u, vec2 v)
{
    bool u_late = u.y < 0 || (u.y == 0 && u.x > 0);
    bool v_late = v.y < 0 || (v.y == 0 && v.x > 0);
    return u_late != v_late ? u_late - v_late : sign_of(cross(v, u));
}

unsigned sides_across_edge(const vec2 edge[2], vec2 p, vec2 direction)
{
    unsigned sides = 0;
    if (on_segment(edge[0], edge[1], p)) {
        for (int end = 0; end < 2; end++) {
            int order =
                vec_equal(edge[end], p) ? 1 : compare_angles(vec_sub(edge[end], p), direction);
            sides ^= order < 0 ? BOTH_SIDES : order == 0 ? SIDE_LEFT : 0;
        }
    }
    return sides;
}

unsigned areas_cover_sides(const struct collide_shape *shape, vec2 p, vec2 direction)
{
    unsigned covered = 0;
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_point(p));
    for (const struct collide_shape *part; covered != BOTH_SIDES && (part = parts_next(&parts));) {
        if (part->core != CORE_AREA) {
            continue;
        }
        unsigned sides = part_fills_beside(part, p, NULL) ? BOTH_SIDES : 0;
        struct edge_cursor edges;
        edges_begin(&edges, part, probe_point(p));
        for (const vec2 *e; (e = edges_next(&edges));) {
            sides ^= sides_across_edge(e, p, direction);
        }
        covered |= sides;
    }
    return covered;
}

/* p is on an edge. It is interior when every edge that leaves it has area on both sides. */
static bool is_surrounded(const struct collide_shape *shape, vec2 p)
{
    bool any = false;
    struct shape_cursor edges;
    shape_edges_begin(&edges, shape, CORE_BIT(CORE_AREA), probe_point(p));
    for (const vec2 *e; (e = shape_edges_next(&edges));) {
        for (int end = 0; end < 2 && orient(e[0], e[1], p) == 0; end++) {
            if (vec_equal(e[end], p)) {
                continue;
            }
            if (areas_cover_sides(shape, p, vec_sub(e[end], p)) != BOTH_SIDES) {
                return false;
            }
            any = true;
        }
    }
    return any || areas_cover_sides(shape, p, (vec2){1, 0}) == BOTH_SIDES;
}

enum location areas_locate(const struct collide_shape *shape, vec2 p)
{
    bool on_edge = false;
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_point(p));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        enum location standing = part->core == CORE_AREA ? part_locate(part, p) : EXTERIOR;
        if (standing == INTERIOR) {
            return INTERIOR;
        }
        on_edge |= standing == BOUNDARY;
    }
    if (!on_edge) {
        return EXTERIOR;
    }
    return is_surrounded(shape, p) ? INTERIOR : BOUNDARY;
}

/* A collapsed area ends where all its edges leave in one direction. */
static bool is_tip(const struct collide_shape *part, vec2 p)
{
    vec2 first = {0, 0};
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_point(p));
    for (const vec2 *e; (e = edges_next(&edges));) {
        for (int end = 0; end < 2 && orient(e[0], e[1], p) == 0; end++) {
            vec2 direction = vec_sub(e[end], p);
            if (first.x == 0 && first.y == 0) {
                first = direction;
            } else if (!vec_equal(e[end], p) && compare_angles(first, direction) != 0) {
                return false;
            }
        }
    }
    return first.x != 0 || first.y != 0;
}

/* OGC's mod-2 rule for the boundary of a line: does an odd number of the path's ends lie on p? */
static bool ends_at(const struct collide_shape *part, vec2 p)
{
    if (part->collapsed) {
        return is_tip(part, p);
    }
    return part->rings == 1 &&
           vec_equal(part->points[0], p) != vec_equal(part->points[part->count - 1], p);
}

enum location shape_locate(const struct collide_shape *shape, vec2 p)
{
    enum location standing = shape->core == CORE_AREA ? areas_locate(shape, p) : EXTERIOR;
    if (standing != EXTERIOR) {
        return standing;
    }
    bool end = false;
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_point(p));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part->core != CORE_AREA && part_locate(part, p) != EXTERIOR) {
            standing = INTERIOR;
            end ^= part->core == CORE_PATH && ends_at(part, p);
        }
    }
    return end ? BOUNDARY : standing;
}
