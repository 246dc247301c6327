#include "load/godot/project.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"

#define RES_SCHEME "res://"

/* The folder above one that is "" or ends in a slash, as briefly as it can be written. */
static const char *parent_of(struct arena *arena, const char *folder)
{
    char *bare = arena_strndup(arena, folder, strlen(folder) - (*folder != '\0'));
    if (!bare) {
        return NULL;
    }
    const char *name = path_base(bare);
    struct stat info;
    if (strspn(name, ".") == strlen(name) || lstat(bare, &info) != 0 || S_ISLNK(info.st_mode)) {
        return arena_printf(arena, "%s../", folder);
    }
    return arena_strndup(arena, bare, (size_t)(name - bare));
}

/* Gives the nearest folder with a project, or NULL. */
static const char *find_root(struct arena *arena, const char *folder, size_t *depth)
{
    for (*depth = 0; folder; ++*depth) {
        const char *file = arena_printf(arena, "%s" GODOT_PROJECT_FILE, folder);
        const char *parent = parent_of(arena, folder);
        struct stat info;
        if (!file || !parent) {
            return NULL;
        }
        if (stat(file, &info) == 0) {
            return folder;
        }
        const char *above = *parent ? parent : ".";
        bool is_top = stat(above, &info) != 0 || path_same_file(*folder ? folder : ".", above);
        folder = is_top ? NULL : parent;
    }
    return NULL;
}

bool project_open(struct godot_project *project, const char *file, struct project_path *out,
                  struct collide_error *err)
{
    struct arena *arena = project->arena;
    const char *folder = arena_strndup(arena, file, (size_t)(path_base(file) - file));
    out->path = file;
    project->root = find_root(arena, folder, &out->depth);
    if (!project->root) {
        size_t ignored;
        project->root = find_root(arena, "", &ignored);
    }
    return !arena->failed || error_memory(err);
}

/* Follows a path from a folder of that depth. Gives false if it climbs above the project. */
static bool follow_path(const char *path, size_t *depth)
{
    for (size_t length; path[length = strcspn(path, "/\\")]; path += length + 1) {
        if (length == 2 && text_starts_with(path, "..")) {
            if (*depth == 0) {
                return false;
            }
            --*depth;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            ++*depth;
        }
    }
    return true;
}

bool project_resolve(const struct godot_project *project, struct project_path from,
                     const char *reference, struct project_path *out, struct collide_error *err)
{
    const char *rest = reference;
    if (text_starts_with(reference, RES_SCHEME)) {
        if (!project->root) {
            return error_set(
                err,
                "'%.200s' cannot be found, as no folder above the scene has a " GODOT_PROJECT_FILE,
                reference);
        }
        rest += strlen(RES_SCHEME);
        rest += strspn(rest, "/\\");
        from = (struct project_path){project->root, 0};
    }
    out->depth = from.depth;
    if (strspn(rest, "/\\") || strchr(rest, ':') || !follow_path(rest, &out->depth)) {
        return error_set(err, "'%.200s' leaves the project", reference);
    }
    out->path = path_beside(project->arena, from.path, rest);
    return out->path || error_memory(err);
}

struct uid_search {
    struct hash_table *uids; /* paths from the project's folder */
    struct arena *arena;
    struct arena scratch;
    size_t root_length;
};

/* A file that cannot be read has no uid. The first file that has one keeps it. */
static void note_uid(struct uid_search *search, const char *path)
{
    static const char key[] = " uid=\"";
    struct source source;
    struct text head;
    struct collide_error fault = {0};
    if (source_open(&source, path, SOURCE_REFERRED, NULL, &fault) &&
        source_peek(&source, 1, &head, &fault)) {
        const char *found = strstr(head.bytes, key);
        if (found && found < head.bytes + strcspn(head.bytes, "]")) {
            const char *uid = found + strlen(key);
            void **place = hash_table_slot(search->uids, search->arena, uid, strcspn(uid, "\"\n"));
            if (place && !*place) {
                *place = arena_strdup(search->arena, path + search->root_length);
            }
        }
    }
    source_close(&source);
    search->scratch.failed |= fault.status == COLLIDE_NO_MEMORY;
}

