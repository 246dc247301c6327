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
