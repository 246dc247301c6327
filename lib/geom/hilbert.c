#include "geom/hilbert.h"

#include <assert.h>

#include "base/array.h"

enum {
    CURVE_BITS = 11,    /* on each axis, and so in each of a place's two digits */
    WORTH_SORTING = 16, /* fewer boxes fill a node or two in any order */
    WORTH_COUNTING = 256
};

/* An entry is a place on the curve in its high half, and the number of a box in its low half. */
struct hilbert_sorter {
    const box2 *boxes;
    uint64_t *spare;
};

static uint32_t curve_place(uint32_t x, uint32_t y)
{
    /* Each pair of bits picks a quadrant, and may mirror all smaller ones in a diagonal. */
    uint32_t place = 0;
    uint32_t swapped = 0;
    uint32_t inverted = 0;
    for (int bit = CURVE_BITS - 1; bit >= 0; bit--) {
        uint32_t differ = ((x ^ y) >> bit) & 1;
        uint32_t right = ((x >> bit) & 1) ^ inverted ^ (swapped & differ);
        uint32_t lower = 1 ^ right ^ differ;
        place = place << 2 | right << 1 | differ;
        inverted ^= lower & right;
        swapped ^= lower;
    }
    return place;
}

static int compare_entries(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* A counting sort on each of the two digits: into `spare`, and back. */
static void sort_by_place(uint64_t *entries, uint64_t *spare, size_t count)
{
    if (count < WORTH_COUNTING) {
        qsort(entries, count, sizeof *entries, compare_entries);
        return;
    }
    const uint64_t digit = (1U << CURVE_BITS) - 1;
    uint64_t *from = entries;
    uint64_t *to = spare;
    for (int shift = 32; shift < 32 + 2 * CURVE_BITS; shift += CURVE_BITS) {
        uint32_t starts[(1U << CURVE_BITS) + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[((from[i] >> shift) & digit) + 1]++;
        }
        for (size_t i = 1; i <= digit; i++) {
            starts[i] += starts[i - 1];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[(from[i] >> shift) & digit]++] = from[i];
        }
        uint64_t *filled = to;
        to = from;
        from = filled;
    }
}

static vec2 centre_of(const struct hilbert_sorter *sorter, uint64_t entry)
{
    return box_centre(sorter->boxes[(uint32_t)entry]);
}

/* A far outlier squeezes the rest into one place on the curve, so each crowded place gets a curve
 * of its own. That is at most six deep, as each level uses up 11 bits of the coordinates. */
static void sort_entries(const struct hilbert_sorter *sorter, uint64_t *entries, size_t count)
{
    box2 centres = BOX_EMPTY;
    for (size_t i = 0; i < count; i++) {
        vec2 centre = centre_of(sorter, entries[i]);
        centres = box_join(centres, (box2){centre, centre});
    }
    int64_t extent = box_longer_side(centres);
    int shift = 0;
    while (extent >> shift >> CURVE_BITS) {
        shift++;
    }
    for (size_t i = 0; i < count; i++) {
        vec2 at = vec_sub(centre_of(sorter, entries[i]), centres.min);
        uint64_t place = curve_place((uint32_t)(at.x >> shift), (uint32_t)(at.y >> shift));
        entries[i] = place << 32 | (uint32_t)entries[i];
    }
    sort_by_place(entries, sorter->spare, count);

    for (size_t first = 0, end = 1; shift && first < count; first = end++) {
        while (end < count && entries[end] >> 32 == entries[first] >> 32) {
            end++;
        }
        if (end - first > WORTH_SORTING) {
            sort_entries(sorter, entries + first, end - first);
        }
    }
}

bool hilbert_order(uint32_t *order, const box2 *boxes, size_t count)
{
    assert(count <= UINT32_MAX);
    if (count <= WORTH_SORTING) {
        for (size_t i = 0; i < count; i++) {
            order[i] = (uint32_t)i;
        }
        return true;
    }
    uint64_t *entries = malloc(2 * count * sizeof *entries);
    if (!entries) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        entries[i] = i;
    }
    sort_entries(&(struct hilbert_sorter){boxes, entries + count}, entries, count);
    for (size_t i = 0; i < count; i++) {
        order[i] = (uint32_t)entries[i];
    }
    free(entries);
    return true;
}
