/* The pairs that --select and --against ask for, in `pairs` and `draw`. */
#pragma once

#include "map/pairs.h"
#include "operand.h"

struct against_file {
    struct map_operand operand;
    struct selection items;
};

/* It lives in the options' arena. */
struct against {
    struct selector but_cells;       /* what is selected by default */
    const struct selector *selector; /* the selectors among --against, or NULL */
    ARRAY(struct against_file) files;
};

/* Reads the values of --against, loads those that are files, and has the census watch the rest. */
bool operand_against(struct options *options, struct unmatched *unmatched, struct against *out,
                     struct collide_error *err);

/* The pairs between items of the space that was searched and items of `other`, which may be it. */
struct pair_list {
    const struct space *other;
    pair_array pairs;
};

struct found_pairs {
    ARRAY(struct pair_list) lists;
    size_t count;
};

/* Finds the pairs of one space of the map. `select` is NULL for the default. Without `keep` they
 * are only counted. All lives in the arena. */
bool against_pairs(const struct options *options, const struct against *against,
                   const struct selector *select, const struct map *map, const struct space *space,
                   bool keep, struct arena *arena, struct found_pairs *out,
                   struct collide_error *err);
