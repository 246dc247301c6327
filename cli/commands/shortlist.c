/* Partial sorting by a buffer of twice the wanted size, which is sorted and halved when it fills:
 * O(log N) for each item on average, and memory for 2N records. */
#include "shortlist.h"

#include "base/memory_stream.h"
#include "relate/distance.h"

static int compare_ranks(struct shortlist_rank a, struct shortlist_rank b)
{
    if (a.gap != b.gap) {
        return COMPARE(a.gap, b.gap);
    }
    return a.space != b.space ? COMPARE(a.space, b.space) : COMPARE(a.position, b.position);
}

static int compare_entries(const void *a, const void *b)
{
    return compare_ranks(((const struct shortlist_entry *)a)->rank,
                         ((const struct shortlist_entry *)b)->rank);
}

void shortlist_begin(struct shortlist *list, struct map_loop *loop, size_t wanted)
{
    *list = (struct shortlist){.loop = loop,
                               .wanted = wanted,
                               .limit = DISTANCE_UNLIMITED,
                               .lock = PTHREAD_MUTEX_INITIALIZER};
}

static void keep_nearest(struct shortlist *list)
{
    ARRAY_SORT(&list->entries, compare_entries);
    while (list->entries.count > list->wanted) {
        free(list->entries.items[--list->entries.count].record);
    }
}

static char *make_record(const struct options *options, const struct item *item, int64_t distance,
                         struct arena *scratch)
{
    struct listed_item listed = {item, .is_queried = true, .is_measured = true, .is_ranked = true,
                                 .distance = distance};
    struct memory_stream memory;
    if (memory_stream_open(&memory)) {
        write_record(options, memory.stream, &listed, scratch);
    }
    return memory_stream_close(&memory);
}

static bool add_entry(struct shortlist *list, const struct item *item, struct shortlist_rank rank,
                      struct arena *scratch)
{
    struct shortlist_entry entry = {.rank = rank};
    if (!list->loop->counting) {
        entry.record = make_record(list->loop->options, item, max64(rank.gap, 0), scratch);
        if (!entry.record) {
            return false;
        }
    }
    if (scratch->failed || !ARRAY_PUSH(&list->entries, entry)) {
        free(entry.record);
        return false;
    }
    if (list->entries.count / 2 == list->wanted) {
        keep_nearest(list);
        list->is_full = true;
        list->limit = max64(list->entries.items[list->wanted - 1].rank.gap, 0);
    }
    return true;
}

void shortlist_offer(struct shortlist *list, const struct item *item, struct shortlist_rank rank,
                     struct arena *scratch)
{
    pthread_mutex_lock(&list->lock);
    if (!list->is_full || compare_ranks(rank, list->entries.items[list->wanted - 1].rank) < 0) {
        scratch->failed |= !add_entry(list, item, rank, scratch);
    }
    pthread_mutex_unlock(&list->lock);
}

void shortlist_finish(struct shortlist *list)
{
    struct map_loop *loop = list->loop;
    keep_nearest(list);
    for (size_t i = 0; i < list->entries.count; i++) {
        char *record = list->entries.items[i].record;
        if (record) {
            map_loop_begin_record(loop, loop->out);
            fputs(record, loop->out);
        }
        free(record);
    }
    loop->found += list->entries.count;
    free(list->entries.items);
    pthread_mutex_destroy(&list->lock);
}
