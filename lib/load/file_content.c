#include "load/file_content.h"

#include <string.h>

#include "base/git_hints.h"
#include "base/path.h"
#include "base/text.h"
#include "format/json_scan.h"
#include "format/shape_read.h"
#include "load/format.h"

/* Every Tiled map and LDtk project has one of these near its start. */
static bool has_key_of_map(const char *text)
{
    return strstr(text, "\"layers\"") || strstr(text, "\"defs\"") ||
           strstr(text, "\"tilewidth\"") || strstr(text, "\"jsonVersion\"") ||
           strstr(text, "\"compressionlevel\"");
}

/* Engines take comments and trailing commas, so a game is full of such files. One that is whole,
 * and has no key under which geometry would be, is neither a map nor a scene. */
static bool is_loose_json_of_another_kind(const char *path, struct text text)
{
    const char *end = skip_spaces_back(text.bytes, text.bytes + text.length);
    bool is_whole =
        end > text.bytes && strchr("]}", end[-1]) && json_open_brackets(text.bytes, end) == 0;
    struct collide_error ignored;
    return is_whole && !git_find_conflict_marker(path, text.bytes, 1, &ignored) &&
           !strstr(text.bytes, "\"shapes\"") && !strstr(text.bytes, "\"features\"") &&
           !strstr(text.bytes, "\"coordinates\"");
}

static enum file_content content_of_broken(const char *path, struct text text)
{
    if (has_key_of_map(text.bytes)) {
        return CONTENT_MAP;
    }
    return is_loose_json_of_another_kind(path, text) ? CONTENT_OTHER : CONTENT_UNKNOWN;
}

/* The first shape speaks for the file. */
static enum file_content content_of_document(const struct json *doc)
{
    if (is_geojson(doc->root)) {
        return cJSON_IsString(json_get(doc->root, "type")) ? CONTENT_SCENE : CONTENT_OTHER;
    }
    const cJSON *shapes = json_get(doc->root, "shapes");
    const cJSON *list = shapes ? shapes : doc->root;
    const cJSON *first = cJSON_IsArray(list) ? list->child : list;
    if (shapes && json_get(first, "select")) {
        return CONTENT_OTHER; /* those of a rules file */
    }
    struct shape_reader reader = {.arena = doc->arena};
    struct collide_error why;
    bool is_shape = first && json_shape(&reader, doc, first, &why);
    if (first && !is_shape && why.status == COLLIDE_NO_MEMORY) {
        doc->arena->failed = true;
    }
    shape_reader_free(&reader);
    if (!is_shape) {
        return CONTENT_OTHER;
    }
    return shapes ? CONTENT_SCENE : CONTENT_SHAPES;
}

/* Of JSON Lines, only the first is looked at. */
static bool parse(struct json *doc, struct arena *tree, const char *path, struct text text,
                  struct collide_error *err)
{
    if (json_parse_level(doc, tree, path, text.bytes, text.length, err)) {
        return true;
    }
    char *newline = strchr(skip_spaces(text.bytes), '\n');
    if (err->status == COLLIDE_NO_MEMORY || !newline || has_key_of_map(text.bytes)) {
        return false;
    }
    struct collide_error ignored;
    *newline = '\0';
    if (json_parse(doc, tree, path, 1, text.bytes, (size_t)(newline - text.bytes), &ignored)) {
        return true;
    }
    *newline = '\n';
    return false;
}

static enum file_content content_of_json(const char *path, struct collide_error *warning)
{
    struct text text;
    if (!source_read(path, SOURCE_REFERRED, NULL, &text, warning)) {
        /* To load it reports any other fault. */
        return warning->status == COLLIDE_NO_MEMORY ? CONTENT_NO_MEMORY : CONTENT_MAP;
    }
    struct arena tree = {0};
    struct json doc;
    enum file_content content;
    bool lacks_memory = false;
    if (!parse(&doc, &tree, path, text, warning)) {
        lacks_memory = warning->status == COLLIDE_NO_MEMORY;
        content = content_of_broken(path, text);
        error_within(warning, "warning: a file is not read, and may have been a map");
    } else if (map_format_of_json(doc.root)) {
        content = map_format_of_json(doc.root)->searched_as_json ? CONTENT_MAP : CONTENT_OTHER;
    } else {
        content = content_of_document(&doc);
    }
    content = lacks_memory || tree.failed ? CONTENT_NO_MEMORY : content;
    arena_free(&tree);
    free(text.bytes);
    return content;
}

/* Tiled also saves maps as .xml. */
static enum file_content content_of_xml(const char *path, struct collide_error *warning)
{
    struct source source;
    struct text head;
    bool ok = source_open(&source, path, SOURCE_REFERRED, NULL, warning) &&
              source_peek(&source, 4, &head, warning);
    bool is_map = ok && strstr(head.bytes, "<map ") && strstr(head.bytes, " tilewidth=");
    source_close(&source);
    if (!ok && warning->status == COLLIDE_NO_MEMORY) {
        return CONTENT_NO_MEMORY;
    }
    error_set(
        warning,
        "%s: warning: seems to be a Tiled map, but a search takes no .xml; name it to check it",
        path);
    return is_map ? CONTENT_UNKNOWN : CONTENT_OTHER;
}

enum file_content file_content_of(const char *path, struct collide_error *warning)
{
    static const char *const of_scenes[] = {"geojson", "geojsons", "geojsonl"};
    for (size_t i = 0; i < COUNT_OF(of_scenes); i++) {
        if (path_has_extension(path, of_scenes[i])) {
            return CONTENT_SCENE;
        }
    }
    if (path_has_extension(path, "wkt")) {
        return CONTENT_SHAPES;
    }
    if (path_has_extension(path, "json")) {
        return content_of_json(path, warning);
    }
    return path_has_extension(path, "xml") ? content_of_xml(path, warning) : CONTENT_OTHER;
}

enum file_content file_content_of_any(const char *path)
{
    if (map_format_of_name(path)) {
        return CONTENT_MAP;
    }
    struct collide_error why;
    struct source source;
    struct text head;
    bool is_read = source_open(&source, path, SOURCE_REFERRED, NULL, &why) &&
                   source_peek(&source, 1, &head, &why);
    bool is_json = is_read && strspn(skip_spaces(head.bytes), "{[") > 0;
    source_close(&source);
    if (!is_read && why.status == COLLIDE_NO_MEMORY) {
        return CONTENT_NO_MEMORY;
    }
    return is_json && !path_has_extension(path, "jsonl") ? content_of_json(path, &why)
                                                         : CONTENT_SCENE;
}
