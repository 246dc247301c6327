/* collide draw: decides what goes on which panel of a picture. */
#include <string.h>

#include "against.h"
#include "base/text.h"
#include "draw/marks.h"
#include "draw/svg.h"
#include "map_loop.h"
#include "relate/distance.h"

enum {
    LONGEST_NAME = 48 /* bytes of an inline shape that stand for it */
};

/* An operand that is one shape. */
struct lone {
    struct item item;
    const char *name;
    bool y_up;
};

struct drawing {
    struct options *options;
    struct arena *arena;
    struct survey survey;
    struct against against;
    bool asked; /* the command line puts a question */

    ARRAY(struct map *) loaded; /* to be freed */
    ARRAY(const struct map *) maps;
    ARRAY(struct lone) shapes;
    struct map scene; /* of the shapes, when they are drawn as items */

    struct marking marking;
    struct picture picture;
};

static const char *short_name(struct arena *arena, const char *text)
{
    size_t length = 0;
    for (uint32_t code; text[length] && length < LONGEST_NAME;) {
        length += utf8_next(text + length, &code);
    }
    return arena_printf(arena, "%.*s%s", (int)length, text, text[length] ? "..." : "");
}

static bool add_inline(struct drawing *drawing, size_t position, struct collide_error *err)
{
    static const struct level level = {.file = "operands"};
    static const struct layer layer = {.level = &level, .name = ""};
    const char *text = drawing->options->operands.items[position - 1];
    struct lone lone = {.item = {.number = (int64_t)position}};
    lone.item.shape = operand_shape(drawing->options, text, position, SHAPE_GROUP, err);
    if (!lone.item.shape) {
        return false;
    }
    lone.name = short_name(drawing->arena, text);
    lone.y_up = *skip_spaces(text) == '{' && strstr(text, "\"coordinates\"");
    const struct attributes attributes = {&layer, lone.name, "", .kind = lone.item.shape->type,
                                          .visible = true};
    lone.item.attributes = arena_copy(drawing->arena, &attributes, sizeof attributes);
    if (drawing->arena->failed || !ARRAY_PUSH_IN(drawing->arena, &drawing->shapes, lone)) {
        return error_memory(err);
    }
    return unmatched_count_item(drawing->survey.unmatched, &lone.item, NULL, err);
}

