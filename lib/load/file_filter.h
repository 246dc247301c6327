/* The globs of --include and --exclude, and of a rules file, that choose the files of a search. */
#pragma once

#include "base/array.h"

struct file_globs {
    string_array include, exclude;
};

/* A zeroed filter has no globs. */
struct file_filter {
    struct file_globs typed;  /* for a path as it is printed, or from the folder that is searched */
    struct file_globs stored; /* for a path from `folder` */
    const char *folder;       /* of the rules file, as path_real_folder() gives it */
};

enum file_choice {
    FILE_AS_USUAL, /* no glob decides */
    FILE_INCLUDED,
    FILE_LEFT_OUT,
};

static inline bool file_filter_includes(const struct file_filter *filter)
{
    return filter->typed.include.count > 0 || filter->stored.include.count > 0;
}

/* Does any glob match the path, which may be NULL? A leading "./" counts in neither. */
bool globs_match(string_array globs, const char *path);

/* `inner` is the end of the path that lies within the searched folder. A folder is never included,
 * and is left out only by an exclusion. The scratch's `failed` is set when memory runs out. */
enum file_choice file_filter_choose(const struct file_filter *filter, const char *path,
                                    const char *inner, bool is_folder, struct arena *scratch);
