#include "load/discover.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash_table.h"
#include "base/path.h"
#include "base/text.h"
#include "load/convert/conversions.h"
#include "load/file_content.h"
#include "load/format.h"

#define NO_MAP                                                                                     \
    "no map found; a search takes .tmx, .tmj, .world and .ldtk, and .json from Tiled or LDtk, or " \
    "else .tscn with items, scenes with \"shapes\" and GeoJSON"

/* A breadth-first search of one operand. */
struct folder_search {
    struct arena *arena;
    struct discovery *found;
    const struct file_filter *filter;
    const struct operand_context *context;
    const struct converters *converters;
    size_t root_length;       /* of the start of each path that names the searched folder */
    string_array scenes;      /* to take if there is no map */
    string_array godot_files; /* likewise, if they have items */
    struct map_operand model; /* for the maps of the present operand */
    string_array folders;     /* to visit */
    string_array links;       /* to folders; visited last, so that a map gets its own name */
    struct hash_table visited;
    bool has_addons;   /* with Godot scenes */
    bool has_left_out; /* a map or a folder of the present operand, by a glob */
};

static bool has_members(const char *path)
{
    const struct map_format *format = map_format_of_name(path);
    return format && format->list_members;
}

bool looks_like_map(const char *path)
{
    struct collide_error ignored;
    enum file_content content =
        map_format_of_name(path) ? CONTENT_MAP : file_content_of(path, &ignored);
    return content == CONTENT_MAP || content == CONTENT_NO_MEMORY;
}

/* Tells whether the file or folder is new to the set, by whatever path. One that has no real path
 * counts as new, so that the attempt to read it says why. */
static bool first_visit(struct hash_table *seen, struct arena *arena, const char *path)
{
    char real[PATH_MAX];
    return !realpath(path, real) || hash_table_add(seen, arena, real, strlen(real));
}

/* Is the file for a filter? Our own files are not, though they are JSON too. */
static bool is_claimed(const struct folder_search *search, const char *path)
{
    if (!converters_claim(search->converters, path, search->arena)) {
        return false;
    }
    const char *const *own = search->context->own_files;
    for (size_t i = 0; i < COUNT_OF(search->context->own_files); i++) {
        if (own[i] && path_same_file(own[i], path)) {
            return false;
        }
    }
    return !text_starts_with(path_base(path), ".collide");
}

static void add_map(struct folder_search *search, const char *path, const char *cause)
{
    struct map_operand map = search->model;
    map.path = path;
    bool is_named_by_format =
        map.origin == SOURCE_REFERRED && !search->converters->typed && !is_claimed(search, path);
    map.format = is_named_by_format ? map_format_of_name(path) : NULL;
    map.error = cause ? arena_printf(search->arena, "%s: %s", path, cause) : NULL;
    (void)ARRAY_PUSH_IN(search->arena, &search->found->maps, map);
}

static void warn_unread(struct folder_search *search, const char *warning)
{
    (void)(warning && ARRAY_PUSH_IN(search->arena, &search->found->unread, warning));
}

/* Godot keeps other people's plug-ins, and their demos, in addons/. */
static bool is_in_addons(const struct folder_search *search, const char *path)
{
    const char *within = path + search->root_length;
    return text_starts_with(within, "addons/") || strstr(within, "/addons/");
}

static void add_godot_scenes(struct folder_search *search)
{
    for (size_t i = 0; i < search->godot_files.count; i++) {
        const char *path = search->godot_files.items[i];
        const struct map_format *format = map_format_of_name(path);
        if (!format) {
            warn_unread(search, arena_printf(search->arena,
                                             "%s: warning: a binary Godot scene is not read; save "
                                             "it as .tscn to check it",
                                             path));
        } else if (format->is_worth_taking(path, search->context->cache, &search->arena->failed)) {
            add_map(search, path, NULL);
        }
    }
}

/* Is it the file that this run is about to write, as in `check --json . >findings.json`? */
static bool is_empty_output(const struct folder_search *search, const char *path)
{
    struct stat info;
    return stat(path, &info) == 0 && info.st_size == 0 &&
           file_guard_holds(search->context->guard, &info);
}

