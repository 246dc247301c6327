/* Writes the answer of a cast, which has the goal CAST_CONTACT, as a line. `item` is what was hit,
 * or NULL if that is a shape with no item. When `scratch` runs out of memory its `failed` is set,
 * and the line is not to be trusted. */
#pragma once

#include <stdio.h>

#include "map/map.h"
#include "relate/cast.h"

/* `id` is JSON text, such as "7" or "null". With NULL the answer has no "id" member. */
void write_cast_json(FILE *out, const char *id, enum collide_relation relation,
                     const struct cast_hit *hit, const struct item *item, struct arena *scratch);

/* A clear way is "false". */
void write_cast_text(FILE *out, const struct cast_hit *hit, const struct item *item,
                     struct arena *scratch);
