/* Tile layers. tile_map.c finds them in a node, tile_set.c and tile_set_3.c know the grids and
 * tiles of Godot 4 and 3, and tile_grids.c makes grids of the cells. */
#pragma once

#include "load/godot/reader.h"

enum {
    FLIP_X = 1 << 12,
    FLIP_Y = 1 << 13,
    TRANSPOSE = 1 << 14,
    MOST_OUTLINE_POINTS = 6
};

/* What a cell holds. It has no padding, and so can be a key. */
struct tile_key {
    uint32_t source;        /* in Godot 3, the tile's id */
    uint16_t x, y;          /* in the atlas */
    uint32_t alternative;   /* with the bits above */
    float nudge_x, nudge_y; /* Godot 3 rounds a cell's corner down, by so much */
};

/* The polygons of a tile that are on one physics layer, and all one-way or all not. */
struct tile_part {
    struct shape_set shapes; /* at cell 0,0 */
    uint32_t physics_layer, layers, mask;
    bool one_way;
};

/* A tile as one layer uses it. Its lists are in the reader's scratch. */
struct godot_tile {
    struct tile_key key;
    uint32_t number; /* among those of its layer, from 1 */
    bool is_read, exists;
    box2 box;             /* round its shapes and its cell, at cell 0,0 */
    struct setting scene; /* of a scene tile */
    ARRAY(struct tile_part) parts;
    const char *source_name; /* in the map */
    struct properties properties;
};

struct godot_tile_layer;

/* What differs between Godot 4 and 3. */
struct tile_version {
    /* Sets the layer's geometry. */
    bool (*read_grid)(struct godot_reader *reader, struct godot_tile_layer *layer);

    /* Decodes what follows a cell's column and row. Gives false for a cell that erases. */
    bool (*decode)(const struct godot_tile_layer *layer, const unsigned char *cell,
                   struct tile_key *out);

    /* Completes a tile that has its key. */
    bool (*read_tile)(struct godot_reader *reader, const struct godot_tile_layer *layer,
                      struct godot_tile *tile);
    const char *(*describe)(struct tile_key key, struct arena *arena);
};

extern const struct tile_version tiles_of_godot_4, tiles_of_godot_3;

struct godot_tile_layer {
    const struct visit *visit;
    const struct tile_version *version;
    const char *path;
    const struct variant *name; /* of a layer of a TileMap; else NULL */
    uint32_t line;
    struct resource tile_set;
    bool collides;
    bool senses;                /* its shapes belong to a parent that is no static body */
    uint32_t layers, mask;      /* in Godot 3 */
    size_t physics_layer_count; /* in Godot 4 */
    bool centres_pictures;      /* in Godot 3 */
    struct point cell_size;     /* in Godot 3 */
    const unsigned char *data;
    size_t cell_count, cell_bytes;

    /* Its geometry, in the node's coordinates. Cell (c, r) is cell 0,0 moved by c * column_step +
     * r * row_step, and by `shift` too in an odd row or column. */
    struct point column_step, row_step, shift;
    bool shift_by_column;
    struct point centre;                     /* of cell 0,0 */
    struct point corner;                     /* of its picture, in Godot 3 */
    double outline[2 * MOST_OUTLINE_POINTS]; /* of cell 0,0, from its centre */
    size_t outline_count;
};

/* A column or row, as it is stored. */
static inline int16_t cell_coordinate(const unsigned char *bytes)
{
    return (int16_t)little_endian_16(bytes);
}

/* How far the cell is from cell 0,0, in the node's coordinates. */
struct point tile_layer_offset(const struct godot_tile_layer *layer, int column, int row);

/* The swap of x and y, and then the flips, that the bits of an alternative stand for. */
struct affine tile_flips(uint32_t alternative);

/* The tile's part for that physics layer, which is made if it is new. Parts must be asked for layer
 * by layer. Gives NULL on failure. */
struct tile_part *tile_part_for(struct godot_reader *reader, struct godot_tile *tile,
                                uint32_t physics_layer, bool one_way);

/* Adds the layer's cells to the space, and instances its scene tiles. */
bool tile_grids_add(struct godot_reader *reader, const struct godot_tile_layer *layer);
