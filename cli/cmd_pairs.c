#include "against.h"
#include "map_loop.h"
#include "report/items.h"

static void write_pairs(struct survey *survey, const struct map *map, const struct space *space,
                        const struct pair_list *list)
{
    const struct options *options = survey->options;
    struct arena *scratch = &survey->scratch;
    for (size_t i = 0; i < list->pairs.count && !scratch->failed; i++) {
        struct arena_mark mark = arena_mark(scratch);
        struct item a;
        struct item b;
        if (!space_item(space, list->pairs.items[i].a, scratch, &a) ||
            !space_item(list->other, list->pairs.items[i].b, scratch, &b)) {
            return;
        }
        if (options->format == FORMAT_JSON) {
            write_pair_json(survey->out, map->file, &a, &b, &options->question, scratch);
        } else {
            write_pair_text(survey->out, &a, &b, &options->question, scratch);
        }
        arena_rewind(scratch, mark);
    }
}

static bool pair_map(struct survey *survey, const struct map_operand *operand, const void *against,
                     struct collide_error *err)
{
    struct map map;
    bool ok = survey_load(survey, operand, &map, err);
    for (size_t i = 0; ok && i < map.spaces.count; i++) {
        struct found_pairs found;
        ok = against_pairs(survey->options, against, survey->select, &map, map.spaces.items[i],
                           !survey->counting, &survey->scratch, &found, err);
        for (size_t k = 0; ok && k < found.lists.count; k++) {
            write_pairs(survey, &map, map.spaces.items[i], &found.lists.items[k]);
        }
        ok = ok && (!survey->scratch.failed || error_memory(err));
        survey->found += found.count;
        arena_reset(&survey->scratch);
    }
    map_free(&map);
    return ok;
}

static enum status run(struct options *options, struct output *out)
{
    struct survey survey;
    struct against against;
    struct collide_error err;
    if (!survey_begin(&survey, options, out)) {
        return survey_end(&survey);
    }
    if (operand_against(options, survey.unmatched, &against, &err)) {
        survey_maps(&survey, 0, pair_map, &against);
    } else {
        survey_fail(&survey, &err);
    }
    return survey_end(&survey);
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
               "error.\n" SURVEY_DETAILS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = SURVEY_OPTIONS | OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_AGAINST),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON),
    .run = run,
};
