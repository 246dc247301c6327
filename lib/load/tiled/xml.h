/* The XML front end. It gives a map, tileset or template as the tree that the same file has in
 * JSON, so that one reader serves both. What is left of XML in that tree:
 *   - attributes are strings, as are a polygon's points and a layer's data;
 *   - a property holds a class's members under "properties", and a list's items under "items". */
#pragma once

#include "base/source.h"
#include "format/document.h"
#include "map/map.h"

/* The tree lives in the arena. Unknown elements that might hold geometry give warnings in `map`.
 * Entities are refused, and a DTD is never read. */
bool tmx_parse(struct json *doc, struct arena *arena, const char *name, struct text text,
               struct map *map, struct collide_error *err);
