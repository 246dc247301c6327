/* Penetration depth in configuration space, where the rect is a point. A wall blocks the interior
 * of its Minkowski difference with the rect: a rect or a hexagon. The nearest free point lies on a
 * side of one of those, so each side is walked both ways from its point nearest to the origin, from
 * one blocked interval to the next. The intervals are open, which leaves a gap that fits exactly.
 *
 * Unlike the textbook's method it builds neither the union nor the arrangement. It looks only at
 * the k walls within a radius that doubles, nearest first, and typically takes O(k log k). */
#include "relate/push_out/push_out.h"

#include "base/limits.h"
#include "geom/locate.h"
#include "relate/distance.h"
#include "relate/minkowski.h"
#include "relate/push_out/edge_point.h"
#include "relate/push_out/walls.h"

enum {
    MOST_NEIGHBOURS = 8,
    WALLS_AFTER_A_HIT = 32 /* more than this are not worth a look from a place that was left */
};

/* No shape in range is so wide, so a move along an axis always does better. */
#define LONGEST_PUSH (2 * FIXED_MAX + 1)

struct push_search {
    box2 rect;
    const struct collide_shape *shape;
    int preferred; /* 1 if the greater of equal moves wins, -1 if the lesser */
    struct arena *scratch;
    size_t steps, most_steps;

    struct walls walls;
    double cleared; /* all shorter moves are known to be blocked */

    /* A side is mostly blocked by the walls that touch its own, so those are tried first. */
    const struct wall *wall;
    uint32_t neighbours[MOST_NEIGHBOURS];
    size_t neighbour_count; /* 0 until they are needed */

    struct edge_point best; /* the best free move; until one is found, a move of the radius */
    double limit;           /* at least its length */
    bool found;
};

/* The places on a side's line between, and not at, these two. */
struct open_interval {
    struct fraction enter, exit;
};

static bool is_past_end(struct fraction t)
{
    return t.num > t.den;
}

static bool is_spent(const struct push_search *search)
{
    return search->steps > search->most_steps;
}

/* On one separating axis, the rect overlaps a wall while low < t * rate < high. */
struct slab {
    int128 low, high, rate;
};

static bool side_misses(struct slab slab)
{
    return (slab.low >= 0 && slab.low >= slab.rate) || (slab.high <= 0 && slab.high <= slab.rate);
}

/* The wall is a slanted edge. The slab runs between the rect's farthest corners to either side. */
static struct slab slab_across(const struct wall *wall, box2 rect, vec2 move)
{
    vec2 edge = vec_sub(wall->b, wall->a);
    assert(edge.x > 0);
    vec2 left = {edge.y > 0 ? rect.min.x : rect.max.x, rect.max.y};
    vec2 right = {edge.y > 0 ? rect.max.x : rect.min.x, rect.min.y};
    return (struct slab){cross(edge, vec_sub(wall->a, left)), cross(edge, vec_sub(wall->a, right)),
                         cross(edge, move)};
}

static struct open_interval interval_in(struct slab slab)
{
    if (slab.rate > 0) {
        return (struct open_interval){{slab.low, slab.rate}, {slab.high, slab.rate}};
    }
    return (struct open_interval){{-slab.high, -slab.rate}, {-slab.low, -slab.rate}};
}

/* The separating-axis test in motion: where on the side of `at` does the wall block the rect? */
static bool find_blocked(struct push_search *search, uint32_t number, const struct edge_point *at,
                         struct open_interval *out)
{
    const struct wall *wall = &search->walls.list.items[number];
    box2 box = box_around(wall->a, wall->b);
    box2 rect = box_move(search->rect, at->a);
    vec2 move = vec_sub(at->b, at->a);
    struct slab slabs[3] = {{box.min.x - rect.max.x, box.max.x - rect.min.x, move.x},
                            {box.min.y - rect.max.y, box.max.y - rect.min.y, move.y}};
    search->steps++;
    if (side_misses(slabs[0]) || side_misses(slabs[1])) {
        return false;
    }
    if (!wall->is_box) {
        slabs[2] = slab_across(wall, rect, move);
        if (side_misses(slabs[2])) {
            return false;
        }
    }
    bool is_first = true;
    for (size_t i = 0; i < COUNT_OF(slabs); i++) {
        if (slabs[i].rate == 0) {
            continue;
        }
        struct open_interval in_slab = interval_in(slabs[i]);
        if (is_first || fraction_compare(in_slab.enter, out->enter) > 0) {
            out->enter = in_slab.enter;
        }
        if (is_first || fraction_compare(in_slab.exit, out->exit) < 0) {
            out->exit = in_slab.exit;
        }
        is_first = false;
    }
    return fraction_compare(out->enter, out->exit) < 0;
}

