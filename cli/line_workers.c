#include "line_workers.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum {
    MOST_TOPICS = 100 /* memory stays constant even if every line brings a new one */
};

struct run {
    struct stream *stream;
    const struct source *source;
    struct desk desks[LINE_SLOTS];
    size_t lines[LINE_SLOTS];
    int write_error; /* the errno of the thread whose write failed */
};

void desk_note(struct desk *desk, const char *topic, const char *text)
{
    struct arena *arena = &desk->note_arena;
    for (size_t i = 0; topic && i < desk->notes.count && i < MOST_TOPICS; i++) {
        if (desk->notes.items[i].topic && strcmp(desk->notes.items[i].topic, topic) == 0) {
            return;
        }
    }
    struct note note = {arena_strdup(arena, text), topic ? arena_strdup(arena, topic) : NULL};
    desk->out_of_memory |= arena->failed || !ARRAY_PUSH(&desk->notes, note);
}

void desk_fail(struct desk *desk, const struct collide_error *err)
{
    desk->errors++;
    desk_note(desk, NULL, err->message);
}

void desk_check_collapse(struct desk *desk, const char *file, size_t line)
{
    if (desk->reader.shapes.collapsed) {
        struct collide_error warning;
        error_set(&warning, "%s:%zu: warning: " COLLAPSED_WARNING, file, line);
        desk_note(desk, NULL, warning.message);
        desk->reader.shapes.collapsed = false;
    }
}

static struct desk *prepare_desk(struct run *run, size_t slot)
{
    struct desk *desk = &run->desks[slot];
    if (!desk->out) {
        /* Slot 0 works alone, so it need not wait its turn. */
        desk->out = slot ? open_memstream(&desk->bytes, &desk->size) : run->stream->out;
        desk->out_of_memory = !desk->out;
        desk->reader.scene = run->stream->scene;
        desk->reader.shapes.arena = &desk->scratch;
    }
    return desk;
}

static void answer(const struct stream *stream, struct desk *desk, const struct line *line)
{
    struct arena_mark mark = arena_mark(&desk->scratch);
    stream->answer(stream->context, desk, line);
    desk->out_of_memory |= desk->scratch.failed;
    desk->reader.layer = NULL;
    arena_rewind(&desk->scratch, mark);
}

static void work(void *context, struct piece *piece, size_t slot)
{
    struct run *run = context;
    struct desk *desk = prepare_desk(run, slot);
    errno = errno == ENOMEM ? 0 : errno;
    for (struct line line; !desk->stop && !desk->out_of_memory && piece_next(piece, &line);) {
        answer(run->stream, desk, &line);
        /* A stream in memory that cannot grow may say so in no other way. */
        desk->out_of_memory |= slot && errno == ENOMEM;
    }
    run->lines[slot] = piece->count;
}

static bool is_new_topic(struct stream *stream, const char *topic)
{
    if (stream->topics.count == MOST_TOPICS ||
        text_find(topic, stream->topics.items, stream->topics.count) >= 0) {
        return false;
    }
    const char *copy = arena_strdup(&stream->arena, topic);
    (void)(copy && ARRAY_PUSH_IN(&stream->arena, &stream->topics, copy));
    return true;
}

void stream_fail(struct stream *stream, const struct collide_error *err)
{
    fail(err);
    stream->errors++;
    stream->cut_short = true;
}

static bool collect(void *context, size_t slot)
{
    struct run *run = context;
    struct stream *stream = run->stream;
    struct desk *desk = &run->desks[slot];
    FILE *out = stream->out;
    if (slot && desk->out) {
        desk->out_of_memory |= fflush(desk->out) != 0;
        fwrite(desk->bytes, 1, desk->size, out);
        rewind(desk->out);
    }
    for (size_t i = 0; i < desk->notes.count; i++) {
        const struct note *note = &desk->notes.items[i];
        if (!note->topic || is_new_topic(stream, note->topic)) {
            print_error("%s", note->text);
        }
    }
    bool out_of_memory = desk->out_of_memory || stream->arena.failed;
    if (out_of_memory) {
        struct collide_error err;
        error_set(&err, "%s: out of memory", run->source->name);
        stream_fail(stream, &err);
    }
    stream->found += desk->found;
    stream->missed += desk->missed;
    stream->errors += desk->errors;
    stream->any_line |= run->lines[slot] > 0;
    desk->found = desk->missed = desk->errors = desk->notes.count = 0;
    arena_reset(&desk->note_arena);
    if (!run->source->regular) {
        fflush(out); /* whoever writes the next question may be waiting for this answer */
    }
    run->write_error = ferror(out) ? errno : 0;
    if (!isatty(fileno(out))) {
        progress_show(run->lines[slot], 0, "lines");
    }
    return !desk->stop && !out_of_memory && !ferror(out);
}

static void free_desk(struct desk *desk, bool owns_stream)
{
    if (desk->out && owns_stream) {
        fclose(desk->out);
        free(desk->bytes);
    }
    record_reader_free(&desk->reader);
    arena_free(&desk->scratch);
    arena_free(&desk->note_arena);
    free(desk->notes.items);
}

void stream_run(struct stream *stream, struct source *source, const struct text *whole)
{
    struct run run = {.stream = stream, .source = source};
    struct line_job job = {options_threads(stream->options), &run, work, collect};
    struct collide_error err;
    if (whole) {
        struct line line = {.text = whole->bytes, .length = whole->length, .line = 1, .number = 1};
        answer(stream, prepare_desk(&run, 0), &line);
        run.lines[0] = 1;
        collect(&run, 0);
    } else if (!lines_run(source, &job, &err)) {
        stream_fail(stream, &err);
    }
    for (size_t slot = 0; slot < LINE_SLOTS; slot++) {
        free_desk(&run.desks[slot], slot > 0);
    }
    errno = run.write_error ? run.write_error : errno;
}

void stream_free(struct stream *stream)
{
    arena_free(&stream->arena);
}
