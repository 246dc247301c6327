#include <string.h>

#include "../item_stream.h"
#include "load/csv/header.h"
#include "report/join.h"

_Static_assert((int)LINE_BLOCK <= JOIN_BLOCK_ROWS, "a block of lines is joined as one");

struct join_run {
    struct map_loop loop;
    struct join join;
    key_array keep;
    struct map_operand rows;
    const struct csv_table *table; /* NULL unless the rows are CSV */
    bool writes_csv;
    _Atomic int32_t *srid; /* of the maps, or else of the first row to state one */
};

static bool read_keys(struct join_run *run, struct collide_error *err)
{
    struct options *options = run->loop.options;
    const string_array *texts = &options->values[OPTION_KEEP];
    for (size_t i = 0; i < texts->count; i++) {
        const char *text = texts->items[i];
        struct selector_key key;
        if (text_find(text, texts->items, i) >= 0) {
            continue;
        }
        if (!selector_key_parse(&key, &options->arena, text, strlen(text), err)) {
            return error_within(err, "--keep");
        }
        if (!ARRAY_PUSH_IN(&options->arena, &run->keep, key)) {
            return error_memory(err);
        }
    }
    return true;
}

static bool add_map(struct map_loop *loop, const struct map_operand *operand, void *context,
                    struct collide_error *err)
{
    struct join_run *run = context;
    struct options *options = loop->options;
    struct load_options how = options_load(options);
    how.srid = *run->srid;
    how.srid_found = &how.srid;
    struct map *map;
    if (!operand_keep_map(options, operand, how, loop->unmatched, &map, err)) {
        return false;
    }
    *run->srid = how.srid;
    map_loop_note_errors(loop, map);
    if (!join_add_map(&run->join, map, loop->select, how.threads, &options->arena)) {
        error_memory(err);
        return error_at(err, map->file, 0);
    }
    return true;
}

/* A misspelt property would otherwise be just an empty column. */
static bool warn_of_absent_key(struct options *options, const struct selector_key *key,
                               struct collide_error *err)
{
    const char *any = "*";
    const struct term term = {.text = key->text, .key = *key, .globs = {&any, 1}};
    const struct selector has_key = {.clauses = {&(struct clause){key->text, &term, 1}, 1, 1}};
    struct unmatched *tracker = unmatched_new();
    bool ok = tracker ? unmatched_watch(tracker, &has_key, NULL, err) : error_memory(err);
    for (size_t i = 0; ok && i < options->maps.count; i++) {
        ok = unmatched_count_map(tracker, options->maps.items[i], NULL, err);
    }
    if (ok && unmatched_next(tracker, &(size_t){0}, err)) {
        print_error("warning: --keep: %s", err->message);
    }
    unmatched_free(tracker);
    return ok;
}

/* With a part of the maps missing, rows would seem to match nothing, so any error ends the run. */
static bool load_maps(struct join_run *run)
{
    struct map_loop *loop = &run->loop;
    map_loop_run(loop, 1, add_map, run);
    progress_clear();
    loop->failed = loop->failed || !print_unmatched(loop->options, loop->unmatched);
    for (size_t i = 0; !loop->failed && i < run->keep.count; i++) {
        const struct selector_key *key = &run->keep.items[i];
        struct collide_error err;
        if (selector_key_has_path(key) && !warn_of_absent_key(loop->options, key, &err)) {
            map_loop_fail(loop, &err);
        }
    }
    return !loop->failed;
}

/* Gives the number of matches. */
static size_t answer(const struct join_run *run, FILE *out, const struct join_row *rows,
                     size_t count, struct arena *scratch)
{
    struct join_block block;
    for (block.count = 0; block.count < count; block.count++) {
        block.shapes[block.count] = rows[block.count].item.shape;
    }
    join_block_prepare(&block, &run->join);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        struct arena_mark mark = arena_mark(scratch);
        match_array matches = join_matches(&run->join, &block, i, scratch);
        if (scratch->failed) {
            break;
        }
        found += matches.count;
        if (!run->loop.counting && run->writes_csv) {
            write_join_csv(out, &rows[i], matches, run->keep, scratch);
        } else if (!run->loop.counting) {
            write_join_json(out, &rows[i].item, matches, run->keep, scratch);
        }
        arena_rewind(scratch, mark);
    }
    return found;
}

