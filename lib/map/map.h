/* The one model of every level file: a map holds spaces, and a space holds items in file order.
 * All that a map refers to lives in its arena. Once read it is immutable. */
#pragma once

#include "base/hash_table.h"
#include "geom/shape.h"

/* The first kinds are the values of enum shape_type. */
enum item_kind {
    KIND_POINT,
    KIND_LINE,
    KIND_POLYLINE,
    KIND_RECT,
    KIND_POLYGON,
    KIND_CIRCLE,
    KIND_CAPSULE,
    KIND_ELLIPSE,
    KIND_GROUP,
    KIND_TEXT,
    KIND_TILE,
    KIND_ENTITY,
    KIND_CELL,
    KIND_BODY,
    KIND_AREA,
    KIND_COUNT
};

extern const char *const item_kind_names[KIND_COUNT];

/* A part of a property's value that names a Tiled object or an LDtk entity. */
struct reference {
    const struct reference *next; /* in the same property, or NULL */
    const char *path;             /* from the property's name, as in lock.keys[2] */
    const char *entity;           /* the id of an entity anywhere in the map; NULL for an object */
    union {
        const char *level; /* the id of the level that the entity is said to be in, or "" */
        int64_t object;    /* the number of an object in the level of whatever has the property */
    };
};

struct property {
    const char *name;
    const char *text;                   /* as it prints, and as selectors compare it */
    bool is_string;                     /* else the text is JSON */
    const struct reference *references; /* the first, or NULL */
};

/* No name stands twice. */
struct properties {
    const struct property *list;
    size_t count;
};

struct names {
    const char *const *list;
    size_t count;
};

/* Cell (c, r) is moved by c * column_step + r * row_step, and by `shift` too when the stagger
 * index (c or r) is odd. The steps must not be parallel. */
struct lattice {
    vec2 column_step, row_step, shift;
    bool shift_by_column;
};

/* A Tiled map, an LDtk level or a scene. */
struct level {
    const char *file; /* that holds its items: a world's map, an external level, else the map */
    const char *name; /* of an LDtk level; else NULL */
    const char *id;   /* by which references name an LDtk level; may be NULL */
    size_t line;
    const struct collide_shape *area; /* its share of @bounds, or NULL */
    vec2 origin;                      /* where the 0,0 of its own coordinates lies in the space */
    struct properties properties;     /* of a Tiled map, or the fields of an LDtk level */
    const struct lattice *cells;      /* how its cells lie; NULL if it has no one grid */
    vec2 first_centre;                /* of cell 0,0 of those, in the space */
    const struct lost_cells *lost;    /* the first, or NULL; see map/physics.h */
};

struct layer {
    const struct level *level;
    const char *name;
    struct names groups; /* the group layers round it, outermost first */
    struct properties properties;
};

/* A fault in how a shape is written, which the shape itself does not show. */
struct shape_flaw {
    enum {
        FLAW_NONE,
        FLAW_REPEATED_VERTEX,
        FLAW_NO_SIZE, /* of one of a tile's collision shapes */
        FLAW_CONCAVE, /* in a shape that the engine takes to be convex */
    } kind;
    vec2 offset;           /* of its place from the least corner of the item's box */
    size_t tileset_serial; /* for a tile, tells apart the tilesets of a map */
};

/* What is known of an item apart from its id and place. Items may share one. */
struct attributes {
    const struct layer *layer;
    const char *name;       /* "" when absent */
    const char *class_name; /* "" when absent */
    const char *tile;       /* equal for the same tile with the same flips; NULL without one */
    const char *tileset;    /* the name of its tile's; NULL without a tile */
    uint32_t tile_number;   /* within that tileset, without flips */
    struct names tags;
    struct properties properties;
    const struct shape_flaw *flaw; /* the first, or NULL */
    const struct physics *physics; /* see map/physics.h; NULL outside a Godot scene */
    enum item_kind kind;
    bool visible; /* false when it or a layer round it is hidden */
};

/* A cell without id_text has the id LAYER[COLUMN,ROW]; see item_id(). */
struct item {
    const struct collide_shape *shape;   /* of a grid: NULL */
    const struct attributes *attributes; /* of a grid: NULL */
    union {
        const char *id_text;          /* NULL when the id is `number` */
        const struct cell_grid *grid; /* when shape is NULL: the entry is a whole grid of cells */
    };
    union {
        int64_t number;
        struct {
            int32_t column, row;
        };
    };
    uint32_t line;
    bool id_is_number; /* id_text spells a number that is no int64_t */
    bool id_given;     /* the file gives the id; it was not counted */
};

