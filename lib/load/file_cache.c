#include "load/file_cache.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/hash_table.h"

enum {
    ENTRY_BYTES = 128 /* with its key and its place in the table */
};

struct cache_entry {
    bool is_made;
    const void *value;
};

struct file_cache {
    pthread_mutex_t lock; /* for all below; nobody holds it while making a value */
    pthread_cond_t made;
    struct arena arena;
    struct hash_table entries;
    size_t bytes;
};

struct file_cache *file_cache_new(void)
{
    struct file_cache *cache = malloc(sizeof *cache);
    if (cache) {
        *cache = (struct file_cache){.lock = PTHREAD_MUTEX_INITIALIZER,
                                     .made = PTHREAD_COND_INITIALIZER};
    }
    return cache;
}

void file_cache_free(struct file_cache *cache)
{
    if (cache) {
        pthread_mutex_destroy(&cache->lock);
        pthread_cond_destroy(&cache->made);
        arena_free(&cache->arena);
        free(cache);
    }
}

/* The lock is held on entry and on return. */
static bool make_entry(struct file_cache *cache, const struct cache_request *request,
                       struct cache_entry *entry, struct collide_error *err)
{
    struct arena arena = {0};
    struct collide_error fault = {0};
    size_t bytes = 0;
    pthread_mutex_unlock(&cache->lock);
    const void *value = request->make(request, &arena, &bytes, &fault);
    pthread_mutex_lock(&cache->lock);
    if (value && bytes <= FILE_CACHE_BYTES - cache->bytes) {
        cache->bytes += bytes;
        arena_absorb(&cache->arena, &arena);
        entry->value = value;
    }
    arena_free(&arena);
    entry->is_made = true;
    pthread_cond_broadcast(&cache->made);
    return fault.status != COLLIDE_NO_MEMORY || error_memory(err);
}

bool file_cache_get(struct file_cache *cache, const struct cache_request *request, const void **out,
                    struct collide_error *err)
{
    struct stat info;
    *out = NULL;
    if (!cache || stat(request->path, &info) != 0 || file_guard_holds(request->guard, &info) ||
        (S_ISREG(info.st_mode) && (size_t)info.st_size > FILE_CACHE_BYTES / 4)) {
        return true;
    }
    const uint64_t key[] = {(uint64_t)info.st_dev, info.st_ino, (uintptr_t)request->make,
                            (uint64_t)request->variant};
    bool ok = true;
    pthread_mutex_lock(&cache->lock);
    struct cache_entry *entry = hash_table_get(&cache->entries, key, sizeof key);
    if (!entry && ENTRY_BYTES <= FILE_CACHE_BYTES - cache->bytes) {
        cache->bytes += ENTRY_BYTES;
        void **place = hash_table_slot(&cache->entries, &cache->arena, key, sizeof key);
        if (place) {
            entry = *place = ARENA_NEW(&cache->arena, struct cache_entry, 1);
        }
        ok = entry ? make_entry(cache, request, entry, err) : error_memory(err);
    }
    while (entry && !entry->is_made) {
        pthread_cond_wait(&cache->made, &cache->lock);
    }
    *out = entry ? entry->value : NULL;
    pthread_mutex_unlock(&cache->lock);
    return ok;
}
