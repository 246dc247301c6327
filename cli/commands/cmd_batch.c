#include "../operand.h"
#include "base/git_hints.h"
#include "base/text.h"
#include "batch_expect.h"
#include "relate/distance.h"
#include "relate/push_out/push_out.h"
#include "report/cast.h"
#include "report/items.h"

struct batch {
    const struct options *options;
    struct batch_defaults defaults;
    struct target *target; /* of --against */
    const char *file;
    bool json, count;
};

static const char *id_json(struct line_worker *worker, const struct batch_question *asked)
{
    const char *id = asked->id ? json_print(&worker->scratch, asked->id) : NULL;
    return id ? id : "null";
}

static void refuse(const struct batch *batch, struct line_worker *worker,
                   const struct batch_question *asked, const struct collide_error *err)
{
    worker_fail(worker, err);
    if (batch->json) {
        write_batch_error_json(worker->out, id_json(worker, asked), err->message);
    } else if (!batch->count) {
        fputs("error\n", worker->out);
    }
}

/* Adds the push to the measure, or queues a warning that says why there is none. */
static void add_push_out(struct line_worker *worker, const struct batch_question *asked,
                         const char *file, size_t line, struct collide_measure *measure)
{
    const char *no_push =
        measure_push_out(asked->a, asked->b, &asked->question, &worker->scratch, measure);
    if (no_push) {
        struct collide_error warning;
        error_set(&warning, "%s:%zu: warning: %s", file, line, no_push);
        worker_note(worker, NULL, warning.message);
    }
}

/* Each of these two gives the result, and under --json prints the answer. */
static bool answer_relation(const struct batch *batch, struct line_worker *worker,
                            struct batch_question *asked, size_t line)
{
    struct arena *scratch = &worker->scratch;
    if (!asked->b && !(asked->b = target_shape(batch->target, asked, batch->json, scratch))) {
        return false;
    }
    bool result = shape_relate(asked->a, asked->b, &asked->question, scratch);
    struct collide_measure measure = {0};
    if (batch->json) {
        measure = shape_measure(asked->a, asked->b, &asked->question, scratch);
    }
    if (asked->asserted) {
        expect_results(worker, asked, batch->target, result, batch->file, line);
    }
    if (option_given(batch->options, OPTION_PUSH_OUT)) {
        add_push_out(worker, asked, batch->file, line, &measure);
    }
    if (batch->json && !scratch->failed) {
        write_answer_json(worker->out, id_json(worker, asked), result, asked->question.relation,
                          &measure);
    }
    return result;
}

static bool answer_cast(const struct batch *batch, struct line_worker *worker,
                        const struct batch_question *asked, size_t line)
{
    struct arena *scratch = &worker->scratch;
    bool asserts_contact = asked->contact.asserts_t || asked->contact.asserts_normal;
    enum cast_goal goal = batch->json || asserts_contact ? CAST_CONTACT : CAST_ANY;
    const struct space *space;
    struct cast_hit hit = batch_cast(asked, &asked->question, batch->target, goal, scratch, &space);
    if (asked->asserted) {
        expect_results(worker, asked, batch->target, hit.found, batch->file, line);
    }
    if (asserts_contact) {
        expect_contact(worker, asked, &hit, batch->file, line);
    }
    if (batch->json) {
        struct item item;
        bool has_item = space && space_item(space, hit.tag, scratch, &item);
        if (!scratch->failed) {
            write_cast_json(worker->out, id_json(worker, asked), asked->question.relation, &hit,
                            has_item ? &item : NULL, scratch);
        }
    }
    return hit.found;
}

static void reply(const struct batch *batch, struct line_worker *worker,
                  struct batch_question *asked, size_t line)
{
    bool result = asked->is_cast ? answer_cast(batch, worker, asked, line)
                                 : answer_relation(batch, worker, asked, line);
    if (worker->scratch.failed) {
        return;
    }
    worker->found += result;
    if (!batch->json && !batch->count) {
        fputs(result ? "true\n" : "false\n", worker->out);
    }
}

/* Replies to the question that the worker's reader has just read, after any warning of its shapes.
 */
