#include "base/lines.h"

#include <string.h>

#include "base/parallel.h"
#include "base/text.h"

/* A piece fits the cache. A round of them is worth starting threads for. */
#define PIECE_BYTES ((size_t)128 * 1024)
#define PIECES_A_THREAD 6

struct round {
    const struct line_job *job;
    struct piece pieces[LINE_SLOTS];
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

/* Cuts the front off `rest`. Where more follows, its lines have to be counted here. */
static struct piece cut_piece(struct piece *rest, size_t bytes)
{
    struct piece piece = *rest;
    if ((size_t)(rest->end - rest->at) < bytes + bytes / 2) {
        rest->at = rest->end;
        return piece;
    }
    while (rest->at < piece.at + bytes && find_line(rest)) {
        end_line(rest, NULL);
    }
    piece.end = rest->at;
    return piece;
}

static void work_on(void *context, size_t slot, size_t worker)
{
    struct round *round = context;
    struct piece piece = round->pieces[slot]; /* a copy, as neighbours share a cache line */
    (void)worker;
    round->job->work(round->job->context, &piece, slot);
    round->pieces[slot] = piece;
}

bool lines_run(struct source *source, const struct line_job *job, struct collide_error *err)
{
    size_t slots = job->threads > 1 ? job->threads * PIECES_A_THREAD : 1;
    slots = slots < LINE_SLOTS ? slots : LINE_SLOTS;
    struct round round = {.job = job};
    struct piece rest = {.line = 1};
    for (;;) {
        if (rest.at == rest.end) {
            struct text text;
            if (!source_lines(source, slots * PIECE_BYTES, rest.line, &text, err)) {
                return false;
            }
            if (text.length == 0) {
                return true;
            }
            rest.at = text.bytes;
            rest.end = text.bytes + text.length;
        }
        size_t count = 0;
        while (count < slots && rest.at < rest.end) {
            round.pieces[count++] = cut_piece(&rest, PIECE_BYTES);
        }
        parallel_for(job->threads, count, work_on, &round);
        for (size_t slot = 0; slot < count; slot++) {
            if (!job->collect(job->context, slot)) {
                return true;
            }
        }
        if (rest.at == rest.end) {
            rest.line = round.pieces[count - 1].line;
            rest.count = round.pieces[count - 1].count;
        }
    }
}
