#include "check/seen.h"

#include <string.h>

struct seen_key {
    const void *bytes; /* NULL in a free slot */
    size_t size;
};

uint64_t hash_number(uint64_t hash, uint64_t number)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash + number + 1) * golden;
    hash = (hash ^ (hash >> 32)) * golden;
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, size - done < 8 ? size - done : 8);
        hash = hash_number(hash, word);
    }
    return hash_number(hash, size);
}

/* The slot that holds the key, or else the free one where it belongs. */
static struct seen_key *find(const struct seen *seen, const void *key, size_t size)
{
    for (uint64_t at = hash_bytes(0, key, size);; at++) {
        struct seen_key *slot = &seen->slots[at & (seen->capacity - 1)];
        if (!slot->bytes || (slot->size == size && memcmp(slot->bytes, key, size) == 0)) {
            return slot;
        }
    }
}

static bool grow(struct seen *seen, struct arena *arena)
{
    struct seen grown = {.count = seen->count, .capacity = seen->count ? seen->capacity * 2 : 16};
    grown.slots = ARENA_NEW(arena, struct seen_key, grown.capacity);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < seen->capacity; i++) {
        if (seen->slots[i].bytes) {
            *find(&grown, seen->slots[i].bytes, seen->slots[i].size) = seen->slots[i];
        }
    }
    *seen = grown;
    return true;
}

bool seen_has(const struct seen *seen, const void *key, size_t size)
{
    return seen->count > 0 && find(seen, key, size)->bytes;
}

bool seen_add(struct seen *seen, struct arena *arena, const void *key, size_t size)
{
    if (seen_has(seen, key, size) || (seen->count >= seen->capacity / 2 && !grow(seen, arena))) {
        return false;
    }
    const void *copy = arena_copy(arena, key, size);
    if (!copy) {
        return false;
    }
    *find(seen, key, size) = (struct seen_key){copy, size};
    seen->count++;
    return true;
}
