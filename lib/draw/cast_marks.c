#include "draw/cast_marks.h"

#include "map/cast.h"
#include "map/describe.h"

static void add_overlay(struct arena *arena, struct panel *panel, struct overlay overlay)
{
    if (overlay.shape) {
        (void)ARRAY_PUSH_IN(arena, &panel->overlays, overlay);
    }
}

/* An arrow from one point to another, which differ, with barbs of about that length. */
static const struct collide_shape *arrow(struct arena *arena, vec2 from, vec2 to, double barb)
{
    double dx = (double)(to.x - from.x);
    double dy = (double)(to.y - from.y);
    double scale = fmin(barb / hypot(dx, dy), 0.4);
    vec2 base = {to.x - (int64_t)(dx * scale), to.y - (int64_t)(dy * scale)};
    vec2 wing = {(int64_t)(-dy * scale / 2), (int64_t)(dx * scale / 2)};
    const vec2 points[] = {from, to, vec_add(base, wing), to, vec_sub(base, wing)};
    return shape_make(arena, SHAPE_POLYLINE, points, COUNT_OF(points), NULL, 1, 0);
}

static void add_arrow(struct arena *arena, struct panel *panel, vec2 from, vec2 move, double barb,
                      const char *name)
{
    if (move.x || move.y) {
        const struct collide_shape *shape = arrow(arena, from, vec_add(from, move), barb);
        add_overlay(arena, panel, (struct overlay){shape, name, .hollow = true});
    }
}

static void mark_hit(struct answer_marks *marking, struct panel *panel, const struct cast_hit *hit)
{
    struct arena *arena = marking->arena;
    struct panel_items *shown = &panel->sources.items[0];
    struct item item;
    marking->found++;
    if (!ARRAY_PUSH_IN(arena, &shown->marked, hit->tag) || ++marking->contacts > MAX_CONTACT_DOTS ||
        !space_item(shown->items.space, hit->tag, arena, &item)) {
        return;
    }
    const char *name = item_describe(&item, false, arena);
    const char *text =
        arena_printf(arena, "%s at %s,%s after %s", name ? name : "", fixed_text(hit->point.x).text,
                     fixed_text(hit->point.y).text, fixed_text(hit->distance).text);
    (void)ARRAY_PUSH_IN(arena, &panel->contacts, (struct contact_dot){hit->point, text});
}

/* Marks the items that are hit, and gives the first hit. */
static struct cast_hit mark_hits(struct answer_marks *marking, struct panel *panel,
                                 const struct drawn_cast *cast)
{
    struct arena *arena = marking->arena;
    struct panel_items *shown = &panel->sources.items[0];
    struct item_finder finder;
    struct cast_hit first = {0};
    if (!selection_index(&shown->items, arena) ||
        !item_finder_make(&finder, &shown->items, arena)) {
        return first;
    }
    first = selection_cast(&finder, cast->mover, cast->by, marking->question, CAST_CONTACT, arena);
    cast_hit_array hits = {.items = &first, .count = first.found ? 1 : 0};
    if (cast->all) {
        hits = selection_cast_all(&finder, cast->mover, cast->by, marking->question, CAST_CONTACT,
                                  arena);
    }
    for (size_t i = 0; i < hits.count; i++) {
        mark_hit(marking, panel, &hits.items[i]);
    }
    ARRAY_SORT(&shown->marked, compare_refs);
    return first;
}

void mark_cast(struct answer_marks *marking, struct panel *panel, struct drawn_cast *cast)
{
    struct arena *arena = marking->arena;
    if (shape_is_empty(cast->mover)) {
        return;
    }
    struct cast_hit hit = mark_hits(marking, panel, cast);
    if (hit.found && (!cast->first.found || time_compare(&hit.time, &cast->first.time) < 0)) {
        cast->first = hit;
    }
    vec2 centre = box_centre(cast->mover->box);
    vec2 move = hit.found ? hit.move : cast->by;
    box2 box = box_join(panel_box(panel), box_around(centre, vec_add(centre, cast->by)));
    double barb = (double)box_longer_side(box) / 80;
    struct overlay start = {cast->mover, "the start", .margin = marking->question->margin};
    struct overlay stop = {shape_moved(arena, cast->mover, move), "where it stops",
                           .margin = start.margin, .holds = hit.found};
    add_arrow(arena, panel, centre, cast->by, barb, "the move");
    add_overlay(arena, panel, start);
    add_overlay(arena, panel, stop);
    if (hit.has_normal) {
        double scale = 3 * barb / (double)COLLIDE_UNIT;
        vec2 normal = {(int64_t)((double)hit.normal.x * scale),
                       (int64_t)((double)hit.normal.y * scale)};
        add_arrow(arena, panel, hit.point, normal, barb, "the normal");
    }
}

const char *cast_caption(const struct drawn_cast *cast, const char *question, struct arena *arena)
{
    const struct cast_hit *hit = &cast->first;
    if (!hit->found) {
        return arena_printf(arena, "%s: false; the way is clear", question);
    }
    return arena_printf(arena, "%s: true at %s,%s after %s (t=%s)", question,
                        fixed_text(hit->point.x).text, fixed_text(hit->point.y).text,
                        fixed_text(hit->distance).text, fixed_text(hit->t).text);
}
