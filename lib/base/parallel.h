/* Spreads numbered jobs over threads. */
#pragma once

#include <stddef.h>

/* Calls run(context, job, worker) once for each job below `jobs`, and returns when all are done.
 * worker is below `threads`, and no two calls with the same worker run at once. The caller is
 * worker 0, and does all the work if no thread can be started. */
void parallel_for(size_t threads, size_t jobs, void (*run)(void *, size_t job, size_t worker),
                  void *context);
