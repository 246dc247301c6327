/* A proxy is the AABB of a convex wall, clipped by a separating line toward each neighbour that the
 * wall does not meet in configuration space. So proxies meet in just the same pairs as walls do. By
 * the nerve theorem, convex sets that grow without meeting anything new enclose nothing new: free
 * space may lose a pocket, but no component is split. Walls beside a landmark stay as they are, so
 * a pocket that is lost holds none.
 *
 * A wall costs one R-tree search, and one run of GJK for each of a bounded number of neighbours. */
#include "nav/proxies.h"

#include "geom/shape_iter.h"
#include "geom/tessellate.h"
#include "nav/gjk.h"

#define FEW_SIDES ((size_t)100000) /* of all round walls together: too few to be worth the work */
#define MOST_SIZE (20000 * COLLIDE_UNIT) /* up to which a double holds a small part of a step */
#define LEAST_GAP 10000.0 /* in steps: what two rounded polygons are sure to leave open */
#define CLIP_MARGIN 4.0   /* in steps: keeps the rounded corners outside the wall */

enum {
    LEAST_POINTS = 64, /* of a convex polygon that counts as round, as an ellipse does */
    MOST_POINTS = 8192,
    MOST_NEIGHBOURS = 64,
};

/* The polygon so far, measured from the least corner of the wall's box. */
struct proxy_draft {
    const struct collide_shape *wall;
    vec2 body;
    size_t neighbours;
    size_t count;
    struct float_vec corners[4 + MOST_NEIGHBOURS];
};

static bool is_round(const struct collide_shape *part)
{
    return part->radius > 0 ||
           (part->core == CORE_AREA && part->rings == 1 && part->count >= LEAST_POINTS &&
            part->count <= MOST_POINTS && ring_convex_turn(part_ring(part, 0)) != 0);
}

static struct convex_set convex_part(const struct collide_shape *part)
{
    return (struct convex_set){part->points, part->count, part->radius};
}

bool proxies_are_needed(const struct collide_shape *walls)
{
    size_t sides = 0;
    for (size_t i = 0; i < shape_part_count(walls) && sides <= FEW_SIDES; i++) {
        const struct collide_shape *part = shape_part(walls, i);
        if (is_round(part)) {
            sides += part->radius ? tessellation_sides(fixed_to_double(part->radius)) : part->count;
        }
    }
    return sides > FEW_SIDES;
}

/* One stage of Sutherland-Hodgman: keeps what lies at most `reach` along the direction. */
static void clip(struct proxy_draft *draft, struct float_vec dir, double reach)
{
    struct proxy_draft old = *draft;
    draft->count = 0;
    for (size_t i = 0; i < old.count; i++) {
        struct float_vec p = old.corners[i];
        struct float_vec q = old.corners[(i + 1) % old.count];
        double p_over = p.x * dir.x + p.y * dir.y - reach;
        double q_over = q.x * dir.x + q.y * dir.y - reach;
        if (p_over <= 0 && draft->count < COUNT_OF(draft->corners)) {
            draft->corners[draft->count++] = p;
        }
        if ((p_over <= 0) != (q_over <= 0) && draft->count < COUNT_OF(draft->corners)) {
            double t = p_over / (p_over - q_over);
            draft->corners[draft->count++] =
                (struct float_vec){p.x + t * (q.x - p.x), p.y + t * (q.y - p.y)};
        }
    }
}

/* Two walls must agree on the line between them, so both ask with the sets in the same order. Gives
 * false where the gap is too fine for a proxy, or the neighbours too many. */
static bool keep_apart(struct proxy_draft *draft, struct convex_set other, bool is_first)
{
    if (++draft->neighbours >= MOST_NEIGHBOURS) {
        return false;
    }
    struct convex_set own = convex_part(draft->wall);
    const struct convex_set sets[2] = {is_first ? own : other, is_first ? other : own};
    struct separation apart = convex_sets_separate(sets, (vec2[]){draft->body, draft->body});
    struct float_vec dir = apart.direction;
    if (apart.cores_meet || dir.x == 0 || dir.y == 0) { /* on an axis, the box is the tangent */
        return true;
    }
    if (apart.gap < LEAST_GAP) {
        return apart.gap < -LEAST_GAP && own.radius + other.radius > 0;
    }
    dir = is_first ? dir : (struct float_vec){-dir.x, -dir.y};
    clip(draft, dir, convex_set_reach(own, draft->wall->box.min, dir) + CLIP_MARGIN);
    return true;
}

static bool keep_apart_from_part(struct proxy_draft *draft, const struct collide_shape *part,
                                 box2 near)
{
    if (part->is_box || is_round(part)) {
        int order = vec_compare(&draft->wall->box.min, &part->box.min);
        order = order ? order : vec_compare(&draft->wall->box.max, &part->box.max);
        return keep_apart(draft, convex_part(part), order < 0);
    }
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(near));
    for (const vec2 *edge; (edge = edges_next(&edges));) {
        if (collide_linerect(edge[0], edge[1], near) &&
            !keep_apart(draft, (struct convex_set){edge, 2, 0}, true)) {
            return false;
        }
    }
    return true;
}

