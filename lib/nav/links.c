/* Samples the outline of an item's configuration-space obstacle. Each of its edges costs one R-tree
 * search for the cuts, a sort, and three collision checks for each free interval. Nothing changes
 * along a free interval, so one link at its middle stands for all of it. */
#include "nav/links.h"

#include "geom/predicates.h"

#define MANY_SAMPLES ((size_t)300000) /* past which the cuts still to come are counted first */

static int64_t coord_of(const struct nav_segment *segment, vec2 p)
{
    return segment->along_y ? p.y : p.x;
}

static struct nav_segment segment_along(vec2 a, vec2 b, bool along_y)
{
    struct nav_segment segment = {a, b, along_y, 0, 0};
    segment.low = min64(coord_of(&segment, a), coord_of(&segment, b));
    segment.high = max64(coord_of(&segment, a), coord_of(&segment, b));
    return segment;
}

struct nav_segment nav_segment_make(vec2 a, vec2 b)
{
    return segment_along(a, b, llabs(b.y - a.y) > llabs(b.x - a.x));
}

vec2 nav_segment_point(const struct nav_segment *segment, int64_t coord)
{
    assert(segment->low <= coord && coord <= segment->high);
    vec2 a = segment->a;
    vec2 b = segment->b;
    if (segment->along_y) {
        return (vec2){segment_floor_at((vec2){a.y, a.x}, (vec2){b.y, b.x}, coord), coord};
    }
    return (vec2){coord, segment_floor_at(a, b, coord)};
}

static bool cut_at(struct free_space *cspace, const struct nav_segment *segment, vec2 p)
{
    int64_t coord = clamp64(coord_of(segment, p), segment->low, segment->high);
    cspace->budget_used++;
    return cspace->budget_used <= MAX_SAMPLES && ARRAY_PUSH_IN(cspace->arena, &cspace->cuts, coord);
}

static bool cut_by(struct free_space *cspace, const struct nav_segment *segment,
                   const struct obstacle_edge *edge)
{
    vec2 a = segment->a;
    vec2 b = segment->b;
    if (cross(vec_sub(b, a), vec_sub(edge->b, edge->a)) == 0) {
        return cut_at(cspace, segment, edge->a) && cut_at(cspace, segment, edge->b);
    }
    struct fraction t = fraction_of_crossing(a, b, edge->a, edge->b);
    return cut_at(cspace, segment, fraction_point(a, b, t));
}

static bool cut_within(struct free_space *cspace, const struct nav_segment *segment,
                       struct probe probe)
{
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe);
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        if (obstacle_edge_meets(edge, segment->a, segment->b) && !cut_by(cspace, segment, edge)) {
            return false;
        }
    }
    return true;
}

bool nav_segment_cut(struct free_space *cspace, const struct nav_segment *segment)
{
    return cut_within(cspace, segment, probe_segment(segment->a, segment->b, 0));
}

bool nav_segment_clip(struct free_space *cspace, struct nav_segment *segment, box2 window)
{
    struct nav_segment across = segment_along(segment->a, segment->b, !segment->along_y);
    int64_t low = max64(across.low, coord_of(&across, window.min));
    int64_t high = min64(across.high, coord_of(&across, window.max));
    box2 kept = box_around(segment->a, segment->b);
    if (low > high) {
        kept = BOX_EMPTY;
    } else if (across.low < across.high) {
        kept = box_around(nav_segment_point(&across, low), nav_segment_point(&across, high));
    }
    kept = box_intersection(kept, window);
    if (box_is_empty(kept)) {
        segment->high = segment->low - 1;
        return true;
    }
    struct nav_segment whole = *segment;
    segment->low = coord_of(segment, kept.min);
    segment->high = coord_of(segment, kept.max);
    if (!cut_within(cspace, &whole, probe_box(box_grow(kept, 2)))) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < cspace->cuts.count; i++) {
        int64_t cut = cspace->cuts.items[i];
        if (segment->low <= cut && cut <= segment->high) {
            cspace->cuts.items[count++] = cut;
        }
    }
    cspace->cuts.count = count;
    return true;
}

bool nav_segment_next_interval(struct free_space *cspace, const struct nav_segment *segment,
                               size_t *next, struct free_interval *out)
{
    if (*next == 0) {
        ARRAY_SORT(&cspace->cuts, compare_int64);
    }
    while (*next <= cspace->cuts.count) {
        size_t i = (*next)++;
        out->low = i > 0 ? cspace->cuts.items[i - 1] + 1 : segment->low;
        out->high = i < cspace->cuts.count ? cspace->cuts.items[i] - 1 : segment->high;
        out->is_cut_twice = i > 0 && i < cspace->cuts.count;
        if (out->low <= out->high) {
            return true;
        }
    }
    return false;
}

/* Links p to q if the way is clear. An end that lies on a passable edge cannot be a sample, so the
 * other end stands for both. */
static bool try_link(struct free_space *cspace, vec2 p, vec2 q, struct nav_passable passable,
                     nav_link_array *links)
{
    if (!free_space_is_clear(cspace, p, q, passable)) {
        return true;
    }
    bool has_p = free_space_is_off_edges(cspace, p);
    bool has_q = free_space_is_off_edges(cspace, q);
    if (!has_p && !has_q) {
        return true;
    }
    struct nav_link link = {{free_space_add_sample(cspace, has_p ? p : q),
                             free_space_add_sample(cspace, has_q ? q : p)}};
    return link.samples[0] != NO_SAMPLE && link.samples[1] != NO_SAMPLE &&
           ARRAY_PUSH_IN(cspace->arena, links, link);
}

