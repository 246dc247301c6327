#include "base/heap.h"

#include <assert.h>

static bool before(struct heap_entry a, struct heap_entry b)
{
    return a.key != b.key ? a.key < b.key : a.value < b.value;
}

bool heap_push(heap *entries, struct arena *arena, int64_t key, int64_t value)
{
    if (!ARRAY_ROOM_IN(arena, entries, 1)) {
        return false;
    }
    struct heap_entry entry = {key, value};
    size_t at = entries->count++;
    while (at > 0 && before(entry, entries->items[(at - 1) / 2])) {
        entries->items[at] = entries->items[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    entries->items[at] = entry;
    return true;
}

struct heap_entry heap_pop(heap *entries)
{
    assert(entries->count > 0);
    struct heap_entry *items = entries->items;
    struct heap_entry least = items[0];
    size_t count = --entries->count;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && before(items[child + 1], items[child]);
        if (!before(items[child], items[count])) {
            break;
        }
        items[at] = items[child];
        at = child;
    }
    items[at] = items[count];
    return least;
}
