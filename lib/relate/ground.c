#include "relate/ground.h"

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "relate/cast.h"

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
            meets = part->radius ? round_meets(swept, part, scratch) : straight_meets(swept, part);
        }
    }
    arena_rewind(scratch, mark);
    return meets;
}

void ground_ranking(struct ranking *out, box2 box, int64_t limit)
{
    ranking_by_travel(out, ground_probe(box, 0), (vec2){0, limit});
}

/* The least drop that meets a convex piece, or limit + 1. The box does not stand on it already. */
static int64_t drop_to_piece(box2 box, const struct collide_shape *piece, int64_t limit,
                             struct arena *scratch)
{
    const struct collide_shape *sole = shape_rect(scratch, ground_probe(box, 0));
    if (!sole || !piece) {
        return limit + 1;
    }
    struct cast_hit hit =
        shape_cast(sole, (vec2){0, limit}, piece, &(struct question){0}, CAST_TIME, scratch);
    /* The cast rounds down, and counts the two ends of the edge. Either may cost one more step. */
    for (int64_t drop = hit.move.y; hit.found && drop <= min64(hit.move.y + 1, limit); drop++) {
        if (ground_meets(ground_probe(box, drop), piece, scratch)) {
            return drop;
        }
    }
    return limit + 1;
}

/* Takes the edges one by one, since one that lies beside the box must not stop the cast. */
static int64_t drop_to_edges(box2 box, const struct collide_shape *part,
                             const struct ranking *ranking, int64_t limit, struct arena *scratch)
{
    int64_t least = limit + 1;
    struct arena_mark mark = arena_mark(scratch);
    struct ranked_edge_cursor edges;
    ranked_edges_begin(&edges, part, ranking);
    for (const vec2 *edge; (edge = ranked_edges_next(&edges, least - 1));) {
        least = drop_to_piece(box, shape_line(scratch, edge[0], edge[1]), least - 1, scratch);
        arena_rewind(scratch, mark);
    }
    return least;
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
    struct arena_mark mark = arena_mark(scratch);
    struct ranked_part_cursor parts;
    ranked_parts_begin(&parts, ground, &ranking);
    for (const struct collide_shape *part; (part = ranked_parts_next(&parts, least - 1));) {
        least = part->radius ? drop_to_piece(box, part, least - 1, scratch)
                             : drop_to_edges(box, part, &ranking, least - 1, scratch);
        arena_rewind(scratch, mark);
    }
    return least;
}
