/* --push-out for one question of a batch. */
#pragma once

#include "format/batch.h"
#include "line_workers.h"

/* Adds the push to what shape_measure() gave for the question, or queues a warning that says why
 * there is none. */
void batch_push_out(struct line_worker *worker, const struct batch_question *asked,
                    const char *file, size_t line, struct collide_measure *measure);
