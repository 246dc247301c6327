#include <unistd.h>

#include "line_workers.h"
#include "map_loop.h"

struct query {
    const struct survey *survey;
    const struct collide_shape *shape;
    const struct selector *own; /* of the operand that is being streamed */
};

static bool is_selected(const struct query *query, struct desk *desk, const struct item *item)
{
    const struct selector *selectors[] = {query->own, query->survey->select};
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        struct collide_error err;
        if (!selectors[i]) {
            continue;
        }
        desk->out_of_memory |=
            !unmatched_count_item(query->survey->unmatched, item, i ? NULL : query->own, &err);
        if (!selector_matches(selectors[i], item, &desk->scratch)) {
            return false;
        }
    }
    return true;
}

static void answer_line(const void *context, struct desk *desk, const struct line *line)
{
    const struct query *query = context;
    const struct options *options = query->survey->options;
    struct collide_error err;
    struct item item;
    if (!record_read_line(&desk->reader, line, &item, &err)) {
        desk_fail(desk, &err);
        desk->stop = true;
        return;
    }
    desk_check_collapse(desk, desk->reader.scene->level.file, line->line);
    if (is_selected(query, desk, &item) &&
        shape_relate(query->shape, item.shape, &options->question, &desk->scratch) &&
        !desk->scratch.failed) {
        desk->found++;
        if (!query->survey->counting) {
            write_item(options, desk->out, &item, &desk->scratch);
        }
    }
}

static void stream_scene(struct survey *survey, const struct query *query, struct source *source)
{
    struct scene scene;
    scene_init(&scene, source->name);
    struct stream stream = {.options = survey->options,
                            .out = survey->out,
                            .scene = &scene,
                            .answer = answer_line,
                            .context = query};
    stream_run(&stream, source, NULL);
    survey->failed |= stream.errors > 0;
    survey->found += stream.found;
    stream_free(&stream);
}

static bool search_map(struct survey *survey, const struct query *query, struct source *source,
                       struct collide_error *err)
{
    struct load_options how = {.guard = &survey->options->guard,
                               .threads = options_threads(survey->options)};
    struct map map;
    if (!map_read(&map, source, &how, err)) {
        return false;
    }
    progress_clear();
    operand_warnings(&map);
    bool ok = operand_narrow(query->own, survey->unmatched, &map, err) &&
              survey_items(survey, &map, query->shape, err);
    map_free(&map);
    return ok;
}

static bool query_map(struct survey *survey, const struct map_operand *operand, const void *shape,
                      struct collide_error *err)
{
    struct query query = {survey, shape, operand->selector};
    struct source source;
    bool lines;
    bool ok = source_open(&source, operand->path, SOURCE_NAMED, &survey->options->guard, err) &&
              map_is_lines(&source, &lines, err);
    if (ok && lines) {
        stream_scene(survey, &query, &source);
    } else if (ok) {
        ok = search_map(survey, &query, &source, err);
    }
    source_close(&source);
    return ok || operand_explain(operand->path, err);
}

static enum status run(struct options *options, struct output *out)
{
    const char *first = options->operands.items[0];
    const char *last = options->operands.items[options->operands.count - 1];
    if (!operand_is_inline(first) && operand_is_inline(last) && access(last, F_OK) != 0) {
        print_error("the operands are swapped: query takes %s", options->command->operands);
        return STATUS_ERROR;
    }
    struct collide_error err;
    const struct collide_shape *shape = operand_shape(options, first, 1, SHAPE_GROUP, &err);
    if (!shape) {
        return fail(&err);
    }
    struct survey survey;
    if (survey_begin(&survey, options, out)) {
        survey_maps(&survey, 1, query_map, shape);
    }
    return survey_end(&survey);
}

const struct command query_command = {
    .name = "query",
    .operands = "SHAPE MAP...",
    .summary = "the items that a shape hits",
    .examples = "  collide query point:40,40 cave.tmx\n"
                "  collide query --margin 32 -s class=coin 'cave.tmx#class=spawn' cave.tmx\n"
                "  collide query --count -r contains island.json points.wkt\n",
    .details = "Prints each item to which SHAPE has the relation, in file order. A scene with a\n"
               "shape a line is streamed, so it may be of any size.\n" SURVEY_DETAILS,
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = SURVEY_OPTIONS | OPTIONS_OF_QUESTIONS,
    .formats = ITEM_FORMATS,
    .run = run,
};
