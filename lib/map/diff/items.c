/* Pairs items in passes, each of which groups what is still unpaired by a hash of some traits:
 * O(n log n). A hash only chooses the pairs, which are then compared exactly. */
#include <string.h>

#include "map/diff/comparison.h"
#include "map/diff/same.h"
#include "map/identity.h"

enum trait {
    TRAIT_IDENTITY,
    TRAIT_LABELS,
    TRAIT_SHAPE, /* and place */
    TRAIT_TILE,
    TRAIT_COUNT
};

enum {
    IDENTITY = 1 << TRAIT_IDENTITY,
    LABELS = 1 << TRAIT_LABELS,
    SHAPE = 1 << TRAIT_SHAPE,
    TILE = 1 << TRAIT_TILE,
};

/* Twins share an identity, so those that have more in common go first. */
static const unsigned passes[] = {
    IDENTITY | LABELS | SHAPE | TILE,
    IDENTITY | LABELS | SHAPE,
    IDENTITY | LABELS,
    IDENTITY | SHAPE,
    IDENTITY,
    LABELS | SHAPE | TILE,
    LABELS | SHAPE,
    LABELS,
};

struct candidate {
    uint64_t traits[TRAIT_COUNT];
    enum diff_side side;
    struct placed_member placed; /* at the centre of its box, in its level's own coordinates */
};

static struct candidate candidate_of(struct comparison *comparison, enum diff_side side,
                                     size_t member, item_ref ref)
{
    struct arena *scratch = &comparison->scratch;
    struct arena_mark mark = arena_mark(scratch);
    const struct space *space = comparison->level->spaces[side];
    vec2 origin = comparison->level->levels[side]->origin;
    struct candidate candidate = {.side = side, .placed.member = member};
    struct item item;
    if (space_item(space, ref, scratch, &item)) {
        struct item_identity identity = item_identity_of(space, ref, scratch);
        candidate.traits[TRAIT_IDENTITY] = identity_hash(&identity);
        candidate.traits[TRAIT_LABELS] = hash_labels(0, item.attributes, scratch);
        candidate.traits[TRAIT_SHAPE] = hash_vertices(0, item.shape, origin);
        candidate.traits[TRAIT_TILE] = hash_tile(0, item.attributes);
        candidate.placed.place = vec_sub(box_centre(item.shape->box), origin);
    }
    arena_rewind(scratch, mark);
    return candidate;
}

struct keyed_candidate {
    uint64_t key; /* in the present pass */
    const struct candidate *candidate;
};

static int compare_keys(const void *left, const void *right)
{
    return COMPARE(((const struct keyed_candidate *)left)->key,
                   ((const struct keyed_candidate *)right)->key);
}

struct item_pairing {
    struct pairing pairing;
    ARRAY(struct keyed_candidate) unpaired;
    struct placed_member *group[DIFF_SIDES]; /* each has room for all of its side */
};

static uint64_t key_of(const struct candidate *candidate, unsigned traits)
{
    uint64_t key = 0;
    for (unsigned trait = 0; trait < TRAIT_COUNT; trait++) {
        key = hash_number(key, traits >> trait & 1 ? candidate->traits[trait] : 0);
    }
    return key;
}

static bool run_pass(struct comparison *comparison, struct item_pairing *self, unsigned traits)
{
    struct keyed_candidate *all = self->unpaired.items;
    size_t count = 0;
    for (size_t i = 0; i < self->unpaired.count; i++) {
        const struct candidate *candidate = all[i].candidate;
        if (self->pairing.partners[candidate->side][candidate->placed.member] == UNPAIRED) {
            all[count++] = (struct keyed_candidate){key_of(candidate, traits), candidate};
        }
    }
    self->unpaired.count = count;
    ARRAY_SORT(&self->unpaired, compare_keys);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t counts[DIFF_SIDES] = {0, 0};
        for (; end < count && all[end].key == all[first].key; end++) {
            const struct candidate *candidate = all[end].candidate;
            self->group[candidate->side][counts[candidate->side]++] = candidate->placed;
        }
        if (!pair_nearest_first(&self->pairing, self->group, counts, &comparison->pairing_budget,
                                &comparison->scratch)) {
            return false;
        }
    }
    return true;
}

