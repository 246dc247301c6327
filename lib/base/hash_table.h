/* A hash table from byte strings to pointers, in an arena, which also serves as a set. A zeroed
 * struct is an empty table. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

struct hash_table {
    struct hash_entry *root;
};

/* Where the key's value is kept. A new key is copied, and its value starts as NULL. The slot
 * stays valid as the table grows. Gives NULL when memory runs out. */
void **hash_table_slot(struct hash_table *table, struct arena *arena, const void *key, size_t size);

/* The key's value, or NULL. */
void *hash_table_get(const struct hash_table *table, const void *key, size_t size);

/* Adds the key to a set, and tells whether it is new. When memory runs out it gives false with the
 * arena's `failed` set. */
bool hash_table_add(struct hash_table *set, struct arena *arena, const void *key, size_t size);

static inline bool hash_table_has(const struct hash_table *set, const void *key, size_t size)
{
    return hash_table_get(set, key, size) != NULL;
}

/* These continue a hash, which may begin with any number. The mixing is Fibonacci hashing. */
static inline uint64_t hash_number(uint64_t hash, uint64_t number)
{
    const uint64_t golden = UINT64_C(0x9e3779b97f4a7c15);
    hash = (hash + number + 1) * golden;
    hash = (hash ^ (hash >> 32)) * golden;
    return hash ^ (hash >> 29);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