static bool link_round_point(struct free_space *cspace, vec2 p, struct nav_passable passable,
                             nav_link_array *links)
{
    for (size_t i = 0; i < COUNT_OF(NAV_NEIGHBOURS); i += 2) {
        vec2 step = NAV_NEIGHBOURS[i];
        if (!try_link(cspace, vec_sub(p, step), vec_add(p, step), passable, links)) {
            return false;
        }
    }
    return true;
}

/* A link stands astride the segment, so it is never clear where a wall runs along the segment. */
static bool link_across(struct free_space *cspace, const struct nav_segment *segment,
                        struct nav_passable passable, nav_link_array *links)
{
    if (segment->low == segment->high) {
        return link_round_point(cspace, segment->a, passable, links);
    }
    vec2 across = segment->along_y ? (vec2){1, 0} : (vec2){0, 1};
    struct free_interval interval;
    for (size_t next = 0; nav_segment_next_interval(cspace, segment, &next, &interval);) {
        vec2 p = nav_segment_point(segment, interval.low + (interval.high - interval.low) / 2);
        vec2 before = orient(segment->a, segment->b, p) ? p : vec_sub(p, across);
        if (!try_link(cspace, before, vec_add(p, across), passable, links)) {
            return false;
        }
    }
    return true;
}

/* In a corridor of the body's own width its centre has just one line to move on, and only a link
 * along that line is clear. So a slanted segment that is cut gets links on both axes. */
static bool link_on_other_axis(struct free_space *cspace, const struct nav_segment *segment,
                               struct nav_passable passable, nav_link_array *links)
{
    if (segment->a.x == segment->b.x || segment->a.y == segment->b.y) {
        return true;
    }
    struct nav_segment turned = segment_along(segment->a, segment->b, !segment->along_y);
    cspace->cuts.count = 0;
    return nav_segment_cut(cspace, &turned) && link_across(cspace, &turned, passable, links);
}

static bool link_part(struct free_space *cspace, const struct collide_shape *part,
                      struct nav_passable passable, nav_link_array *links)
{
    cspace->swept.count = 0;
    if (!obstacle_edges_add(&cspace->swept, cspace->arena, part, cspace->half_extents,
                            NAV_OWNER_NONE)) {
        return false;
    }
    const vec2 *known = NULL; /* an end of the last edge, if its component has a sample */
    for (size_t i = 0; i < cspace->swept.count; i++) {
        const struct obstacle_edge *edge = &cspace->swept.items[i];
        struct nav_segment segment = nav_segment_make(edge->a, edge->b);
        size_t had = links->count;
        cspace->cuts.count = 0;
        if (!nav_segment_cut(cspace, &segment)) {
            return false;
        }
        bool is_cut = cspace->cuts.count > 0;
        bool is_sampled = !is_cut && known && vec_equal(*known, edge->a);
        if (!is_sampled && !link_across(cspace, &segment, passable, links)) {
            return false;
        }
        if (is_cut && !link_on_other_axis(cspace, &segment, passable, links)) {
            return false;
        }
        known = is_sampled || (!is_cut && links->count > had) ? &edge->b : NULL;
    }
    return true;
}

static size_t count_cuts(const struct free_space *cspace, const struct obstacle_edge *cut)
{
    size_t count = 0;
    struct obstacle_cursor cursor;
    obstacles_begin(&cursor, cspace, probe_segment(cut->a, cut->b, 0));
    for (const struct obstacle_edge *edge; (edge = obstacles_next(&cursor));) {
        count += obstacle_edge_meets(edge, cut->a, cut->b);
    }
    return cut->a.x != cut->b.x && cut->a.y != cut->b.y ? 2 * count : count; /* on both axes */
}

/* Counting cuts is far quicker than linking between them. False if they alone pass the limit. */
static bool foresee_cuts(struct free_space *cspace, const struct collide_shape *const *shapes,
                         size_t first)
{
    size_t count = cspace->budget_used;
    for (size_t item = first; item < cspace->problem.item_count && count <= MAX_SAMPLES; item++) {
        cspace->swept.count = 0;
        if (shapes[item] && !obstacle_edges_add(&cspace->swept, cspace->arena, shapes[item],
                                                cspace->half_extents, NAV_OWNER_NONE)) {
            return false;
        }
        for (size_t i = 0; i < cspace->swept.count && count <= MAX_SAMPLES; i++) {
            count += count_cuts(cspace, &cspace->swept.items[i]);
        }
    }
    cspace->budget_used = count > MAX_SAMPLES ? count : cspace->budget_used;
    return count <= MAX_SAMPLES;
}

bool nav_links_add_all(struct free_space *cspace, const struct collide_shape *const *shapes,
                       nav_link_array *links, size_t *first_link)
{
    bool has_counted = false;
    size_t count = cspace->problem.item_count;
    for (size_t item = 0; item < count; item++) {
        /* The count is worth its time only if the pace so far would come near the limit. */
        if (!has_counted && cspace->budget_used > MANY_SAMPLES &&
            cspace->budget_used * count > MAX_SAMPLES / 2 * item) {
            has_counted = true;
            if (!foresee_cuts(cspace, shapes, item)) {
                return false;
            }
        }
        for (size_t i = 0; shapes[item] && i < shape_part_count(shapes[item]); i++) {
            /* On the outline of the bounds a point can overlap a line or a point, but no area. */
            const struct collide_shape *part = shape_part(shapes[item], i);
            struct nav_passable passable = {nav_item_owner(item), free_space_is_for_point(cspace) &&
                                                                      part->core != CORE_AREA};
            if (!link_part(cspace, part, passable, links)) {
                return false;
            }
        }
        first_link[item + 1] = links->count;
    }
    return true;
}
