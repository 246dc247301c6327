#include <unistd.h>

#include "../item_stream.h"
#include "map/nearest.h"
#include "map/search.h"
#include "relate/distance.h"
#include "shortlist.h"

/* What holds for all maps of the run. */
struct request {
    struct shape_operand shape;
    struct shortlist *nearest; /* NULL without --nearest */
    size_t spaces_begun;
};

struct query {
    struct map_loop *loop;
    struct request *request;
    const struct collide_shape *shape;
    const struct map_operand *operand;
    _Atomic int32_t *srid; /* of the shape, or else of the first item of a stream to state one */
    const struct csv_table *table; /* of a stream that is one */
};

static void write_found(const struct query *query, FILE *out, const struct item *item,
                        struct arena *scratch)
{
    const struct options *options = query->loop->options;
    struct listed_item listed = {item, .is_queried = true};
    listed.is_measured = option_given(options, OPTION_MARGIN) && !shape_is_empty(query->shape) &&
                         !shape_is_empty(item->shape);
    if (listed.is_measured) {
        listed.distance =
            options->question.outline
                ? shape_measure(query->shape, item->shape, &options->question, scratch).distance
                : shape_distance(query->shape, item->shape, DISTANCE_UNLIMITED);
    }
    map_loop_begin_record(query->loop, out);
    write_record(options, out, &listed, scratch);
}

/* `position` orders the items of the present space that are equally far. */
static void offer_nearest(const struct query *query, const struct item *item, size_t position,
                          struct arena *scratch)
{
    const struct options *options = query->loop->options;
    struct shortlist *nearest = query->request->nearest;
    if (shape_is_empty(query->shape) || shape_is_empty(item->shape)) {
        return;
    }
    int64_t reach = nearest->limit;
    int64_t gap =
        nearest_distance(query->shape, item->shape, options_nearest_limit(options), reach);
    if (gap > reach) {
        return;
    }
    struct shortlist_rank rank = {gap, query->request->spaces_begun, position};
    shortlist_offer(nearest, item, rank, scratch);
}

/* Fails when the item has another SRID. */
static bool answer_item(const void *context, struct line_worker *worker, const struct item *item,
                        size_t position, struct collide_error *err)
{
    const struct query *query = context;
    const struct options *options = query->loop->options;
    if (!worker_check_item(worker, query->srid, item->line, err)) {
        return false;
    }
    if (!worker_selects(worker, query->loop->unmatched, query->operand->selector,
                        query->loop->select, item)) {
        return true;
    }
    if (query->request->nearest) {
        offer_nearest(query, item, position, &worker->scratch);
        return true;
    }
    bool related = shape_relate(query->shape, item->shape, &options->question, &worker->scratch);
    if (related != option_given(options, OPTION_INVERT) && !worker->scratch.failed) {
        worker->found++;
        if (!query->loop->counting) {
            write_found(query, worker->out, item, &worker->scratch);
        }
    }
    return true;
}

static void answer_line(const void *context, struct line_worker *worker, const struct line *line)
{
    const struct query *query = context;
    struct collide_error err;
    struct item item;
    worker->reader.takes_grids = true;
    bool ok = query->table ? csv_row_item(query->table, &worker->reader, line, &item, &err)
                           : record_read_line(&worker->reader, line, &item, &err);
    if (!ok ||
        !worker_answer_entry(worker, answer_item, query, item, line->number * MAX_CELLS, &err)) {
        worker_fail(worker, &err);
        worker->stop = !query->table || err.status == COLLIDE_NO_MEMORY;
    }
}

static void stream_scene(struct map_loop *loop, const struct query *query, struct source *source,
                         enum map_framing framing)
{
    bool is_collection = loop->options->format == FORMAT_FEATURECOLLECTION;
    struct line_workers stream = {.threads = is_collection ? 1 : options_threads(loop->options),
                                  .answer = answer_line,
                                  .answer_item = answer_item,
                                  .context = query};
    map_loop_write_head(loop);
    item_stream_run(loop, &stream, source, framing);
}

static void take_item(const struct query *query, const struct space *space, item_ref ref,
                      size_t position)
{
    struct map_loop *loop = query->loop;
    struct arena *scratch = &loop->scratch;
    struct arena_mark mark = arena_mark(scratch);
    struct item item;
    if (query->request->nearest) {
        if (space_item(space, ref, scratch, &item)) {
            offer_nearest(query, &item, position, scratch);
        }
    } else {
        loop->found++;
        if (!loop->counting && space_item(space, ref, scratch, &item)) {
            write_found(query, loop->out, &item, scratch);
        }
    }
    arena_rewind(scratch, mark);
}