static void check_and_reply(const struct batch *batch, struct line_worker *worker,
                            struct batch_question *asked, size_t line)
{
    struct collide_error err;
    if (operand_unread_warning(&worker->reader.shapes, batch->file, line, &err)) {
        worker_note(worker, NULL, err.message);
    }
    worker_check_collapse(worker, batch->file, line);
    int32_t srid = batch->options->srid;
    if (asked->b || srid_join(&srid, worker->reader.shapes.srid, &err)) {
        reply(batch, worker, asked, line);
    } else {
        error_at(&err, batch->file, line);
        refuse(batch, worker, asked, &err);
    }
}

static void answer_object(const struct batch *batch, struct line_worker *worker,
                          const struct json *doc, const cJSON *object)
{
    struct arena_mark mark = arena_mark(&worker->scratch);
    struct batch_question asked;
    struct collide_error err;
    shape_reader_restart(&worker->reader.shapes);
    if (batch_read_json(&worker->reader.shapes, doc, object, &batch->defaults, &asked, &err)) {
        check_and_reply(batch, worker, &asked, json_line(doc, object));
    } else {
        refuse(batch, worker, &asked, &err);
    }
    for (const cJSON *member = asked.unknown_key; member; member = member->next) {
        if (!batch_member_is_known(member, &err)) {
            error_within(&err, "%s:%zu: warning", batch->file, json_line(doc, member));
            worker_note(worker, member->string, err.message);
        }
    }
    arena_rewind(&worker->scratch, mark);
}

static bool answer_json(const struct batch *batch, struct line_worker *worker,
                        const struct line *line, struct collide_error *err)
{
    struct json doc;
    arena_reset(&worker->reader.json);
    if (!json_parse_shapes(&doc, &worker->reader.json, batch->file, line->line, line->text,
                           line->length, err)) {
        return false;
    }
    bool many = doc.root->type == cJSON_Array;
    if (many && !doc.root->child) {
        error_set(err, "%s:%zu: warning: holds no questions", batch->file, line->line);
        worker_note(worker, NULL, err->message);
    }
    for (const cJSON *object = many ? doc.root->child : doc.root; object; object = object->next) {
        answer_object(batch, worker, &doc, object);
    }
    return true;
}

/* A cast against a big map mostly waits for memory. So those on neighbouring lines are all read,
 * and their parts of the map fetched, before the first is answered. */
struct waiting_casts {
    size_t count;
    struct batch_question asked[LINE_BLOCK];
    size_t lines[LINE_BLOCK];
};

static void answer_waiting(const struct batch *batch, struct line_worker *worker,
                           struct waiting_casts *waiting)
{
    for (size_t i = 0; i < waiting->count && !worker->scratch.failed; i++) {
        reply(batch, worker, &waiting->asked[i], waiting->lines[i]);
    }
    waiting->count = 0;
}

static void answer_text(const struct batch *batch, struct line_worker *worker,
                        const struct line *line, struct waiting_casts *waiting)
{
    struct shape_reader *reader = &worker->reader.shapes;
    struct batch_question *asked = &waiting->asked[waiting->count];
    struct collide_error err;
    shape_reader_restart(reader);
    bool ok = batch_read_text(reader, line->text, &batch->defaults, asked, &err);
    if (ok && asked->is_cast && !asked->b && !reader->collapsed && !reader->srid) {
        target_prefetch(batch->target, asked);
        waiting->lines[waiting->count++] = line->line;
        return;
    }
    answer_waiting(batch, worker, waiting);
    if (ok) {
        check_and_reply(batch, worker, asked, line->line);
        return;
    }
    if (!git_find_conflict_marker(batch->file, line->text, line->line, &err)) {
        error_at(&err, batch->file, line->line);
    }
    refuse(batch, worker, asked, &err);
}

/* Takes a line that is JSON, or is no text. */
static void answer_other(const struct batch *batch, struct line_worker *worker,
                         const struct line *line)
{
    struct collide_error err;
    if (line->has_nul) {
        error_set(&err, "%s:%zu: " NUL_IN_LINE, batch->file, line->line);
    } else if (answer_json(batch, worker, line, &err)) {
        return;
    }
    refuse(batch, worker, &(struct batch_question){0}, &err);
}

