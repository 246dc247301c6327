#include "line_workers.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "load/scene/sequence.h"

enum {
    MOST_HELD_BYTES = 8 << 20, /* of the results of one chunk */
    MOST_TOPICS = 100          /* memory stays constant even if every line brings a new one */
};

struct source_run {
    struct line_workers *stream;
    const struct source *source;
    struct line_worker workers[LINE_SLOTS];
    size_t lines[LINE_SLOTS];
    bool shows_progress; /* unless it would run into results on a terminal */
    bool has_ended;      /* by collect(), which has said why */
    int write_error;     /* the errno of the thread whose write failed */
};

void worker_note(struct line_worker *worker, const char *topic, const char *text)
{
    struct arena *arena = &worker->note_arena;
    for (size_t i = 0; topic && i < worker->notes.count && i < MOST_TOPICS; i++) {
        if (worker->notes.items[i].topic && strcmp(worker->notes.items[i].topic, topic) == 0) {
            return;
        }
    }
    struct worker_message note = {arena_strdup(arena, text),
                                  topic ? arena_strdup(arena, topic) : NULL};
    worker->out_of_memory |= arena->failed || !ARRAY_PUSH(&worker->notes, note);
}

void worker_fail(struct line_worker *worker, const struct collide_error *err)
{
    worker->errors++;
    worker_note(worker, NULL, err->message);
}

void worker_check_collapse(struct line_worker *worker, const char *file, size_t line)
{
    if (worker->reader.shapes.collapsed) {
        struct collide_error warning;
        error_set(&warning, "%s:%zu: warning: " COLLAPSED_WARNING, file, line);
        worker_note(worker, NULL, warning.message);
        worker->reader.shapes.collapsed = false;
    }
}

static struct line_worker *prepare_worker(struct source_run *run, size_t slot)
{
    struct line_worker *worker = &run->workers[slot];
    if (!worker->out) {
        /* Slot 0 works alone, so it need not wait its turn. */
        worker->out = slot ? open_memstream(&worker->bytes, &worker->size) : run->stream->out;
        worker->out_of_memory = !worker->out;
        worker->reader.scene = run->stream->scene;
        worker->reader.shapes.arena = &worker->scratch;
    }
    return worker;
}

static void answer(const struct line_workers *stream, struct line_worker *worker,
                   const struct line *lines, size_t count)
{
    struct arena_mark mark = arena_mark(&worker->scratch);
    if (stream->answer_block) {
        stream->answer_block(stream->context, worker, lines, count);
    } else {
        stream->answer(stream->context, worker, lines);
    }
    worker->out_of_memory |= worker->scratch.failed;
    worker->reader.layer = NULL;
    arena_rewind(&worker->scratch, mark);
}

static void pass_on_results(struct line_worker *worker, FILE *out)
{
    worker->out_of_memory |= fflush(worker->out) != 0;
    fwrite(worker->bytes, 1, worker->size, out);
    rewind(worker->out);
}

/* One line may have thousands of results, so a chunk's are not all held until its end. */
static void limit_held_results(struct source_run *run, const struct line_chunk *chunk, size_t slot)
{
    struct line_worker *worker = &run->workers[slot];
    if (worker->stop || worker->out_of_memory || ftell(worker->out) < MOST_HELD_BYTES) {
        return;
    }
    worker->stop = !line_chunk_await_turn(chunk, slot);
    if (!worker->stop) {
        pass_on_results(worker, run->stream->out);
    }
}

static void work(void *context, struct line_chunk *chunk, size_t slot)
{
    struct source_run *run = context;
    struct line_worker *worker = prepare_worker(run, slot);
    errno = errno == ENOMEM ? 0 : errno;
    size_t most = run->stream->answer_block ? LINE_BLOCK : 1;
    for (struct line lines[LINE_BLOCK]; !worker->stop && !worker->out_of_memory;) {
        size_t count = 0;
        while (count < most && line_chunk_next(chunk, &lines[count])) {
            count++;
        }
        if (count == 0) {
            break;
        }
        answer(run->stream, worker, lines, count);
        /* A stream in memory that cannot grow may say so in no other way. */
        worker->out_of_memory |= slot && errno == ENOMEM;
        if (slot && run->stream->answer_block) {
            limit_held_results(run, chunk, slot);
        }
    }
    run->lines[slot] = chunk->count;
}