/* Reads no more of a row of CSV than is needed: its labels and properties are slow to make. */
static bool read_csv_row(const struct join_run *run, struct line_worker *worker,
                         const struct line *line, struct join_row *row, struct collide_error *err)
{
    const struct csv_table *table = run->table;
    if (!run->writes_csv && !run->loop.counting) {
        return csv_row_item(table, &worker->reader, line, &row->item, err);
    }
    struct line copy = *line; /* splitting spoils the text */
    if (run->rows.selector) {
        copy.text = arena_copy(&worker->scratch, line->text, line->length + 1);
    }
    char **texts = (char **)arena_alloc(&worker->scratch, table->column_count * sizeof *texts);
    if (!texts || !copy.text) {
        error_memory(err);
        return error_at(err, table->file, line->line);
    }
    row->fields = (struct names){(const char *const *)texts, table->column_count};
    if (!csv_row_split(table, line, texts, err)) {
        return false;
    }
    if (run->rows.selector) {
        return csv_row_item(table, &worker->reader, &copy, &row->item, err);
    }
    row->item.shape = csv_row_shape(table, &worker->reader, line, texts, err);
    return row->item.shape != NULL;
}

/* Fails when the row has another SRID. */
static bool answer_item(const void *context, struct line_worker *worker, const struct item *item,
                        size_t position, struct collide_error *err)
{
    const struct join_run *run = context;
    (void)position;
    if (!worker_check_item(worker, run->srid, item->line, err)) {
        return false;
    }
    if (worker_selects(worker, run->loop.unmatched, run->rows.selector, NULL, item)) {
        const struct join_row row = {.item = *item};
        worker->found += answer(run, worker->out, &row, 1, &worker->scratch);
    }
    return true;
}

static void answer_block(const void *context, struct line_worker *worker, const struct line *lines,
                         size_t line_count)
{
    const struct join_run *run = context;
    struct join_row rows[LINE_BLOCK];
    size_t count = 0;
    worker->reader.takes_grids = true;
    for (size_t i = 0; i < line_count && !worker->scratch.failed; i++) {
        struct collide_error err;
        struct join_row *row = &rows[count];
        *row = (struct join_row){0};
        bool ok = run->table ? read_csv_row(run, worker, &lines[i], row, &err)
                             : record_read_line(&worker->reader, &lines[i], &row->item, &err);
        if (ok && !row->item.shape) { /* a grid, whose cells come after the rows so far */
            worker->found += answer(run, worker->out, rows, count, &worker->scratch);
            count = 0;
            ok = worker_answer_entry(worker, answer_item, run, row->item, 0, &err);
        } else if (ok) {
            ok = worker_check_item(worker, run->srid, lines[i].line, &err);
            count += ok && worker_selects(worker, run->loop.unmatched, run->rows.selector, NULL,
                                          &row->item);
        }
        if (!ok) {
            worker_fail(worker, &err);
        }
    }
    worker->found += answer(run, worker->out, rows, count, &worker->scratch);
}

static bool write_header(struct join_run *run, struct collide_error *err)
{
    struct map_loop *loop = &run->loop;
    struct names columns = {csv_listing_columns, LISTING_DISTANCE};
    if (run->table) {
        columns = (struct names){run->table->names, run->table->column_count};
    }
    if (run->writes_csv && !loop->counting) {
        write_join_header(loop->out, columns, run->keep, &loop->scratch);
    }
    return !loop->scratch.failed || error_memory(err);
}

static void stream_rows(struct join_run *run, struct source *source, enum map_framing framing,
                        struct output *out)
{
    struct line_workers stream = {.threads = options_threads(run->loop.options),
                                  .answer_block = answer_block,
                                  .answer_item = answer_item,
                                  .context = run};
    item_stream_run(&run->loop, &stream, source, framing);
    out->whole = stream.errors > 0 && !stream.cut_short;
}

static bool answer_space(struct join_run *run, const struct space *space)
{
    struct map_loop *loop = &run->loop;
    struct arena *scratch = &loop->scratch;
    struct selection rows;
    if (!selection_make(&rows, scratch, space, NULL, NULL)) {
        return false;
    }
    struct selection_cursor cursor = {0};
    for (item_ref ref; !scratch->failed && selection_next(&rows, &cursor, scratch, &ref);) {
        struct arena_mark mark = arena_mark(scratch);
        struct join_row row = {0};
        if (space_item(space, ref, scratch, &row.item)) {
            loop->found += answer(run, loop->out, &row, 1, scratch);
        }
        arena_rewind(scratch, mark);
    }
    return !scratch->failed;
}

