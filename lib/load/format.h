/* The descriptor of a file format. A new format is a folder that defines one, and a row in the
 * table of load.c. */
#pragma once

#include "format/document.h"
#include "load/load.h"

/* A reader adds spaces to a map whose `file` and `format` are set. On failure err says file, line
 * and cause, and the caller frees the map. What a format does not have is NULL. */
struct map_format {
    const char *name; /* as `list --summary` prints it */

    /* A folder search takes files with these extensions, and with `searched_as_json` each .json
     * file that sniff_json() accepts. */
    const char *extensions[2];
    bool searched_as_json;

    /* A syntax of its own is told by the first lines of a file, before JSON is tried. */
    bool (*sniff_text)(const char *head);
    bool (*read_text)(struct map *map, struct text text, const struct load_options *options,
                      struct collide_error *err);

    /* The document is from json_parse_level(), and its arena does not outlive the call. */
    bool (*sniff_json)(const cJSON *root);
    bool (*read_json)(struct map *map, const struct json *doc, const struct load_options *options,
                      struct collide_error *err);

    /* For JSON that lies beside such maps and is easily given in place of one: what it is, and what
     * to give instead. Otherwise it gives NULL. */
    const char *(*describe_companion)(const cJSON *root);

    /* For a format that places other maps, perhaps one several times: gives their paths, in the
     * arena, without reading them. */
    bool (*list_members)(const char *path, struct arena *arena, string_array *out,
                         struct collide_error *err);

    /* Is this file or folder a backup or an export that the editor made of a map that is there? */
    bool (*generates)(const char *path);

    /* A format that has this is searched for only in a folder without other maps. It tells whether
     * the search is to take the file; in doubt it is. The cache may be NULL. */
    bool (*is_worth_taking)(const char *path, struct file_cache *cache, bool *lacked_memory);

    /* For a format whose maps name files in a way of their own: sets *out to the path that the
     * reference means in the map `file`, or to NULL if it is an ordinary path. */
    bool (*resolve_reference)(const char *file, const char *reference, struct file_cache *cache,
                              struct arena *arena, const char **out, struct collide_error *err);

    /* Ends "needs @bounds, but ..." for a space that has none. */
    const char *without_bounds;
};

extern const struct map_format tiled_format, world_format, ldtk_format, godot_format;

/* These two are what is left when no other format knows a file; scene/scene.h reads them. */
extern const struct map_format scene_format, geojson_format;

/* The format that knows the document by its content, or NULL. */
const struct map_format *map_format_of_json(const cJSON *root);

/* Is the member "type" this string? */
bool json_has_type(const cJSON *root, const char *type);
