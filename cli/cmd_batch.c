#include "base/git_hints.h"
#include "base/text.h"
#include "batch_push.h"
#include "format/batch.h"
#include "line_workers.h"
#include "operand.h"
#include "relate/distance.h"
#include "report/items.h"

struct batch {
    const struct options *options;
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

static void check_expectations(const struct batch *batch, struct line_worker *worker,
                               const struct batch_question *asked, bool result, size_t line)
{
    for (unsigned rest = asked->asserted; rest; rest &= rest - 1) {
        struct question question = asked->question;
        question.relation = (enum collide_relation)__builtin_ctz(rest);
        bool holds = question.relation == asked->question.relation
                         ? result
                         : shape_relate(asked->a, asked->b, &question, &worker->scratch);
        const char *id = NULL;
        if (holds == ((asked->expected >> question.relation) & 1) ||
            (asked->id && !(id = json_print(&worker->scratch, asked->id))) ||
            worker->scratch.failed) {
            continue;
        }
        struct collide_error miss;
        error_set(&miss, "expected %s to be %s, but it is %s", relation_names[question.relation],
                  holds ? "false" : "true", holds ? "true" : "false");
        if (id) {
            error_within(&miss, "id %s", id);
        }
        error_at(&miss, batch->file, line);
        worker_note(worker, NULL, miss.message);
        worker->missed++;
    }
}

static void reply(const struct batch *batch, struct line_worker *worker,
                  const struct batch_question *asked, size_t line)
{
    struct collide_error warning;
    if (operand_unread_warning(&worker->reader.shapes, batch->file, line, &warning)) {
        worker_note(worker, NULL, warning.message);
    }
    worker_check_collapse(worker, batch->file, line);
    bool result = shape_relate(asked->a, asked->b, &asked->question, &worker->scratch);
    check_expectations(batch, worker, asked, result, line);
    struct collide_measure measure = {0};
    if (batch->json) {
        measure = shape_measure(asked->a, asked->b, &asked->question, &worker->scratch);
    }
    if (option_given(batch->options, OPTION_PUSH_OUT)) {
        batch_push_out(worker, asked, batch->file, line, &measure);
    }
    if (worker->scratch.failed) {
        return;
    }
    worker->found += result;
    if (batch->json) {
        write_answer_json(worker->out, id_json(worker, asked), result, asked->question.relation,
                          &measure);
    } else if (!batch->count) {
        fputs(result ? "true\n" : "false\n", worker->out);
    }
}

static void answer_object(const struct batch *batch, struct line_worker *worker,
                          const struct json *doc, const cJSON *object)
{
    struct arena_mark mark = arena_mark(&worker->scratch);
    struct batch_question asked = {.question = batch->options->question};
    struct collide_error err;
    shape_reader_restart(&worker->reader.shapes);
    if (batch_read_json(&worker->reader.shapes, doc, object,
                        option_given(batch->options, OPTION_RELATION), &asked, &err)) {
        reply(batch, worker, &asked, json_line(doc, object));
    } else {
        refuse(batch, worker, &asked, &err);
    }
    for (const cJSON *member = asked.unknown_key; member; member = member->next) {
        if (!batch_key_is_known(member->string, &err)) {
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

static void answer_line(const void *context, struct line_worker *worker, const struct line *line)
{
    const struct batch *batch = context;
    struct batch_question asked = {.question = batch->options->question};
    struct collide_error err;
    char first = *skip_spaces(line->text);
    shape_reader_restart(&worker->reader.shapes);
    if (line->has_nul) {
        error_set(&err, "%s:%zu: " NUL_IN_LINE, batch->file, line->line);
    } else if (first == '{' || first == '[' || first == '/') {
        if (answer_json(batch, worker, line, &err)) {
            return;
        }
    } else if (batch_read_text(&worker->reader.shapes, line->text, &asked, &err)) {
        reply(batch, worker, &asked, line->line);
        return;
    } else if (!git_find_conflict_marker(batch->file, line->text, line->line, &err)) {
        error_at(&err, batch->file, line->line);
    }
    refuse(batch, worker, &asked, &err);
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
    struct batch batch = {.options = options, .count = option_given(options, OPTION_COUNT)};
    batch.json = options->format == FORMAT_JSON && !batch.count;
    struct line_workers stream = {
        .options = options, .out = out->stream, .answer = answer_line, .context = &batch};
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
    return stream.errors ? STATUS_ERROR : stream.missed ? STATUS_NO : STATUS_YES;
}

const struct command batch_command = {
    .name = "batch",
    .operands = "[FILE...]",
    .summary = "a question a line, an answer a line",
    .examples = "  echo '{\"a\":\"point:1,1\",\"b\":\"rect:0,0,2,2\"}' | collide batch\n"
                "  collide batch --json questions.jsonl\n"
                "  paste a.wkt b.wkt | collide batch --count -r overlaps\n",
    .details = "Reads standard input when there is no FILE. A line is {\"a\":SHAPE,\"b\":SHAPE},\n"
               "with optional id, relation, margin, tolerance, outline and expect; or two\n"
               "literals or WKT shapes with a tab between them. One JSON document with a\n"
               "question, or an array of them, will also do.\n\n"
               "Prints true, false or error for each question, and goes on after a bad one.\n"
               "Exit status: 0 when all were answered, 1 when an expect was missed, 2 for any\n"
               "error.\n",
    .most_operands = SIZE_MAX,
    .options = OPTIONS_OF_QUESTIONS | OPTION_BIT(OPTION_JSON) | OPTION_BIT(OPTION_COUNT) |
               OPTION_BIT(OPTION_PUSH_OUT),
    .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON),
    .brings_relation = true,
    .run = run,
};
