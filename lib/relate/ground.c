#include "relate/ground.h"

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "relate/relate.h"

/* Does the segment meet the swept box between its sides? */
static bool edge_meets(box2 swept, vec2 a, vec2 b)
{
    box2 box = box_around(a, b);
    if (!box_meets(box, swept) || box.max.x <= swept.min.x || box.min.x >= swept.max.x) {
        return false;
    }
    if (a.x == b.x || a.y == b.y) {
        return true;
    }
    /* A slanted line that only grazes the swept box does so at a corner, which is on a side. */
    int sides = orient(a, b, swept.min) + orient(a, b, (vec2){swept.min.x, swept.max.y});
    int other = orient(a, b, swept.max) + orient(a, b, (vec2){swept.max.x, swept.min.y});
    return sides * other < 0 || (swept.min.y < swept.max.y && (sides == 0 || other == 0));
}

/* A round part that only touches the swept box between its sides does so with its top or its
 * bottom: there its core, moved by the radius, meets the swept box. */
static bool round_meets(box2 swept, const struct collide_shape *part, struct arena *scratch)
{
    box2 taller = {{swept.min.x, swept.min.y - part->radius},
                   {swept.max.x, swept.max.y + part->radius}};
    if (edge_meets(taller, part->points[0], part->points[1])) {
        return true;
    }
    const struct collide_shape *rect = shape_rect(scratch, swept);
    return rect &&
           shape_relate(part, rect, &(struct question){.relation = COLLIDE_OVERLAPS}, scratch);
}

static bool straight_meets(box2 swept, const struct collide_shape *part)
{
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(swept));
    for (const vec2 *edge; (edge = edges_next(&edges));) {
        if (edge_meets(swept, edge[0], edge[1])) {
            return true;
        }
    }
    /* With no edge in it, all of the swept box is on one side of the outline. */
    return part->core == CORE_AREA && part_fills_beside(part, swept.min, NULL);
}

bool ground_meets(box2 swept, const struct collide_shape *ground, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool meets = false;
    if (swept.min.x == swept.max.x) {
        const struct collide_shape *line = shape_rect(scratch, swept);
        meets = line && shape_hits(line, ground, 0);
    } else {
        struct part_cursor parts;
        parts_begin(&parts, ground, probe_box(swept));
        for (const struct collide_shape *part; !meets && (part = parts_next(&parts));) {
            meets = box_meets(part->box, swept) && (part->radius ? round_meets(swept, part, scratch)
                                                                 : straight_meets(swept, part));
        }
    }
    arena_rewind(scratch, mark);
    return meets;
}

void ground_ranking(struct ranking *out, box2 box, int64_t limit)
{
    ranking_by_travel(out, ground_probe(box, 0), (vec2){0, limit});
}

/* The least drop that meets the edge, which some drop meets, though not one of 0. */
static int64_t drop_to_edge(box2 box, const vec2 edge[2])
{
    vec2 top = edge[0].y <= edge[1].y ? edge[0] : edge[1];
    vec2 bottom = edge[0].y <= edge[1].y ? edge[1] : edge[0];
    if (top.x == bottom.x || top.y == bottom.y) {
        return top.y - box.max.y;
    }
    int64_t x = max64(box.min.x, min64(top.x, box.max.x));
    int128 fall = (int128)llabs(x - top.x) * (bottom.y - top.y);
    int64_t width = llabs(bottom.x - top.x);
    /* A slope that is highest at a side of the box is met only past that point. */
    bool at_side = box.min.x < box.max.x && (x == box.min.x || x == box.max.x);
    int64_t last_step = at_side || fall % width != 0 ? 1 : 0;
    return top.y - box.max.y + (int64_t)(fall / width) + last_step;
}

/* The box does not stand on the part already. */
static int64_t drop_to_straight(box2 box, const struct collide_shape *part,
                                const struct ranking *ranking, int64_t limit)
{
    int64_t least = limit + 1;
    struct ranked_edge_cursor edges;
    ranked_edges_begin(&edges, part, ranking);
    for (const vec2 *edge; (edge = ranked_edges_next(&edges, least - 1));) {
        box2 swept = ground_probe(box, least - 1);
        if (box.min.x == box.max.x ? collide_linerect(edge[0], edge[1], swept)
                                   : edge_meets(swept, edge[0], edge[1])) {
            least = drop_to_edge(box, edge);
        }
    }
    return least;
}

/* The box does not stand on the part already. The time of impact with a round part is irrational,
 * so the first whole step at or past it is found by bisection with the exact test. */
static int64_t drop_to_round(box2 box, const struct collide_shape *part, int64_t limit,
                             struct arena *scratch)
{
    int64_t short_of = max64(part->box.min.y - box.max.y - 1, 0);
    int64_t enough = min64(part->box.max.y - box.max.y, limit);
    if (enough <= short_of || !ground_meets(ground_probe(box, enough), part, scratch)) {
        return limit + 1;
    }
    while (enough - short_of > 1) {
        int64_t drop = short_of + (enough - short_of) / 2;
        if (ground_meets(ground_probe(box, drop), part, scratch)) {
            enough = drop;
        } else {
            short_of = drop;
        }
    }
    return enough;
}

int64_t ground_drop(box2 box, const struct collide_shape *ground, int64_t limit,
                    struct arena *scratch)
{
    if (ground_meets(ground_probe(box, 0), ground, scratch)) {
        return 0;
    }
    struct ranking ranking;
    ground_ranking(&ranking, box, limit);
    int64_t least = limit + 1;
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, ground, &ranking);
    for (const struct collide_shape *part; (part = ranked_parts_next(&parts, least - 1));) {
        least = part->radius ? drop_to_round(box, part, least - 1, scratch)
                             : drop_to_straight(box, part, &ranking, least - 1);
    }
    return least;
}
