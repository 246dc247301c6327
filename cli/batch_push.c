#include "batch_push.h"

#include "relate/push_out/push_out.h"

void batch_push_out(struct line_worker *worker, const struct batch_question *asked,
                    const char *file, size_t line, struct collide_measure *measure)
{
    const char *no_push =
        measure_push_out(asked->a, asked->b, &asked->question, &worker->scratch, measure);
    if (no_push) {
        struct collide_error warning;
        error_set(&warning, "%s:%zu: warning: %s", file, line, no_push);
        worker_note(worker, NULL, warning.message);
    }
}
