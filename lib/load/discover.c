#include "load/discover.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash_table.h"
#include "base/path.h"
#include "base/text.h"
#include "load/format.h"

/* A breadth-first search of one operand. */
struct folder_search {
    struct arena *arena;
    map_operand_array *maps;
    struct map_operand model; /* for the maps of the present operand */
    string_array folders;     /* to visit */
    string_array links;       /* to folders; visited last, so that a map gets its own name */
    struct hash_table visited;
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

static const struct map_format *format_of_name(const char *path)
{
    for (const struct map_format *const *format = map_formats; *format; format++) {
        const char *const *extensions = (*format)->extensions;
        for (size_t i = 0; i < COUNT_OF((*format)->extensions) && extensions[i]; i++) {
            if (has_extension(path, extensions[i])) {
                return *format;
            }
        }
    }
    return NULL;
}

static bool has_members(const char *path)
{
    const struct map_format *format = format_of_name(path);
    return format && format->list_members;
}

bool looks_like_map(const char *path)
{
    return format_of_name(path) || (has_extension(path, "json") && map_is_level_json(path));
}

/* Tells whether the file or folder is new to the set, by whatever path. One that has no real path
 * counts as new, so that the attempt to read it says why. */
static bool first_visit(struct hash_table *seen, struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return !realpath(path, real) || hash_table_add(seen, arena, real, strlen(real));
}

static void add_map(struct folder_search *search, const char *path, const char *cause)
{
    struct map_operand map = search->model;
    map.path = path;
    map.error = cause ? arena_printf(search->arena, "%s: %s", path, cause) : NULL;
    (void)ARRAY_PUSH_IN(search->arena, search->maps, map);
}

static void visit_entry(struct folder_search *search, const char *folder, const char *name)
{
    /* These are the litter of macOS and of Emacs, named after a real file. */
    if (text_starts_with(name, "._") || text_starts_with(name, ".#")) {
        return;
    }
    bool here = strcmp(folder, ".") == 0;
    const char *path = arena_printf(search->arena, "%s%s%s", here ? "" : folder,
                                    here || text_ends_with(folder, "/") ? "" : "/", name);
    struct stat info;
    if (!path) {
        return;
    }
    if (lstat(path, &info) != 0) {
        add_map(search, path, strerror(errno));
        return;
    }
    bool is_link = S_ISLNK(info.st_mode);
    if ((!is_link || stat(path, &info) == 0) && S_ISDIR(info.st_mode)) {
        string_array *queue = is_link ? &search->links : &search->folders;
        (void)(name[0] == '.' || ARRAY_PUSH_IN(search->arena, queue, path));
    } else if (looks_like_map(path)) {
        add_map(search, path, NULL);
    }
}

static void visit_folder(struct folder_search *search, const char *folder)
{
    string_array names;
    int fault = folder_list(search->arena, folder, NULL, &names);
    if (fault) {
        add_map(search, folder, strerror(fault));
    }
    for (size_t i = 0; i < names.count; i++) {
        visit_entry(search, folder, names.items[i]);
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const struct map_operand *)a)->path, ((const struct map_operand *)b)->path);
}

static void search_folder(struct folder_search *search, const char *root)
{
    size_t first = search->maps->count;
    search->model.origin = SOURCE_REFERRED;
    (void)ARRAY_PUSH_IN(search->arena, &search->links, root);
    while (search->folders.count + search->links.count > 0 && !search->arena->failed) {
        /* Sorted, so that the disk's order never decides which of two names a folder gets. */
        string_array *queue = search->folders.count ? &search->folders : &search->links;
        string_array round = *queue;
        *queue = (string_array){0};
        ARRAY_SORT(&round, compare_strings);
        for (size_t i = 0; i < round.count; i++) {
            if (first_visit(&search->visited, search->arena, round.items[i])) {
                visit_folder(search, round.items[i]);
            }
        }
    }
    if (search->maps->count > first) {
        qsort(search->maps->items + first, search->maps->count - first, sizeof(struct map_operand),
              compare_paths);
    } else {
        add_map(search, root,
                "no map found; a search takes .tmx, .tmj, .world and .ldtk, and .json from Tiled "
                "or LDtk");
    }
}

/* A world that cannot be listed is no error here: loading it will say why. */
static void claim_maps_of_worlds(struct hash_table *claimed, struct arena *arena,
                                 map_operand_array maps)
{
    for (const struct map_operand *map = maps.items; map && map < maps.items + maps.count; map++) {
        string_array members = {0};
        struct collide_error cause;
        if (map->error || map->selector || !has_members(map->path)) {
            continue;
        }
        if (!format_of_name(map->path)->list_members(map->path, arena, &members, &cause)) {
            arena->failed = arena->failed || cause.status == COLLIDE_NO_MEMORY;
            continue;
        }
        for (size_t i = 0; i < members.count; i++) {
            /* Were a world to claim a world, a ring of them would go unchecked. */
            if (!has_members(members.items[i])) {
                first_visit(claimed, arena, members.items[i]);
            }
        }
    }
}

static void drop_repeats(struct arena *arena, map_operand_array *maps)
{
    struct hash_table claimed = {0};
    size_t kept = 0;
    claim_maps_of_worlds(&claimed, arena, *maps);
    for (size_t i = 0; i < maps->count; i++) {
        const struct map_operand *map = &maps->items[i];
        if (map->error || map->selector || first_visit(&claimed, arena, map->path)) {
            maps->items[kept++] = *map;
        }
    }
    maps->count = kept;
}

bool discover_maps(string_array operands, struct arena *arena, struct unmatched *unmatched,
                   map_operand_array *out, struct collide_error *err)
{
    for (size_t i = 0; i < operands.count; i++) {
        struct folder_search search = {.arena = arena, .maps = out};
        if (!operand_parse(arena, operands.items[i], unmatched, &search.model, err)) {
            return false;
        }
        const char *path = search.model.path;
        struct stat info;
        if (strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
            search_folder(&search, path);
        } else {
            add_map(&search, path, NULL);
        }
    }
    if (!arena->failed) {
        drop_repeats(arena, out);
    }
    return !arena->failed || error_memory(err);
}

bool discover_nearest(struct arena *arena, const char *name, const char **out,
                      struct collide_error *err)
{
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder)) {
        return error_set(err, "cannot look for %s: %s", name, strerror(errno));
    }
    *out = name;
    for (const char *slash = folder[1] ? folder : NULL;; slash = strchr(slash + 1, '/')) {
        /* Whatever has the name counts: to pass over a broken link would change the rules. */
        struct stat info;
        if (lstat(*out, &info) == 0) {
            return true;
        }
        if (!slash) {
            *out = NULL;
            return true;
        }
        *out = arena_printf(arena, "../%s", *out);
        if (!*out) {
            return error_memory(err);
        }
    }
}