static bool find_pairs(struct comparison *comparison, const ref_array items[DIFF_SIDES],
                       struct item_pairing *self)
{
    struct arena *scratch = &comparison->scratch;
    size_t total = items[DIFF_OLD].count + items[DIFF_NEW].count;
    if (!pairing_make(&self->pairing, scratch, items[DIFF_OLD].count, items[DIFF_NEW].count)) {
        return error_memory(comparison->err);
    }
    if (items[DIFF_OLD].count == 0 || items[DIFF_NEW].count == 0) {
        return true;
    }
    struct candidate *next = ARENA_NEW(scratch, struct candidate, total);
    self->group[DIFF_OLD] = ARENA_NEW(scratch, struct placed_member, items[DIFF_OLD].count);
    self->group[DIFF_NEW] = ARENA_NEW(scratch, struct placed_member, items[DIFF_NEW].count);
    if (!next || !self->group[DIFF_OLD] || !self->group[DIFF_NEW] ||
        !ARRAY_ROOM_IN(scratch, &self->unpaired, total)) {
        return error_memory(comparison->err);
    }
    for (enum diff_side side = DIFF_OLD; side < DIFF_SIDES; side++) {
        for (size_t i = 0; i < items[side].count; i++, next++) {
            *next = candidate_of(comparison, side, i, items[side].items[i]);
            self->unpaired.items[self->unpaired.count++] = (struct keyed_candidate){0, next};
        }
    }
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(passes); i++) {
        if (comparison->request->tiles || !(passes[i] & TILE)) {
            ok = run_pass(comparison, self, passes[i]);
        }
    }
    if (scratch->failed) {
        return error_memory(comparison->err);
    }
    return ok || error_set(comparison->err,
                           "too many items with the same labels are about equally far apart to "
                           "pair them nearest first; give them ids");
}

/* Is it one item, with nothing changed? */
static bool is_untouched(struct comparison *comparison, item_ref before, item_ref after)
{
    const struct space *const *spaces = comparison->level->spaces;
    struct item a = space_item_unshaped(spaces[DIFF_OLD], before);
    struct item b = space_item_unshaped(spaces[DIFF_NEW], after);
    if (a.id_given != b.id_given || a.attributes->kind != b.attributes->kind) {
        return false;
    }
    if (a.id_given) {
        bool same_id = a.id_text && b.id_text ? strcmp(a.id_text, b.id_text) == 0
                                              : a.id_text == b.id_text && a.number == b.number;
        if (!same_id) {
            return false;
        }
    }
    return !difference_of_items(comparison, (const item_ref[]){before, after}).kinds;
}

/* Leaves out the items that both lists begin or end with, which most often is all of them. */
static void trim(struct comparison *comparison, ref_array *a, ref_array *b)
{
    while (a->count && b->count && is_untouched(comparison, a->items[0], b->items[0])) {
        *a = (ref_array){a->items + 1, a->count - 1, 0};
        *b = (ref_array){b->items + 1, b->count - 1, 0};
    }
    while (a->count && b->count &&
           is_untouched(comparison, a->items[a->count - 1], b->items[b->count - 1])) {
        a->count--;
        b->count--;
    }
}

bool pair_items(struct comparison *comparison, const ref_array items[DIFF_SIDES],
                pair_visitor *visit, void *context)
{
    ref_array rest[DIFF_SIDES] = {items[DIFF_OLD], items[DIFF_NEW]};
    trim(comparison, &rest[DIFF_OLD], &rest[DIFF_NEW]);
    if (rest[DIFF_OLD].count + rest[DIFF_NEW].count == 0) {
        return true;
    }
    struct arena_mark mark = arena_mark(&comparison->scratch);
    struct item_pairing self = {0};
    bool ok = find_pairs(comparison, rest, &self);
    for (size_t i = 0; ok && i < rest[DIFF_OLD].count; i++) {
        size_t partner = self.pairing.partners[DIFF_OLD][i];
        item_ref after = partner == UNPAIRED ? NO_ITEM : rest[DIFF_NEW].items[partner];
        ok = visit(context, (const item_ref[]){rest[DIFF_OLD].items[i], after});
    }
    for (size_t i = 0; ok && i < rest[DIFF_NEW].count; i++) {
        if (self.pairing.partners[DIFF_NEW][i] == UNPAIRED) {
            ok = visit(context, (const item_ref[]){NO_ITEM, rest[DIFF_NEW].items[i]});
        }
    }
    arena_rewind(&comparison->scratch, mark);
    return ok;
}
