/* What changed between two versions of a map, level by level. */
#pragma once

#include "base/hash_table.h"
#include "map/selection.h"

/* Indexes whatever there is one of for each version. */
enum diff_side {
    DIFF_OLD,
    DIFF_NEW,
    DIFF_SIDES
};

/* An item whose shape and labels both differ has two changes. */
enum change_kind {
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_MOVED,
    CHANGE_RESHAPED,
    CHANGE_RELABELLED,
    CHANGE_REPAINTED, /* nothing differs but the tile */
    CHANGE_KIND_COUNT
};

extern const char *const change_kind_names[CHANGE_KIND_COUNT];

enum change_subject {
    CHANGE_OF_LEVEL, /* its place in a world */
    CHANGE_OF_ITEM,
    CHANGE_OF_CELLS, /* a connected patch of one layer */
};

/* Cells side by side in one row. */
struct cell_run {
    int32_t column, row;
    uint32_t length;
    box2 box; /* round their shapes in both versions, placed as a change's box is */
};

struct change {
    enum change_kind kind;
    enum change_subject subject;
    const char *layer; /* NULL for a level */
    size_t count;      /* of cells, or of a level's selected items; else 1 */

    /* The item, or the first cell of a patch. NO_ITEM where there is none, and for a level. */
    item_ref refs[DIFF_SIDES];

    box2 box;  /* round both versions, in the space of level_diff_side() */
    vec2 move; /* 0,0 unless it moved; an item's leaves out any move of its level */
    const struct cell_run *runs; /* of a patch, row by row */
    size_t run_count;

    /* From the names of the map and level, the kind, the identity of the item or first cell, and a
     * number that tells twins apart. No edit elsewhere changes it. */
    uint64_t fingerprint;
};

/* Two versions of a level, at least one of which is there. */
struct level_diff {
    const struct space *spaces[DIFF_SIDES]; /* NULL where the level is absent */
    const struct level *levels[DIFF_SIDES];
    ARRAY(struct change) changes; /* by subject, layer, kind and file order */
    string_array notes; /* what is no change but may explain one, as in "was named Cave" */
};

/* The version in which a level is shown: the new one if there is one. */
static inline enum diff_side level_diff_side(const struct level_diff *diff)
{
    return diff->levels[DIFF_NEW] ? DIFF_NEW : DIFF_OLD;
}

/* The version whose file and line a change gets. */
static inline enum diff_side change_side(const struct change *change)
{
    return change->kind == CHANGE_REMOVED ? DIFF_OLD : DIFF_NEW;
}

struct diff_request {
    const struct map *maps[DIFF_SIDES]; /* one may be NULL */
    const char *name;                   /* of the pair, for fingerprints */
    const struct selector *select;      /* NULL for everything */
    bool tiles;                         /* look for CHANGE_REPAINTED */

    /* The files of levels whose items another request compares, as the maps spell them. Only the
     * place of such a level is compared. */
    struct hash_table elsewhere;
};

struct map_diff {
    ARRAY(struct level_diff) levels; /* those with a change or a note, in the new map's order */
    size_t level_count;              /* of all whose items were compared */
    bool has_named_levels;
};

/* Compares the maps. The result lives in the arena, and refers to both maps. A level that one map
 * lacks is left out if that map has levels that could not be read. Fails, without saying where,
 * past a limit or when memory runs out. */
bool map_diff(const struct diff_request *request, struct arena *arena, struct map_diff *out,
              struct collide_error *err);
