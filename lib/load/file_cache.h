/* What has been made from the files and folders that maps refer to, kept for a whole run and shared
 * between threads. It knows no format. It may always decline, so a caller must be able to do the
 * work itself, with the same result. */
#pragma once

#include "base/limits.h"
#include "base/source.h"

struct file_cache;

/* Gives NULL when memory runs out. */
struct file_cache *file_cache_new(void);

/* Accepts NULL. Every map that was read with the cache must have been freed. */
void file_cache_free(struct file_cache *cache);

struct cache_request {
    const char *path;
    const struct file_guard *guard; /* may be NULL */

    /* Makes the value in an empty arena, and sets *bytes to about the memory that it takes. Gives
     * NULL, with or without an error, for what is not to be shared. The value must not depend on
     * how the path is written, and making it may ask the cache only for what a `make` that does not
     * ask makes. */
    const void *(*make)(const struct cache_request *request, struct arena *arena, size_t *bytes,
                        struct collide_error *err);
    int variant; /* tells apart the values that one `make` has for one file */
};

/* Gives the value, which nobody may change. Only the first request for a file, by any path, makes
 * it, and others wait for that. *out is NULL if the cache is NULL or full, if the file is absent,
 * very big or the run's output, or if `make` gave NULL. Fails only when memory runs out. */
bool file_cache_get(struct file_cache *cache, const struct cache_request *request, const void **out,
                    struct collide_error *err);
