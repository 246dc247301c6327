/* What has been read from the files that maps refer to, kept for a whole run. */
#pragma once

struct file_cache;

/* Gives NULL when memory runs out. */
struct file_cache *file_cache_new(void);

/* Accepts NULL. Every map that was read with the cache must have been freed. */
void file_cache_free(struct file_cache *cache);
