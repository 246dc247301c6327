#include "base/git_hints.h"

#include <string.h>

#include "base/array.h"
#include "base/text.h"

bool git_find_lfs_pointer(const char *name, const char *head, size_t length,
                          struct collide_error *err)
{
    static const char start[] = "version https://git-lfs";
    if (length < strlen(start) || memcmp(head, start, strlen(start)) != 0) {
        return false;
    }
    error_set(err, "%s:1: is a Git LFS pointer, not the file itself; run `git lfs pull`", name);
    return true;
}

bool git_find_conflict_marker(const char *name, const char *text, size_t first_line,
                              struct collide_error *err)
{
    static const char *const markers[] = {"<<<<<<<", "=======", ">>>>>>>", "|||||||"};
    for (size_t line = first_line; text; line++) {
        for (size_t i = 0; i < COUNT_OF(markers); i++) {
            if (text_starts_with(text, markers[i])) {
                error_set(err, "a merge-conflict marker (%s); resolve the conflict", markers[i]);
                error_at(err, name, line);
                return true;
            }
        }
        text = strchr(text, '\n');
        text = text ? text + 1 : NULL;
    }
    return false;
}
