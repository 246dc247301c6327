#include "check/link/maps.h"

#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <string.h>

#include "base/hash_table.h"
#include "base/path.h"
#include "base/text.h"
#include "check/link/settings.h"
#include "load/format.h"
#include "map/map_parts.h"
#include "map/selector/unmatched.h"

enum {
    NAMES_COMPARED = 250 /* for a suggestion, on each side of the absent name in byte order */
};

/* A map that a link leads to, or a map of the run with links into itself. */
struct kept_map {
    pthread_mutex_t lock; /* for all below; it is held while the map is read or indexed */
    struct map map;       /* zeroed for a map of the run */
    const struct collide_error *fault; /* why it cannot be read; else NULL */
    struct hash_table indexes;         /* by the address of a rule's settings */
    struct arena arena;
};

struct link_maps {
    const char *folder;
    struct load_options how;

    pthread_mutex_t lock; /* for all below */
    struct arena arena;
    struct hash_table by_path, by_address;
    ARRAY(struct kept_map *) all;
    struct hash_table listings; /* from a folder to the string_array of its names */
};

struct link_maps *link_maps_new(const char *folder, struct load_options how)
{
    struct link_maps *maps = malloc(sizeof *maps);
    if (maps) {
        *maps = (struct link_maps){
            .folder = folder,
            .how = {how.guard, how.cache, how.shapes, .origin = SOURCE_REFERRED,
                    .conversions = how.conversions, .purpose = LOAD_OTHER_MAP},
            .lock = PTHREAD_MUTEX_INITIALIZER,
        };
    }
    return maps;
}

void link_maps_free(struct link_maps *maps)
{
    if (!maps) {
        return;
    }
    for (size_t i = 0; i < maps->all.count; i++) {
        struct kept_map *kept = maps->all.items[i];
        pthread_mutex_destroy(&kept->lock);
        map_free(&kept->map);
        arena_free(&kept->arena);
    }
    pthread_mutex_destroy(&maps->lock);
    arena_free(&maps->arena);
    free(maps);
}

bool link_maps_locate(const struct link_maps *maps, const struct map_format *format,
                      const char *file, const char *reference, struct arena *arena,
                      struct link_path *out, struct collide_error *err)
{
    const char *meant = NULL; /* from the working folder */
    if (format->resolve_reference &&
        !format->resolve_reference(file, reference, maps->how.cache, arena, &meant, err)) {
        return false;
    }
    if (meant) {
        file = ".";
        reference = meant;
    }
    const char *working = path_real_folder(arena, ".", err);
    const char *folder = working ? path_real_folder(arena, file, err) : NULL;
    if (!folder) {
        return false;
    }
    const char *roots[] = {working, maps->folder ? maps->folder : working};
    return link_path_resolve(arena, folder, reference, (struct names){roots, COUNT_OF(roots)}, out,
                             err);
}

/* The lock is held. A folder that cannot be listed has no names. Gives NULL without memory. */
static const string_array *list_once(struct link_maps *maps, const char *folder)
{
    void **slot = hash_table_slot(&maps->listings, &maps->arena, folder, strlen(folder));
    if (slot && !*slot) {
        string_array names;
        if (folder_list(&maps->arena, folder, NULL, &names) != ENOMEM) {
            *slot = arena_copy(&maps->arena, &names, sizeof names);
        }
    }
    return slot ? *slot : NULL;
}