static void answer_block(const void *context, struct line_worker *worker, const struct line *lines,
                         size_t count)
{
    const struct batch *batch = context;
    struct arena_mark mark = arena_mark(&worker->scratch);
    struct waiting_casts waiting;
    waiting.count = 0;
    for (const struct line *line = lines; line < lines + count && !worker->scratch.failed; line++) {
        char first = *skip_spaces(line->text);
        if (line->has_nul || first == '{' || first == '[' || first == '/') {
            answer_waiting(batch, worker, &waiting);
            answer_other(batch, worker, line);
        } else {
            answer_text(batch, worker, line, &waiting);
        }
        if (waiting.count == 0) {
            arena_rewind(&worker->scratch, mark);
        }
    }
    answer_waiting(batch, worker, &waiting);
}

static void answer_file(struct line_workers *stream, struct batch *batch, const char *path)
{
    struct collide_error err;
    struct source source;
    struct text whole;
    if (source_open(&source, path, SOURCE_NAMED, &batch->options->guard, &err) &&
        batch_document(&source, &whole, &err)) {
        batch->file = source.name;
        line_workers_run(stream, &source, whole.bytes ? &whole : NULL);
    } else {
        operand_explain(path, &err);
        line_workers_fail(stream, &err);
    }
    source_close(&source);
}

static enum status run(struct options *options, struct output *out)
{
    struct target target = TARGET_INIT;
    struct collide_error err;
    if (!target_load(&target, options, &err)) {
        return fail(&err);
    }
    struct batch batch = {
        .options = options,
        .defaults = {options->question, option_given(options, OPTION_RELATION),
                     option_given(options, OPTION_AGAINST)},
        .target = &target,
        .count = option_given(options, OPTION_COUNT),
    };
    batch.json = options->format == FORMAT_JSON && !batch.count;
    struct line_workers stream = {.threads = options_threads(options),
                                  .out = out->stream,
                                  .answer_block = answer_block,
                                  .context = &batch};
    size_t files = options->operands.count;
    for (size_t i = 0; i < (files ? files : 1); i++) {
        answer_file(&stream, &batch, files ? options->operands.items[i] : "-");
        fflush(out->stream);
    }
    if (!stream.any_line && !stream.errors) {
        print_error("%s: warning: holds no questions", batch.file);
    }
    if (batch.count && (stream.any_line || !stream.errors)) {
        fprintf(out->stream, "%zu\n", stream.found);
    }
    out->whole = stream.any_line && !stream.cut_short;
    line_workers_free(&stream);
    target_free(&target);
    return stream.errors ? STATUS_ERROR : stream.missed ? STATUS_NO : STATUS_YES;
}

const struct command batch_command = {
    .name = "batch",
    .operands = "[FILE...]",
    .summary = "a question a line, an answer a line",
    .examples = "  echo '{\"a\":\"point:1,1\",\"b\":\"rect:0,0,2,2\"}' | collide batch\n"
                "  collide batch --json questions.jsonl\n"
                "  paste a.wkt b.wkt | collide batch --count -r overlaps\n"
                "  printf 'point:40,40\\t300,0\\n' | collide batch -j -a 'cave.tmx#layer=Walls'\n",
    .details = "Reads standard input when there is no FILE. A line is {\"a\":SHAPE,\"b\":SHAPE},\n"
               "with optional id, relation, margin, tolerance, outline and expect; or two\n"
               "literals or WKT shapes with a tab between them. One JSON document with a\n"
               "question, or an array of them, will also do.\n\n"
               "A question is a cast if it has \"by\":[DX,DY], or ends with a tab and DX,DY.\n"
               "--against takes a shape, a FILE or FILE#SELECTOR, and may be repeated.\n\n"
               "Prints true, false or error for each question, and goes on after a bad one.\n"
               "Exit status: 0 when all were answered, 1 when an expect was missed, 2 for any\n"
               "error.\n",
    .most_operands = SIZE_MAX,
    .options = OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_JSON) | OPTION_BIT(OPTION_COUNT) |
               OPTION_BIT(OPTION_PUSH_OUT) | OPTION_BIT(OPTION_AGAINST) | OPTIONS_OF_FILES,
    .option_help = {[OPTION_AGAINST] = "the second shape of each question without one",
                    [OPTION_COUNT] = "print only how many are true"},
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON),
    .brings_relation = true,
    .run = run,
};
