#include <unistd.h>

#include "line_workers.h"
#include "load/scene/sequence.h"
#include "map_loop.h"

struct query {
    const struct map_loop *loop;
    const struct collide_shape *shape;
    const struct map_operand *operand;
    _Atomic int32_t *srid; /* of the shape, or else of the first item of a stream to state one */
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

/* Takes the item that the worker's reader has just read. Fails when it has another SRID. */
static bool answer_item(const struct query *query, struct line_worker *worker,
                        const struct item *item, struct collide_error *err)
{
    const struct options *options = query->loop->options;
    const struct shape_reader *shapes = &worker->reader.shapes;
    const char *file = worker->reader.scene->level.file;
    int32_t known = 0;
    if (shapes->srid && !atomic_compare_exchange_strong(query->srid, &known, shapes->srid) &&
        !srid_join(&known, shapes->srid, err)) {
        return error_at(err, file, item->line);
    }
    if (shapes->unread && operand_unread_warning(shapes, file, item->line, err)) {
        worker_note(worker, NULL, err->message);
    }
    worker_check_collapse(worker, file, item->line);
    if (is_selected(query, worker, item) &&
        shape_relate(query->shape, item->shape, &options->question, &worker->scratch) &&
        !worker->scratch.failed) {
        worker->found++;
        if (!query->loop->counting) {
            write_item(options, worker->out, item, &worker->scratch);
        }
    }
    return true;
}

static void answer_line(const void *context, struct line_worker *worker, const struct line *line)
{
    struct collide_error err;
    struct item item;
    if (!record_read_line(&worker->reader, line, &item, &err) ||
        !answer_item(context, worker, &item, &err)) {
        worker_fail(worker, &err);
        worker->stop = true;
    }
}

/* A text sequence has one worker, as its records may span lines. */
struct sequence_query {
    const struct query *query;
    const struct source *source;
    struct line_worker worker;
};

static bool answer_record(void *context, const struct item *item, struct collide_error *err)
{
    struct sequence_query *run = context;
    struct line_worker *worker = &run->worker;
    if (!answer_item(run->query, worker, item, err)) {
        return false;
    }
    for (size_t i = 0; i < worker->notes.count; i++) {
        print_error("%s", worker->notes.items[i].text);
    }
    if (worker->out_of_memory || worker->scratch.failed) {
        error_memory(err);
        return error_at(err, run->source->name, 0);
    }
    worker->notes.count = 0;
    worker->reader.layer = NULL;
    arena_reset(&worker->note_arena);
    arena_reset(&worker->scratch);
    if (!run->source->regular) {
        fflush(worker->out);
    }
    return !ferror(worker->out);
}

static bool stream_sequence(struct map_loop *loop, const struct query *query, struct source *source,
                            struct collide_error *err)
{
    struct scene scene;
    scene_init(&scene, source->name);
    struct sequence_query run = {query, source, {.out = loop->out, .reader.scene = &scene}};
    struct line_worker *worker = &run.worker;
    worker->reader.shapes.arena = &worker->scratch;
    bool ok = sequence_read(source, &worker->reader, answer_record, &run, err);
    loop->found += worker->found;
    record_reader_free(&worker->reader);
    arena_free(&worker->scratch);
    arena_free(&worker->note_arena);
    free(worker->notes.items);
    return ok || ferror(loop->out); /* which is reported when the output is closed */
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
    how.srid = *query->srid;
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

static bool query_map(struct map_loop *loop, const struct map_operand *operand, const void *context,
                      struct collide_error *err)
{
    const struct shape_operand *shape = context;
    _Atomic int32_t srid = shape->srid;
    struct query query = {loop, shape->shape, operand, &srid};
    struct source source;
    bool lines;
    struct text head;
    if (operand->error) {
        return error_set(err, "%s", operand->error);
    }
    bool may_stream = !operand->format && !loop->options->rules.shapes.count;
    bool ok = source_open(&source, operand->path, operand->origin, &loop->options->guard, err) &&
              map_is_lines(&source, &lines, err) && source_peek(&source, 1, &head, err);
    if (ok && may_stream && sequence_begins(head.bytes)) {
        ok = stream_sequence(loop, &query, &source, err);
    } else if (ok && may_stream && lines) {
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
    struct shape_operand shape = operand_shape(options, first, 1, SHAPE_GROUP, &err);
    if (!shape.shape) {
        return fail(&err);
    }
    struct map_loop loop;
    if (map_loop_begin(&loop, options, out)) {
        map_loop_run(&loop, 1, query_map, &shape);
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