static bool outline_meets(const struct collide_shape *shape, box2 box)
{
    struct part_cursor parts;
    parts_begin(&parts, shape, probe_box(box));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part->radius > 0) {
            return true;
        }
        struct edge_cursor edges;
        edges_begin(&edges, part, probe_box(box));
        for (const vec2 *edge; (edge = edges_next(&edges));) {
            if (collide_linerect(edge[0], edge[1], box)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_crowded(const struct collide_shape *walls, box2 near)
{
    struct part_cursor parts;
    parts_begin(&parts, walls, probe_box(near));
    size_t count = 0;
    while (count <= MOST_NEIGHBOURS && parts_next(&parts)) {
        count++;
    }
    return count > MOST_NEIGHBOURS;
}

/* Gives false if the wall must stay as it is. */
static bool draft_proxy(struct proxy_draft *draft, const struct collide_shape *walls,
                        const struct collide_shape *landmarks)
{
    box2 box = draft->wall->box;
    if (box_longer_side(box) > MOST_SIZE || max64(draft->body.x, draft->body.y) > MOST_SIZE) {
        return false;
    }
    box2 near = box_grow((box2){vec_sub(box.min, draft->body), vec_add(box.max, draft->body)}, 8);
    if (is_crowded(walls, near) || outline_meets(landmarks, near)) {
        return false;
    }
    struct float_vec size = {(double)(box.max.x - box.min.x), (double)(box.max.y - box.min.y)};
    draft->count = 4;
    draft->corners[0] = (struct float_vec){0, 0};
    draft->corners[1] = (struct float_vec){size.x, 0};
    draft->corners[2] = size;
    draft->corners[3] = (struct float_vec){0, size.y};
    struct part_cursor parts;
    parts_begin(&parts, walls, probe_box(near));
    for (const struct collide_shape *part; (part = parts_next(&parts));) {
        if (part != draft->wall && !keep_apart_from_part(draft, part, near)) {
            return false;
        }
    }
    return true;
}

static const struct collide_shape *finish_proxy(struct arena *arena,
                                                const struct proxy_draft *draft)
{
    vec2 ring[COUNT_OF(draft->corners)];
    for (size_t i = 0; i < draft->count; i++) {
        vec2 offset = {round_to_int64(draft->corners[i].x), round_to_int64(draft->corners[i].y)};
        ring[i] = vec_add(draft->wall->box.min, offset);
    }
    return shape_polygon(arena, ring, draft->count);
}

static box2 proxy_box(const void *context, size_t i)
{
    return ((const struct wall_proxies *)context)->list.items[i].polygon->box;
}

const struct collide_shape *proxies_make(struct wall_proxies *proxies, struct arena *arena,
                                         const struct collide_shape *walls,
                                         const struct collide_shape *landmarks, vec2 body)
{
    size_t count = shape_part_count(walls);
    const struct collide_shape **parts = ARENA_NEW(arena, const struct collide_shape *, count + 1);
    struct proxy_draft draft = {.body = body};
    for (size_t i = 0; i < count && !arena->failed; i++) {
        parts[i] = draft.wall = shape_part(walls, i);
        draft.neighbours = 0;
        if (is_round(draft.wall) && draft_proxy(&draft, walls, landmarks)) {
            parts[i] = finish_proxy(arena, &draft);
            if (!ARRAY_PUSH_IN(arena, &proxies->list, (struct wall_proxy){parts[i], draft.wall})) {
                return NULL;
            }
        }
    }
    if (arena->failed) {
        return NULL;
    }
    proxies->tree = rtree_build(arena, proxies->list.count, proxy_box, proxies);
    return proxies->tree ? shape_group(arena, parts, count) : NULL;
}

/* The wall whose proxy the agent touches there, or NULL. */
static const struct collide_shape *wall_behind(const struct wall_proxies *proxies, vec2 body,
                                               vec2 at)
{
    vec2 reach = vec_add(agent_half_extents(body), (vec2){2, 2});
    struct probe probe = probe_box(agent_aabb(at, reach));
    struct rtree_cursor cursor;
    rtree_search(&cursor, proxies->tree, &probe);
    for (uint32_t i; rtree_next(&cursor, &i);) {
        if (agent_meets(proxies->list.items[i].polygon, at, reach)) {
            return proxies->list.items[i].wall;
        }
    }
    return NULL;
}

bool proxies_remeasure(const struct wall_proxies *proxies, vec2 body,
                       const struct obstacle_edge edges[2], vec2 ends[2])
{
    if (!proxies->tree) {
        return false;
    }
    struct convex_set sets[2];
    vec2 sizes[2];
    vec2 segments[2][2];
    bool has_proxy = false;
    for (size_t i = 0; i < 2; i++) {
        const struct collide_shape *wall = wall_behind(proxies, body, ends[i]);
        segments[i][0] = from_half_steps(edges[i].a);
        segments[i][1] = from_half_steps(edges[i].b);
        sets[i] = wall ? convex_part(wall) : (struct convex_set){segments[i], 2, 0};
        sizes[i] = wall ? body : (vec2){0, 0};
        has_proxy = has_proxy || wall;
    }
    struct separation apart = convex_sets_separate(sets, sizes);
    if (!has_proxy || apart.cores_meet || apart.gap < 1) {
        return false;
    }
    ends[0] = to_half_steps(apart.nearest[0]);
    ends[1] = to_half_steps(apart.nearest[1]);
    return true;
}
