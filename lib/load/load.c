/* The table of formats, and the choice among them. */
#include "load/load.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"
#include "format/json_scan.h"
#include "load/convert/conversions.h"
#include "load/csv/table.h"
#include "load/format.h"
#include "load/scene/scene.h"
#include "load/scene/sequence.h"
#include "load/scene/stream.h"

/* The formats that are told by their content, in the order of asking, and then NULL. */
static const struct map_format *const map_formats[] = {
    &tiled_format, &world_format, &ldtk_format, &godot_format, &scene_stream_format, NULL};

enum layout {
    LAYOUT_EMPTY,
    LAYOUT_OWN,      /* a syntax that one of the formats knows */
    LAYOUT_JSON,     /* one document */
    LAYOUT_LINES,    /* a shape a line */
    LAYOUT_SEQUENCE, /* a GeoJSON text sequence */
    LAYOUT_TEXT,     /* one shape in WKT, over several lines */
};

static bool has_second_line(const char *text)
{
    const char *newline = strchr(text, '\n');
    return newline && *skip_spaces(newline);
}

/* WKT goes on when its first line leaves a bracket open and the second starts no new shape. */
static bool spans_lines(const char *text)
{
    int64_t depth = 0;
    for (; *text && *text != '\n'; text++) {
        depth += (*text == '(') - (*text == ')');
    }
    const char *next = skip_spaces(text);
    return *next == '(' || (depth > 0 && *next && (!is_letter(*next) || next[-1] != '\n'));
}

static const struct map_format *format_of_text(const char *text)
{
    const struct map_format *const *format = map_formats;
    while (*format && !((*format)->sniff_text && (*format)->sniff_text(skip_spaces(text)))) {
        format++;
    }
    return *format;
}

const struct map_format *map_format_of_name(const char *path)
{
    for (const struct map_format *const *format = map_formats; *format; format++) {
        const char *const *extensions = (*format)->extensions;
        for (size_t i = 0; i < COUNT_OF((*format)->extensions) && extensions[i]; i++) {
            if (path_has_extension(path, extensions[i])) {
                return *format;
            }
        }
    }
    return NULL;
}

const struct map_format *map_format_of_json(const cJSON *root)
{
    if (geojson_is_typed(root)) {
        return NULL; /* whatever its foreign members are called */
    }
    const struct map_format *const *format = map_formats;
    while (*format && !((*format)->sniff_json && (*format)->sniff_json(root))) {
        format++;
    }
    return *format;
}

static enum layout layout_of(const char *text)
{
    text = skip_spaces(text);
    if (*text == '\0' || format_of_text(text)) {
        return *text ? LAYOUT_OWN : LAYOUT_EMPTY;
    }
    if (sequence_begins(text)) {
        return LAYOUT_SEQUENCE;
    }
    if (*text == '/') {
        return LAYOUT_JSON; /* whose reader will name the comment */
    }
    if (*text == '{' || *text == '[') {
        return has_second_line(text) && json_line_is_whole(text) ? LAYOUT_LINES : LAYOUT_JSON;
    }
    return spans_lines(text) ? LAYOUT_TEXT : LAYOUT_LINES;
}

/* Tells the layout from the first lines, and takes nothing. */
static bool peek_layout(struct source *source, enum layout *out, struct collide_error *err)
{
    struct text head;
    if (!source_peek(source, 2, &head, err)) {
        return false;
    }
    *out = layout_of(head.bytes);
    return true;
}

bool map_find_framing(struct source *source, const struct load_options *options,
                      struct arena *arena, enum map_framing *framing,
                      const struct csv_table **table, struct collide_error *err)
{
    *framing = FRAMING_LINES;
    if (!csv_open(source, options, arena, table, err)) {
        return false;
    }
    if (*table) {
        return true;
    }
    enum layout layout;
    if (!peek_layout(source, &layout, err)) {
        return false;
    }
    if (layout != LAYOUT_LINES) {
        *framing = layout == LAYOUT_SEQUENCE ? FRAMING_SEQUENCE : FRAMING_WHOLE;
    }
    return true;
}

bool json_has_type(const cJSON *root, const char *type)
{
    const char *found = cJSON_GetStringValue(json_get(root, "type"));
    return found && strcmp(found, type) == 0;
}

