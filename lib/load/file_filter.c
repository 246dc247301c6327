#include "load/file_filter.h"

#include "base/glob.h"
#include "base/path.h"
#include "base/text.h"

bool globs_match(string_array globs, const char *path)
{
    for (size_t i = 0; path && i < globs.count; i++) {
        if (glob_matches(path_without_dot(globs.items[i]), path_without_dot(path))) {
            return true;
        }
    }
    return false;
}

/* A folder is known with a slash at its end, and without. */
static bool any_matches(string_array globs, const char *path, bool is_folder, struct arena *scratch)
{
    const char *slashed = path && is_folder ? arena_printf(scratch, "%s/", path) : NULL;
    return globs_match(globs, path) || globs_match(globs, slashed);
}

enum file_choice file_filter_choose(const struct file_filter *filter, const char *path,
                                    const char *inner, bool is_folder, struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    const struct file_globs *typed = &filter->typed;
    const struct file_globs *stored = &filter->stored;
    struct collide_error ignored; /* the attempt to read the file will say it */
    bool has_stored = stored->include.count > 0 || stored->exclude.count > 0;
    const char *relative = has_stored ? path_from(scratch, filter->folder, path, &ignored) : NULL;

    enum file_choice choice = FILE_LEFT_OUT;
    if (any_matches(typed->exclude, path, is_folder, scratch) ||
        any_matches(typed->exclude, inner, is_folder, scratch) ||
        any_matches(stored->exclude, relative, is_folder, scratch)) {
        choice = FILE_LEFT_OUT;
    } else if (is_folder || !file_filter_includes(filter)) {
        choice = FILE_AS_USUAL;
    } else if (typed->include.count == 0) {
        choice =
            any_matches(stored->include, relative, false, scratch) ? FILE_INCLUDED : FILE_LEFT_OUT;
    } else if (any_matches(typed->include, path, false, scratch) ||
               any_matches(typed->include, inner, false, scratch)) {
        choice = FILE_INCLUDED;
    }
    arena_rewind(scratch, mark);
    return choice;
}
