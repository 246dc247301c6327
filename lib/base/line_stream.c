#include "base/line_stream.h"

#include <pthread.h>
#include <string.h>

#include "base/parallel.h"
#include "base/text.h"

#define PIECE_BYTES ((size_t)128 * 1024) /* fits the cache */
#define WORTH_THREADS (2 * PIECE_BYTES)
#define SLOTS_A_THREAD 2

struct slot {
    char_array buffer;
    struct piece piece;
    bool done;
};

/* Each thread in turn reads a piece into a ring of slots, so one reads while the others work. */
struct run {
    const struct line_job *job;
    struct slot slots[LINE_SLOTS - 1]; /* the job's, from 1 */
    size_t slot_count;

    pthread_mutex_t reading; /* guards this group, and is taken before `collecting` */
    struct source *source;
    struct collide_error *err;
    struct piece next;
    size_t taken;
    bool ended, failed;

    pthread_mutex_t collecting; /* guards this group, and each slot's `done` */
    pthread_cond_t slot_freed;
    size_t collected;
    bool stopped;
};

/* Steps over blank lines and leading white space. Gives whether a line follows. */
static bool find_line(struct piece *piece)
{
    for (; piece->at < piece->end && is_space(*piece->at); piece->at++) {
        piece->line += *piece->at == '\n';
    }
    return piece->at < piece->end;
}

static char *end_line(struct piece *piece, char *newline)
{
    newline = newline ? newline : memchr(piece->at, '\n', (size_t)(piece->end - piece->at));
    piece->at = newline + 1;
    piece->line++;
    piece->count++;
    return newline;
}

bool piece_next(struct piece *piece, struct line *out)
{
    if (!find_line(piece)) {
        return false;
    }
    char *newline = strchr(piece->at, '\n');
    *out = (struct line){piece->at, 0, piece->line, piece->count + 1, !newline};
    char *end = end_line(piece, newline);
    while (is_space(end[-1])) {
        end--;
    }
    *end = '\0';
    out->length = (size_t)(end - out->text);
    return true;
}

/* Puts the next piece in run->next, and gives whether there is one. */
static bool read_piece(struct run *run)
{
    struct text text;
    if (!source_lines(run->source, PIECE_BYTES, run->next.line, &text, run->err)) {
        run->failed = true;
        return false;
    }
    run->next.at = text.bytes;
    run->next.end = text.bytes + text.length;
    return text.length > 0;
}

/* Waits for a free slot and reads into it. Gives NULL when the work is over. */
static struct slot *take_piece(struct run *run)
{
    pthread_mutex_lock(&run->reading);
    pthread_mutex_lock(&run->collecting);
    while (!run->stopped && run->taken - run->collected == run->slot_count) {
        pthread_cond_wait(&run->slot_freed, &run->collecting);
    }
    run->ended |= run->stopped;
    pthread_mutex_unlock(&run->collecting);

    struct slot *slot = &run->slots[run->taken % run->slot_count];
    run->ended = run->ended || !read_piece(run);
    if (!run->ended && !source_keep_lines(run->source, &slot->buffer, run->err)) {
        run->ended = run->failed = true;
    }
    if (run->ended) {
        slot = NULL;
    } else {
        run->taken++;
        slot->piece = run->next;
        while (find_line(&run->next)) { /* the next piece needs its numbers before this is done */
            end_line(&run->next, NULL);
        }
    }
    pthread_mutex_unlock(&run->reading);
    return slot;
}

/* Marks the slot as done, and collects those whose turn has come. */
static void hand_in(struct run *run, struct slot *slot)
{
    pthread_mutex_lock(&run->collecting);
    slot->done = true;
    for (size_t turn; !run->stopped && run->slots[turn = run->collected % run->slot_count].done;) {
        run->stopped = !run->job->collect(run->job->context, 1 + turn);
        run->slots[turn].done = false;
        run->collected++;
        pthread_cond_signal(&run->slot_freed);
    }
    pthread_mutex_unlock(&run->collecting);
}

static void work_to_the_end(void *context, size_t job, size_t worker)
{
    struct run *run = context;
    (void)job;
    (void)worker;
    for (struct slot *slot; (slot = take_piece(run));) {
        struct piece piece = slot->piece; /* a copy, as neighbours share a cache line */
        run->job->work(run->job->context, &piece, 1 + (size_t)(slot - run->slots));
        hand_in(run, slot);
    }
}

static void run_on_threads(struct run *run)
{
    size_t slots = run->job->threads * SLOTS_A_THREAD;
    run->slot_count = slots < COUNT_OF(run->slots) ? slots : COUNT_OF(run->slots);
    parallel_for(run->job->threads, run->slot_count, work_to_the_end, run);
    for (size_t i = 0; i < run->slot_count; i++) {
        free(run->slots[i].buffer.items);
    }
}

bool lines_run(struct source *source, const struct line_job *job, struct collide_error *err)
{
    struct run run = {
        .job = job,
        .source = source,
        .err = err,
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .next.line = 1,
        .collecting = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
    };
    for (size_t bytes = 0; job->threads <= 1 || bytes < WORTH_THREADS;) {
        if (!read_piece(&run)) {
            return !run.failed;
        }
        bytes += (size_t)(run.next.end - run.next.at);
        job->work(job->context, &run.next, 0);
        if (!job->collect(job->context, 0)) {
            return true;
        }
    }
    run_on_threads(&run);
    return run.stopped || !run.failed; /* one thread would not have read on as far as the fault */
}
