#include "load/scene/stream.h"

#include <string.h>

#include "base/text.h"
#include "format/json_scan.h"
#include "format/syntax_error.h"
#include "load/scene/loader.h"

struct stream {
    struct scene_loader loader;
    bool converted; /* no file holds this text, so its own lines mean nothing */
    size_t scenes, lone_items;
    struct arena tree; /* of one value */
};

static bool begins_stream(const char *text)
{
    /* The search is much quicker than the walk below, and spares other formats that walk. */
    if (*text != '{' || !strstr(text, "\"shapes\"")) {
        return false;
    }
    bool lists_items = false;
    bool names_file = false;
    bool is_typed = false;
    const char *at = skip_spaces(text + 1);
    while (*at == '"') {
        lists_items |= text_starts_with(at, "\"shapes\"");
        names_file |= text_starts_with(at, "\"" FILE_KEY "\"");
        is_typed |= text_starts_with(at, "\"type\"");
        at = skip_spaces(json_skip_string(at));
        if (is_typed || *at != ':') {
            return false;
        }
        at = skip_spaces(json_skip_value(skip_spaces(at + 1)));
        at = skip_spaces(at + (*at == ','));
    }
    if (!lists_items || *at != '}') {
        return false;
    }
    /* Without "$file", such objects on a line each are the groups of one scene. */
    return names_file || (*skip_spaces(at + 1) == '{' && memchr(text, '\n', (size_t)(at - text)));
}

/* Leaves level->file alone if the scene names none. */
static bool read_file_name(struct stream *stream, const struct json *doc, struct level *level)
{
    struct collide_error *err = stream->loader.err;
    const cJSON *node = json_get(doc->root, FILE_KEY);
    if (!node) {
        return true;
    }
    if (!cJSON_IsString(node) || !*node->valuestring) {
        return json_fail(doc, node, err, "expected the path of a file");
    }
    level->file = arena_strdup(&stream->loader.map->arena, node->valuestring);
    return level->file || error_memory(err);
}

static bool read_level(struct stream *stream, struct json *doc, struct level level)
{
    struct scene_loader *loader = &stream->loader;
    bool has_source = stream->converted || json_get(doc->root, FILE_KEY);
    doc->name = level.file;
    if (has_source && !json_adopt_lines(doc, LINE_KEY, loader->err)) {
        return false;
    }
    level.line = json_line(doc, doc->root);
    const cJSON *name = json_get(doc->root, "level");
    return record_read_label(&loader->map->arena, doc, name, &level.name, loader->err) &&
           scene_loader_add_space(loader, level) && scene_loader_read(loader, doc);
}

/* Leaves a partial space without a level in place of the scene that has just failed, and keeps the
 * message among the map's errors. */
static bool skip_scene(struct stream *stream, const char *file, size_t spaces_before)
{
    struct map *map = stream->loader.map;
    struct collide_error *err = stream->loader.err;
    if (err->status != COLLIDE_BAD_INPUT || scene_loader_is_exhausted(&stream->loader)) {
        return false;
    }
    if (map->spaces.count > spaces_before) {
        free(map->spaces.items[--map->spaces.count]->entries.items);
    }
    const char *message = arena_strdup(&map->arena, err->message);
    struct space *space = map_add_space(map, NULL, err);
    if (!message || !space || !ARRAY_PUSH_IN(&map->arena, &map->errors, message)) {
        return error_memory(err);
    }
    space->file = file;
    space->partial = true;
    return true;
}

static bool read_scene(struct stream *stream, struct json *doc)
{
    struct map *map = stream->loader.map;
    struct level level = {.file = map->file};
    if (!read_file_name(stream, doc, &level)) {
        return false;
    }
    bool is_own_map = level.file != map->file;
    map->holds_maps |= is_own_map;
    size_t spaces_before = map->spaces.count;
    return read_level(stream, doc, level) ||
           (is_own_map && skip_scene(stream, level.file, spaces_before));
}

static bool read_lone_item(struct stream *stream, struct json *doc)
{
    struct scene_loader *loader = &stream->loader;
    struct level level = {.file = loader->map->file, .line = 1};
    if (stream->lone_items == 1 && !scene_loader_add_space(loader, level)) {
        return false;
    }
    return json_adopt_lines(doc, LINE_KEY, loader->err) && scene_loader_read(loader, doc);
}

/* `line` is 0 in converted text. */
static bool read_value(struct stream *stream, struct text value, size_t line)
{
    struct scene_loader *loader = &stream->loader;
    /* The parser would take a byte-order mark between two scenes for an empty file. */
    if ((unsigned char)value.bytes[0] >= 0x80) {
        syntax_expected("a scene", value.bytes, loader->err);
        return error_at(loader->err, loader->map->file, line);
    }
    struct json doc;
    arena_reset(&stream->tree);
    if (!json_parse_shapes(&doc, &stream->tree, loader->map->file, line, value.bytes, value.length,
                           loader->err)) {
        return false;
    }
    /* They would pass for the groups of one scene, and collide. */
    const cJSON *first = cJSON_IsArray(doc.root) ? doc.root->child : NULL;
    if (json_get(first, "shapes") && (json_get(first, "level") || json_get(first, "bounds"))) {
        return json_fail(&doc, doc.root, loader->err,
                         "has an array of scenes; print them one after another, as .[] does");
    }
    bool is_scene = scene_loader_takes_whole(loader, doc.root);
    stream->scenes += is_scene;
    stream->lone_items += !is_scene;
    /* In a space of its own, such an item would never collide, and no one would know. */
    if (stream->scenes && stream->lone_items) {
        return json_fail(&doc, doc.root, loader->err,
                         "has both scenes and other values; put each item under the \"shapes\" of "
                         "a scene");
    }
    return is_scene ? read_scene(stream, &doc) : read_lone_item(stream, &doc);
}

static bool read_values(struct stream *stream, char *text)
{
    size_t line = 1;
    char *counted = text;
    for (char *at = text; *(at += skip_spaces(at) - at);) {
        size_t length = (size_t)(json_skip_value(at) - at);
        line += text_line_of(counted, (size_t)(at - counted)) - 1;
        counted = at;
        char next = at[length];
        at[length] = '\0';
        bool ok = read_value(stream, (struct text){at, length}, stream->converted ? 0 : line);
        at[length] = next;
        if (!ok) {
            return false;
        }
        at += length;
    }
    return stream->scenes || stream->lone_items ||
           error_set(stream->loader.err, "%s: is empty; expected a scene",
                     stream->loader.map->file);
}

static bool read_all(struct map *map, struct text text, bool converted,
                     const struct load_options *options, struct collide_error *err)
{
    struct stream stream = {.converted = converted};
    scene_loader_begin(&stream.loader, map, options, err);
    stream.loader.reader.shapes.scene_bytes = text.length;
    bool ok = read_values(&stream, text.bytes);
    arena_free(&stream.tree);
    return scene_loader_finish(&stream.loader, ok);
}

bool scene_read_converted(struct map *map, struct text text, const struct load_options *options,
                          struct collide_error *err)
{
    return read_all(map, text, true, options, err);
}

static bool read_stream(struct map *map, struct text text, const struct load_options *options,
                        struct collide_error *err)
{
    map->format = &scene_format;
    return read_all(map, text, false, options, err);
}

const struct map_format scene_stream_format = {
    .name = "scene", .sniff_text = begins_stream, .read_text = read_stream};
