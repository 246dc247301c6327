/* A table from byte strings to pointers, in an arena. A zeroed struct is an empty table. */
#pragma once

#include "base/arena.h"

struct table {
    struct table_entry *root;
};

/* Where the key's value is kept. A new key is copied, and its value starts as NULL. The place
 * stays valid as the table grows. Gives NULL when memory runs out. */
void **table_place(struct table *table, struct arena *arena, const void *key, size_t size);

/* The key's value, or NULL. */
void *table_get(const struct table *table, const void *key, size_t size);