/* How many of the sorted names come before this one. */
static size_t count_before(const string_array *names, const char *name)
{
    size_t low = 0;
    size_t high = names->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(names->items[middle], name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const char *link_maps_suggest(struct link_maps *maps, const char *absent, struct arena *arena)
{
    const char *folder = path_folder(arena, absent);
    pthread_mutex_lock(&maps->lock);
    const string_array *names = folder ? list_once(maps, folder) : NULL;
    pthread_mutex_unlock(&maps->lock);
    if (!names) {
        arena->failed = true;
        return NULL;
    }
    const char *name = path_base(absent);
    size_t place = count_before(names, name);
    size_t first = place - min_size(place, NAMES_COMPARED);
    size_t end = min_size(place + NAMES_COMPARED, names->count);
    const char *meant = first < end ? text_suggest(name, names->items + first, end - first) : NULL;
    return meant && strcmp(meant, name) != 0 ? meant : NULL;
}

static struct kept_map *find_entry(struct link_maps *maps, struct hash_table *table,
                                   const void *key, size_t size)
{
    pthread_mutex_lock(&maps->lock);
    void **slot = hash_table_slot(table, &maps->arena, key, size);
    if (slot && !*slot) {
        const struct kept_map blank = {.lock = PTHREAD_MUTEX_INITIALIZER};
        struct kept_map *made = arena_copy(&maps->arena, &blank, sizeof blank);
        if (made && ARRAY_PUSH_IN(&maps->arena, &maps->all, made)) {
            *slot = made;
        }
    }
    struct kept_map *kept = slot ? *slot : NULL;
    pthread_mutex_unlock(&maps->lock);
    return kept;
}

/* The map's name does not depend on the link that came first, so neither do messages. */
static bool read_map(struct kept_map *kept, const char *real, const struct load_options *how,
                     struct collide_error *err)
{
    const char *working = path_real_folder(&kept->arena, ".", err);
    const char *path = working ? path_from(&kept->arena, working, real, err) : NULL;
    if (!path || !map_load(&kept->map, path, how, err)) {
        return false;
    }
    if (kept->map.errors.count > 0) {
        error_set(err, "%s", kept->map.errors.items[0]);
        map_free(&kept->map);
        return false;
    }
    return true;
}

static bool read_once(struct kept_map *kept, const char *real, const struct load_options *how,
                      struct collide_error *err)
{
    if (kept->fault) {
        *err = *kept->fault;
        return false;
    }
    if (kept->map.file || read_map(kept, real, how, err)) {
        return true;
    }
    kept->fault = arena_copy(&kept->arena, err, sizeof *err);
    return kept->fault ? false : error_memory(err);
}

static const struct link_index *index_once(struct kept_map *kept, const struct map *map,
                                           const struct check *check, struct collide_error *err)
{
    const struct link_settings *settings = check->rule->settings;
    const struct selector *against = check->rule->against_elsewhere;
    struct unmatched *unmatched = check->run->unmatched;
    uintptr_t key = (uintptr_t)settings;
    void **slot = hash_table_slot(&kept->indexes, &kept->arena, &key, sizeof key);
    if (slot && !*slot) {
        if (against && unmatched && !unmatched_count_map(unmatched, map, against, err)) {
            return NULL;
        }
        *slot = (void *)link_index_make(&kept->arena, map, &settings->target, against);
    }
    if (!slot || !*slot) {
        error_memory(err);
        return NULL;
    }
    return *slot;
}

const struct link_index *link_maps_index(const struct check *check, const char *real,
                                         struct collide_error *err)
{
    assert(check->map);
    struct link_maps *maps = check->run->link_maps;
    const struct map *loaded = real ? map_sibling(check->map, real) : check->map;
    uintptr_t address = (uintptr_t)loaded; /* which no other map of the run ever has */
    struct kept_map *kept = loaded ? find_entry(maps, &maps->by_address, &address, sizeof address)
                                   : find_entry(maps, &maps->by_path, real, strlen(real));
    if (!kept) {
        error_memory(err);
        return NULL;
    }
    const struct link_index *index = NULL;
    pthread_mutex_lock(&kept->lock);
    if (loaded && loaded->errors.count && real) {
        error_set(err, "%s", loaded->errors.items[0]);
    } else if (loaded) {
        index = index_once(kept, loaded, check, err);
    } else if (read_once(kept, real, &maps->how, err)) {
        index = index_once(kept, &kept->map, check, err);
    }
    pthread_mutex_unlock(&kept->lock);
    return index;
}
