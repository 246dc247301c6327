#include "base/path.h"

#include <string.h>

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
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
