#include "load/convert/converters.h"

#include "base/path.h"
#include "base/text.h"
#include "load/file_content.h"
#include "load/file_filter.h"

static const struct jq_filter *find_stored(const struct converters *converters, const char *path,
                                           struct arena *scratch)
{
    struct arena_mark mark = arena_mark(scratch);
    struct collide_error ignored; /* the attempt to read the file will say it */
    const char *relative =
        converters->stored.count ? path_from(scratch, converters->folder, path, &ignored) : NULL;
    const struct jq_filter *found = NULL;
    for (size_t i = 0; relative && !found && i < converters->stored.count; i++) {
        if (globs_match(converters->stored.items[i].files, relative)) {
            found = &converters->stored.items[i].filter;
        }
    }
    arena_rewind(scratch, mark);
    return found;
}

bool converters_choose(const struct converters *converters, const char *path,
                       enum load_purpose purpose, const struct jq_filter **out,
                       struct collide_error *err)
{
    *out = converters->typed;
    if (*out && purpose != LOAD_OPERAND) {
        enum file_content content = path ? file_content_of_any(path) : CONTENT_SCENE;
        if (content == CONTENT_NO_MEMORY) {
            return error_memory(err);
        }
        bool is_known = content == CONTENT_MAP || content == CONTENT_SCENE ||
                        (content == CONTENT_SHAPES && purpose == LOAD_SHAPE);
        *out = is_known ? NULL : *out;
    }
    if (*out || !path) {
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
