#include "draw/compose.h"

#include "base/strbuf.h"
#include "base/text.h"
#include "relate/distance.h"

enum {
    LONGEST_NAME = 48 /* bytes of an inline shape that stand for it */
};

static const char *short_name(struct arena *arena, const char *text)
{
    size_t length = 0;
    for (uint32_t code; text[length] && length < LONGEST_NAME;) {
        length += utf8_next(text + length, &code);
    }
    return arena_printf(arena, "%.*s%s", (int)length, text, text[length] ? "..." : "");
}

bool compose_add_shape(struct composition *composition, const struct collide_shape *shape,
                       const char *text, size_t id, bool y_up, struct item *out)
{
    static const struct level level = {.file = "operands"};
    static const struct layer layer = {.level = &level, .name = ""};
    struct arena *arena = composition->arena;
    const char *name = short_name(arena, text);
    const struct attributes attributes = {&layer, name, "", .kind = shape->type, .visible = true};
    *out = (struct item){shape, arena_copy(arena, &attributes, sizeof attributes),
                         .number = (int64_t)id};
    composition->y_up |= y_up;
    return !arena->failed &&
           ARRAY_PUSH_IN(arena, &composition->shapes, (struct named_shape){*out, name});
}

/* Gives the item of a file that holds nothing else, or the one item that a selector left. */
static bool only_item(const struct map *map, struct arena *arena, struct item *out)
{
    size_t count = 0;
    for (size_t i = 0; i < map->spaces.count && count < 2; i++) {
        const struct space *space = map->spaces.items[i];
        struct selection all;
        struct selection_cursor cursor = {0};
        if ((space->bounds && !space->scope) || !selection_make(&all, arena, space, NULL, NULL)) {
            return false;
        }
        for (item_ref ref; count < 2 && selection_next(&all, &cursor, arena, &ref); count++) {
            if (!space_item(space, ref, arena, out)) {
                return false;
            }
        }
    }
    return count == 1;
}

bool compose_add_map(struct composition *composition, const struct map *map, const char *shape_name)
{
    struct arena *arena = composition->arena;
    struct named_shape shape = {.name = shape_name};
    if (shape_name && only_item(map, arena, &shape.item)) {
        composition->y_up |= map->y_up;
        return ARRAY_PUSH_IN(arena, &composition->shapes, shape);
    }
    return !arena->failed && ARRAY_PUSH_IN(arena, &composition->maps, map);
}

/* Turns the shapes into the items of one more map. */
static bool gather_shapes(struct composition *composition, struct collide_error *err)
{
    struct map *scene = &composition->scene;
    *scene = (struct map){.file = "shapes", .y_up = composition->y_up};
    struct space *space = map_add_space(scene, NULL, err);
    if (!space) {
        return false;
    }
    space->scope = &all_items; /* as if narrowed, so that a cell which was named is paired too */
    bool ok = true;
    for (size_t i = 0; ok && i < composition->shapes.count; i++) {
        ok = space_add_item(space, composition->shapes.items[i].item, err);
    }
    composition->shapes.count = 0;
    return ok &&
           (ARRAY_PUSH_IN(composition->arena, &composition->maps, scene) || error_memory(err));
}

static struct overlay overlay_of(const struct named_shape *shape)
{
    return (struct overlay){.shape = shape->item.shape, .name = shape->name};
}

/* As in `overlaps (tolerance 0.5)`, or `A overlaps B (tolerance 0.5)`. Empty without memory. */
static const char *describe_question(struct arena *arena, const struct question *question,
                                     bool lettered)
{
    struct strbuf text = {.arena = arena};
    STRBUF_ADD(&text, lettered ? "A " : "", relation_names[question->relation],
               lettered ? " B" : "");
    if (question_radius(question) > 0) {
        strbuf_printf(&text, " (%s %s)", question->margin ? "margin" : "tolerance",
                      fixed_text(question_radius(question)).text);
    }
    STRBUF_ADD(&text, question->outline ? " by outline" : "");
    return strbuf_text(&text);
}

static void compose_two_shapes(struct composition *composition)
{
    struct arena *arena = composition->arena;
    const struct named_shape *shapes = composition->shapes.items;
    const char *question = describe_question(arena, composition->request.question, true);
    struct panel panel = {.y_up = composition->y_up};
    mark_two_shapes(&composition->marking, &panel, overlay_of(&shapes[0]), overlay_of(&shapes[1]));
    panel.title = arena_printf(arena, "A is %s and B is %s", shapes[0].name, shapes[1].name);
    const char *caption =
        arena_printf(arena, "%s: %s", question, composition->marking.found ? "true" : "false");
    /* A gap can be far too thin to see. */
    int64_t gap = shape_measure(shapes[0].item.shape, shapes[1].item.shape,
                                composition->request.question, arena)
                      .distance;
    if (caption && gap > 0) {
        caption = arena_printf(arena, "%s; they are %s apart", caption, fixed_text(gap).text);
    }
    composition->picture.caption = caption;
    (void)ARRAY_PUSH_IN(arena, &composition->picture.panels, panel);
}

