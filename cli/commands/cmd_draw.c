/* collide draw: reads the operands of a picture. */
#include "../map_loop.h"
#include "draw/compose.h"
#include "motion.h"

static bool add_inline(struct map_loop *loop, struct composition *composition, size_t position,
                       struct collide_error *err)
{
    const char *text = loop->options->operands.items[position - 1];
    struct shape_operand read =
        operand_inline_shape(loop->options, text, position, SHAPE_GROUP, err);
    struct item item;
    if (!read.shape) {
        return false;
    }
    if (!compose_add_shape(composition, read.shape, text, position, read.is_geojson, &item)) {
        return error_memory(err);
    }
    return unmatched_count_item(loop->unmatched, &item, NULL, err);
}

static bool add_map(struct map_loop *loop, struct composition *composition,
                    const struct map_operand *operand, const char *shape_name,
                    struct collide_error *err)
{
    struct map *map;
    if (!operand_keep_map(loop->options, operand, options_load(loop->options), loop->unmatched,
                          &map, err)) {
        return false;
    }
    map_loop_note_errors(loop, map);
    return compose_add_map(composition, map, shape_name) || error_memory(err);
}

static void add_files(struct map_loop *loop, struct composition *composition, const char *text)
{
    map_operand_array maps = map_loop_expand(loop, text);
    for (size_t i = 0; i < maps.count; i++) {
        bool may_be_shape = !composition->cast && loop->options->operands.count > 1 &&
                            maps.items[i].origin == SOURCE_NAMED;
        struct collide_error err;
        if (!add_map(loop, composition, &maps.items[i], may_be_shape ? text : NULL, &err)) {
            map_loop_fail(loop, &err);
        }
    }
}

/* With --by, the first operand is the shape that moves. */
static bool read_cast(struct options *options, struct composition *composition,
                      struct collide_error *err)
{
    if (!option_given(options, OPTION_BY)) {
        return !option_given(options, OPTION_ALL) || error_set(err, "--all goes with --by");
    }
    if (option_given(options, OPTION_AGAINST)) {
        return error_set(err, "--by does not go with --against; name the target as an operand");
    }
    if (options->operands.count < 2) {
        return error_set(err, "with --by, draw takes a shape and then what it moves toward");
    }
    struct motion motion;
    if (!motion_read(options, &motion, err)) {
        return false;
    }
    struct drawn_cast cast = {motion.mover.shape, motion.by,
                              .all = option_given(options, OPTION_ALL)};
    composition->cast = arena_copy(&options->arena, &cast, sizeof cast);
    composition->y_up = motion.mover.is_geojson;
    return composition->cast || error_memory(err);
}

/* Tells whether there is a picture worth drawing. One unreadable map leaves the others to draw,
 * but a bad shape or selector would make it answer another question. */
static bool read_operands(struct map_loop *loop, struct composition *composition,
                          struct against *against)
{
    const string_array *operands = &loop->options->operands;
    struct collide_error err;
    if (!read_cast(loop->options, composition, &err) ||
        !operand_against(loop->options, loop->unmatched, against, &err)) {
        return map_loop_fail(loop, &err);
    }
    for (size_t i = composition->cast ? 1 : 0; i < operands->count; i++) {
        if (!operand_is_inline(operands->items[i])) {
            add_files(loop, composition, operands->items[i]);
        } else if (!add_inline(loop, composition, i + 1, &err)) {
            return map_loop_fail(loop, &err);
        }
    }
    if (loop->failed) {
        return composition->maps.count > 0;
    }
    loop->failed = !print_unmatched(loop->options, loop->unmatched);
    return !loop->failed;
}

static enum status run(struct options *options, struct output *out)
{
    struct map_loop loop;
    struct against against;
    bool ok = map_loop_begin(&loop, options, out);
    struct composition composition = {
        .arena = &options->arena,
        .request = {loop.select, &against, &options->question, options_threads(options), false},
        .asked = (options->given & (OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_AGAINST))) != 0,
    };
    struct collide_error err;
    if (ok && read_operands(&loop, &composition, &against) &&
        (!compose_picture(&composition, &err) ||
         !report_svg(out->stream, &composition.picture, &err))) {
        map_loop_fail(&loop, &err);
    }
    map_free(&composition.scene);
    unmatched_free(loop.unmatched);
    return loop.failed ? STATUS_ERROR : STATUS_YES;
}

const struct command draw_command = {
    .name = "draw",
    .operands = "SHAPE|MAP...",
    .summary = "a picture of shapes or maps, as SVG",
    .examples = "  collide draw -o cave.svg cave.tmx\n"
                "  collide draw 'polygon:100,100 400,100 500,300 200,300' rect:90,90,30,30\n"
                "  collide draw -s class=coin -a layer=Walls -r overlaps cave.tmx\n"
                "  collide draw circle:40,40,64 'cave.tmx#layer=Things'\n"
                "  collide draw point:40,40 --by 300,0 'cave.tmx#layer=Walls'\n",
    .details = "Two shapes are orange when the first has the relation to the second, and blue\n"
               "when not. Each map gets a panel; with --against or a relation, the pairs that\n"
               "'collide pairs' finds are orange, with a red dot where they meet. A shape beside\n"
               "maps is laid over them, and marks the items that 'collide query' finds.\n"
               "With --by the first shape moves, and is drawn where 'collide cast' stops it.\n"
               "Exit status: 0 when all was drawn, whatever the answer, and 2 for any error.\n",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_SELECT) | OPTION_BIT(OPTION_AGAINST) |
               OPTION_BIT(OPTION_ALLOW_UNMATCHED) | OPTIONS_OF_FOLDERS | OPTION_BIT(OPTION_BY) |
               OPTION_BIT(OPTION_ALL),
    .option_help = {[OPTION_ALL] = "with --by, mark each item on the way",
                    [OPTION_BY] = "move the first shape this far",
                    [OPTION_QUIET] = "draw nothing; the exit status tells"},
    .formats = FORMAT_BIT(FORMAT_SVG),
    .run = run,
};
