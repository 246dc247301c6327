#include "draw/marks.h"

#include <assert.h>

#include "map/describe.h"
#include "map/search.h"
#include "relate/distance.h"

static void add_contact_dot(struct answer_marks *marking, struct panel *panel, struct overlay a,
                            struct overlay b)
{
    struct arena *arena = marking->arena;
    if (!a.name || !b.name) {
        return;
    }
    struct collide_measure contact = shape_contact(a.shape, b.shape, marking->question, arena);
    if (!contact.has_point) {
        return;
    }
    const char *text =
        arena_printf(arena, "%s %s %s at %s,%s", a.name, contact_names[contact.contact], b.name,
                     fixed_text(contact.point.x).text, fixed_text(contact.point.y).text);
    (void)ARRAY_PUSH_IN(arena, &panel->contacts, (struct contact_dot){contact.point, text});
}

/* Its name is NULL when memory runs out. */
static struct overlay overlay_of(const struct space *space, item_ref ref, struct arena *arena)
{
    struct item item;
    if (!space_item(space, ref, arena, &item)) {
        return (struct overlay){0};
    }
    return (struct overlay){.shape = item.shape, .name = item_describe(&item, false, arena)};
}

/* One dot stands for all the cells that a thing meets. `met_cell` tells that it has that one. */
static bool wants_contact_dot(struct answer_marks *marking, const struct space *space,
                              item_ref other, bool *met_cell)
{
    if (space_item_unshaped(space, other).attributes->kind == KIND_CELL) {
        if (*met_cell) {
            return false;
        }
        *met_cell = true;
    }
    return ++marking->contacts <= MAX_CONTACT_DOTS;
}

static void mark_item(struct answer_marks *marking, struct panel *panel, const struct space *space,
                      item_ref ref)
{
    struct panel_items *shown = panel->sources.items;
    while (shown->items.space != space) {
        shown++;
        assert(shown < panel->sources.items + panel->sources.count);
    }
    (void)ARRAY_PUSH_IN(marking->arena, &shown->marked, ref);
}

static void sort_marks(struct panel *panel)
{
    for (size_t c = 0; c < panel->sources.count; c++) {
        refs_sort_unique(&panel->sources.items[c].marked);
    }
}

void mark_pairs(struct answer_marks *marking, struct panel *panel, const struct space *other,
                const pair_array *pairs)
{
    const struct space *own = panel->sources.items[0].items.space;
    bool met_cell = false;
    for (size_t i = 0; i < pairs->count; i++) {
        struct pair pair = pairs->items[i];
        met_cell = met_cell && pair.a == pairs->items[i - 1].a;
        mark_item(marking, panel, own, pair.a);
        mark_item(marking, panel, other, pair.b);
        if (wants_contact_dot(marking, other, pair.b, &met_cell)) {
            add_contact_dot(marking, panel, overlay_of(own, pair.a, marking->arena),
                            overlay_of(other, pair.b, marking->arena));
        }
    }
    marking->found += pairs->count;
    sort_marks(panel);
}

void mark_shape(struct answer_marks *marking, struct panel *panel, struct overlay shape)
{
    const struct selection *items = &panel->sources.items[0].items;
    struct arena *arena = marking->arena;
    ref_array met;
    if (!selection_query(items, shape.shape, marking->question, arena, &met)) {
        return;
    }
    bool met_cell = false;
    shape.margin = marking->question->margin;
    shape.hollow = marking->question->outline;
    shape.holds = met.count > 0;
    marking->found += met.count;
    for (size_t i = 0; i < met.count; i++) {
        mark_item(marking, panel, items->space, met.items[i]);
        if (wants_contact_dot(marking, items->space, met.items[i], &met_cell)) {
            add_contact_dot(marking, panel, shape, overlay_of(items->space, met.items[i], arena));
        }
    }
    (void)ARRAY_PUSH_IN(arena, &panel->overlays, shape);
    sort_marks(panel);
}

void mark_two_shapes(struct answer_marks *marking, struct panel *panel, struct overlay first,
                     struct overlay second)
{
    first.letter = "A";
    second.letter = "B";
    first.margin = marking->question->margin;
    first.hollow = marking->question->outline;
    second.hollow = first.hollow;
    first.holds = shape_relate(first.shape, second.shape, marking->question, marking->arena);
    second.holds = first.holds;
    if (first.holds) {
        marking->found++;
        add_contact_dot(marking, panel, first, second);
    }
    (void)ARRAY_PUSH_IN(marking->arena, &panel->overlays, first);
    (void)ARRAY_PUSH_IN(marking->arena, &panel->overlays, second);
}
