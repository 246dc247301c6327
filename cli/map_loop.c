#include "map_loop.h"

#include "report/items.h"

bool survey_fail(struct survey *survey, const struct collide_error *err)
{
    fail(err);
    survey->failed = true;
    return false;
}

bool survey_begin(struct survey *survey, struct options *options, struct output *out)
{
    *survey = (struct survey){
        .options = options,
        .out = out->stream,
        .counting = option_given(options, OPTION_COUNT) ||
                    (option_given(options, OPTION_QUIET) && !option_given(options, OPTION_OUTPUT)),
        .unmatched = unmatched_new(),
    };
    struct collide_error err;
    return ((survey->unmatched || error_memory(&err)) &&
            operand_selectors(options, &options->select, survey->unmatched, &survey->select,
                              &err)) ||
           survey_fail(survey, &err);
}

void survey_maps(struct survey *survey, size_t first, survey_visitor *visit, const void *context)
{
    const string_array *operands = &survey->options->operands;
    for (size_t i = first; i < operands->count && !ferror(survey->out); i++) {
        struct collide_error err;
        struct map_operand operand;
        if (!operand_map(survey->options, operands->items[i], survey->unmatched, &operand, &err) ||
            !visit(survey, &operand, context, &err)) {
            survey_fail(survey, &err);
        }
        arena_reset(&survey->scratch);
        progress_show(i + 1 - first, operands->count - first, "maps");
    }
}

bool survey_load(struct survey *survey, const struct map_operand *operand, struct map *map,
                 struct collide_error *err)
{
    struct load_options how = {.guard = &survey->options->guard,
                               .threads = options_threads(survey->options)};
    if (!operand_load(operand, &how, survey->unmatched, map, err)) {
        return false;
    }
    progress_clear();
    operand_warnings(map);
    return true;
}

void write_item(const struct options *options, FILE *out, const struct item *item,
                struct arena *scratch)
{
    static void (*const writers[FORMAT_TOTAL])(FILE *, const struct item *, struct arena *) = {
        [FORMAT_TEXT] = write_item_text,
        [FORMAT_JSON] = write_item_json,
        [FORMAT_WKT] = write_item_wkt,
        [FORMAT_GEOJSON] = write_item_geojson,
    };
    writers[options->format](out, item, scratch);
}

static void take(struct survey *survey, const struct space *space, item_ref ref,
                 const struct collide_shape *shape)
{
    struct arena *scratch = &survey->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    if (space_item(space, ref, scratch, &item) &&
        (!shape || shape_relate(shape, item.shape, &survey->options->question, scratch)) &&
        !scratch->failed) {
        survey->found++;
        if (!survey->counting) {
            write_item(survey->options, survey->out, &item, scratch);
        }
    }
    arena_rewind(scratch, mark);
}

bool survey_items(struct survey *survey, const struct map *map, const struct collide_shape *shape,
                  struct collide_error *err)
{
    struct arena *scratch = &survey->scratch;
    for (size_t i = 0; i < map->spaces.count; i++) {
        const struct space *space = map->spaces.items[i];
        struct selection selection;
        if (!selection_make(&selection, scratch, space, survey->select, NULL)) {
            break;
        }
        if (shape) {
            /* One search is not worth an index; a grid finds its own cells. */
            struct probe probe = probe_shape(shape, question_radius(&survey->options->question));
            ref_array near = selection_near(&selection, probe, scratch);
            for (size_t k = 0; k < near.count; k++) {
                take(survey, space, near.items[k], shape);
            }
            continue;
        }
        item_ref ref;
        for (struct selection_cursor at = {0}; selection_next(&selection, &at, scratch, &ref);) {
            take(survey, space, ref, NULL);
        }
    }
    return !scratch->failed || error_memory(err);
}

enum status survey_end(struct survey *survey)
{
    /* What a selector wants may be in the map that could not be read. */
    bool ok = !survey->failed && operand_all_matched(survey->options, survey->unmatched);
    if ((ok || survey->found) && option_given(survey->options, OPTION_COUNT)) {
        fprintf(survey->out, "%zu\n", survey->found);
    }
    unmatched_free(survey->unmatched);
    arena_free(&survey->scratch);
    return !ok ? STATUS_ERROR : survey->found ? STATUS_YES : STATUS_NO;
}