/* Each of the pass_ functions moves `at` forward past places that are blocked, perhaps off the end
 * of its side. It gives false if it finds that nothing blocks `at`. */
static bool pass_wall(struct push_search *search, uint32_t number, struct edge_point *at)
{
    struct open_interval blocked;
    if (!find_blocked(search, number, at, &blocked) ||
        fraction_compare(blocked.enter, at->t) >= 0 || fraction_compare(blocked.exit, at->t) <= 0) {
        return false;
    }
    at->t = blocked.exit;
    return true;
}

static void find_neighbours(struct push_search *search)
{
    struct probe probe = probe_box(box_around(search->wall->a, search->wall->b));
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->walls.tree, &probe);
    while (search->neighbour_count < MOST_NEIGHBOURS &&
           rtree_next(&cursor, &search->neighbours[search->neighbour_count])) {
        search->neighbour_count++;
    }
}

static bool pass_neighbour(struct push_search *search, struct edge_point *at)
{
    if (search->neighbour_count == 0) {
        find_neighbours(search);
    }
    for (size_t i = 0; i < search->neighbour_count; i++) {
        if (pass_wall(search, search->neighbours[i], at)) {
            return true;
        }
    }
    return false;
}

/* `covered` holds the rect at that place. */
static bool pass_walls_in(struct push_search *search, box2 covered, struct edge_point *at)
{
    struct probe probe = probe_box(covered);
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->walls.tree, &probe);
    size_t since_hit = 0;
    for (uint32_t number;
         since_hit <= WALLS_AFTER_A_HIT && !is_past_end(at->t) && rtree_next(&cursor, &number);) {
        if (pass_wall(search, number, at) || since_hit) {
            since_hit++;
        }
    }
    return since_hit > 0;
}

static bool is_in_an_area(const struct collide_shape *shape, vec2 beside)
{
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_point(beside));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part->core == CORE_AREA && !part->has_round && part_fills_beside(part, beside, NULL)) {
            return true;
        }
    }
    return false;
}

/* A rect that lies wholly in an area stays there until it meets a wall, and is then blocked by
 * that. No wall blocks `at`. */
static void pass_area(struct push_search *search, box2 covered, struct edge_point *at)
{
    struct open_interval first = {{1, 1}, {2, 1}};
    struct ranking ranking;
    ranking_by_travel(&ranking, covered, vec_sub(at->b, at->a));
    struct rtree_ranked_cursor cursor;
    rtree_ranked_begin(&cursor, search->walls.tree, &ranking);
    for (uint32_t number;;) {
        double share = fraction_to_double(first.enter) - fraction_to_double(at->t);
        double limit = share * ranking.length + float_slack(ranking.length);
        if (fraction_compare(first.enter, at->t) == 0 ||
            !rtree_ranked_next(&cursor, (int64_t)limit + 1, &number)) {
            break;
        }
        struct open_interval blocked;
        if (find_blocked(search, number, at, &blocked) &&
            fraction_compare(blocked.enter, at->t) >= 0 &&
            fraction_compare(blocked.enter, first.enter) < 0) {
            first = blocked;
        }
    }
    at->t = first.exit;
}

static bool pass_anything(struct push_search *search, struct edge_point *at)
{
    if (pass_neighbour(search, at)) {
        return true;
    }
    box2 move = edge_point_box(*at);
    box2 covered = {vec_add(search->rect.min, move.min), vec_add(search->rect.max, move.max)};
    if (pass_walls_in(search, covered, at)) {
        return true;
    }
    if (!is_in_an_area(search->shape, vec_add(search->rect.min, move.max))) {
        return false;
    }
    pass_area(search, covered, at);
    return true;
}