/* Selects what shows of the space: all of its scope, or only what --select and --against name
 * there. `local` is what the items are paired with in the space itself, or NULL. */
static bool select_shown(const struct composition *composition, const struct selection *local,
                         struct selection *shown)
{
    struct arena *arena = composition->arena;
    const struct pair_request *request = &composition->request;
    struct selector *named = NULL;
    if (request->select) {
        named = ARENA_NEW(arena, struct selector, 1);
        const struct selector *against = request->against->selector;
        if (!named || !selector_join(named, request->select, arena) ||
            (against && !selector_join(named, against, arena))) {
            return false;
        }
    }
    return selection_make_also(shown, arena, shown->space, named, local ? local->also : NULL);
}

static bool compose_space(struct composition *composition, const struct map *map, size_t position,
                          struct collide_error *err)
{
    struct arena *arena = composition->arena;
    const struct against *against = composition->request.against;
    bool pairs = against->selector || against->externals.count ||
                 (composition->asked && !composition->shapes.count && !composition->cast);
    struct found_pairs found = {0};
    if (pairs && !against_pairs(&composition->request, map, map->spaces.items[position], arena,
                                &found, err)) {
        return false;
    }
    const struct selection *local = pairs ? found.lists.items[found.lists.count - 1].other : NULL;
    struct panel panel;
    bool ok = panel_make(&panel, arena, map, position, NULL) &&
              select_shown(composition, local, &panel.sources.items[0].items);
    for (size_t i = 0; ok && i + 1 < found.lists.count; i++) {
        ok = ARRAY_PUSH_IN(arena, &panel.sources,
                           (struct panel_items){.items = *found.lists.items[i].other});
    }
    if (!ok) {
        return error_memory(err);
    }
    for (size_t i = 0; i < found.lists.count; i++) {
        const struct pair_list *list = &found.lists.items[i];
        mark_pairs(&composition->marking, &panel, list->other->space, &list->pairs);
    }
    for (size_t i = 0; i < composition->shapes.count; i++) {
        mark_shape(&composition->marking, &panel, overlay_of(&composition->shapes.items[i]));
    }
    if (composition->cast) {
        mark_cast(&composition->marking, &panel, composition->cast);
    }
    return ARRAY_PUSH_IN(arena, &composition->picture.panels, panel) || error_memory(err);
}

static bool compose_maps(struct composition *composition, struct collide_error *err)
{
    for (size_t m = 0; m < composition->maps.count; m++) {
        for (size_t s = 0; s < composition->maps.items[m]->spaces.count; s++) {
            if (!compose_space(composition, composition->maps.items[m], s, err)) {
                return false;
            }
        }
    }
    if (composition->cast) {
        const char *question =
            describe_question(composition->arena, composition->marking.question, false);
        composition->picture.caption =
            cast_caption(composition->cast, question, composition->arena);
    } else if (composition->asked || composition->shapes.count > 0) {
        const struct answer_marks *marking = &composition->marking;
        composition->picture.caption =
            arena_printf(composition->arena, "%s: %zu pair%s%s",
                         describe_question(composition->arena, marking->question, false),
                         marking->found, plural(marking->found),
                         marking->contacts > MAX_CONTACT_DOTS ? ", too many to dot them all" : "");
    }
    return true;
}

bool compose_picture(struct composition *composition, struct collide_error *err)
{
    const struct pair_request *request = &composition->request;
    bool selects =
        request->select || request->against->selector || request->against->externals.count;
    composition->marking =
        (struct answer_marks){.question = request->question, .arena = composition->arena};
    bool ok = true;
    bool casts_at_shapes = composition->cast && composition->shapes.count > 0;
    if (!casts_at_shapes && composition->maps.count > 0) {
        ok = compose_maps(composition, err);
    } else if (!casts_at_shapes && composition->shapes.count == 2 && !selects) {
        compose_two_shapes(composition);
    } else {
        ok = gather_shapes(composition, err) && compose_maps(composition, err);
    }
    composition->picture.holds = composition->marking.found > 0;
    return ok && (!composition->arena->failed || error_memory(err));
}
