#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "base/limits.h"

struct job_queue {
    atomic_size_t next;
    size_t jobs;
    void (*run)(void *, size_t, size_t);
    void *context;
};

struct pool_thread {
    struct job_queue *queue;
    size_t number;
    pthread_t thread;
};

static void *work(void *argument)
{
    const struct pool_thread *worker = argument;
    struct job_queue *queue = worker->queue;
    for (size_t job; (job = atomic_fetch_add(&queue->next, 1)) < queue->jobs;) {
        queue->run(queue->context, job, worker->number);
    }
    return NULL;
}

void parallel_for(size_t threads, size_t jobs, void (*run)(void *, size_t job, size_t worker),
                  void *context)
{
    struct job_queue queue = {.jobs = jobs, .run = run, .context = context};
    struct pool_thread workers[MAX_THREADS];
    size_t started = 1;
    for (; started < threads && started < jobs && started < MAX_THREADS; started++) {
        workers[started] = (struct pool_thread){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) {
            break;
        }
    }
    workers[0] = (struct pool_thread){.queue = &queue};
    work(&workers[0]);
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
}