static void offer(struct push_search *search, struct edge_point move)
{
    int order = edge_point_compare_lengths(move, search->best);
    if (order == 0 && search->found) {
        order = search->preferred * edge_point_compare(search->best, move);
    }
    if (order < 0) {
        search->best = move;
        search->limit = edge_point_length(move).most;
        search->found = true;
    }
}

/* Offers the first free place from `at` to the end of its side, which leads away from the origin.
 */
static void walk(struct push_search *search, struct edge_point at)
{
    struct edge_point end = {at.a, at.b, {1, 1}};
    if (at.t.num == at.t.den || edge_point_length(end).most < search->cleared) {
        return;
    }
    while (!is_past_end(at.t) && edge_point_length(at).least <= search->limit &&
           !is_spent(search)) {
        if (!pass_anything(search, &at)) {
            offer(search, at);
            return;
        }
    }
}

/* Does some wall reach into the interior of the box? Only the first few nearby are asked. */
static bool has_wall_in(const struct push_search *search, box2 box)
{
    struct probe probe = probe_box(box);
    struct rtree_cursor cursor;
    rtree_search(&cursor, search->walls.tree, &probe);
    uint32_t number;
    for (size_t tried = 0; tried < MOST_NEIGHBOURS && rtree_next(&cursor, &number); tried++) {
        const struct wall *wall = &search->walls.list.items[number];
        if (box_overlaps(box, box_around(wall->a, wall->b)) &&
            (wall->is_box || !side_misses(slab_across(wall, box, (vec2){0, 0})))) {
            return true;
        }
    }
    return false;
}

/* A rect that touches a point covers a quarter of its own size in one of the point's quadrants.
 * So a small wall with others close by in all four can never be what a free rect touches. */
static bool is_hemmed_in(const struct push_search *search, box2 wall)
{
    vec2 size = vec_sub(search->rect.max, search->rect.min);
    vec2 half = {size.x / 2, size.y / 2};
    box2 before = {vec_sub(wall.max, half), wall.min};
    box2 after = {wall.max, vec_add(wall.min, half)};
    return after.min.x < after.max.x && after.min.y < after.max.y && has_wall_in(search, before) &&
           has_wall_in(search, after) &&
           has_wall_in(search, (box2){{before.min.x, after.min.y}, {before.max.x, after.max.y}}) &&
           has_wall_in(search, (box2){{after.min.x, before.min.y}, {after.max.x, before.max.y}});
}

static void walk_round(struct push_search *search, const struct wall *wall)
{
    if (is_hemmed_in(search, box_around(wall->a, wall->b))) {
        return;
    }
    box2 mirrored = {vec_reversed(search->rect.max), vec_reversed(search->rect.min)};
    struct arena_mark mark = arena_mark(search->scratch);
    const struct collide_shape *blocked =
        wall->is_box ? minkowski_box(search->scratch, box_around(wall->a, wall->b), mirrored)
                     : minkowski_segment(search->scratch, wall->a, wall->b, mirrored);
    search->wall = wall;
    search->neighbour_count = 0;
    for (size_t i = 1; blocked && i < blocked->count; i++) {
        struct edge_point nearest = edge_point_nearest(blocked->points[i - 1], blocked->points[i]);
        walk(search, nearest);
        walk(search, edge_point_reversed(nearest));
    }
    arena_rewind(search->scratch, mark);
}

/* Finds the best move that is shorter than the radius, if there is one. */
static void search_within(struct push_search *search, int64_t radius, int64_t shorter_side)
{
    struct arena_mark mark = arena_mark(search->scratch);
    box2 rect = search->rect;
    /* A round window holds far less of a distant outline than a square one. */
    struct probe window = {box_grow(rect, radius), true, rect.min, rect.max, radius + shorter_side};
    if (walls_collect(search->scratch, search->shape, window, &search->walls)) {
        search->most_steps += PUSH_STEPS_EACH * search->walls.list.count;
        search->best = (struct edge_point){{radius, 0}, {radius, 0}, {0, 1}};
        search->limit = edge_point_length(search->best).most;
        struct probe start = probe_box(rect);
        struct ranking ranking;
        ranking_by_distance(&ranking, &start);
        struct rtree_ranked_cursor cursor;
        rtree_ranked_begin(&cursor, search->walls.tree, &ranking);
        for (uint32_t number;
             !is_spent(search) && rtree_ranked_next(&cursor, (int64_t)search->limit, &number);) {
            walk_round(search, &search->walls.list.items[number]);
        }
    }
    arena_rewind(search->scratch, mark);
}

