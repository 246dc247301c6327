#include "relate/penetration.h"

#include <assert.h>
#include <float.h>
#include <math.h>

#include "geom/predicates.h"

bool shape_is_convex(const struct collide_shape *shape)
{
    if (shape_part_count(shape) != 1) {
        return false;
    }
    const struct collide_shape *part = shape_part(shape, 0);
    if (part->core == CORE_POINT || (part->type == SHAPE_ELLIPSE && part->core == CORE_AREA)) {
        return true;
    }
    if (part->rings > 1) {
        return false;
    }
    return part->core == CORE_PATH ? part_is_collinear(part)
                                   : ring_convex_turn(part_ring(part, 0)) != 0;
}

/* Andrew's monotone chain: the hull of the core, or of its mirror image in the origin, turning left
 * from the least. The least is repeated at the end; count leaves that out, and is 0 for a point. */
static struct ring convex_hull(const struct collide_shape *part, int sign, struct arena *scratch)
{
    size_t count = part->count;
    vec2 *sorted = arena_alloc(scratch, count * sizeof *sorted);
    vec2 *hull = arena_alloc(scratch, 2 * count * sizeof *hull);
    if (!sorted || !hull) {
        return (struct ring){NULL, 0};
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (vec2){sign * part->points[i].x, sign * part->points[i].y};
    }
    qsort(sorted, count, sizeof *sorted, vec_compare);
    size_t size = 0;
    size_t fixed = 1; /* the lower chain stays while the upper one is built */
    for (size_t step = 0; step + 1 < 2 * count; step++) {
        vec2 p = sorted[step < count ? step : 2 * count - 2 - step];
        if (size == 0 || !vec_equal(p, hull[size - 1])) {
            while (size > fixed && orient(hull[size - 2], hull[size - 1], p) <= 0) {
                size--;
            }
            hull[size++] = p;
        }
        fixed = step + 1 == count ? size : fixed;
    }
    return (struct ring){hull, size - 1};
}

/* Of two edges that turn left from the least corner, does the first come no later? */
static bool comes_first(const vec2 *e, const vec2 *f)
{
    bool e_returns = vec_compare(&e[0], &e[1]) > 0;
    bool f_returns = vec_compare(&f[0], &f[1]) > 0;
    if (e_returns != f_returns) {
        return f_returns;
    }
    return cross(vec_sub(e[1], e[0]), vec_sub(f[1], f[0])) >= 0;
}

/* The Minkowski difference b - a, which holds the moves of a that make the cores meet. The edges
 * of both hulls are merged by angle. The first point is repeated at the end, but not counted. */
static struct ring minkowski_difference(const struct collide_shape *a,
                                        const struct collide_shape *b, struct arena *scratch)
{
    struct ring p = convex_hull(a, -1, scratch);
    struct ring q = convex_hull(b, 1, scratch);
    vec2 *sum = arena_alloc(scratch, (p.count + q.count + 1) * sizeof *sum);
    if (!p.points || !q.points || !sum) {
        return (struct ring){NULL, 0};
    }
    for (size_t i = 0, k = 0;;) {
        sum[i + k] = vec_add(p.points[i], q.points[k]);
        if (i == p.count && k == q.count) {
            return (struct ring){sum, i + k};
        }
        if (k == q.count || (i < p.count && comes_first(p.points + i, q.points + k))) {
            i++;
        } else {
            k++;
        }
    }
}

struct translation {
    long double length, x, y; /* x and y are a unit direction */
};

static struct translation toward(vec2 direction, long double length)
{
    long double x = (long double)direction.x;
    long double y = (long double)direction.y;
    long double size = sqrtl(x * x + y * y);
    return (struct translation){length, x / size, y / size};
}

/* The way out from the origin past one edge, with its signed depth as the length. */
static struct translation through_edge(const vec2 e[2])
{
    vec2 along = vec_sub(e[1], e[0]);
    return toward((vec2){along.y, -along.x}, (long double)cross(e[0], along) / vec_length(along));
}