/* Gives the item of a file that holds nothing else, or the one item that a selector left. */
static bool only_item(const struct map *map, struct arena *arena, struct item *out)
{
    size_t count = 0;
    for (size_t i = 0; i < map->spaces.count && count < 2; i++) {
        const struct space *space = map->spaces.items[i];
        struct selection all;
        struct selection_cursor cursor = {0};
        if ((space->bounds && !map->narrowed) || !selection_make(&all, arena, space, NULL, NULL)) {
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

static bool add_file(struct drawing *drawing, const char *text, struct collide_error *err)
{
    struct arena *arena = drawing->arena;
    struct map_operand operand;
    struct map *map = ARENA_NEW(arena, struct map, 1);
    if (!map || !ARRAY_PUSH_IN(arena, &drawing->loaded, map)) {
        return error_memory(err);
    }
    if (!operand_map(drawing->options, text, drawing->survey.unmatched, &operand, err) ||
        !survey_load(&drawing->survey, &operand, map, err)) {
        return false;
    }
    struct lone lone = {.name = text, .y_up = map->y_up};
    if (drawing->options->operands.count > 1 && only_item(map, arena, &lone.item)) {
        (void)ARRAY_PUSH_IN(arena, &drawing->shapes, lone);
    } else {
        (void)ARRAY_PUSH_IN(arena, &drawing->maps, map);
    }
    return !arena->failed || error_memory(err);
}

static bool any_y_up(const struct drawing *drawing)
{
    for (size_t i = 0; i < drawing->shapes.count; i++) {
        if (drawing->shapes.items[i].y_up) {
            return true;
        }
    }
    return false;
}

/* Turns the shapes into the items of one more map. */
static bool gather_shapes(struct drawing *drawing, struct collide_error *err)
{
    struct map *scene = &drawing->scene;
    /* As if narrowed, so that a cell which was named is paired too. */
    *scene = (struct map){.file = "shapes", .y_up = any_y_up(drawing), .narrowed = true};
    struct space *space = map_add_space(scene, NULL, err);
    bool ok = space != NULL;
    for (size_t i = 0; ok && i < drawing->shapes.count; i++) {
        ok = space_add_item(space, drawing->shapes.items[i].item, err);
    }
    drawing->shapes.count = 0;
    return ok && (ARRAY_PUSH_IN(drawing->arena, &drawing->maps, scene) || error_memory(err));
}

static struct overlay overlay_of(const struct lone *lone)
{
    return (struct overlay){.shape = lone->item.shape, .name = lone->name};
}

/* As in `overlaps (tolerance 0.5)`, or `A overlaps B (tolerance 0.5)`. Empty without memory. */
static const char *describe_question(struct arena *arena, const struct question *question,
                                     bool lettered)
{
    const char *text =
        arena_printf(arena, lettered ? "A %s B" : "%s", relation_names[question->relation]);
    if (text && question_radius(question) > 0) {
        text = arena_printf(arena, "%s (%s %s)", text, question->margin ? "margin" : "tolerance",
                            fixed_text(question_radius(question)).text);
    }
    if (text && question->outline) {
        text = arena_printf(arena, "%s by outline", text);
    }
    return text ? text : "";
}

static bool compose_two_shapes(struct drawing *drawing, struct collide_error *err)
{
    struct arena *arena = drawing->arena;
    const struct lone *shapes = drawing->shapes.items;
    const char *question = describe_question(arena, &drawing->options->question, true);
    struct panel panel = {.y_up = any_y_up(drawing)};
    if (!mark_two_shapes(&drawing->marking, &panel, overlay_of(&shapes[0]), overlay_of(&shapes[1]),
                         err)) {
        return false;
    }
    panel.title = arena_printf(arena, "A is %s and B is %s", shapes[0].name, shapes[1].name);
    const char *caption =
        arena_printf(arena, "%s: %s", question, drawing->marking.found ? "true" : "false");
    /* A gap can be far too thin to see. */
    int64_t gap = shape_measure(shapes[0].item.shape, shapes[1].item.shape,
                                &drawing->options->question, arena)
                      .distance;
    if (caption && gap > 0) {
        caption = arena_printf(arena, "%s; they are %s apart", caption, fixed_text(gap).text);
    }
    drawing->picture.caption = caption;
    (void)ARRAY_PUSH_IN(arena, &drawing->picture.panels, panel);
    return true;
}

static bool is_listed(const struct found_pairs *found, const struct space *space)
{
    for (size_t i = 0; i < found->lists.count; i++) {
        if (found->lists.items[i].other == space) {
            return true;
        }
    }
    return false;
}

/* What shows of a space: all of it (NULL), or what --select and --against name there. A file of
 * --against that has no list of pairs is the map itself. */
static const struct selector *shown_items(struct drawing *drawing, const struct found_pairs *found)
{
    const struct against *against = &drawing->against;
    struct selector *shown = ARENA_NEW(drawing->arena, struct selector, 1);
    bool ok = shown && drawing->survey.select &&
              selector_join(shown, drawing->survey.select, drawing->arena) &&
              (!against->selector || selector_join(shown, against->selector, drawing->arena));
    for (size_t i = 0; ok && i < against->files.count; i++) {
        const struct against_file *file = &against->files.items[i];
        ok = is_listed(found, file->items.space) ||
             selector_join(shown, file->operand.selector, drawing->arena);
    }
    return ok ? shown : NULL;
}

static bool compose_space(struct drawing *drawing, const struct map *map, size_t position,
                          struct collide_error *err)
{
    struct arena *arena = drawing->arena;
    const struct against *against = &drawing->against;
    bool pairs = drawing->options->against.count > 0 || (drawing->asked && !drawing->shapes.count);
    struct found_pairs found = {0};
    if (pairs && !against_pairs(drawing->options, against, drawing->survey.select, map,
                                map->spaces.items[position], true, arena, &found, err)) {
        return false;
    }
    struct panel panel;
    bool ok = panel_make(&panel, arena, map, position, shown_items(drawing, &found));
    for (size_t i = 0; ok && i < against->files.count; i++) {
        const struct selection *items = &against->files.items[i].items;
        ok = !is_listed(&found, items->space) ||
             ARRAY_PUSH_IN(arena, &panel.casts, (struct cast){.items = *items});
    }
    ok = ok || error_memory(err);
    for (size_t i = 0; ok && i < found.lists.count; i++) {
        const struct pair_list *list = &found.lists.items[i];
        ok = mark_pairs(&drawing->marking, &panel, list->other, &list->pairs, err);
    }
    for (size_t i = 0; ok && i < drawing->shapes.count; i++) {
        ok = mark_shape(&drawing->marking, &panel, overlay_of(&drawing->shapes.items[i]), err);
    }
    return ok && (ARRAY_PUSH_IN(arena, &drawing->picture.panels, panel) || error_memory(err));
}

static bool compose_maps(struct drawing *drawing, struct collide_error *err)
{
    for (size_t m = 0; m < drawing->maps.count; m++) {
        for (size_t s = 0; s < drawing->maps.items[m]->spaces.count; s++) {
            if (!compose_space(drawing, drawing->maps.items[m], s, err)) {
                return false;
            }
        }
    }
    if (drawing->asked || drawing->shapes.count > 0) {
        const struct marking *marking = &drawing->marking;
        drawing->picture.caption =
            arena_printf(drawing->arena, "%s: %zu pair%s%s",
                         describe_question(drawing->arena, marking->question, false),
                         marking->found, marking->found == 1 ? "" : "s",
                         marking->spots > MAX_SPOTS ? ", too many to dot them all" : "");
    }
    return true;
}

static bool draw(struct drawing *drawing, FILE *out, struct collide_error *err)
{
    const struct options *options = drawing->options;
    bool ok;
    if (drawing->maps.count > 0) {
        ok = compose_maps(drawing, err);
    } else if (drawing->shapes.count == 2 && !options->select.count && !options->against.count) {
        ok = compose_two_shapes(drawing, err);
    } else {
        ok = gather_shapes(drawing, err) && compose_maps(drawing, err);
    }
    drawing->picture.holds = drawing->marking.found > 0;
    return ok && (!drawing->arena->failed || error_memory(err)) &&
           report_svg(out, &drawing->picture, err);
}

/* Tells whether there is a picture worth drawing. One unreadable map leaves the others to draw,
 * but a bad shape or selector would make it answer another question. */
static bool read_operands(struct drawing *drawing)
{
    struct survey *survey = &drawing->survey;
    const string_array *operands = &drawing->options->operands;
    struct collide_error err;
    if (!operand_against(drawing->options, survey->unmatched, &drawing->against, &err)) {
        return survey_fail(survey, &err);
    }
    for (size_t i = 0; i < operands->count; i++) {
        if (!operand_is_inline(operands->items[i])) {
            (void)(add_file(drawing, operands->items[i], &err) || survey_fail(survey, &err));
        } else if (!add_inline(drawing, i + 1, &err)) {
            return survey_fail(survey, &err);
        }
    }
    if (survey->failed) {
        return drawing->maps.count > 0;
    }
    survey->failed = !operand_all_matched(drawing->options, survey->unmatched);
    return !survey->failed;
}

static enum status run(struct options *options, struct output *out)
{
    struct drawing drawing = {
        .options = options,
        .arena = &options->arena,
        .asked = (options->given & (OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_AGAINST))) != 0,
        .marking = {.question = &options->question, .arena = &options->arena},
    };
    struct collide_error err;
    if (survey_begin(&drawing.survey, options, out) && read_operands(&drawing) &&
        !draw(&drawing, out->stream, &err)) {
        survey_fail(&drawing.survey, &err);
    }
    for (size_t i = 0; i < drawing.loaded.count; i++) {
        map_free(drawing.loaded.items[i]);
    }
    map_free(&drawing.scene);
    unmatched_free(drawing.survey.unmatched);
    return drawing.survey.failed ? STATUS_ERROR : STATUS_YES;
}

const struct command draw_command = {
    .name = "draw",
    .operands = "SHAPE|MAP...",
    .summary = "a picture of shapes or maps, as SVG",
    .examples = "  collide draw -o cave.svg cave.tmx\n"
                "  collide draw 'polygon:100,100 400,100 500,300 200,300' rect:90,90,30,30\n"
                "  collide draw -s class=coin -a layer=Walls -r overlaps cave.tmx\n"
                "  collide draw circle:40,40,64 'cave.tmx#layer=Things'\n",
    .details = "Two shapes are orange when the first has the relation to the second, and blue\n"
               "when not. Each map gets a panel; with --against or a relation, the pairs that\n"
               "'collide pairs' finds are orange, with a red dot where they meet. A shape beside\n"
               "maps is laid over them, and marks the items that 'collide query' finds.\n"
               "Exit status: 0 when all was drawn, whatever the answer, and 2 for any error.\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_AGAINST) |
               OPTION_BIT(OPTION_ALLOW_UNMATCHED),
    .formats = FORMAT_BIT(FORMAT_SVG),
    .run = run,
};
