/* A hash trie, with two bits of the hash a level: O(log n) for each key. Unlike open addressing it
 * never moves an entry, which suits an arena. */
#include "base/hash_table.h"

#include <stdint.h>
#include <string.h>

struct hash_entry {
    struct hash_entry *below[4];
    void *value;
    size_t size;
    unsigned char key[];
};

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, size - done < 8 ? size - done : 8);
        hash = hash_number(hash, word);
    }
    return hash_number(hash, size);
}

/* The link that leads to the key's entry, or that would. */
static struct hash_entry **link_to(struct hash_entry **link, const void *key, size_t size)
{
    uint64_t hash = hash_bytes(0, key, size);
    while (*link && ((*link)->size != size || memcmp((*link)->key, key, size) != 0)) {
        link = &(*link)->below[hash >> 62];
        hash <<= 2;
    }
    return link;
}

void **hash_table_slot(struct hash_table *table, struct arena *arena, const void *key, size_t size)
{
    struct hash_entry **link = link_to(&table->root, key, size);
    if (!*link) {
        struct hash_entry *entry = arena_zeroed(arena, 1, sizeof *entry + size);
        if (!entry) {
            return NULL;
        }
        entry->size = size;
        memcpy(entry->key, key, size);
        *link = entry;
    }
    return &(*link)->value;
}

void *hash_table_get(const struct hash_table *table, const void *key, size_t size)
{
    struct hash_entry *root = table->root;
    const struct hash_entry *entry = *link_to(&root, key, size);
    return entry ? entry->value : NULL;
}

bool hash_table_add(struct hash_table *set, struct arena *arena, const void *key, size_t size)
{
    void **slot = hash_table_slot(set, arena, key, size);
    if (!slot || *slot) {
        return false;
    }
    *slot = slot; /* any pointer but NULL marks a member */
    return true;
}
