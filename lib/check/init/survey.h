/* Sorts the items of a game into groups that agree in all that a guess looks at, so that guessing
 * takes time by the number of groups and not of cells. */
#pragma once

#include "base/hash_table.h"
#include "check/init/names.h"

enum label_slot {
    LABEL_LAYER,
    LABEL_CLASS,
    LABEL_NAME,          /* these three only if they mean something */
    LABEL_TAG,           /* the first such */
    LABEL_TYPE_PROPERTY, /* as in prop.type=player */
    LABEL_SOLID_PROPERTY,
    LABEL_SOLID_LAYER_PROPERTY,
    LABEL_PASSABLE_PROPERTY, /* of the item, or else of its layer */
    LABEL_COUNT
};

/* A selector key, and the value that the items have for it. `key` is NULL when they have none. */
struct item_label {
    const char *key, *value;
    enum name_meaning meaning; /* of the value */
};

enum item_form {
    FORM_CELL,
    FORM_TILE_OBJECT, /* an object that is a picture */
    FORM_POINT,
    FORM_SHAPE, /* any other object */
};

struct level_count {
    size_t level; /* from 0, through the whole game */
    size_t count;
};

struct item_group {
    struct item_label labels[LABEL_COUNT];
    enum item_form form;
    bool is_named;      /* they have names, whether or not those mean something */
    bool is_first_tile; /* they are cells of a collision layer, with tile 0 of their tileset */
    bool is_shaped;     /* they are cells that plainly have a collision shape */
    bool has_tiles;     /* they show tiles, which the cells of a grid or an IntGrid do not */
    bool is_solid;      /* by their physics */
    bool is_loose_body; /* they are bodies that are not solid */
    size_t count;
    ARRAY(struct level_count) levels;
};

/* How much of the tile layers of one name is painted. */
struct layer_paint {
    size_t painted;
    size_t shaped;               /* cells that plainly have a collision shape */
    size_t layers, dense_layers; /* a dense one is painted on more than half of its cells */
};

struct survey {
    ARRAY(struct item_group *) groups; /* in the order of their first items */
    size_t level_count;
    struct hash_table paint; /* of struct layer_paint, by the layer's name */

    /* Cells with `is_first_tile`, and those of them whose layer is painted all over, but not with
     * that tile alone. */
    size_t first_tiles, first_tiles_as_filling;
};

/* The survey lives in the arena, and refers to the maps. Sets `failed` when memory runs out. */
struct survey survey_maps(const struct map *maps, size_t count, struct arena *arena);

/* How many items of some set each level has. */
struct spread {
    size_t *by_level;
    size_t items, levels, levels_with_one;
};

/* An empty one, in the arena. It counts no levels once memory has run out. */
struct spread spread_new(const struct survey *survey, struct arena *arena);

void spread_add(struct spread *spread, const struct item_group *group);
