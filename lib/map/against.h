/* What items are tested against: selectors on their own map, and the items of other files. */
#pragma once

#include "map/pairs.h"

/* A value of --against that is no selector. */
struct external {
    const char *text;
    const char *file;                  /* NULL unless it names items of a file */
    struct selection items;            /* of that file; a search of pairs needs them indexed */
    const struct collide_shape *shape; /* all of it as one union, which a rule needs */
};

struct against {
    const struct selector *selector; /* may be NULL */
    ARRAY(struct external) externals;
};

/* What that comes to for one space. An external that names items of this very space is looked up
 * in the space itself, so that no item meets a second reading of itself. */
struct against_parts {
    struct selection local; /* indexed */
    ARRAY(const struct external *) foreign;
};

/* `threads` may build the index. All lives in the arena. Fails only when memory runs out. */
bool against_resolve(const struct against *against, const struct map *map,
                     const struct space *space, size_t threads, struct arena *arena,
                     struct against_parts *out);

/* The pairs between items of the space that was searched and items of `other`, which may be it. */
struct pair_list {
    const struct selection *other;
    pair_array pairs;
};

struct found_pairs {
    ARRAY(struct pair_list) lists; /* one for each foreign file, and last the space's own */
    size_t count;
};

/* The pairs that `collide pairs` finds. With nothing in `against`, the selected items are paired
 * with each other. */
struct pair_request {
    const struct selector *select; /* NULL for all but cells, or for all of MAP#SELECTOR */
    const struct against *against;
    const struct question *question;
    size_t threads;
    bool count_only;
};

/* Finds the pairs of one space of the map, in the arena. Fails only when memory runs out. */
bool against_pairs(const struct pair_request *request, const struct map *map,
                   const struct space *space, struct arena *arena, struct found_pairs *out,
                   struct collide_error *err);