static void search_nearest(const struct query *query, struct selection *selection)
{
    const struct options *options = query->loop->options;
    struct arena *scratch = &query->loop->scratch;
    struct item_finder finder;
    if (!selection_index(selection, scratch) || !item_finder_make(&finder, selection, scratch)) {
        scratch->failed = true;
        return;
    }
    int64_t limit = options_nearest_limit(options);
    nearest_array found =
        selection_k_nearest(&finder, query->shape, query->request->nearest->wanted, limit, scratch);
    for (size_t i = 0; i < found.count && !scratch->failed; i++) {
        take_item(query, selection->space, found.items[i].ref, i);
    }
}

/* One search is not worth an index; a grid finds its own cells. */
static void search_related(const struct query *query, const struct selection *selection)
{
    const struct options *options = query->loop->options;
    struct arena *scratch = &query->loop->scratch;
    ref_array related = {0};
    if (!selection_query(selection, query->shape, &options->question, scratch, &related)) {
        return;
    }
    if (!option_given(options, OPTION_INVERT)) {
        for (size_t i = 0; i < related.count; i++) {
            take_item(query, selection->space, related.items[i], i);
        }
        return;
    }
    size_t next = 0;
    item_ref ref;
    for (struct selection_cursor at = {0}; selection_next(selection, &at, scratch, &ref);) {
        if (next < related.count && related.items[next] == ref) {
            next++;
        } else {
            take_item(query, selection->space, ref, 0);
        }
    }
}

static bool search_spaces(const struct query *query, const struct map *map,
                          struct collide_error *err)
{
    struct arena *scratch = &query->loop->scratch;
    for (size_t i = 0; i < map->spaces.count && !scratch->failed; i++) {
        struct selection selection;
        if (!selection_make(&selection, scratch, map->spaces.items[i], query->loop->select, NULL)) {
            break;
        }
        query->request->spaces_begun++;
        if (query->request->nearest) {
            search_nearest(query, &selection);
        } else {
            search_related(query, &selection);
        }
    }
    return !scratch->failed || error_memory(err);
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
    map_loop_note_loaded(loop, &map);
    bool ok = operand_narrow(query->operand, loop->unmatched, &map, err) &&
              search_spaces(query, &map, err);
    map_free(&map);
    return ok;
}

static bool stream_or_search(struct map_loop *loop, struct query *query, struct source *source,
                             struct collide_error *err)
{
    const struct load_options how = options_load(loop->options);
    enum map_framing framing = FRAMING_WHOLE;
    if (!query->operand->format &&
        !item_stream_framing(source, &how, &loop->scratch, &framing, &query->table, err)) {
        return false;
    }
    if (framing == FRAMING_WHOLE) {
        return search_map(loop, query, source, err);
    }
    stream_scene(loop, query, source, framing);
    return true;
}

static bool query_map(struct map_loop *loop, const struct map_operand *operand, void *context,
                      struct collide_error *err)
{
    struct request *request = context;
    _Atomic int32_t srid = request->shape.srid;
    struct query query = {loop, request, request->shape.shape, operand, .srid = &srid};
    if (operand->error) {
        return error_set(err, "%s", operand->error);
    }
    request->spaces_begun++;
    struct source source;
    bool ok = source_open(&source, operand->path, operand->origin, &loop->options->guard, err) &&
              stream_or_search(loop, &query, &source, err);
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
    struct shortlist nearest;
    struct request request = {operand_shape(options, first, 1, SHAPE_GROUP, &err),
                              .nearest = options->nearest ? &nearest : NULL};
    if (!request.shape.shape) {
        return fail(&err);
    }
    struct map_loop loop;
    if (map_loop_begin(&loop, options, out)) {
        loop.lists = LISTS_QUERIED;
        shortlist_begin(&nearest, &loop, options->nearest);
        map_loop_run(&loop, 1, query_map, &request);
        shortlist_finish(&nearest);
    }
    return map_loop_end(&loop);
}

const struct command query_command = {
    .name = "query",
    .operands = "SHAPE MAP...",
    .summary = "the items that a shape hits",
    .examples = "  collide query point:40,40 cave.tmx\n"
                "  collide query --margin 32 -s class=coin 'cave.tmx#class=spawn' cave.tmx\n"
                "  collide query --nearest 3 -s class=coin point:40,40 cave.tmx\n"
                "  collide query --count -r contains island.json points.wkt\n",
    .details = "Prints each item to which SHAPE has the relation, in file order. CSV and scenes\n"
               "with a shape a line are streamed, so they may be of any size.\n" MAP_LOOP_STATUSES,
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_NEAREST) |
               OPTION_BIT(OPTION_INVERT),
    .formats = ITEM_FORMATS,
    .run = run,
};
