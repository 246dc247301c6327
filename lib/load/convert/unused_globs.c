#include "load/convert/unused_globs.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"

/* The folder's path ends in a slash. As in a search, hidden folders are passed over. Links are not
 * followed, so the length of a path bounds the depth. */
static bool folder_has_match(const struct converters *converters, const char *glob,
                             const char *folder, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    string_array names;
    (void)folder_list(scratch, folder, NULL, &names);
    bool found = false;
    for (size_t i = 0; !found && i < names.count; i++) {
        const char *path = arena_printf(scratch, "%s%s", folder, names.items[i]);
        struct stat info;
        if (!path || lstat(path, &info) != 0) {
            continue;
        }
        if (!S_ISDIR(info.st_mode)) {
            found = converters_match(converters, glob, path, scratch);
        } else if (names.items[i][0] != '.') {
            const char *inner = arena_printf(scratch, "%s/", path);
            found = inner && folder_has_match(converters, glob, inner, scratch);
        }
    }
    arena_rewind(scratch, mark);
    return found;
}

static bool is_used(const struct converters *converters, const char *glob, map_operand_array maps,
                    struct arena *arena)
{
    for (size_t i = 0; i < maps.count; i++) {
        if (!maps.items[i].error && converters_match(converters, glob, maps.items[i].path, arena)) {
            return true;
        }
    }
    /* All matches lie in the folder that the glob names before its first wildcard. */
    int length = (int)strcspn(glob, "*?[\\");
    while (length > 0 && glob[length - 1] != '/') {
        length--;
    }
    const char *folder = arena_printf(arena, "%s%.*s", converters->folder, length, glob);
    return folder && folder_has_match(converters, glob, folder, arena);
}

void unused_globs_warn(const struct converters *converters, struct discovery *found,
                       struct arena *arena)
{
    for (size_t i = 0; !converters->typed && i < converters->stored.count; i++) {
        const struct converter *converter = &converters->stored.items[i];
        for (size_t k = 0; k < converter->files.count; k++) {
            const char *glob = converter->files.items[k];
            if (is_used(converters, glob, found->maps, arena)) {
                continue;
            }
            const char *warning = arena_printf(arena,
                                               "%s: warning: '%s' in \"convert\" matches no file; "
                                               "it is a path from the rules file",
                                               converter->location, glob);
            (void)(warning && ARRAY_PUSH_IN(arena, &found->unread, warning));
        }
    }
}
