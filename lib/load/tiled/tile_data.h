/* Decodes the cells of a tile layer or chunk. */
#pragma once

#include "map/map.h"

enum compression {
    UNCOMPRESSED,
    ZLIB,
    GZIP,
    ZSTD,
};

/* Both give exactly grid->columns * grid->rows gids in the arena, or NULL without saying where.
 * Neither takes more memory than the text could fill. */

/* grid->line is where the text begins. It becomes the line of the first row, or of the fault, and
 * grid->lines_each_row is set. */
uint32_t *tile_data_from_csv(struct arena *arena, const char *text, struct cell_grid *grid,
                             struct collide_error *err);
uint32_t *tile_data_from_base64(struct arena *arena, const char *text, enum compression compression,
                                const struct cell_grid *grid, struct collide_error *err);
