#include "relate/ground.h"

#include "geom/locate.h"
#include "geom/predicates.h"
#include "geom/shape_iter.h"
#include "relate/relate.h"

/* Does the segment meet the shadow between its sides? */
static bool edge_meets(box2 shadow, vec2 a, vec2 b)
{
    box2 box = box_around(a, b);
    if (!box_meets(box, shadow) || box.max.x <= shadow.min.x || box.min.x >= shadow.max.x) {
        return false;
    }
    if (a.x == b.x || a.y == b.y) {
        return true;
    }
    /* A slanted line that only grazes the shadow does so at a corner, which is on a side. */
    int sides = orient(a, b, shadow.min) + orient(a, b, (vec2){shadow.min.x, shadow.max.y});
    int other = orient(a, b, shadow.max) + orient(a, b, (vec2){shadow.max.x, shadow.min.y});
    return sides * other < 0 || (shadow.min.y < shadow.max.y && (sides == 0 || other == 0));
}

/* A round part that only touches the shadow between its sides does so with its top or its bottom:
 * there its core, moved by the radius, meets the shadow. */
static bool round_meets(box2 shadow, const struct collide_shape *part, struct arena *scratch)
{
    box2 taller = {{shadow.min.x, shadow.min.y - part->radius},
                   {shadow.max.x, shadow.max.y + part->radius}};
    if (edge_meets(taller, part->points[0], part->points[1])) {
        return true;
    }
    const struct collide_shape *rect = shape_rect(scratch, shadow);
    return rect &&
           shape_relate(part, rect, &(struct question){.relation = COLLIDE_OVERLAPS}, scratch);
}

static bool straight_meets(box2 shadow, const struct collide_shape *part)
{
    struct edge_cursor edges;
    edges_begin(&edges, part, probe_box(shadow));
    for (const vec2 *edge; (edge = edges_next(&edges));) {
        if (edge_meets(shadow, edge[0], edge[1])) {
            return true;
        }
    }
    /* With no edge in it, all of the shadow is on one side of the outline. */
    return part->core == CORE_AREA && part_fills_beside(part, shadow.min, NULL);
}

bool ground_meets(box2 shadow, const struct collide_shape *ground, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    bool meets = false;
    if (shadow.min.x == shadow.max.x) {
        const struct collide_shape *line = shape_rect(scratch, shadow);
        meets = line && shape_hits(line, ground, 0);
    } else {
        struct part_cursor parts;
        parts_begin(&parts, ground, probe_box(shadow));
        for (const struct collide_shape *part; !meets && (part = parts_next(&parts));) {
            meets =
                box_meets(part->box, shadow) &&
                (part->radius ? round_meets(shadow, part, scratch) : straight_meets(shadow, part));
        }
    }
    arena_rewind(scratch, mark);
    return meets;
}
