/* Pairs the members of two lists, an old and a new one, by a key or by distance. */
#pragma once

#include "map/diff.h"

#define UNPAIRED SIZE_MAX

/* Which member of the other list each is paired with, or UNPAIRED. */
struct pairing {
    size_t counts[DIFF_SIDES];
    size_t *partners[DIFF_SIDES];
};

/* Starts with nothing paired, in the arena. Fails when memory runs out. */
bool pairing_make(struct pairing *pairing, struct arena *arena, size_t old_count, size_t new_count);

static inline void pairing_join(struct pairing *pairing, size_t old_member, size_t new_member)
{
    assert(pairing->partners[DIFF_OLD][old_member] == UNPAIRED);
    assert(pairing->partners[DIFF_NEW][new_member] == UNPAIRED);
    pairing->partners[DIFF_OLD][old_member] = new_member;
    pairing->partners[DIFF_NEW][new_member] = old_member;
}

/* Gives a member's key, which may be made in the arena, or NULL if it has none. */
typedef const char *pairing_key(const void *context, enum diff_side side, size_t member,
                                struct arena *arena);

/* Pairs the unpaired members that have equal keys, first with first. The arena's `failed` is set
 * when memory runs out. */
void pair_by_key(struct pairing *pairing, pairing_key *key_of, const void *context,
                 struct arena *arena);

/* A key that a Tiled map keeps when it is saved in another syntax: its path without the extension.
 * NULL for another kind of file. */
const char *map_path_stem(const char *path, struct arena *arena);

struct placed_member {
    vec2 place;
    size_t member;
};

/* Pairs the nearest old and new member of these lists, then the nearest of the rest, until one list
 * is used up. Ties go to the lesser old member, then the lesser new one. The lists are reordered.
 * Each search adds MAX_PAIRING_STEPS_EACH to *budget and takes one for each member that it looks
 * at, so a hopeless pairing ends early. Gives false when the budget or memory runs out. */
bool pair_nearest_first(struct pairing *pairing, struct placed_member *const lists[DIFF_SIDES],
                        const size_t counts[DIFF_SIDES], size_t *budget, struct arena *scratch);
