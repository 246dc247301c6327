/* An index nested-loop join: each item of the first selection searches the R-tree of the second,
 * which is O(n log m) and then an exact test for each pair whose AABBs meet. */
#include "map/pairs.h"

#include <string.h>

#include "base/parallel.h"
#include "base/prefetch.h"
#include "map/search.h"

enum {
    ITEMS_A_JOB = 2048,
    LOOK_AHEAD = 48,
    SHAPE_LINES = 4 /* of the cache, which hold a small shape with its points */
};

/* Some items of the first selection: a range of its tree's order, or of the cells of one grid. */
struct pair_job {
    size_t first, end;
    size_t grid; /* a position in the selection, or SIZE_MAX */
};

struct pair_worker {
    struct arena scratch;
    pair_array pairs;
    size_t count;
    bool failed;
    char apart[CACHE_LINE_BYTES]; /* keeps workers off each other's cache lines */
};

struct pair_run {
    const struct pair_search *search;
    ARRAY(struct pair_job) jobs;
    struct pair_worker *workers;
    bool keep;
};

static bool is_symmetric(const struct question *question)
{
    return question->relation != COLLIDE_CONTAINS && question->relation != COLLIDE_INSIDE;
}

/* Is this pair, whose first item is the later one, also found the other way round? */
static bool found_reversed(const struct pair_search *search, struct pair pair, const struct item *a,
                           const struct item *b, struct arena *scratch)
{
    const struct question *question = search->question;
    return (search->first == search->second || (selection_has(search->first, pair.b, scratch) &&
                                                selection_has(search->second, pair.a, scratch))) &&
           (is_symmetric(question) || shape_relate(b->shape, a->shape, question, scratch));
}

static void pair_item(const struct pair_run *run, struct pair_worker *worker, item_ref ref)
{
    const struct pair_search *search = run->search;
    struct arena *scratch = &worker->scratch;
    struct arena_mark mark = arena_mark(scratch);
    bool one_space = search->first->space == search->second->space;
    bool later_only = search->first == search->second && is_symmetric(search->question);
    struct item a;
    ref_array near = {0};
    if (space_item(search->first->space, ref, scratch, &a)) {
        near = selection_near_shape(search->second, a.shape, question_radius(search->question),
                                    later_only ? ref + 1 : 0, scratch);
    }
    for (size_t i = 0; i < near.count; i++) {
        struct pair pair = {ref, near.items[i]};
        struct arena_mark before = arena_mark(scratch);
        struct item b;
        if (!(one_space && pair.a == pair.b) &&
            space_item(search->second->space, pair.b, scratch, &b) &&
            shape_relate(a.shape, b.shape, search->question, scratch) &&
            !(one_space && pair.b < pair.a && found_reversed(search, pair, &a, &b, scratch))) {
            worker->count++;
            worker->failed |= run->keep && !ARRAY_PUSH(&worker->pairs, pair);
        }
        arena_rewind(scratch, before);
    }
    arena_rewind(scratch, mark);
}

static const struct item *entry_in_order(const struct selection *selection, size_t i)
{
    return selection_entry(selection, selection->tree->order[i]);
}

/* Items lie in memory in file order, so each step to a shape would otherwise wait for memory.
 * Unless this is inlined, GCC finds that it has no effect and drops the call. */
__attribute__((always_inline)) static inline void fetch_ahead(const struct selection *selection,
                                                              size_t i)
{
    if (i + 3 * (size_t)LOOK_AHEAD < selection->entries.count) {
        __builtin_prefetch(
            &selection->entries.items[selection->tree->order[i + 3 * (size_t)LOOK_AHEAD]]);
        __builtin_prefetch(entry_in_order(selection, i + 2 * (size_t)LOOK_AHEAD));
        prefetch_lines(entry_in_order(selection, i + LOOK_AHEAD)->shape, SHAPE_LINES);
    }
}

static void run_job(void *context, size_t number, size_t worker_number)
{
    const struct pair_run *run = context;
    const struct selection *first = run->search->first;
    struct pair_job job = run->jobs.items[number];
    struct pair_worker *worker = &run->workers[worker_number];
    for (size_t i = job.first; i < job.end && !worker->failed; i++) {
        /* In the tree's order, the neighbours of one item are still in the cache for the next. */
        size_t position = job.grid == SIZE_MAX ? first->tree->order[i] : job.grid;
        uint32_t number_in_space = first->entries.items[position];
        const struct item *entry = &first->space->entries.items[number_in_space];
        if (entry->shape) {
            fetch_ahead(first, i);
            pair_item(run, worker, ref_of(number_in_space, 0));
        } else if (job.grid != SIZE_MAX && entry->grid->cells[i] &&
                   selection_has(first, ref_of(number_in_space, (uint32_t)i), &worker->scratch)) {
            pair_item(run, worker, ref_of(number_in_space, (uint32_t)i));
        }
        worker->failed |= worker->scratch.failed;
    }
}

static bool add_jobs(struct pair_run *run, size_t count, size_t grid)
{
    for (size_t first = 0; first < count; first += ITEMS_A_JOB) {
        struct pair_job job = {first, min_size(first + ITEMS_A_JOB, count), grid};
        if (!ARRAY_PUSH(&run->jobs, job)) {
            return false;
        }
    }
    return true;
}

static bool plan(struct pair_run *run)
{
    const struct selection *first = run->search->first;
    bool ok = add_jobs(run, first->entries.count, SIZE_MAX);
    for (size_t i = 0; ok && first->kind_wanted && i < first->entries.count; i++) {
        const struct item *entry = selection_entry(first, i);
        ok = entry->shape || add_jobs(run, (size_t)entry->grid->columns * entry->grid->rows, i);
    }
    return ok;
}

static int compare_pairs(const void *first, const void *second)
{
    const struct pair *p = first;
    const struct pair *q = second;
    return p->a != q->a ? COMPARE(p->a, q->a) : COMPARE(p->b, q->b);
}

bool pairs_find(const struct pair_search *search, pair_array *out, size_t *count,
                struct collide_error *err)
{
    assert(search->first->tree && search->second->tree);
    struct pair_run run = {.search = search, .keep = out != NULL};
    bool ok = !search->second->entries.count || plan(&run);
    size_t threads = search->threads > 1 && run.jobs.count > 2 ? search->threads : 1;
    run.workers = ok ? calloc(threads, sizeof *run.workers) : NULL;
    ok = run.workers != NULL;
    if (ok) {
        parallel_for(threads, run.jobs.count, run_job, &run);
    }
    pair_array all = {0};
    *count = 0;
    for (size_t i = 0; run.workers && i < threads; i++) {
        struct pair_worker *worker = &run.workers[i];
        ok = ok && !worker->failed && ARRAY_ROOM(&all, worker->pairs.count);
        if (ok && worker->pairs.count) {
            memcpy(all.items + all.count, worker->pairs.items, worker->count * sizeof *all.items);
            all.count += worker->count;
        }
        *count += worker->count;
        free(worker->pairs.items);
        arena_free(&worker->scratch);
    }
    free(run.workers);
    free(run.jobs.items);
    if (!ok || !out) {
        free(all.items);
        return ok || error_memory(err);
    }
    ARRAY_SORT(&all, compare_pairs);
    *out = all;
    return true;
}
