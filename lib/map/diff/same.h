/* When two versions of an item count as the same. Functions that take `scratch` leave it as they
 * found it, but for its `failed`, which is set when memory runs out. */
#pragma once

#include "map/map.h"

/* Numbers count by value, and the members of an object in any order. */
bool same_property_value(const struct property *a, const struct property *b, struct arena *scratch);

/* Compares name, class, the name of the layer, and properties. */
bool same_labels(const struct attributes *a, const struct attributes *b, struct arena *scratch);

/* Continues a hash, alike for attributes that have the same labels. */
uint64_t hash_labels(uint64_t hash, const struct attributes *attributes, struct arena *scratch);

/* Compares the name of the tileset, the tile's number in it, and its flips. */
bool same_tile(const struct attributes *a, const struct attributes *b);

/* Continues a hash, alike for attributes that have the same tile. */
uint64_t hash_tile(uint64_t hash, const struct attributes *attributes);

/* Does b cover just the points of a, moved by `shift` and then by some *move? */
bool same_shape_moved(const struct collide_shape *a, const struct collide_shape *b, vec2 shift,
                      vec2 *move, struct arena *scratch);

/* Continues a hash with the vertices, as seen from `origin`, in no order. */
uint64_t hash_vertices(uint64_t hash, const struct collide_shape *shape, vec2 origin);