/* The origin is outside the moves, or at one of them with a radius round it: leave the nearest. */
static struct translation away_from(struct ring moves)
{
    struct translation best = {.length = -INFINITY};
    for (size_t i = 0; i <= moves.count; i++) {
        const vec2 *e = moves.points + i;
        struct translation move = toward(vec_reversed(e[0]), -vec_length(e[0]));
        if (i < moves.count && dot(e[0], vec_sub(e[1], e[0])) < 0 &&
            dot(e[1], vec_sub(e[1], e[0])) > 0 && cross(e[0], e[1]) < 0) {
            move = through_edge(e);
        }
        best = move.length > best.length ? move : best;
    }
    return best;
}

static bool holds_origin(struct ring moves)
{
    box2 box = {moves.points[0], moves.points[0]};
    for (size_t i = 0; i < moves.count; i++) {
        if (cross(moves.points[i], moves.points[i + 1]) < 0) {
            return false;
        }
        box = box_join(box, (box2){moves.points[i], moves.points[i]});
    }
    return box_holds(box, (vec2){0, 0});
}

/* Lengths this close, in fixed-point steps, count as equal. */
static long double tie(long double length)
{
    return 1e-3L + 4 * LDBL_EPSILON * fabsl(length);
}

static bool is_better(struct translation move, struct translation best)
{
    if (fabsl(move.length - best.length) > tie(move.length)) {
        return move.length < best.length;
    }
    return fabsl(move.x - best.x) > 1e-15L ? move.x > best.x : move.y > best.y;
}

static struct translation out_of(struct ring moves)
{
    /* From a corner, a whole fan of directions is as short; +x may be among them. */
    bool rightmost = true;
    struct translation best = {.length = INFINITY};
    for (size_t i = 0; i < moves.count; i++) {
        struct translation move = through_edge(moves.points + i);
        best = is_better(move, best) ? move : best;
        rightmost &= moves.points[i].x <= 0;
    }
    return rightmost ? (struct translation){0, 1, 0} : best;
}

static int64_t round_outward(long double value)
{
    long double size = ceill(fabsl(value) - tie(value));
    return (int64_t)(value < 0 ? -size : size);
}

/* Exactly: is the push not within the moves, and at least `radius` from them? */
static bool is_enough(struct ring moves, int64_t radius, vec2 push)
{
    const vec2 *points = moves.points;
    bool out = moves.count == 0;
    for (size_t i = 0; i < moves.count; i++) {
        if (compare_point_distance(push, points[i], points[i + 1], radius) < 0) {
            return false;
        }
        out |= orient(points[i], points[i + 1], push) <= 0;
    }
    return out && compare_point_distance(push, points[0], points[0], radius) >= 0;
}

bool minimum_translation(const struct collide_shape *a, const struct collide_shape *b,
                         int64_t margin, struct arena *scratch, vec2 *push)
{
    assert(shape_is_convex(a) && shape_is_convex(b));
    a = shape_part(a, 0);
    b = shape_part(b, 0);
    struct arena_mark mark = arena_mark(scratch);
    struct ring moves = minkowski_difference(a, b, scratch);
    *push = (vec2){0, 0};
    if (moves.points) {
        struct translation move = holds_origin(moves) ? out_of(moves) : away_from(moves);
        int64_t radius = a->radius + b->radius + margin;
        /* What was taken for a tie may leave a sliver of overlap, so go on until none is left. */
        int64_t extra = 0;
        do {
            long double length = move.length + (long double)(radius + extra);
            *push = (vec2){round_outward(move.x * length), round_outward(move.y * length)};
            extra = extra ? 2 * extra : 1;
        } while (!is_enough(moves, radius, *push));
    }
    arena_rewind(scratch, mark);
    return push->x || push->y;
}
