/* The XML front end. It gives a map, tileset or template as the tree that the same file has in
 * JSON, so that one reader serves both. What is left of XML in that tree:
 *   - attributes are strings, as are a polygon's points and a layer's data;
 *   - a property holds a class's members under "properties", and a list's items under "items";
 *   - a layer with a <data> element has "chunks", even if there are none;
 *   - the root has the member TMX_MARK. */
#pragma once

#include "load/import.h"

#define TMX_MARK "<xml>" /* a key that no attribute can have */

/* The tree lives in the arena, and counts toward the import's limit. Unknown elements that might
 * hold geometry give warnings. Entities are refused, and a DTD is never read. */
bool tmx_parse(struct json *doc, struct arena *arena, const char *name, struct text text,
               struct import *import, struct collide_error *err);
