#include "load/discover.h"
#include "map_loop.h"
#include "report/map_summary.h"

static bool list_map(struct map_loop *loop, const struct map_operand *operand, const void *context,
                     struct collide_error *err)
{
    (void)context;
    struct map map;
    if (!map_loop_load(loop, operand, &map, err)) {
        return false;
    }
    bool ok = loop->summary ? map_summary_add(loop->summary, &map, loop->select, err)
                            : map_loop_items(loop, &map, NULL, err);
    map_free(&map);
    return ok;
}

static void summarise(struct map_loop *loop, const char *operand)
{
    struct map_summary summary = {0};
    loop->summary = &summary;
    map_loop_visit(loop, operand, list_map, NULL);
    loop->summary = NULL;
    if (summary.file && !summary.arena.failed) {
        map_summary_write(loop->out, &summary, operand_is_folder(operand) ? operand : NULL,
                          loop->options->format == FORMAT_JSON);
    }
    loop->found += summary.items;
    arena_free(&summary.arena);
}

static enum status run(struct options *options, struct output *out)
{
    struct map_loop loop;
    if (!map_loop_begin(&loop, options, out)) {
        return map_loop_end(&loop);
    }
    if (option_given(options, OPTION_SUMMARY)) {
        for (size_t i = 0; i < options->operands.count; i++) {
            summarise(&loop, options->operands.items[i]);
        }
    } else {
        map_loop_run(&loop, 0, list_map, NULL);
    }
    return map_loop_end(&loop);
}

const struct command list_command = {
    .name = "list",
    .operands = "MAP...",
    .summary = "the items of a map",
    .examples = "  collide list --summary game/\n"
                "  collide list -s 'class=coin|door' cave.tmx\n"
                "  collide list --json world.ldtk | jq .bbox\n",
    .details =
        "Prints an item a line, in file order. The JSON reads back as a scene.\n" MAP_LOOP_DETAILS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTION_BIT(OPTION_SUMMARY),
    .formats = ITEM_FORMATS,
    .run = run,
};
