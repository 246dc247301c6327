/* Finds and reads the files that a map names. */
#include "base/git_hints.h"
#include "base/path.h"
#include "base/text.h"
#include "load/import.h"

/* Why the reference cannot name a file here, or NULL. */
static const char *path_fault(const char *reference)
{
    size_t scheme = 0;
    while (is_letter(reference[scheme])) {
        scheme++;
    }
    const char *rest = reference + scheme;
    if (scheme == 1 && (text_starts_with(rest, ":/") || text_starts_with(rest, ":\\"))) {
        return "is on a Windows drive; make the path relative";
    }
    return scheme && text_starts_with(rest, "://") ? "is a URL, which is never fetched" : NULL;
}

const char *import_path(struct arena *arena, const struct json *doc, const cJSON *object,
                        const char *key, struct collide_error *err)
{
    const cJSON *node = json_get(object, key);
    const char *reference = "";
    if (!json_require(doc, object, key, err) || !json_read_string(doc, node, &reference, err)) {
        return NULL;
    }
    const char *fault = *reference ? path_fault(reference) : "names no file";
    const char *path = fault ? NULL : path_beside(arena, doc->name, reference);
    if (fault) {
        error_set(err, "'%.200s' %s", reference, fault);
    } else if (!path) {
        error_memory(err);
    }
    if (!path) {
        json_locate(doc, node, err);
    }
    return path;
}

bool import_file(struct import *import, const char *path, struct text *out,
                 struct collide_error *err)
{
    if (!source_read(path, SOURCE_REFERRED, import->guard, out, err)) {
        return false;
    }
    if (!import_spend(import, out->length, err)) {
        free(out->bytes);
        return error_at(err, path, 0);
    }
    return true;
}

bool import_parse_json(struct json *doc, struct arena *arena, const char *path, struct text text,
                       const char *what, struct collide_error *err)
{
    char first = *skip_spaces(text.bytes);
    if (first == '{' || first == '/') { /* the parser names a comment as one */
        return json_parse_level(doc, arena, path, text.bytes, text.length, err);
    }
    return !git_find_conflict_marker(path, text.bytes, 1, err) &&
           error_set(err, "%s:1: is %snot %s", path, first ? "" : "empty, ", what);
}
