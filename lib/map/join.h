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

/* The items that a row with this shape matches, allocated in scratch, whose `failed` is set when
 * memory runs out. They are in the order of the maps and their files, or with `nearest` by
 * distance first. Under `outline`, a distance is that between outlines. */
match_array join_matches(const struct join *join, const struct collide_shape *shape,
                         struct arena *scratch);

/* Has the processor fetch what rows at these places will need. A row of a big join mostly waits for
 * memory, and a few dozen can wait together. It changes no result. */
void join_prefetch(const struct join *join, const vec2 *places, size_t count);
