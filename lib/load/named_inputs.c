#include "load/named_inputs.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "load/discover.h"

/* Is the file, given by its real path, one that an operand names, or within such a folder? */
static bool operands_cover(string_array operands, const char *file, bool counts_folders)
{
    for (size_t i = 0; i < operands.count; i++) {
        char named[PATH_MAX];
        char real[PATH_MAX];
        operand_copy_path(operands.items[i], named);
        if (!realpath(named, real) || !text_starts_with(file, real)) {
            continue;
        }
        char next = file[strlen(real)];
        if (next == '\0' || (next == '/' && counts_folders)) {
            return true;
        }
    }
    return false;
}

bool may_be_input(const struct named_inputs *inputs, const char *path)
{
    char real[PATH_MAX];
    struct stat info;
    if (!realpath(path, real) || stat(real, &info) != 0 || info.st_size == 0) {
        return false;
    }
    if (looks_like_map(path) || path_has_extension(path, "jq") ||
        text_equal(path_base(real), RULES_FILE)) {
        return true;
    }
    for (size_t i = 0; i < inputs->settings.count; i++) {
        if (inputs->settings.list[i] && path_same_file(inputs->settings.list[i], path)) {
            return true;
        }
    }
    bool is_here = path_same_file(path_base(real), real);
    return operands_cover(inputs->maps, real, !is_here) ||
           operands_cover(inputs->against, real, false);
}
