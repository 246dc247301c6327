/* Reads what a converter prints: JSON values in a row, compact or over many lines.
 *
 * Each value that is a scene becomes a space, named by its "level", in the file that its "$file"
 * names. Values that are single items make one scene together. An item's line is its "$line", or 1.
 * A scene that has a "$file" and cannot be read is one of the map's `errors`, and the rest goes on.
 */
#pragma once

#include "load/format.h"

/* Reads a converter's output under the name in map->file, as the readers of format.h do. The text
 * is changed during the call, and need not outlive it. */
bool scene_read_converted(struct map *map, struct text text, const struct load_options *options,
                          struct collide_error *err);

/* Takes a file whose first value is a scene with a "$file", or one that spans lines and has another
 * after it. There, a scene without "$file" keeps the lines of the text itself. */
extern const struct map_format scene_stream_format;
