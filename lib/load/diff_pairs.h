/* Which map of one operand is to be compared with which of the other. */
#pragma once

#include "load/operand.h"
#include "map/diff.h"

struct diff_pair {
    const char *name; /* its path within the folder; of two files, the bare name of the new one */
    const struct map_operand *operands[DIFF_SIDES]; /* NULL where there is no such map */
    struct hash_table elsewhere;                    /* for a world; see struct diff_request */
};

struct diff_pairs {
    ARRAY(struct diff_pair) pairs; /* by name */
    string_array warnings;         /* of the folder searches */
};

/* Pairs two files, of which one may be /dev/null, or the maps of two folders, in the arena. The
 * items of each map file fall to just one pair, whichever worlds hold it. What cannot be searched
 * becomes an operand with an error. The tracker watches the operands' selectors. */
bool diff_pairs_find(const char *const texts[DIFF_SIDES],
                     const struct operand_context contexts[DIFF_SIDES], struct unmatched *unmatched,
                     struct arena *arena, struct diff_pairs *out, struct collide_error *err);
