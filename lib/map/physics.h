/* What a game engine's own files say of an item beyond its shape. Only Godot scenes have it. */
#pragma once

#include "map/map.h"

#define COLLISION_LAYER_COUNT 32

extern const char *const collision_layer_numbers[COLLISION_LAYER_COUNT]; /* from "1" */

struct physics {
    const char *type;               /* of the node */
    uint32_t layers, mask;          /* bit 0 is collision layer 1 */
    const char *const *layer_names; /* COLLISION_LAYER_COUNT of them; NULL for one without a name */
    bool one_way;                   /* all its shapes are */
    bool solid;
    bool moves; /* it is a character or a rigid body, which solids push away */

    /* The ids of the bodies that it passes through, as a joint ties it to them; or NULL. */
    const struct hash_table *joined;

    /* Of a body that has one-way shapes or separation rays: the others. Else NULL. */
    const struct collide_shape *firm;

    /* Of an item with a half plane: its shape with a short line in place of each, which leads from
     * the edge inward. Unlike the whole shape, it does not depend on other items. Else NULL. */
    const struct collide_shape *finite;
};

/* The cells of one layer whose tiles are not in its tile set. They are no items. */
struct lost_cells {
    const struct lost_cells *next;
    struct item first; /* with the outline of its cell, in its place */
    const char *tile;  /* that the first one names, in words */
    size_t count;
};

/* The project's name for the collision layer of that bit, or else its number. */
static inline const char *physics_layer_name(const struct physics *physics, unsigned bit)
{
    return physics->layer_names[bit] ? physics->layer_names[bit] : collision_layer_numbers[bit];
}

/* The numbers of the layers, as in `1|3`. Sets the arena's `failed` when memory runs out. */
const char *physics_describe_layers(uint32_t bits, struct arena *arena);

/* The item's shape without the far reaches of its half planes. */
static inline const struct collide_shape *item_finite_shape(const struct item *item)
{
    const struct physics *physics = item->attributes->physics;
    return physics && physics->finite ? physics->finite : item->shape;
}
