#include "load/file_cache.h"

#include <stdlib.h>

#include "base/arena.h"

struct file_cache {
    struct arena arena;
};

struct file_cache *file_cache_new(void)
{
    return calloc(1, sizeof(struct file_cache));
}

void file_cache_free(struct file_cache *cache)
{
    if (cache) {
        arena_free(&cache->arena);
        free(cache);
    }
}
