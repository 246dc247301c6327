/* The readers of editors' files. Each adds spaces to a map whose `file` and `format` are set.
 * On failure err says file, line and cause, and the caller frees the map. */
#pragma once

#include "base/source.h"
#include "format/document.h"
#include "map/map.h"

/* Any XML. Says so if it is a tileset, a template or something else that is no map. */
bool tiled_read_xml(struct map *map, struct text text, const struct file_guard *guard,
                    struct collide_error *err);

/* These take a document from json_parse_level(), whose arena does not outlive the call. */
bool tiled_read_json(struct map *map, const struct json *doc, const struct file_guard *guard,
                     struct collide_error *err);
bool world_read(struct map *map, const struct json *doc, const struct file_guard *guard,
                struct collide_error *err);
bool ldtk_read(struct map *map, const struct json *doc, const struct file_guard *guard,
               struct collide_error *err);

/* The paths of the maps in the world file, in the arena, without reading those maps. */
bool world_list_maps(const char *path, struct arena *arena, struct names *out,
                     struct collide_error *err);
