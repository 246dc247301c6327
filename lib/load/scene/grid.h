/* Reads an item of the type "grid" as a tile layer. */
#pragma once

#include "load/scene/record.h"

bool grid_is_item(const cJSON *node);

/* Gives an entry whose `grid` is in the reader's arena, with its boxes set. It may have no cells.
 * Says file, line and cause on failure. */
bool grid_read(struct record_reader *reader, const struct json *doc, const cJSON *node,
               struct item *out, struct collide_error *err);
