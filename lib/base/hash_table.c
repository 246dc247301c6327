#include "base/hash_table.h"

#include <stdint.h>
#include <string.h>

/* A trie on the key's hash, two bits a level. It never moves an entry, which suits an arena. */
struct table_entry {
    struct table_entry *below[4];
    void *value;
    size_t size;
    unsigned char key[];
};

static uint64_t hash_of(const unsigned char *key, size_t size)
{
    uint64_t hash = size;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ key[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return hash;
}

/* The link that leads to the key's entry, or that would. */
static struct table_entry **link_to(struct table_entry **link, const void *key, size_t size)
{
    uint64_t hash = hash_of(key, size);
    while (*link && ((*link)->size != size || memcmp((*link)->key, key, size) != 0)) {
        link = &(*link)->below[hash >> 62];
        hash <<= 2;
    }
    return link;
}

void **table_place(struct table *table, struct arena *arena, const void *key, size_t size)
{
    struct table_entry **link = link_to(&table->root, key, size);
    if (!*link) {
        struct table_entry *entry = arena_zeroed(arena, 1, sizeof *entry + size);
        if (!entry) {
            return NULL;
        }
        entry->size = size;
        memcpy(entry->key, key, size);
        *link = entry;
    }
    return &(*link)->value;
}

void *table_get(const struct table *table, const void *key, size_t size)
{
    struct table_entry *root = table->root;
    const struct table_entry *entry = *link_to(&root, key, size);
    return entry ? entry->value : NULL;
}
