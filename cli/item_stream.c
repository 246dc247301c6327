#include "item_stream.h"

#include <assert.h>
#include <stdatomic.h>

bool item_stream_framing(struct source *source, const struct load_options *how, struct arena *arena,
                         enum map_framing *framing, const struct csv_table **table,
                         struct collide_error *err)
{
    *framing = FRAMING_WHOLE;
    *table = NULL;
    if (how->shapes.count || map_is_converted(source, how)) {
        return true;
    }
    if (!map_find_framing(source, how, arena, framing, table, err)) {
        return false;
    }
    if (*table && (*table)->warning) {
        print_error("%s", (*table)->warning);
    }
    return true;
}

void item_stream_run(struct map_loop *loop, struct line_workers *stream, struct source *source,
                     enum map_framing framing)
{
    assert(framing != FRAMING_WHOLE);
    struct scene scene;
    scene_init(&scene, source->name);
    stream->scene = &scene;
    stream->out = loop->out;
    if (framing == FRAMING_SEQUENCE) {
        line_workers_run_sequence(stream, source);
    } else {
        line_workers_run(stream, source, NULL);
    }
    loop->failed |= stream->errors > 0;
    loop->found += stream->found;
    stream->scene = NULL;
    line_workers_free(stream);
}

bool worker_check_item(struct line_worker *worker, _Atomic int32_t *srid, size_t line,
                       struct collide_error *err)
{
    const struct shape_reader *shapes = &worker->reader.shapes;
    const char *file = worker->reader.scene->level.file;
    int32_t known = 0;
    if (shapes->srid && !atomic_compare_exchange_strong(srid, &known, shapes->srid) &&
        !srid_join(&known, shapes->srid, err)) {
        return error_at(err, file, line);
    }
    if (shapes->unread && operand_unread_warning(shapes, file, line, err)) {
        worker_note(worker, NULL, err->message);
    }
    if (shapes->totals) {
        error_set(err, "%s:%zu: warning: " TOTALS_WARNING, file, line);
        worker_note(worker, NULL, err->message);
    }
    worker_check_collapse(worker, file, line);
    return true;
}

bool worker_selects(struct line_worker *worker, struct unmatched *unmatched,
                    const struct selector *own, const struct selector *select,
                    const struct item *item)
{
    struct collide_error err;
    if (own) {
        worker->out_of_memory |= !unmatched_count_item(unmatched, item, own, &err);
        if (!selector_matches(own, item, &worker->scratch)) {
            return false;
        }
    }
    if (select) {
        worker->out_of_memory |= !unmatched_count_item(unmatched, item, NULL, &err);
    }
    return !select || selector_matches(select, item, &worker->scratch);
}

bool worker_answer_entry(struct line_worker *worker, item_answerer *answer, const void *context,
                         struct item entry, size_t position, struct collide_error *err)
{
    if (entry.shape) {
        return answer(context, worker, &entry, position, err);
    }
    const struct space space = {.entries = {&entry, 1, 1}};
    bool ok = true;
    for (size_t i = 0; ok && i < (size_t)entry.grid->columns * entry.grid->rows; i++) {
        struct arena_mark mark = arena_mark(&worker->scratch);
        struct item cell;
        if (entry.grid->cells[i] && space_item(&space, i, &worker->scratch, &cell)) {
            ok = answer(context, worker, &cell, position + i, err);
        }
        arena_rewind(&worker->scratch, mark);
    }
    return ok;
}
