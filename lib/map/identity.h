/* What an item is known by from one version of its file to the next. No edit to another item
 * changes it. Twins have one identity, and whoever compares identities tells them apart by count.
 *
 * Baselines and fingerprints store identities, so what goes into one must never change. */
#pragma once

#include "map/item.h"

/* A corner is rounded to thousandths, because the last places of a turned item's depend on the
 * machine's sine and cosine, and on where a world puts its map. */
#define IDENTITY_STEPS_PER_UNIT 1000

struct item_identity {
    /* The id that the file gives, or a cell's LAYER[COLUMN,ROW]. The other fields count only when
     * this is NULL. */
    const char *id;

    const char *layer, *class_name, *name;
    enum item_kind kind;
    bool has_corner; /* false when its shape is empty */
    vec2 corner;     /* the least of its AABB, in its level's own coordinates */
};

/* Is its id its identity? An id that was counted is not, as it changes with the items before it. */
static inline bool item_is_known_by_id(const struct item *item)
{
    return item->id_given || item_is_placed_cell(item);
}

/* The texts belong to the map or to the arena, whose `failed` is set when memory runs out. */
struct item_identity item_identity_of(const struct space *space, item_ref ref, struct arena *arena);

/* The FNV-1a hash of the id, or else of layer, class, name, kind, and the corner's x and y if it
 * has one. Each is a text that ends in a zero byte, and a number is its shortest decimal. */
uint64_t identity_hash(const struct item_identity *identity);
