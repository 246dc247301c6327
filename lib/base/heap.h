/* A binary min-heap in an arena: O(log n) to push or pop. A zeroed struct is an empty heap. */
#pragma once

#include <stdint.h>

#include "base/array.h"

struct heap_entry {
    int64_t key, value;
};

/* items[0] has the least key, and among those the least value. */
typedef ARRAY(struct heap_entry) heap;

bool heap_push(heap *entries, struct arena *arena, int64_t key, int64_t value);

/* Removes and returns the least entry. The heap must not be empty. */
struct heap_entry heap_pop(heap *entries);
