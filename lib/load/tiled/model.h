/* Tiled's things as the reader holds them, whichever syntax they came in. Strings and properties
 * live in the map or the run's file cache; the rest lasts at least as long as the reader. */
#pragma once

#include "map/map.h"

/* The high bits of a gid. */
#define FLIP_HORIZONTAL UINT32_C(0x80000000)
#define FLIP_VERTICAL UINT32_C(0x40000000)
#define FLIP_DIAGONAL UINT32_C(0x20000000) /* on a hexagonal map, a turn of 60 degrees */
#define TURN_120 UINT32_C(0x10000000)      /* only on a hexagonal map */
#define GID_MASK UINT32_C(0x0FFFFFFF)

enum orientation {
    ORTHOGONAL,
    ISOMETRIC,
    STAGGERED,
    HEXAGONAL,
    OBLIQUE,
};

/* How a map's cells lie. Sizes are whole numbers. */
struct layout {
    enum orientation orientation;
    double columns, rows;
    double cell_width, cell_height;
    double side_length; /* of a hexagon */
    double skew_x, skew_y;
    bool stagger_x, stagger_even;
    bool infinite;
};

struct tile {
    uint32_t id;
    double width, height; /* 0 when only the image would tell */
    const char *class_name;
    struct properties properties;
    const struct tiled_object *shapes;
    size_t shape_count;
};

struct tileset {
    const char *name;
    const char *image; /* as it is written, if the tileset is one image; else NULL */
    double margin, spacing;
    const struct tile *tiles; /* those that the file describes, by id */
    size_t tile_count;
    struct tile plain; /* stands for every other tile whose id is below id_limit */
    uint32_t id_limit;
    int alignment; /* of tile objects: 0 for the default, else 1 to 9, row by row */
    double offset_x, offset_y;
    bool fits_grid, keeps_aspect;
    struct layout shape_layout; /* in which its collision shapes are drawn */
};

/* A tileset as one reader knows it. The tileset itself may be shared with other threads. */
struct tileset_ref {
    const struct tileset *tileset;
    const char *file; /* that holds it */
    size_t serial;    /* tells it from the reader's other tilesets */
    enum {
        PICTURE_UNOPENED,
        PICTURE_UNKNOWN, /* it cannot be opened, or is no PNG */
        PICTURE_COUNTED,
    } picture;
    double picture_tiles;
};

/* The tilesets of a map or template, by first gid. */
struct tilesets {
    struct tileset_entry {
        uint32_t first_gid;
        size_t position; /* in the file */
        struct tileset_ref *ref;
    } * list;
    size_t count;
};

/* What a gid means. */
struct tile_use {
    const struct tileset *tileset; /* NULL for no tile */
    const struct tile *tile;
    size_t serial; /* of its tileset_ref */
    uint32_t id, flips;
    bool unconfirmed; /* it lies past the stated size of a picture that could not be measured */
};

/* An object, with what it takes from its template. */
struct tiled_object {
    int64_t id; /* 0 when it has none */
    const char *name, *class_name;
    enum item_kind kind; /* as drawn; a tile goes before it */
    struct tile_use use;
    double x, y, width, height, rotation;
    const double *xy; /* of a polygon or polyline */
    size_t point_count;
    struct properties properties;
    const char *omitted; /* a key of its box that Tiled always writes in JSON, or NULL */
    bool visible;
};
