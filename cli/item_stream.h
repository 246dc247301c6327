/* Answers the items of a scene as they are read, so that it may be of any size. */
#pragma once

#include "line_workers.h"
#include "load/csv/table.h"
#include "map_loop.h"

/* Tells how a source can be read, as map_find_framing() does, and prints any warning of its table.
 * One that a filter or the "shapes" of a rules file would change can only be read whole. */
bool item_stream_framing(struct source *source, const struct load_options *how, struct arena *arena,
                         enum map_framing *framing, const struct csv_table **table,
                         struct collide_error *err);

/* Runs the stream into the loop's output, and adds its matches and errors to those of the loop.
 * Set the stream's context, threads and answering functions, and zero the rest. */
void item_stream_run(struct map_loop *loop, struct line_workers *stream, struct source *source,
                     enum map_framing framing);

/* Queues the warnings for the item that the worker has just read. Fails if it states an SRID other
 * than *srid, which the first to state one sets if it is 0. */
bool worker_check_item(struct line_worker *worker, _Atomic int32_t *srid, size_t line,
                       struct collide_error *err);

/* Does the item pass both selectors? `own` is that of the operand, and either may be NULL. The item
 * is counted for the tracker. */
bool worker_selects(struct line_worker *worker, struct unmatched *unmatched,
                    const struct selector *own, const struct selector *select,
                    const struct item *item);

/* Answers an item, or each cell if it is a grid. `position` is that of the first. */
bool worker_answer_entry(struct line_worker *worker, item_answerer *answer, const void *context,
                         struct item entry, size_t position, struct collide_error *err);
