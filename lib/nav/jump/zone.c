/* A zone is the Minkowski sum of a shape, the walker's box and perhaps a disc. Two boxes settle
 * nearly every test in O(1); the rest look at each edge of its outline. */
#include "nav/jump/zone.h"

#include "geom/tessellate.h"

struct zone zone_round(const struct collide_shape *shape, vec2 body, const int64_t *within)
{
    struct zone zone = {.inner = BOX_EMPTY,
                        .shape = shape,
                        .half_extents = within ? body : half_extents_less(body, ZONE_INSET),
                        .margin = within ? *within : 0};
    zone.outer = box_in_half_steps(box_grow(shape->box, zone.margin), zone.half_extents);
    if (shape_part_count(shape) == 1 && part_fills_box(shape_part(shape, 0))) {
        zone.inner = box_in_half_steps(shape->box, zone.half_extents);
        zone.shape = zone.margin > 0 ? shape : NULL;
    }
    return zone;
}

/* Arcs are drawn a little wide, so that the polygons hold them. */
static bool make_outline(struct zone *zone, struct arena *arena)
{
    const struct collide_shape *shape = zone->shape;
    if (zone->margin > 0) {
        int64_t margin = zone->margin + tessellation_error(zone->margin);
        shape = shape_grown(arena, shape, margin, box_grow(shape->box, margin));
    } else {
        shape = shape_tessellated(arena, shape);
    }
    obstacle_edge_array *outline = ARENA_NEW(arena, obstacle_edge_array, 1);
    if (!shape || !outline ||
        !obstacle_edges_add(outline, arena, shape, zone->half_extents, NAV_OWNER_NONE)) {
        return false;
    }
    zone->shape = shape;
    zone->outline = outline;
    return true;
}

static bool meets_within_cell(const struct pass *pass, const struct jump_cell *cell,
                              struct trapezoid area)
{
    struct trapezoid pieces[TRAPEZOID_PIECES];
    size_t count = trapezoid_intersect(&area, &cell->area, pieces);
    for (size_t i = 0; i < count; i++) {
        if (pass_meets(pass, &pieces[i])) {
            return true;
        }
    }
    return false;
}

bool zone_is_entered(struct zone *zone, const struct pass *pass, const struct jump_cell *cell,
                     struct arena *arena, size_t *steps)
{
    if (!box_is_empty(zone->inner) &&
        meets_within_cell(pass, cell, trapezoid_of_box(zone->inner))) {
        return true;
    }
    if (!zone->shape || (!zone->outline && !make_outline(zone, arena))) {
        return false;
    }
    box2 near = box_intersection(pass_box(pass), trapezoid_box(&cell->area));
    *steps += zone->outline->count / 8;
    for (size_t i = 0; i < zone->outline->count; i++) {
        const struct obstacle_edge *edge = &zone->outline->items[i];
        if (box_meets(near, box_around(edge->a, edge->b)) &&
            meets_within_cell(pass, cell, trapezoid_of_segment(edge->a, edge->b))) {
            return true;
        }
    }
    vec2 entry = pass_point(pass, cell, pass->range.low / 2 + pass->range.high / 2,
                            pass->rises ? pass->bottom : pass->top);
    return agent_meets(zone->shape, entry, zone->half_extents);
}
