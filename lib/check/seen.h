/* A set of byte strings in an arena. A zeroed struct is an empty set. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

struct seen {
    struct seen_key *slots;
    size_t count, capacity;
};

/* Adds a copy of the key, and tells whether it is new. When memory runs out it gives false with
 * the arena's `failed` set. */
bool seen_add(struct seen *seen, struct arena *arena, const void *key, size_t size);

bool seen_has(const struct seen *seen, const void *key, size_t size);

/* Continues a hash, which may begin with any number. */
uint64_t hash_number(uint64_t hash, uint64_t number);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
