#include <unistd.h>

#include "line_workers.h"
#include "map_loop.h"

struct query {
    const struct map_loop *loop;
    const struct collide_shape *shape;
    const struct map_operand *operand;
};

static bool is_selected(const struct query *query, struct line_worker *worker,
                        const struct item *item)
{
    const struct selector *selectors[] = {query->operand->selector, query->loop->select};
    for (size_t i = 0; i < COUNT_OF(selectors); i++) {
        struct collide_error err;
        if (!selectors[i]) {
            continue;
        }
        worker->out_of_memory |= !unmatched_count_item(query->loop->unmatched, item,
                                                       i ? NULL : query->operand->selector, &err);
        if (!selector_matches(selectors[i], item, &worker->scratch)) {
            return false;
        }
    }
    return true;
}

static void answer_line(const void *context, struct line_worker *worker, const struct line *line)
{
    const struct query *query = context;
    const struct options *options = query->loop->options;
    struct collide_error err;
    struct item item;
    if (!record_read_line(&worker->reader, line, &item, &err)) {
        worker_fail(worker, &err);
        worker->stop = true;
        return;
    }
    worker_check_collapse(worker, worker->reader.scene->level.file, line->line);
    if (is_selected(query, worker, &item) &&
        shape_relate(query->shape, item.shape, &options->question, &worker->scratch) &&
        !worker->scratch.failed) {
        worker->found++;
        if (!query->loop->counting) {
            write_item(options, worker->out, &item, &worker->scratch);
        }
    }
}

static void stream_scene(struct map_loop *loop, const struct query *query, struct source *source)
{
    struct scene scene;
    scene_init(&scene, source->name);
    struct line_workers stream = {.options = loop->options,
                                  .out = loop->out,
                                  .scene = &scene,
                                  .answer = answer_line,
                                  .context = query};
    line_workers_run(&stream, source, NULL);
    loop->failed |= stream.errors > 0;
    loop->found += stream.found;
    line_workers_free(&stream);
}

static bool search_map(struct map_loop *loop, const struct query *query, struct source *source,
                       struct collide_error *err)
{
    struct load_options how = options_load(loop->options);
    struct map map;
    if (!map_read(&map, source, &how, err)) {
        return false;
    }
    progress_clear();
    print_errors(map.warnings);
    map_loop_note_errors(loop, &map);
    bool ok = operand_narrow(query->operand, loop->unmatched, &map, err) &&
              map_loop_items(loop, &map, query->shape, err);
    map_free(&map);
    return ok;
}

static bool query_map(struct map_loop *loop, const struct map_operand *operand, const void *shape,
                      struct collide_error *err)
{
    struct query query = {loop, shape, operand};
    struct source source;
    bool lines;
    bool ok = source_open(&source, operand->path, SOURCE_NAMED, &loop->options->guard, err) &&
              map_is_lines(&source, &lines, err);
    if (ok && lines) {
        stream_scene(loop, &query, &source);
    } else if (ok) {
        ok = search_map(loop, &query, &source, err);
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
    struct map_loop loop;
    if (map_loop_begin(&loop, options, out)) {
        map_loop_run(&loop, 1, query_map, shape);
    }
    return map_loop_end(&loop);
}

const struct command query_command = {
    .name = "query",
    .operands = "SHAPE MAP...",
    .summary = "the items that a shape hits",
    .examples = "  collide query point:40,40 cave.tmx\n"
                "  collide query --margin 32 -s class=coin 'cave.tmx#class=spawn' cave.tmx\n"
                "  collide query --count -r contains island.json points.wkt\n",
    .details = "Prints each item to which SHAPE has the relation, in file order. A scene with a\n"
               "shape a line is streamed, so it may be of any size.\n" MAP_LOOP_DETAILS,
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTIONS_OF_QUESTIONS,
    .formats = ITEM_FORMATS,
    .run = run,
};
