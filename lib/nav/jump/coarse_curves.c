/* Greedy simplification with an opening window: a chord grows until a vertex strays too far from
 * it. For n vertices and k to a chord it takes O(n k). Unlike the textbook's, it keeps those on the
 * box, so that the top of a wall stays as high as it is. */
#include "nav/jump/coarse_curves.h"

#include "geom/predicates.h"
#include "geom/tessellate.h"
#include "nav/obstacles.h"

enum {
    CURVE_SHARE = 1000 /* of the jump's height, by which a round shape may shrink */
};

static bool is_curved(const struct collide_shape *part)
{
    return part->radius > 0 || (part->type == SHAPE_ELLIPSE && part->core == CORE_AREA);
}

static bool has_curves(const struct collide_shape *shape)
{
    for (size_t i = 0; i < shape_part_count(shape); i++) {
        if (is_curved(shape_part(shape, i))) {
            return true;
        }
    }
    return false;
}

static bool chord_strays(const vec2 *first, const vec2 *last, int64_t error)
{
    double most = (double)error * nav_distance(*first, *last);
    for (const vec2 *p = first + 1; p < last; p++) {
        if (fabs((double)cross(vec_sub(*last, *first), vec_sub(*p, *first))) > most) {
            return true;
        }
    }
    return false;
}

static const struct collide_shape *simplify(struct arena *arena,
                                            const struct collide_shape *polygon, int64_t error)
{
    const vec2 *points = polygon->points;
    box2 inside = box_grow(polygon->box, -1);
    vec_array kept = {0};
    for (size_t i = 0, last = 0; i + 1 < polygon->count; i++) {
        if (i > 0 && box_holds(inside, points[i]) &&
            !chord_strays(&points[last], &points[i + 1], error)) {
            continue;
        }
        if (!ARRAY_PUSH_IN(arena, &kept, points[i])) {
            return NULL;
        }
        last = i;
    }
    return shape_polygon(arena, kept.items, kept.count);
}

int64_t coarse_curve_error(const struct jump_problem *problem)
{
    if (!has_curves(problem->nav.walls) && !has_curves(problem->platforms)) {
        return 0;
    }
    int64_t narrowest = min64(problem->jump.x, min64(problem->nav.body.x, problem->nav.body.y));
    return min64(problem->jump.y / CURVE_SHARE, narrowest / (CURVE_SHARE / 10));
}

bool coarsen_curves(struct arena *arena, const struct collide_shape **shape,
                    const struct jump_problem *problem, struct collide_error *err)
{
    if (!has_curves(*shape)) {
        return true;
    }
    if (!nav_check_edge_count(obstacle_edges_count(*shape, problem->nav.body), err)) {
        return false;
    }
    int64_t error = coarse_curve_error(problem);
    shape_array parts = {0};
    for (size_t i = 0; i < shape_part_count(*shape); i++) {
        const struct collide_shape *part = shape_part(*shape, i);
        if (is_curved(part)) {
            part = shape_tessellated(arena, part);
            part = part ? simplify(arena, part, error) : NULL;
        }
        if (!shapes_add(arena, &parts, part)) {
            return error_memory(err);
        }
    }
    *shape = shape_group(arena, parts.items, parts.count);
    return *shape || error_memory(err);
}
