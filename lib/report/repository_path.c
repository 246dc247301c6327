#include "report/repository_path.h"

#include <string.h>

char *repository_path(struct arena *arena, const char *path)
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