static void visit_file(struct folder_search *search, const char *path)
{
    if (is_claimed(search, path)) {
        add_map(search, path, NULL);
        return;
    }
    if (search->converters->typed) {
        return;
    }
    const struct map_format *format = map_format_of_name(path);
    if ((format && format->is_worth_taking) || path_has_extension(path, "scn")) {
        if (is_in_addons(search, path)) {
            search->has_addons = true;
        } else {
            (void)ARRAY_PUSH_IN(search->arena, &search->godot_files, path);
        }
        return;
    }
    struct collide_error why;
    enum file_content content = format ? CONTENT_MAP : file_content_of(path, &why);
    switch (content) {
    case CONTENT_MAP:
        add_map(search, path, NULL);
        break;
    case CONTENT_SCENE:
    case CONTENT_SHAPES:
        if (first_visit(&search->visited, search->arena, path)) {
            search->found->scenes++;
            (void)(content == CONTENT_SCENE && ARRAY_PUSH_IN(search->arena, &search->scenes, path));
        }
        break;
    case CONTENT_UNKNOWN:
        if (!is_empty_output(search, path)) {
            warn_unread(search, arena_strdup(search->arena, why.message));
        }
        break;
    case CONTENT_NO_MEMORY:
        error_memory(&why);
        add_map(search, path, why.message);
        break;
    case CONTENT_OTHER:
        break;
    }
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
    if (!path || strcmp(name, RULES_FILE) == 0 || map_is_generated(path)) {
        return;
    }
    if (lstat(path, &info) != 0) {
        add_map(search, path, strerror(errno));
        return;
    }
    bool is_link = S_ISLNK(info.st_mode);
    int broken = is_link && stat(path, &info) != 0 ? errno : 0;
    bool is_folder = !broken && S_ISDIR(info.st_mode);
    bool hides_maps = broken && !looks_like_map(path) && !is_claimed(search, path);
    enum file_choice choice = file_filter_choose(search->filter, path, path + search->root_length,
                                                 is_folder || hides_maps, search->arena);
    if (choice == FILE_LEFT_OUT) {
        search->has_left_out |= is_folder || map_format_of_name(path) || is_claimed(search, path);
        return;
    }
    if (choice == FILE_INCLUDED) {
        /* No glob is meant for the likes of .gitignore and .DS_Store. */
        if (strrchr(name, '.') != name) {
            add_map(search, path, NULL);
        }
    } else if (hides_maps) {
        /* It may stand for a folder of maps, unless it is hidden like those that are passed over.
         */
        if (name[0] != '.') {
            warn_unread(
                search,
                arena_printf(search->arena,
                             "%s: warning: the link cannot be followed, and may hide maps: %s",
                             path, strerror(broken)));
        }
    } else if (!is_folder) {
        visit_file(search, path);
    } else if (name[0] != '.') {
        string_array *queue = is_link ? &search->links : &search->folders;
        (void)ARRAY_PUSH_IN(search->arena, queue, path);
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
    size_t first = search->found->maps.count;
    size_t scenes = search->found->scenes;
    search->model.origin = SOURCE_REFERRED;
    search->has_left_out = false;
    search->root_length = strcmp(root, ".") == 0 ? 0 : strlen(root) + !text_ends_with(root, "/");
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
    if (search->found->maps.count == first) {
        add_godot_scenes(search);
        for (size_t i = 0; i < search->scenes.count; i++) {
            add_map(search, search->scenes.items[i], NULL);
            search->found->scenes--;
        }
    } else {
        for (size_t i = 0; i < search->godot_files.count; i++) {
            search->found->scenes += map_format_of_name(search->godot_files.items[i]) != NULL;
        }
    }
    search->found->folders++;
    search->found->bare_folders += search->found->maps.count == first;
    if (search->found->maps.count > first) {
        qsort(search->found->maps.items + first, search->found->maps.count - first,
              sizeof(struct map_operand), compare_paths);
    } else if (file_filter_includes(search->filter)) {
        add_map(search, root, "no map found; no file in it is included");
    } else if (search->has_left_out) {
        add_map(search, root, "no map found but for what is excluded");
    } else if (search->converters->typed) {
        add_map(search, root,
                "no map found; under --jq a search takes .json, or what --include names");
    } else if (search->converters->stored.count) {
        add_map(search, root,
                "no map found; no file in it matches the \"files\" of \"convert\", which are paths "
                "from the rules file");
    } else if (search->has_addons) {
        add_map(search, root,
                "no map found but for Godot scenes in addons/; name their folder to take them");
    } else if (search->found->scenes > scenes) {
        add_map(search, root, NO_MAP "; --include takes its other files of shapes");
    } else {
        add_map(search, root, NO_MAP "; for JSON of your own, give a filter with --jq");
    }
}

/* A world that cannot be listed is no error here: loading it will say why. */
static void claim_maps_of_worlds(struct hash_table *claimed, struct arena *arena,
                                 map_operand_array maps)
{
    for (struct map_operand *map = maps.items; map && map < maps.items + maps.count; map++) {
        string_array members = {0};
        struct collide_error cause;
        if (map->error || map->selector || !has_members(map->path)) {
            continue;
        }
        if (!map_format_of_name(map->path)->list_members(map->path, arena, &members, &cause)) {
            arena->failed = arena->failed || cause.status == COLLIDE_NO_MEMORY;
            continue;
        }
        if (members.count) {
            map->format =
                map_format_of_name(map->path); /* or it would hide the maps that it claims */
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

static bool is_folder_path(const char *path)
{
    struct stat info;
    return strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool operand_is_folder(const char *text)
{
    char path[PATH_MAX];
    operand_copy_path(text, path);
    return is_folder_path(path);
}

bool discover_maps(string_array operands, const struct operand_context *context,
                   struct arena *arena, struct unmatched *unmatched, struct discovery *out,
                   struct collide_error *err)
{
    for (size_t i = 0; i < operands.count; i++) {
        struct folder_search search = {
            .arena = arena,
            .found = out,
            .filter = &context->filter,
            .context = context,
            .converters = conversions_converters(context->conversions),
        };
        if (!operand_parse(arena, operands.items[i], context, unmatched, &search.model, err)) {
            return false;
        }
        const char *path = search.model.path;
        if (is_folder_path(path)) {
            search_folder(&search, path);
        } else {
            add_map(&search, path, NULL);
        }
    }
    if (!arena->failed && out->maps.count > 1) {
        drop_repeats(arena, &out->maps);
    }
    for (size_t i = 0; i < out->maps.count; i++) {
        if (!conversions_expect(context->conversions, out->maps.items[i].path)) {
            return error_memory(err);
        }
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
            /* Nobody named it, so to wait on a FIFO or a terminal would look like a hang. */
            struct source source;
            bool regular = source_open(&source, *out, SOURCE_REFERRED, NULL, err);
            source_close(&source);
            return regular;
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
