/* A diff of two operands, from their text to what a report shows. */
#pragma once

#include <stdatomic.h>

#include "load/diff_pairs.h"

/* What is left of one pair of maps once it is compared. */
struct compared_maps {
    const char *name; /* as in struct diff_pair */

    /* They are kept only if `diff` has levels, which refer to them. Otherwise, and where there is
     * no such map, they are zeroed. */
    struct map maps[DIFF_SIDES];

    struct map_diff diff;
    string_array warnings; /* of reading them */
    string_array errors;   /* why they, or levels of them, could not be compared */
    bool met_output;       /* one of those is that a file to be read is also the output */
    struct arena arena;    /* its `failed` is one more error: memory ran out */
};

/* Set the first group of fields and zero the rest. */
struct diff_run {
    struct operand_context context;
    struct unmatched *unmatched;
    struct load_options load;      /* its threads are those of the whole run */
    const struct selector *select; /* NULL for everything */
    bool tiles;
    void (*progress)(size_t done, size_t total); /* may be called on any thread */

    struct arena arena;
    struct operand_context contexts[DIFF_SIDES];
    struct diff_pairs found;
    struct compared_maps *results; /* one for each of found.pairs */
    atomic_size_t done;
    size_t counts[CHANGE_KIND_COUNT];
    size_t change_count, error_count;
    size_t level_count;    /* of all that were compared; a Tiled map or a scene is one */
    bool has_named_levels; /* as LDtk has */
    bool met_output;       /* in any of the results */
};

/* Pairs the maps of the two operands, and compares the pairs side by side. A map that cannot be
 * read gets an error in its result, and does not fail the call. Follow it with diff_run_free().
 *
 * If one operand lies at some path from the rules file, and the other at that path from another
 * folder, then that folder is a copy of the project, and the rules' globs count from there. */
bool diff_run(struct diff_run *run, const char *const operands[DIFF_SIDES],
              struct collide_error *err);

void diff_run_free(struct diff_run *run);
