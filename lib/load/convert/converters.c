#include "load/convert/converters.h"

#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "load/file_content.h"
#include "load/file_filter.h"

static const char *from_rules(const struct converters *converters, const char *path,
                              struct arena *scratch)
{
    struct collide_error ignored; /* the attempt to read the file will say it */
    return strcmp(path, "-") == 0 ? NULL : path_from(scratch, converters->folder, path, &ignored);
}

/* The rest of a path that a search of the folder has found, or NULL if it lies elsewhere. */
static const char *path_within(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (text_starts_with(path, folder) && (path[length] == '/' || text_ends_with(folder, "/"))) {
        return path + length + (path[length] == '/');
    }
    return strcmp(folder, ".") == 0 && path[0] != '/' ? path : NULL;
}

/* Where a file of one version would be in the other, from the rules file; or NULL. */
static const char *counterpart(const struct converters *converters, size_t version,
                               const char *path, struct arena *scratch)
{
    const char *own = converters->versions[version];
    const char *other = converters->versions[1 - version];
    if (!own || strcmp(own, path) == 0) {
        return own ? from_rules(converters, other, scratch) : NULL;
    }
    const char *rest = path_within(own, path);
    const char *inside = rest ? arena_printf(scratch, "%s/", other) : NULL;
    const char *folder = inside ? from_rules(converters, inside, scratch) : NULL;
    return folder ? arena_printf(scratch, "%s%s", folder, rest) : NULL;
}

/* Lists the paths from the rules file by which a glob may know the file, the real one first. The
 * others keep a linked folder's own name, as that is what its user sees and writes. */
static string_array list_names(const struct converters *converters, const char *path,
                               struct arena *scratch)
{
    string_array names = {0};
    (void)ARRAY_PUSH_IN(scratch, &names, from_rules(converters, path, scratch));
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_strndup(scratch, path, (size_t)(slash - path));
        struct stat info;
        bool is_link = folder && lstat(folder, &info) == 0 && S_ISLNK(info.st_mode);
        const char *link = is_link ? from_rules(converters, folder, scratch) : NULL;
        if (link) {
            (void)ARRAY_PUSH_IN(scratch, &names, arena_printf(scratch, "%s%s", link, slash));
        }
    }
    for (size_t version = 0; version < COUNT_OF(converters->versions); version++) {
        (void)ARRAY_PUSH_IN(scratch, &names, counterpart(converters, version, path, scratch));
    }
    return names;
}

static const struct jq_filter *find_stored(const struct converters *converters, const char *path,
                                           struct arena *scratch)
{
    if (converters->stored.count == 0) {
        return NULL;
    }
    struct arena_mark mark = arena_mark(scratch);
    string_array names = list_names(converters, path, scratch);
    const struct jq_filter *found = NULL;
    for (size_t k = 0; k < names.count; k++) {
        for (size_t i = 0; !found && i < converters->stored.count; i++) {
            const struct converter *converter = &converters->stored.items[i];
            found = globs_match(converter->files, names.items[k]) ? &converter->filter : NULL;
        }
    }
    arena_rewind(scratch, mark);
    return found;
}

bool converters_choose(const struct converters *converters, const struct source *source,
                       enum load_purpose purpose, const struct jq_filter **out,
                       struct collide_error *err)
{
    bool is_stdin = strcmp(source->name, "stdin") == 0;
    const char *path = is_stdin ? "-" : source->name;
    *out = converters->typed;
    if (*out && purpose != LOAD_OPERAND) {
        bool can_look = source->regular && !is_stdin; /* a pipe can be read only once */
        enum file_content content = can_look ? file_content_of_any(path) : CONTENT_SCENE;
        if (content == CONTENT_NO_MEMORY) {
            return error_memory(err);
        }
        bool is_known = content == CONTENT_MAP || content == CONTENT_SCENE ||
                        (content == CONTENT_SHAPES && purpose == LOAD_SHAPE);
        *out = is_known ? NULL : *out;
    }
    if (*out) {
        return true;
    }
    struct arena scratch = {0};
    *out = find_stored(converters, path, &scratch);
    return arena_finish(&scratch, err);
}

static bool filter_reads(const struct jq_filter *filter, const char *path)
{
    bool reads = path_same_file(filter->path, path);
    for (size_t i = 0; !reads && i < filter->variables.count; i++) {
        reads = path_same_file(filter->variables.items[i].path, path);
    }
    return reads;
}

bool converters_claim(const struct converters *converters, const char *path, struct arena *scratch)
{
    if (converters->typed) {
        return path_has_extension(path, "json");
    }
    const struct jq_filter *filter = find_stored(converters, path, scratch);
    return filter && !filter_reads(filter, path);
}

bool converters_match(const struct converters *converters, const char *glob, const char *path,
                      struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    string_array names = list_names(converters, path, scratch);
    bool matches = false;
    for (size_t i = 0; !matches && i < names.count; i++) {
        matches = globs_match((string_array){&glob, 1, 1}, names.items[i]);
    }
    arena_rewind(scratch, mark);
    return matches;
}