/* Files that lie beside maps, and are easily given in place of one. */
static const char *name_of_other(const cJSON *root)
{
    for (const struct map_format *const *format = map_formats; *format; format++) {
        const char *what =
            (*format)->describe_companion ? (*format)->describe_companion(root) : NULL;
        if (what) {
            return what;
        }
    }
    if (json_get(root, "rules") && !json_get(root, "shapes") && !json_get(root, "type")) {
        return "a rules file; give it to check --rules";
    }
    if (json_get(root, "a") && json_get(root, "b") && !json_get(root, "type")) {
        return "a question; give it to batch";
    }
    return NULL;
}

static bool read_document(struct map *map, struct text text, struct arena *tree,
                          const struct load_options *options, struct collide_error *err)
{
    struct json doc;
    if (!json_parse_any(&doc, tree, map->file, text.bytes, text.length, err)) {
        return false;
    }
    const struct map_format *format = map_format_of_json(doc.root);
    if (format) {
        map->format = format;
        if (doc.has_packed) {
            arena_reset(tree);
            if (!json_parse_level(&doc, tree, map->file, text.bytes, text.length, err)) {
                return false;
            }
        }
        return format->read_json(map, &doc, options, err);
    }
    const char *other = geojson_is_typed(doc.root) ? NULL : name_of_other(doc.root);
    if (other) {
        return json_fail(&doc, doc.root, err, "is not a map or a shape, but %s", other);
    }
    /* In a scene, a long array under "data" is somebody's property. */
    if (doc.integer_arrays.count) {
        arena_free(tree);
        if (!json_parse_shapes(&doc, tree, map->file, 1, text.bytes, text.length, err)) {
            return false;
        }
    }
    return scene_read_json(map, &doc, text.length, options, err);
}

static bool read_content(struct map *map, struct source *source, const struct load_options *options,
                         struct collide_error *err)
{
    const struct csv_table *table;
    if (!csv_open(source, options, &map->arena, &table, err)) {
        return false;
    }
    if (table) {
        return csv_read(map, source, table, options, err);
    }
    enum layout layout;
    if (!peek_layout(source, &layout, err)) {
        return false;
    }
    struct text text = {"", 0};
    if (layout != LAYOUT_LINES && layout != LAYOUT_SEQUENCE) {
        if (!source_rest(source, &text, err)) {
            return false;
        }
        /* Only the whole text can show that a very long first line has others after it. */
        layout = layout_of(text.bytes);
    }
    switch (layout) {
    case LAYOUT_EMPTY:
        return error_set(err, "%s: is empty; expected a map or shapes", map->file);
    case LAYOUT_OWN:
        map->format = format_of_text(text.bytes);
        return map->format->read_text(map, text, options, err);
    case LAYOUT_LINES:
        return scene_read_lines(map, source, options, err);
    case LAYOUT_SEQUENCE:
        return scene_read_sequence(map, source, options, err);
    case LAYOUT_TEXT:
        return scene_read_text(map, text, options, err);
    case LAYOUT_JSON:
        break;
    }
    struct arena tree = {0};
    bool ok = read_document(map, text, &tree, options, err);
    arena_free(&tree);
    return ok;
}

bool map_is_converted(const struct source *source, const struct load_options *options)
{
    const struct jq_filter *filter;
    struct collide_error ignored; /* in doubt, map_read() is to decide */
    return !conversions_choose(source, options, &filter, &ignored) || filter;
}

static bool read_or_convert(struct map *map, struct source *source,
                            const struct load_options *options, struct collide_error *err)
{
    const struct jq_filter *filter;
    if (!conversions_choose(source, options, &filter, err)) {
        return false;
    }
    return filter ? conversions_read(map, source, filter, options, err)
                  : read_content(map, source, options, err);
}

bool map_read(struct map *map, struct source *source, const struct load_options *options,
              struct collide_error *err)
{
    *map = (struct map){.format = &scene_format};
    map->file = arena_strdup(&map->arena, source->name);
    if ((map->file || error_memory(err)) && read_or_convert(map, source, options, err) &&
        map_override_shapes(map, options->shapes, err) && map_finish(map, err)) {
        return true;
    }
    if (err->status == COLLIDE_NO_MEMORY) {
        error_memory(err);
        error_at(err, source->name, 0);
    }
    map_free(map);
    return false;
}

bool map_load(struct map *map, const char *path, const struct load_options *options,
              struct collide_error *err)
{
    *map = (struct map){0};
    struct source source;
    bool ok = source_open(&source, path, options->origin, options->guard, err) &&
              map_read(map, &source, options, err);
    source_close(&source);
    return ok;
}

bool map_is_generated(const char *path)
{
    const struct map_format *const *format = map_formats;
    while (*format && !((*format)->generates && (*format)->generates(path))) {
        format++;
    }
    return *format != NULL;
}
