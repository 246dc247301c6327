#include "base/line_stream.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

#include "base/csv_rows.h"
#include "base/parallel.h"
#include "base/text.h"

#define CHUNK_BYTES ((size_t)128 * 1024) /* fits the cache */
#define WORTH_THREADS (2 * CHUNK_BYTES)
#define SLOTS_A_THREAD 2

struct ring_slot {
    char_array buffer;
    struct line_chunk chunk;
    bool done;
};

/* Each thread in turn reads a chunk into a ring of slots, so one reads while the others work. */
struct pipeline {
    const struct line_job *job;
    struct ring_slot slots[LINE_SLOTS - 1]; /* the job's, from 1 */
    size_t slot_count;

    pthread_mutex_t reading; /* guards this group, and is taken before `collecting` */
    struct source *source;
    struct collide_error *err;
    struct line_chunk next;
    size_t taken;
    bool ended, failed;

    pthread_mutex_t collecting; /* guards this group, and each slot's `done` */
    pthread_cond_t slot_freed;
    size_t collected;
    bool stopped;
};

/* Steps over blank lines and leading white space. Gives whether a line follows. */
static bool find_line(struct line_chunk *chunk)
{
    for (; chunk->at < chunk->end && is_space(*chunk->at); chunk->at++) {
        chunk->line += *chunk->at == '\n';
    }
    return chunk->at < chunk->end;
}

static char *end_line(struct line_chunk *chunk, char *newline)
{
    newline = newline ? newline : memchr(chunk->at, '\n', (size_t)(chunk->end - chunk->at));
    chunk->at = newline + 1;
    chunk->line++;
    chunk->count++;
    return newline;
}

bool line_chunk_next(struct line_chunk *chunk, struct line *out)
{
    if (chunk->separator) {
        bool found = csv_rows_next(chunk, out);
        if (found) {
            out->text[out->length] = '\0';
        }
        return found;
    }
    if (!find_line(chunk)) {
        return false;
    }
    char *newline = strchr(chunk->at, '\n');
    *out = (struct line){chunk->at, 0, chunk->line, chunk->count + 1, !newline};
    char *end = end_line(chunk, newline);
    while (is_space(end[-1])) {
        end--;
    }
    *end = '\0';
    out->length = (size_t)(end - out->text);
    return true;
}

static void skip_chunk(struct line_chunk *chunk)
{
    if (chunk->separator) {
        for (struct line row; csv_rows_next(chunk, &row);) {
        }
    }
    while (find_line(chunk)) {
        end_line(chunk, NULL);
    }
}

/* Puts the next chunk in pipeline->next, and gives whether there is one. */
static bool read_chunk(struct pipeline *pipeline)
{
    struct text text;
    struct source *source = pipeline->source;
    size_t line = pipeline->next.line;
    bool ok = source->separator ? csv_rows_take(source, CHUNK_BYTES, line, &text, pipeline->err)
                                : source_lines(source, 0, CHUNK_BYTES, line, &text, pipeline->err);
    if (!ok) {
        pipeline->failed = true;
        return false;
    }
    pipeline->next.at = text.bytes;
    pipeline->next.end = text.bytes + text.length;
    return text.length > 0;
}

/* Waits for a free slot and reads into it. Gives NULL when the work is over. */
static struct ring_slot *take_chunk(struct pipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->reading);
    pthread_mutex_lock(&pipeline->collecting);
    while (!pipeline->stopped && pipeline->taken - pipeline->collected == pipeline->slot_count) {
        pthread_cond_wait(&pipeline->slot_freed, &pipeline->collecting);
    }
    pipeline->ended |= pipeline->stopped;
    pthread_mutex_unlock(&pipeline->collecting);

    struct ring_slot *slot = &pipeline->slots[pipeline->taken % pipeline->slot_count];
    pipeline->ended = pipeline->ended || !read_chunk(pipeline);
    if (!pipeline->ended && !source_keep_lines(pipeline->source, &slot->buffer, pipeline->err)) {
        pipeline->ended = pipeline->failed = true;
    }
    if (pipeline->ended) {
        slot = NULL;
    } else {
        pipeline->taken++;
        slot->chunk = pipeline->next;
        /* The next chunk needs its numbers before this one is done. */
        skip_chunk(&pipeline->next);
    }
    pthread_mutex_unlock(&pipeline->reading);
    return slot;
}

/* Marks the slot as done, and collects those whose turn has come. */
static void hand_in(struct pipeline *pipeline, struct ring_slot *slot)
{
    pthread_mutex_lock(&pipeline->collecting);
    slot->done = true;
    for (size_t turn; !pipeline->stopped &&
                      pipeline->slots[turn = pipeline->collected % pipeline->slot_count].done;) {
        pipeline->stopped = !pipeline->job->collect(pipeline->job->context, 1 + turn);
        pipeline->slots[turn].done = false;
        pipeline->collected++;
        pthread_cond_broadcast(&pipeline->slot_freed);
    }
    pthread_mutex_unlock(&pipeline->collecting);
}

bool line_chunk_await_turn(const struct line_chunk *chunk, size_t slot)
{
    struct pipeline *pipeline = chunk->pipeline;
    assert(pipeline && slot > 0);
    pthread_mutex_lock(&pipeline->collecting);
    while (!pipeline->stopped && 1 + pipeline->collected % pipeline->slot_count != slot) {
        pthread_cond_wait(&pipeline->slot_freed, &pipeline->collecting);
    }
    bool goes_on = !pipeline->stopped;
    pthread_mutex_unlock(&pipeline->collecting);
    return goes_on;
}

static void work_to_the_end(void *context, size_t job, size_t worker)
{
    struct pipeline *pipeline = context;
    (void)job;
    (void)worker;
    for (struct ring_slot *slot; (slot = take_chunk(pipeline));) {
        struct line_chunk chunk = slot->chunk; /* a copy, as neighbours share a cache line */
        chunk.pipeline = pipeline;
        pipeline->job->work(pipeline->job->context, &chunk, 1 + (size_t)(slot - pipeline->slots));
        hand_in(pipeline, slot);
    }
}

static void run_on_threads(struct pipeline *pipeline)
{
    size_t slots = pipeline->job->threads * SLOTS_A_THREAD;
    pipeline->slot_count = min_size(slots, COUNT_OF(pipeline->slots));
    parallel_for(pipeline->job->threads, pipeline->slot_count, work_to_the_end, pipeline);
    for (size_t i = 0; i < pipeline->slot_count; i++) {
        free(pipeline->slots[i].buffer.items);
    }
}

bool lines_run(struct source *source, const struct line_job *job, struct collide_error *err)
{
    struct pipeline pipeline = {
        .job = job,
        .source = source,
        .err = err,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .next = {.line = source->lines_taken + 1, .separator = source->separator},
        .collecting = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
    };
    for (size_t bytes = 0; job->threads <= 1 || bytes < WORTH_THREADS;) {
        if (!read_chunk(&pipeline)) {
            return !pipeline.failed;
        }
        bytes += (size_t)(pipeline.next.end - pipeline.next.at);
        job->work(job->context, &pipeline.next, 0);
        if (!job->collect(job->context, 0)) {
            return true;
        }
    }
    run_on_threads(&pipeline);
    /* After a stop, one thread would not have read on as far as the fault. */
    return pipeline.stopped || !pipeline.failed;
}
