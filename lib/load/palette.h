/* Turns the values in a layer's cells into numbered kinds, making each kind once. */
#pragma once

#include "base/hash_table.h"
#include "load/import.h"

#define PALETTE_RECENT_BITS 10

/* Set the first four fields and zero the rest. */
struct palette {
    struct import *import;
    const struct layer *layer;
    /* Describes a value other than 0. It may leave the shape NULL for an empty cell. */
    bool (*make)(void *context, uint32_t value, struct cell_kind *out, struct collide_error *err);
    void *context;

    ARRAY(struct cell_kind) kinds;
    ARRAY(struct cell_grid) grids;
    struct hash_table numbers;
    struct arena arena;
    struct palette_entry {
        uint32_t value, number;
    } recent[1 << PALETTE_RECENT_BITS];
};

/* These three say where they fail. */

/* Takes a grid that lacks its cells and kinds, and a value for each cell. The values must live in
 * the map, and are replaced by kind numbers. */
bool palette_add(struct palette *palette, struct cell_grid grid, uint32_t *values,
                 struct collide_error *err);

/* The same from a JSON array, which may be absent or of the wrong length. The map may take over
 * what the document's arena holds, which leaves the document valid. */
bool palette_add_json(struct palette *palette, struct cell_grid grid, const struct json *doc,
                      const cJSON *array, struct collide_error *err);

/* Adds the grids to the space, with one list of kinds for all. */
bool palette_finish(struct palette *palette, struct space *space, struct collide_error *err);

void palette_free(struct palette *palette);

/* Fails, without saying where, unless the grid has this many cells. */
bool cells_check_count(const struct cell_grid *grid, size_t count, struct collide_error *err);

/* Puts "FILE:LINE: layer 'NAME': " before the message, and gives false. */
static inline bool layer_error_at(const struct layer *layer, size_t line, struct collide_error *err)
{
    error_within(err, "layer '%.100s'", layer->name);
    return error_at(err, layer->level->file, line);
}
