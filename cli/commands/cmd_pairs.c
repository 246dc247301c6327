#include "../map_loop.h"
#include "report/items.h"

static void write_pairs(struct map_loop *loop, const struct map *map, const struct space *space,
                        const struct pair_list *list)
{
    const struct options *options = loop->options;
    struct arena *scratch = &loop->scratch;
    for (size_t i = 0; i < list->pairs.count && !scratch->failed; i++) {
        struct arena_mark mark = arena_mark(scratch);
        struct item a;
        struct item b;
        if (!space_item(space, list->pairs.items[i].a, scratch, &a) ||
            !space_item(list->other->space, list->pairs.items[i].b, scratch, &b)) {
            return;
        }
        if (options->format == FORMAT_JSON) {
            write_pair_json(loop->out, space_file(map, space), &a, &b, &options->question, scratch);
        } else {
            write_pair_text(loop->out, &a, &b, &options->question, scratch);
        }
        arena_rewind(scratch, mark);
    }
}

static bool pair_map(struct map_loop *loop, const struct map_operand *operand, void *request,
                     struct collide_error *err)
{
    struct map map;
    bool ok = map_loop_load(loop, operand, &map, err);
    for (size_t i = 0; ok && i < map.spaces.count; i++) {
        struct found_pairs found;
        ok = against_pairs(request, &map, map.spaces.items[i], &loop->scratch, &found, err);
        for (size_t k = 0; ok && k < found.lists.count; k++) {
            write_pairs(loop, &map, map.spaces.items[i], &found.lists.items[k]);
        }
        ok = ok && (!loop->scratch.failed || error_memory(err));
        loop->found += found.count;
        arena_reset(&loop->scratch);
    }
    map_free(&map);
    return ok;
}

static enum status run(struct options *options, struct output *out)
{
    struct map_loop loop;
    struct against against;
    struct collide_error err;
    if (!map_loop_begin(&loop, options, out)) {
        return map_loop_end(&loop);
    }
    if (operand_against(options, loop.unmatched, &against, &err)) {
        struct pair_request request = {loop.select, &against, &options->question,
                                       options_threads(options), loop.counting};
        map_loop_run(&loop, 0, pair_map, &request);
    } else {
        map_loop_fail(&loop, &err);
    }
    return map_loop_end(&loop);
}

const struct command pairs_command = {
    .name = "pairs",
    .operands = "MAP...",
    .summary = "the pairs of items that hit",
    .examples = "  collide pairs -r overlaps cave.tmx\n"
                "  collide pairs -s class=coin -a layer=Walls -r overlaps cave.tmx\n"
                "  collide pairs --json --against 'walls.tmx#layer=Walls' spawns.json\n",
    .details = "Pairs the selected items (by default all but cells) with each other, or with\n"
               "those of --against: a selector, a FILE or FILE#SELECTOR. Each map is searched on\n"
               "its own. In CI use 'collide check': '! collide pairs' would pass on an "
               "error.\n" MAP_LOOP_STATUSES,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_AGAINST),
    .option_help = {[OPTION_MARGIN] = "grow the first item of each pair by the radius D"},
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON),
    .run = run,
};