static bool load_rows(struct join_run *run, struct source *source, const struct load_options *how,
                      struct collide_error *err)
{
    struct map_loop *loop = &run->loop;
    struct map map;
    if (!map_read(&map, source, how, err)) {
        return false;
    }
    map_loop_note_loaded(loop, &map);
    bool ok = operand_narrow(&run->rows, loop->unmatched, &map, err) && write_header(run, err);
    for (size_t i = 0; ok && i < map.spaces.count; i++) {
        ok = answer_space(run, map.spaces.items[i]) || error_memory(err);
    }
    map_free(&map);
    return ok;
}

static bool answer_source(struct join_run *run, struct source *source, struct output *out,
                          struct collide_error *err)
{
    struct options *options = run->loop.options;
    struct load_options how = options_load(options);
    how.srid = *run->srid;
    how.shapes.count = 0;
    how.purpose = LOAD_SHAPE;
    enum map_framing framing;
    if (!item_stream_framing(source, &how, &options->arena, &framing, &run->table, err)) {
        return false;
    }
    if (run->table && !option_given(options, OPTION_FORMAT) &&
        !option_given(options, OPTION_JSON)) {
        options->format = FORMAT_CSV;
    }
    run->writes_csv = options->format == FORMAT_CSV;
    if (framing == FRAMING_WHOLE) {
        return load_rows(run, source, &how, err);
    }
    if (!write_header(run, err)) {
        return false;
    }
    stream_rows(run, source, framing, out);
    return true;
}

/* The selectors of the maps have been looked at by now, so that of the rows has a new tracker. */
static bool answer_rows(struct join_run *run, const char *text, struct output *out,
                        struct collide_error *err)
{
    struct map_loop *loop = &run->loop;
    struct options *options = loop->options;
    unmatched_free(loop->unmatched);
    loop->unmatched = unmatched_new();
    if (!loop->unmatched) {
        return error_memory(err);
    }
    const struct operand_context context = options_context(options);
    if (!operand_parse(&options->arena, text, &context, loop->unmatched, &run->rows, err)) {
        return false;
    }
    struct source source;
    bool ok = source_open(&source, run->rows.path, SOURCE_NAMED, &options->guard, err) &&
              answer_source(run, &source, out, err);
    source_close(&source);
    return ok || operand_explain(run->rows.path, err);
}

static enum status run(struct options *options, struct output *out)
{
    _Atomic int32_t srid = 0;
    struct join_run run = {.srid = &srid};
    struct map_loop *loop = &run.loop;
    struct collide_error err;
    if (!map_loop_begin(loop, options, out)) {
        return map_loop_end(loop);
    }
    run.join = (struct join){
        .question = options->question,
        .nearest = options->nearest,
        .limit = options_nearest_limit(options),
        .counting = loop->counting,
    };
    bool is_ready = read_keys(&run, &err) || map_loop_fail(loop, &err);
    is_ready = is_ready && load_maps(&run);
    if (is_ready && !answer_rows(&run, options->operands.items[0], out, &err)) {
        map_loop_fail(loop, &err);
    }
    return map_loop_end(loop);
}

const struct command join_command = {
    .name = "join",
    .operands = "ROWS MAP...",
    .summary = "each row with the items that it hits",
    .examples = "  collide join deaths.csv 'cave.tmx#layer=Things'\n"
                "  collide join --nearest 1 --keep prop.value deaths.csv 'cave.tmx#class=coin'\n"
                "  collide join --count points.wkt island.json\n",
    .details = "Prints each row with each item to which it has the relation, or with its\n"
               "--nearest N. A row without any is printed once. ROWS is one file, or -. CSV and\n"
               "a scene with a shape a line are streamed, so they may be of any size. Rows of\n"
               "CSV are printed as CSV, with the item's columns added, and others as JSON. A bad\n"
               "row is named and left out, and the run goes on.\n" MAP_LOOP_STATUSES,
    .least_operands = 2,
    .most_operands = SIZE_MAX,
    .options = MAP_LOOP_OPTIONS | OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_NEAREST) |
               OPTION_BIT(OPTION_KEEP),
    .option_help = {[OPTION_MARGIN] = "grow each row by the radius D",
                    [OPTION_COUNT] = "print only how many matches there are"},
    .formats = FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV),
    .picks_format = true,
    .run = run,
};