static bool is_new_topic(struct line_workers *stream, const char *topic)
{
    if (stream->topics.count == MOST_TOPICS ||
        text_find(topic, stream->topics.items, stream->topics.count) >= 0) {
        return false;
    }
    strings_add_copy(&stream->arena, &stream->topics, topic);
    return true;
}

void line_workers_fail(struct line_workers *stream, const struct collide_error *err)
{
    fail(err);
    stream->errors++;
    stream->cut_short = true;
}

static bool collect(void *context, size_t slot)
{
    struct source_run *run = context;
    struct line_workers *stream = run->stream;
    struct line_worker *worker = &run->workers[slot];
    FILE *out = stream->out;
    if (slot && worker->out) {
        pass_on_results(worker, out);
    }
    for (size_t i = 0; i < worker->notes.count; i++) {
        const struct worker_message *note = &worker->notes.items[i];
        if (!note->topic || is_new_topic(stream, note->topic)) {
            print_error("%s", note->text);
        }
    }
    bool out_of_memory = worker->out_of_memory || stream->arena.failed;
    if (out_of_memory) {
        struct collide_error err;
        error_set(&err, "%s: out of memory", run->source->name);
        line_workers_fail(stream, &err);
    }
    stream->found += worker->found;
    stream->missed += worker->missed;
    stream->errors += worker->errors;
    stream->any_line |= run->lines[slot] > 0;
    worker->found = worker->missed = worker->errors = worker->notes.count = 0;
    arena_reset(&worker->note_arena);
    if (!run->source->regular) {
        fflush(out); /* whoever writes the next question may be waiting for this answer */
    }
    run->write_error = ferror(out) ? errno : 0;
    if (run->shows_progress) {
        progress_show(run->lines[slot], 0, "lines");
    }
    return !worker->stop && !out_of_memory && !ferror(out);
}

static void free_worker(struct line_worker *worker, bool owns_stream)
{
    if (worker->out && owns_stream) {
        fclose(worker->out);
        free(worker->bytes);
    }
    record_reader_free(&worker->reader);
    arena_free(&worker->scratch);
    arena_free(&worker->note_arena);
    free(worker->notes.items);
}

void line_workers_run(struct line_workers *stream, struct source *source, const struct text *whole)
{
    struct source_run run = {stream, source, .shows_progress = !isatty(fileno(stream->out))};
    struct line_job job = {stream->threads, &run, work, collect};
    struct collide_error err;
    if (whole) {
        struct line line = {.text = whole->bytes, .length = whole->length, .line = 1, .number = 1};
        answer(stream, prepare_worker(&run, 0), &line, 1);
        run.lines[0] = 1;
        collect(&run, 0);
    } else if (!lines_run(source, &job, &err)) {
        line_workers_fail(stream, &err);
    }
    for (size_t slot = 0; slot < LINE_SLOTS; slot++) {
        free_worker(&run.workers[slot], slot > 0);
    }
    errno = run.write_error ? run.write_error : errno;
}

static bool answer_record(void *context, const struct item *item, struct collide_error *err)
{
    struct source_run *run = context;
    const struct line_workers *stream = run->stream;
    struct line_worker *worker = &run->workers[0];
    if (!stream->answer_item(stream->context, worker, item, ++run->lines[0], err)) {
        return false;
    }
    worker->out_of_memory |= worker->scratch.failed;
    worker->reader.layer = NULL;
    arena_reset(&worker->scratch);
    run->has_ended = !collect(run, 0);
    return !run->has_ended;
}

void line_workers_run_sequence(struct line_workers *stream, struct source *source)
{
    struct source_run run = {.stream = stream, .source = source};
    struct line_worker *worker = prepare_worker(&run, 0);
    struct collide_error err;
    if (!sequence_read(source, &worker->reader, answer_record, &run, &err) && !run.has_ended) {
        line_workers_fail(stream, &err);
    }
    free_worker(worker, false);
    errno = run.write_error ? run.write_error : errno;
}

void line_workers_free(struct line_workers *stream)
{
    arena_free(&stream->arena);
}
