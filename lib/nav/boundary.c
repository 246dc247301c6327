/* A component of free space that does not meet an item comes nearest to it on its own boundary. So
 * the obstacle edges near the items are split once, where others cross them, and the agent's sweep
 * along each piece is tested against an item with the exact `hits` and a margin. No disc is
 * approximated, and the number of samples does not grow with the number of items. An edge costs one
 * R-tree search and a sort of its cuts. */
#include "nav/boundary.h"

#include "geom/predicates.h"
#include "relate/minkowski.h"
#include "relate/relate.h"

box2 boundary_window(const struct free_space *cspace, const struct collide_shape *shape)
{
    return box_in_half_steps(box_grow(shape->box, cspace->problem.within + 1),
                             cspace->problem.body);
}

static bool point_fits_at(const struct free_space *cspace, const struct nav_segment *segment,
                          int64_t coord)
{
    return free_space_fits(cspace, nav_segment_point(segment, coord), NAV_OWNER_NONE);
}

/* A point gets near all of an interval and the cuts at its ends. On the outline of the bounds it
 * may also stand, but not at an end that lies on a wall. */
static struct boundary_piece piece_for_point(const struct free_space *cspace,
                                             const struct nav_segment *segment,
                                             struct free_interval interval, uint32_t owner)
{
    int64_t low = max64(interval.low - 1, segment->low);
    int64_t high = min64(interval.high + 1, segment->high);
    bool stands = owner == NAV_OWNER_BOUNDS && high - low >= 4 &&
                  point_fits_at(cspace, segment, low + (high - low) / 2);
    if (stands && !point_fits_at(cspace, segment, low)) {
        low += 2;
    }
    if (stands && !point_fits_at(cspace, segment, high)) {
        high -= 2;
    }
    return (struct boundary_piece){
        .ends = {nav_segment_point(segment, low), nav_segment_point(segment, high)},
        .is_open = !stands};
}

/* A body that touches a wall has its centre half a step from the obstacle edge. */
static struct boundary_piece piece_for_body(const struct nav_segment *segment,
                                            struct free_interval interval, vec2 side)
{
    return (struct boundary_piece){
        .ends = {vec_add(nav_segment_point(segment, interval.low), side),
                 vec_add(nav_segment_point(segment, interval.high), side)}};
}

static bool add_interval(struct free_space *cspace, const struct nav_segment *segment,
                         struct free_interval interval, uint32_t owner,
                         boundary_piece_array *pieces)
{
    vec2 middle = nav_segment_point(segment, interval.low + (interval.high - interval.low) / 2);
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        vec2 side = segment->along_y ? (vec2){sign, 0} : (vec2){0, sign};
        bool is_aside = sign < 0 && orient(segment->a, segment->b, middle) != 0; /* by rounding */
        vec2 beside = is_aside ? middle : vec_add(middle, side);
        if (!free_space_is_off_edges(cspace, beside)) {
            continue;
        }
        struct boundary_piece piece = free_space_is_for_point(cspace)
                                          ? piece_for_point(cspace, segment, interval, owner)
                                          : piece_for_body(segment, interval, side);
        piece.sample = free_space_add_sample(cspace, beside);
        if (piece.sample == NO_SAMPLE || !ARRAY_PUSH_IN(cspace->arena, pieces, piece)) {
            return false;
        }
    }
    return true;
}

static bool add_edge(struct free_space *cspace, const struct obstacle_edge *edge,
                     boundary_piece_array *pieces)
{
    struct nav_segment segment = nav_segment_make(edge->a, edge->b);
    cspace->cuts.count = 0;
    bool ok = nav_segment_cut(cspace, &segment);
    struct free_interval interval;
    for (size_t next = 0; ok && nav_segment_next_interval(cspace, &segment, &next, &interval);) {
        ok = add_interval(cspace, &segment, interval, edge->owner, pieces);
    }
    return ok;
}

static box2 window_at(const void *context, size_t i)
{
    return ((const box2 *)context)[i];
}

bool boundary_add_pieces(struct free_space *cspace, const struct collide_shape *const *shapes,
                         boundary_piece_array *pieces)
{
    box_array windows = {0};
    for (size_t item = 0; item < cspace->problem.item_count; item++) {
        if (!shapes[item]) {
            continue;
        }
        box2 window = boundary_window(cspace, cspace->problem.items[item].shape);
        if (!ARRAY_PUSH_IN(cspace->arena, &windows, window)) {
            return false;
        }
    }
    const struct rtree *tree = rtree_build(cspace->arena, windows.count, window_at, windows.items);
    bool ok = tree != NULL;
    for (size_t i = 0; ok && i < cspace->edges.count; i++) {
        const struct obstacle_edge *edge = &cspace->edges.items[i];
        struct probe probe = probe_box(box_around(edge->a, edge->b));
        struct rtree_cursor cursor;
        rtree_search(&cursor, tree, &probe);
        uint32_t window;
        if (!vec_equal(edge->a, edge->b) && rtree_next(&cursor, &window)) {
            ok = add_edge(cspace, edge, pieces);
        }
    }
    return ok;
}

bool boundary_piece_is_near(const struct free_space *cspace, const struct boundary_piece *piece,
                            const struct collide_shape *shape)
{
    int64_t margin = cspace->problem.within - (piece->is_open ? 1 : 0);
    if (margin < 0) {
        return false;
    }
    /* The least corner of a body that touches an axis-aligned wall is on a whole step. */
    vec2 body = cspace->problem.body;
    vec2 from = from_half_steps(vec_sub(piece->ends[0], body));
    vec2 to = from_half_steps(vec_sub(piece->ends[1], body));
    struct arena *arena = cspace->arena;
    struct arena_mark mark = arena_mark(arena);
    const struct collide_shape *swept =
        free_space_is_for_point(cspace) ? shape_line(arena, from, to)
                                        : minkowski_segment(arena, from, to, (box2){{0, 0}, body});
    bool is_near = swept && shape_hits(swept, shape, margin);
    arena_rewind(arena, mark);
    return is_near;
}

/* Bisection, which keeps the half that is nearer to the shape's centre if that half will do. */
vec2 boundary_piece_approach(const struct free_space *cspace, struct boundary_piece piece,
                             const struct collide_shape *shape)
{
    vec2 centre = centre_in_half_steps(shape->box);
    while (chebyshev_distance(piece.ends[0], piece.ends[1]) > 2) {
        vec2 span = vec_sub(piece.ends[1], piece.ends[0]);
        vec2 middle = vec_add(piece.ends[0], (vec2){span.x / 2, span.y / 2});
        size_t nearer = dot(vec_sub(centre, middle), span) > 0 ? 1 : 0;
        struct boundary_piece half = piece;
        half.ends[1 - nearer] = middle;
        if (boundary_piece_is_near(cspace, &half, shape)) {
            piece = half;
        } else {
            piece.ends[nearer] = middle;
        }
    }
    return piece.ends[0];
}
