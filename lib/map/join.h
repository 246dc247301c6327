/* A spatial join, as an index nested loop: the items of some maps are indexed once, and each row is
 * then one search. Once all maps are added, threads may share a join. */
#pragma once

#include "geom/raster.h"
#include "map/nearest.h"
#include "relate/relate.h"

struct join_space {
    struct item_finder finder;
    const struct raster **rasters; /* by position, for the shapes that gain by one; may be NULL */
};

/* Set all but `spaces`, and zero that. */
struct join {
    struct question question; /* of a row to an item; not read if `nearest` is set */
    size_t nearest;           /* how many items a row takes, or 0 to go by the question */
    int64_t limit;            /* how far those may be, up to DISTANCE_UNLIMITED */
    bool counting;            /* the distances of matches are not wanted, and may be left 0 */
    ARRAY(struct join_space) spaces;
};

struct join_match {
    const struct space *space;
    item_ref ref;
    int64_t distance;
};
typedef ARRAY(struct join_match) match_array;

/* Adds the items of the map that the selector (or NULL) matches. Both must outlive the join, which
 * lives in the arena. Fails when memory runs out. */
bool join_add_map(struct join *join, const struct map *map, const struct selector *selector,
                  size_t threads, struct arena *arena);

enum {
    JOIN_BLOCK_ROWS = 32
};

/* Rows that are looked up together. A row of a big join mostly waits for memory, and those of a
 * block wait at the same time. Set `count` and `shapes`, and call join_block_prepare(). */
struct join_block {
    size_t count;
    const struct collide_shape *shapes[JOIN_BLOCK_ROWS];

    /* The candidates of the first `located` rows, taken as points, in the join's first space. */
    size_t located;
    size_t starts[JOIN_BLOCK_ROWS + 1];
    const struct grid_entry *candidates[4 * GRID_MOST_FOUND];
    enum index_cell cells[4 * GRID_MOST_FOUND];
};

void join_block_prepare(struct join_block *block, const struct join *join);

/* The items that one row of a prepared block matches, allocated in scratch, whose `failed` is set
 * when memory runs out. They are in the order of the maps and their files, or with `nearest` by
 * distance first. Under `outline`, a distance is that between outlines. */
match_array join_matches(const struct join *join, const struct join_block *block, size_t row,
                         struct arena *scratch);