/* Like the editor, it passes over hidden folders and those with a .gdignore. */
static void search_uids(struct uid_search *search, const char *root)
{
    struct arena *scratch = &search->scratch;
    string_array folders = {0};
    (void)ARRAY_PUSH_IN(scratch, &folders, root);
    for (size_t f = 0; f < folders.count && !scratch->failed; f++) {
        string_array names;
        scratch->failed |= folder_list(scratch, folders.items[f], NULL, &names) == ENOMEM;
        if (text_find(".gdignore", names.items, names.count) >= 0) {
            continue;
        }
        for (size_t i = 0; i < names.count; i++) {
            const char *path = arena_printf(scratch, "%s/%s", folders.items[f], names.items[i]);
            struct stat info;
            if (!path || names.items[i][0] == '.') {
                continue;
            }
            if (path_has_extension(path, "tscn") || path_has_extension(path, "tres")) {
                note_uid(search, path);
            } else if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode)) {
                (void)ARRAY_PUSH_IN(scratch, &folders, path);
            }
        }
    }
}

static const void *make_uids(const struct cache_request *request, struct arena *arena,
                             size_t *bytes, struct collide_error *err)
{
    struct uid_search search = {.uids = ARENA_NEW(arena, struct hash_table, 1),
                                .arena = arena,
                                .root_length = strlen(request->path) + 1};
    if (search.uids) {
        search_uids(&search, request->path);
    }
    search.scratch.failed |= arena->failed;
    *bytes = arena_bytes(arena);
    return arena_finish(&search.scratch, err) ? search.uids : NULL;
}

static bool list_uids(struct godot_project *project, struct collide_error *err)
{
    struct cache_request request = {.path = *project->root ? project->root : ".",
                                    .make = make_uids};
    const void *uids;
    size_t bytes;
    if (!file_cache_get(project->cache, &request, &uids, err)) {
        return false;
    }
    project->uids = uids ? uids : make_uids(&request, project->arena, &bytes, err);
    return project->uids != NULL;
}

bool project_find_uid(struct godot_project *project, const char *uid, struct project_path *out,
                      struct collide_error *err)
{
    *out = (struct project_path){0};
    if (!project->root) {
        return true;
    }
    if (!project->uids && !list_uids(project, err)) {
        return false;
    }
    const char *path = hash_table_get(project->uids, uid, strlen(uid));
    return !path ||
           project_resolve(project, (struct project_path){project->root, 0}, path, out, err);
}

static const void *make_document(const struct cache_request *request, struct arena *arena,
                                 size_t *bytes, struct collide_error *err)
{
    struct text text;
    if (!source_read(request->path, SOURCE_REFERRED, request->guard, &text, err)) {
        return NULL;
    }
    const struct godot_document *document =
        godot_parse(request->path, text.bytes, request->variant, arena, err);
    free(text.bytes);
    *bytes = document ? document->bytes : 0;
    return document;
}

const struct godot_document *project_parse(const struct godot_project *project, const char *path,
                                           const char *text, bool is_project,
                                           struct collide_error *err)
{
    struct cache_request request = {path, project->guard, make_document, is_project};
    const void *shared = NULL;
    struct stat info;
    bool is_regular = !text_equal(path, "stdin") && stat(path, &info) == 0 && S_ISREG(info.st_mode);
    if (is_regular && !file_cache_get(project->cache, &request, &shared, err)) {
        return NULL;
    }
    if (shared) {
        return shared;
    }
    size_t bytes;
    return text ? godot_parse(path, text, is_project, project->arena, err)
                : make_document(&request, project->arena, &bytes, err);
}
