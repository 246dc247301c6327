#include "../map_loop.h"
#include "load/discover.h"
#include "report/map_summary.h"

static void list_item(struct map_loop *loop, const struct space *space, item_ref ref)
{
    struct arena *scratch = &loop->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    loop->found++;
    if (!loop->counting && space_item(space, ref, scratch, &item)) {
        map_loop_begin_record(loop, loop->out);
        write_record(loop->options, loop->out, &(struct listed_item){.item = &item}, scratch);
    }
    arena_rewind(scratch, mark);
}

static bool list_items(struct map_loop *loop, const struct map *map, struct collide_error *err)
{
    struct arena *scratch = &loop->scratch;
    for (size_t i = 0; i < map->spaces.count; i++) {
        struct selection selection;
        if (!selection_make(&selection, scratch, map->spaces.items[i], loop->select, NULL)) {
            break;
        }
        item_ref ref;
        for (struct selection_cursor at = {0}; selection_next(&selection, &at, scratch, &ref);) {
            list_item(loop, selection.space, ref);
        }
    }
    return !scratch->failed || error_memory(err);
}

static bool list_map(struct map_loop *loop, const struct map_operand *operand, void *context,
                     struct collide_error *err)
{
    struct map_summary *summary = context; /* NULL when items are listed */
    struct map map;
    if (!map_loop_load(loop, operand, &map, err)) {
        return false;
    }
    bool ok =
        summary ? map_summary_add(summary, &map, loop->select, err) : list_items(loop, &map, err);
    map_free(&map);
    return ok;
}

static void summarise(struct map_loop *loop, const char *operand)
{
    struct map_summary summary = {0};
    map_loop_visit(loop, operand, list_map, &summary);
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
        loop.lists = LISTS_ITEMS;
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
    .details = "A SELECTOR is like layer=Ground|Lava,prop.solid=true. A comma is \"and\", | lists\n"
               "values, != negates, and values are globs. <, <=, > and >= compare with a number.\n"
               "The keys are id, name, class, layer, group, level, kind, tag, visible, file,\n"
               "tileset, tile, width, height, vertices, convex, prop.NAME, layerprop.NAME and\n"
               "mapprop.NAME. NAME may hold *, and prop.A.B is the member B of the property A.\n"
               "Godot scenes also have type, collision, mask, oneway and solid. @NAME is a set\n"
               "of the rules file.\n\n"
               "Prints an item a line, in file order. JSON and CSV read back as a "
               "scene.\n" MAP_LOOP_STATUSES,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTION_BIT(OPTION_SUMMARY),
    .formats = ITEM_FORMATS,
    .run = run,
};
