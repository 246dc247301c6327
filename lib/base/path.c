#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/strbuf.h"
#include "base/text.h"

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_without_dot(const char *path)
{
    while (text_starts_with(path, "./")) {
        path += 2;
    }
    return path;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path_base(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

char *path_folder(struct arena *arena, const char *path)
{
    size_t length = (size_t)(path_base(path) - path);
    if (length == 0) {
        return arena_strdup(arena, ".");
    }
    return arena_strndup(arena, path, length > 1 ? length - 1 : length);
}

char *path_beside(struct arena *arena, const char *file, const char *reference)
{
    bool absolute = reference[0] == '/' || reference[0] == '\\';
    int kept = absolute ? 0 : (int)(path_base(file) - file);
    char *path = arena_printf(arena, "%.*s%s", kept, file, reference);
    for (char *at = path ? path + kept : NULL; at && (at = strchr(at, '\\')); at++) {
        *at = '/';
    }
    return path;
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

int folder_list(struct arena *arena, const char *folder, bool (*wanted)(const char *name),
                string_array *out)
{
    *out = (string_array){0};
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    const struct dirent *entry;
    while (!arena->failed && (errno = 0, entry = readdir(listing))) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && (!wanted || wanted(name))) {
            (void)ARRAY_PUSH_IN(arena, out, arena_strdup(arena, name));
        }
    }
    int fault = arena->failed ? ENOMEM : errno;
    closedir(listing);
    out->count = fault ? 0 : out->count;
    ARRAY_SORT(out, compare_strings);
    return fault;
}

const char *path_real_folder(struct arena *arena, const char *path, struct collide_error *err)
{
    char real[PATH_MAX];
    const char *folder = path_folder(arena, path);
    if (folder && !realpath(folder, real)) {
        error_system(err, path, errno);
        return NULL;
    }
    folder = folder ? arena_printf(arena, "%s%s", real, real[1] ? "/" : "") : NULL;
    if (!folder) {
        error_memory(err);
    }
    return folder;
}

/* The end of the path that lies below the deepest of its folders that exists. */
static const char *part_below_existing(struct arena *arena, const char *path)
{
    const char *rest = path_base(path);
    while (rest > path) {
        const char *folder = arena_strndup(arena, path, (size_t)(rest - path));
        if (!folder || access(folder, F_OK) == 0 || errno != ENOENT) {
            break;
        }
        do {
            rest--;
        } while (rest > path && rest[-1] != '/');
    }
    return rest;
}

const char *path_from(struct arena *arena, const char *folder, const char *path,
                      struct collide_error *err)
{
    const char *rest = part_below_existing(arena, path);
    const char *existing = arena_strndup(arena, path, (size_t)(rest - path));
    if (!existing) {
        error_memory(err);
        return NULL;
    }
    const char *to = path_real_folder(arena, existing, err);
    if (!to) {
        return NULL;
    }
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == to[i]; i++) {
        shared = folder[i] == '/' ? i + 1 : shared;
    }
    struct strbuf relative = {.arena = arena};
    for (const char *slash = folder + shared; (slash = strchr(slash, '/')); slash++) {
        STRBUF_ADD(&relative, "../");
    }
    STRBUF_ADD(&relative, to + shared, rest);
    if (arena->failed) {
        error_memory(err);
        return NULL;
    }
    return strbuf_text(&relative);
}
