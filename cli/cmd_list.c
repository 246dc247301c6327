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
    size_t items = 0;
    bool json = loop->options->format == FORMAT_JSON;
    bool ok = option_given(loop->options, OPTION_SUMMARY)
                  ? write_map_summary(loop->out, &map, loop->select, json, &items, err)
                  : map_loop_items(loop, &map, NULL, err);
    loop->found += items;
    map_free(&map);
    return ok;
}

static enum status run(struct options *options, struct output *out)
{
    bool count = option_given(options, OPTION_COUNT);
    if (option_given(options, OPTION_SUMMARY) && (count || options->format > FORMAT_JSON)) {
        print_error("--summary does not go with %s", count ? "--count" : "that --format");
        return STATUS_ERROR;
    }
    struct map_loop loop;
    if (map_loop_begin(&loop, options, out)) {
        map_loop_run(&loop, 0, list_map, NULL);
    }
    return map_loop_end(&loop);
}

const struct command list_command = {
    .name = "list",
    .operands = "MAP...",
    .summary = "the items of a map",
    .examples = "  collide list --summary cave.tmx\n"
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
