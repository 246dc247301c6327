#include "report/repository_path.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct spellings {
    const char *plain, *relative;
};

/* Drops empty, "." and "NAME/.." steps, without asking the file system. */
static char *tidy_path(struct arena *arena, const char *path)
{
    char *tidy = arena_strdup(arena, path);
    if (!tidy) {
        return NULL;
    }
    char *start = tidy + (*path == '/');
    char *end = start;
    size_t names = 0; /* the steps kept so far that a ".." can take back */
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && names > 0) {
            do {
                end--;
            } while (end > start && *end != '/');
            names--;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memcpy(end, path, length);
            end += length;
            names += !up;
        }
    }
    *end = '\0';
    return tidy;
}

static bool resolve(const char *path, char real[PATH_MAX], struct arena *arena)
{
    if (realpath(path, real)) {
        return true;
    }
    arena->failed = arena->failed || errno == ENOMEM;
    return false;
}

/* The rest of a real path that lies in the working folder, or NULL. */
static const char *within_working_folder(const char *real, struct arena *arena)
{
    char folder[PATH_MAX];
    if (!resolve(".", folder, arena) || !text_starts_with(real, folder)) {
        return NULL;
    }
    size_t length = folder[1] ? strlen(folder) : 0;
    return real[length] == '/' ? real + length + 1 : NULL;
}

static struct spellings spell(const char *file, struct arena *arena)
{
    char real[PATH_MAX];
    bool exists = resolve(file, real, arena);
    const char *inside = exists ? within_working_folder(real, arena) : NULL;
    const char *plain = inside ? inside : file;
    if (exists && *file == '/') {
        plain = real;
    }
    return (struct spellings){tidy_path(arena, plain), tidy_path(arena, inside ? inside : plain)};
}

static struct spellings spellings_of(struct repository_paths *paths, const char *file)
{
    void **slot = hash_table_slot(&paths->known, &paths->arena, file, strlen(file));
    if (slot && !*slot) {
        struct spellings spellings = spell(file, &paths->arena);
        *slot = arena_copy(&paths->arena, &spellings, sizeof spellings);
    }
    if (!slot || paths->arena.failed) {
        return (struct spellings){"", ""};
    }
    return *(const struct spellings *)*slot;
}

const char *repository_path(struct repository_paths *paths, const char *file)
{
    return spellings_of(paths, file).plain;
}

const char *repository_relative_path(struct repository_paths *paths, const char *file)
{
    return spellings_of(paths, file).relative;
}
