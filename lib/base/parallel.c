#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/limits.h"

/* The readers recurse as deep as their input nests, and musl gives a thread only 128 KiB. */
#define STACK_BYTES (4 * MIB)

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
    pthread_attr_t attributes;
    bool threaded = threads > 1 && jobs > 1 && pthread_attr_init(&attributes) == 0;
    if (threaded) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
    }
    for (; threaded && started < threads && started < jobs && started < MAX_THREADS; started++) {
        workers[started] = (struct pool_thread){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0) {
            break;
        }
    }
    if (threaded) {
        pthread_attr_destroy(&attributes);
    }
    workers[0] = (struct pool_thread){.queue = &queue};
    work(&workers[0]);
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
    }
}
