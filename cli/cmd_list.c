#include "map_loop.h"
#include "report/map_summary.h"

static bool list_map(struct survey *survey, const struct map_operand *operand, const void *context,
                     struct collide_error *err)
{
    (void)context;
    struct map map;
    if (!survey_load(survey, operand, &map, err)) {
        return false;
    }
    size_t items = 0;
    bool json = survey->options->format == FORMAT_JSON;
    bool ok = option_given(survey->options, OPTION_SUMMARY)
                  ? write_map_summary(survey->out, &map, survey->select, json, &items, err)
                  : survey_items(survey, &map, NULL, err);
    survey->found += items;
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
    struct survey survey;
    if (survey_begin(&survey, options, out)) {
        survey_maps(&survey, 0, list_map, NULL);
    }
    return survey_end(&survey);
}

const struct command list_command = {
    .name = "list",
    .operands = "MAP...",
    .summary = "the items of a map",
    .examples = "  collide list --summary cave.tmx\n"
                "  collide list -s 'class=coin|door' cave.tmx\n"
                "  collide list --json world.ldtk | jq .bbox\n",
    .details =
        "Prints an item a line, in file order. The JSON reads back as a scene.\n" SURVEY_DETAILS,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .options = SURVEY_OPTIONS | OPTION_BIT(OPTION_SUMMARY),
    .formats = ITEM_FORMATS,
    .run = run,
};