/* The rect overlaps a part that has no radius. */
static void search_outward(struct push_search *search)
{
    vec2 size = vec_sub(search->rect.max, search->rect.min);
    int64_t shorter_side = min64(size.x, size.y);
    /* Deep in a polygon the radius starts at the outline, which it would otherwise overshoot. */
    int64_t depth = shape_edge_distance(search->shape, box_centre(search->rect), LONGEST_PUSH);
    for (int64_t beyond = shorter_side / 4 + 1;; beyond *= 2) {
        int64_t radius = min64(max64(depth, 0) + beyond, LONGEST_PUSH);
        search_within(search, radius, shorter_side);
        if (search->found || is_spent(search) || search->scratch->failed) {
            return;
        }
        assert(radius < LONGEST_PUSH);
        search->cleared = edge_point_length(search->best).least;
    }
}

static bool overlaps_round_part(const struct push_search *search, vec2 move)
{
    const struct question overlaps = {.relation = COLLIDE_OVERLAPS};
    struct arena_mark mark = arena_mark(search->scratch);
    box2 box = box_move(search->rect, move);
    const struct collide_shape *rect = shape_rect(search->scratch, box);
    bool found = false;
    struct part_cursor parts;
    parts_begin(&parts, search->shape, probe_box(box));
    for (const struct collide_shape *part; rect && !found && (part = parts_next(&parts));) {
        found = part->has_round && shape_relate(rect, part, &overlaps, search->scratch);
    }
    arena_rewind(search->scratch, mark);
    return found;
}

static bool is_rect(const struct collide_shape *shape)
{
    return shape_part_count(shape) == 1 && shape_part(shape, 0)->is_box;
}

#define NO_PUSH "--push-out gives no push "

const char *measure_push_out(const struct collide_shape *a, const struct collide_shape *b,
                             const struct question *question, struct arena *scratch,
                             struct collide_measure *measure)
{
    if (measure->has_push || measure->contact != COLLIDE_CONTACT_OVERLAPS || scratch->failed) {
        return NULL;
    }
    if (question->margin || question->outline) {
        return question->margin ? NO_PUSH "with a margin; use a larger rect"
                                : NO_PUSH "for outlines";
    }
    if (!is_rect(a) && !is_rect(b)) {
        return NO_PUSH "unless one shape is an axis-aligned rect with an area";
    }
    bool rect_is_first = is_rect(a);
    struct push_search search = {.rect = rect_is_first ? a->box : b->box,
                                 .shape = rect_is_first ? b : a,
                                 .preferred = rect_is_first ? 1 : -1,
                                 .scratch = scratch,
                                 .most_steps = FREE_PUSH_STEPS};
    if (overlaps_round_part(&search, (vec2){0, 0})) {
        return NO_PUSH "for a rect that overlaps a circle or capsule of a union";
    }
    search_outward(&search);
    if (is_spent(&search) || scratch->failed) {
        return scratch->failed ? NULL : NO_PUSH "here: too many edges crowd round the rect";
    }
    box2 near = edge_point_box(search.best);
    vec2 move = {near.min.x < 0 ? near.min.x : near.max.x,
                 near.min.y < 0 ? near.min.y : near.max.y};
    /* Round parts can only lengthen the way out, so they do not matter if this one is clear. */
    if (overlaps_round_part(&search, move)) {
        return NO_PUSH "where the shortest way out of the polygons ends in a circle or capsule";
    }
    measure->has_push = true;
    measure->push = rect_is_first ? move : vec_reversed(move);
    return NULL;
}