/* What a kind of cell looks like at the lattice's origin, with the layer's offset applied. */
struct cell_kind {
    const struct collide_shape *shape;
    const struct attributes *attributes;
};

/* A tile layer or IntGrid, or one chunk of it. */
struct cell_grid {
    const uint32_t *cells; /* row by row: 0 for empty, else 1 + a position in `kinds` */
    int32_t first_column, first_row;
    uint32_t columns, rows;
    const struct cell_kind *kinds; /* may be shared with other grids, and hold unused entries */
    size_t kind_count;
    struct lattice lattice;
    uint32_t line;           /* of the first row */
    uint32_t lines_each_row; /* 1 when the file has a row a line, else 0 */
    box2 kind_box, box;      /* round all kinds and all cells; set by space_add_grid() */
};

struct space {
    const char *name;           /* tells the spaces of one map apart in messages; may be NULL */
    const char *file;           /* of a scene that is a map under its own name; else NULL */
    ARRAY(struct item) entries; /* items and grids; visit them through a selection */
    ARRAY(const struct level *) levels;
    const struct collide_shape *bounds; /* the union of the levels' areas; NULL if one has none */
    const struct selector *scope;       /* of MAP#SELECTOR, to which selections keep; else NULL */
    bool partial;                       /* a level of it could not be read */
};

struct map {
    const char *file;
    const struct map_format *format;   /* see load/format.h */
    bool holds_maps;                   /* it is a stream of scenes that name their own files */
    const struct hash_table *siblings; /* of a part of such a stream; see map_parts.h */
    bool y_up;                         /* GeoJSON */

    struct arena arena;
    ARRAY(struct space *) spaces;
    string_array warnings; /* each "FILE:LINE: warning: WHAT" */
    string_array unread;   /* those warnings that are about what may hold geometry */
    string_array errors;   /* one for each level that could not be read */
    size_t cell_count;     /* claimed so far, empty ones too */
};

/* The first level whose area the shape meets, or else `otherwise`. */
const struct level *space_level_at(const struct space *space, const struct collide_shape *shape,
                                   const struct level *otherwise);

/* The name of the map that the space belongs to, as the user knows it. */
static inline const char *space_file(const struct map *map, const struct space *space)
{
    return space->file ? space->file : map->file;
}

/* Frees what the map holds, and leaves it zeroed. */
void map_free(struct map *map);

/* For readers. These copy only the struct they are given, and fail without saying where. */
struct space *map_add_space(struct map *map, const char *name, struct collide_error *err);
const struct level *space_add_level(struct space *space, struct map *map, struct level level,
                                    struct collide_error *err);
bool space_add_item(struct space *space, struct item item, struct collide_error *err);

/* The AABB of the kinds' shapes, for a grid's kind_box. */
box2 cell_kinds_box(const struct cell_kind *kinds, size_t count);

/* Fails when a cell would lie out of range. */
bool space_add_grid(struct space *space, struct map *map, struct cell_grid grid,
                    struct collide_error *err);

/* Call before making room for a grid. Fails when the map would pass MAX_CELLS. */
bool map_claim_cells(struct map *map, double columns, double rows, struct collide_error *err);
bool map_warn(struct map *map, const char *file, size_t line, const char *what,
              struct collide_error *err);

/* Warns of something that may hold geometry and was not read. A strict check is then incomplete. */
bool map_warn_unread(struct map *map, const char *file, size_t line, const char *what,
                     struct collide_error *err);

/* How much there was before one map of a world, or one level of a project, was read. */
struct level_mark {
    size_t entries, levels, cell_count;
};

static inline struct level_mark map_begin_level(const struct map *map, const struct space *space)
{
    return (struct level_mark){space->entries.count, space->levels.count, map->cell_count};
}

/* After reading that level has failed with err: takes back what it added, and keeps the message
 * among the map's errors. Fails when reading must stop, as when memory has run out. */
bool map_skip_level(struct map *map, struct space *space, struct level_mark mark,
                    struct collide_error *err);

/* Works out the bounds of each space, once all is read. */
bool map_finish(struct map *map, struct collide_error *err);

const struct property *properties_find(struct properties properties, const char *name);

/* Is it a cell with a column and row? One that a scene lists has an id like any other item. */
static inline bool item_is_placed_cell(const struct item *item)
{
    return item->attributes->kind == KIND_CELL && !item->id_text;
}

/* The id as text, in the arena unless the item holds it. NULL when memory runs out. */
const char *item_id(const struct item *item, struct arena *arena);

/* Does the id print as a JSON number? */
static inline bool item_id_is_number(const struct item *item)
{
    return item->id_text ? item->id_is_number : !item_is_placed_cell(item);
}
