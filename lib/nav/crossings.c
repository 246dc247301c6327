/* Two edges that span a vertical slab cross in it when their order differs on its two sides, so
 * counting crossings is counting inversions, by merge sort in O(n log n) for each slab. A vertical
 * edge is counted against the horizontal ones that span its slab. */
#include "nav/crossings.h"

#include <string.h>

#define MOST_SPANS ((size_t)2000000) /* to sort, in all slabs together */
#define MOST_SLABS ((size_t)64)

struct slab_counter {
    const obstacle_edge_array *edges;
    vec_array
        spans; /* of each edge that spans the slab: its y on the left as x, and on the right as y */
    vec_array spare;
    size_t count;
};

/* Sorts by y, and gives the number of pairs that were in the wrong order. */
static size_t count_inversions(vec2 *spans, vec2 *spare, size_t count)
{
    if (count < 2) {
        return 0;
    }
    size_t half = count / 2;
    size_t inversions = count_inversions(spans, spare, half);
    inversions += count_inversions(spans + half, spare, count - half);
    memcpy(spare, spans, half * sizeof *spans);
    for (size_t low = 0, high = half, to = 0; low < half; to++) {
        if (high < count && spans[high].y < spare[low].y) {
            inversions += half - low;
            spans[to] = spans[high++];
        } else {
            spans[to] = spare[low++];
        }
    }
    return inversions;
}

static size_t count_below(const vec_array *sorted, int64_t y)
{
    size_t low = 0;
    for (size_t high = sorted->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (sorted->items[middle].y < y) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool count_in_slab(struct slab_counter *counter, int64_t left, int64_t right)
{
    const obstacle_edge_array *edges = counter->edges;
    vec_array *spans = &counter->spans;
    spans->count = 0;
    size_t i = 0;
    for (; i < edges->count && edges->items[i].a.x <= left; i++) {
        const struct obstacle_edge *edge = &edges->items[i];
        if (edge->b.x >= right && spans->count < MOST_SPANS &&
            !ARRAY_PUSH(spans, (vec2){segment_floor_at(edge->a, edge->b, left),
                                      segment_floor_at(edge->a, edge->b, right)})) {
            return false;
        }
    }
    if (!ARRAY_ROOM(&counter->spare, spans->count)) {
        return false;
    }
    ARRAY_SORT(spans, vec_compare);
    counter->count += count_inversions(spans->items, counter->spare.items, spans->count);

    size_t level = 0;
    for (size_t k = 0; k < spans->count; k++) {
        if (spans->items[k].x == spans->items[k].y) {
            spans->items[level++] = spans->items[k];
        }
    }
    spans->count = level;
    for (; i < edges->count && edges->items[i].a.x < right; i++) {
        const struct obstacle_edge *edge = &edges->items[i];
        if (edge->a.x == edge->b.x && edge->a.y < edge->b.y) {
            counter->count += count_below(spans, edge->b.y) - count_below(spans, edge->a.y + 1);
        }
    }
    return true;
}

bool crossings_at_least(const obstacle_edge_array *edges, size_t *out)
{
    assert(edges->count > 0);
    int64_t left = edges->items[0].a.x;
    int64_t end = left;
    for (size_t i = 0; i < edges->count; i++) {
        end = max64(end, edges->items[i].b.x);
    }
    size_t slabs = min_size(MOST_SPANS / edges->count + 1, MOST_SLABS);
    int64_t width = (end - left) / (int64_t)slabs + 1;
    struct slab_counter counter = {.edges = edges};
    bool ok = true;
    for (; ok && left < end; left += width) {
        ok = count_in_slab(&counter, left, min64(left + width, end));
    }
    free(counter.spans.items);
    free(counter.spare.items);
    *out = counter.count;
    return ok;
}
