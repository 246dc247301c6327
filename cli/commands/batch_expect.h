/* Compares the answers of a batch with each question's "expect". A miss is queued as a message
 * about that file and line, and counted. */
#pragma once

#include "../line_workers.h"
#include "batch_target.h"

/* `result` is that of the question's own relation, and the others are worked out. Unless it is a
 * cast, the question has its second shape by now. */
void expect_results(struct line_worker *worker, const struct batch_question *asked,
                    const struct target *target, bool result, const char *file, size_t line);

/* Checks the time and the normal of a cast whose goal was CAST_CONTACT. */
void expect_contact(struct line_worker *worker, const struct batch_question *asked,
                    const struct cast_hit *hit, const char *file, size_t line);
